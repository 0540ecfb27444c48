import { CALLER, openDesk } from './call.js';

let calls = 0;

/** A spoken call on the real core, in which the test decides when each utterance has played. */
export async function startLiveCall({ desk, from = CALLER, canTransfer = false, id, resume, ...options } = {}) {
  const own = desk ?? (await openDesk(options));
  const callId = id ?? `live-${++calls}`;
  let speeches = 0;
  const settle = () => own.clock.advance(0);
  const line = {
    desk: own,
    id: callId,
    queued: [],
    /** The utterances that played to their end. */
    heard: [],
    stops: 0,
    departure: undefined,
    interim: '',
    /** Plays this many utterances, or until nothing more comes. */
    async play(count = Number.POSITIVE_INFINITY) {
      await settle();
      for (let left = count; left > 0 && line.queued.length > 0; left--) {
        const { id: utteranceId, text } = line.queued.shift();
        line.heard.push(text);
        line.call.played(utteranceId);
        await settle();
      }
    },
    /** Starts to speak, and returns the function that finishes with these words. */
    begin() {
      const speechId = `speech-${++speeches}`;
      line.call.speechStarted(speechId);
      return async (text, sure = true) => {
        line.call.heard({ text, sure, speechId });
        await settle();
      };
    },
    /** Speaks over whatever is playing. */
    interject: (text, sure) => line.begin()(text, sure),
    /** Hears the agent out before each turn, and after the last. */
    async say(...turns) {
      for (const turn of turns) {
        await line.play();
        await own.clock.advance(500);
        await line.interject(turn);
      }
    },
    async press(keys) {
      for (const key of keys) line.call.pressed(key);
      await settle();
    },
    wait: (ms) => own.clock.advance(ms),
    get waiting() {
      return line.queued.map(({ text }) => text).join(' ');
    },
    get states() {
      return line.call.record.actions.map(({ state }) => state);
    },
    openTasks: () => own.store.inbox.open(),
  };
  const voice = {
    typed: false,
    canTransfer,
    play: (utterance) => line.queued.push(utterance),
    interimWords: () => line.interim,
    stop() {
      line.stops++;
      line.queued = [];
    },
    leave(departure) {
      line.departure = departure;
    },
  };
  await own.admit({ id: callId, channel: 'test', from: from ?? undefined });
  line.call = await own.connect(callId, { voice, resume });
  line.call.begin();
  await settle();
  return line;
}

/** Makes the calendar's writes wait on the desk's clock. */
export function slowCalendar(clock, delayMs, performed = []) {
  return (store) => ({
    ...store,
    calendar: {
      ...store.calendar,
      async perform(operation) {
        performed.push(operation);
        await new Promise((resolve) => clock.after(delayMs, resolve));
        return store.calendar.perform(operation);
      },
    },
  });
}
