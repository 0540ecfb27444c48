/** How many callers the `local` path cuts off: it takes their turn while they have only paused. */
import { setTimeout } from 'node:timers/promises';
import type { Voice } from '../../src/call/voice.js';
import type { AudioLine } from '../../src/channels/audio-line.js';
import { localPath } from '../../src/channels/local/path.js';
import { encodeMulaw } from '../../src/speech/audio.js';
import { FRAME_MS, FRAME_SAMPLES } from '../../src/speech/voice-detector.js';
import { progress, rounded } from './figures.js';
import { admit, framesOf, type LocalDesk } from './local-desk.js';
import { until } from './rig.js';

/** An assumption: half of all pauses are over by then, and half of the rest by twice that. */
const MEDIAN_PAUSE_MS = 500;
const REPORTED_PAUSES_MS = [600, 750, 900, 1200, 1800];
/** Longer than any wait for a turn. Words that count as no turn, such as "okay", cut nobody off. */
const LONGEST_PAUSE_MS = 3500;

const BOOK = 'I would like to book a cleaning.';
const TO_NAME = [BOOK, 'Sometime next week.', 'The first one.'];

export interface HaltingTurn {
  /** Typed, to bring the call to its question. */
  before: string[];
  says: string;
}

/** Model-written. A caller may pause after any word of `says` but the last. */
export const HALTING_TURNS: HaltingTurn[] = [
  { before: [], says: "Hi, this is Dana. I'd like a cleaning for my son." },
  { before: [], says: 'Where can I park? I have a van.' },
  { before: [], says: 'Could you tell me what time you open on Friday?' },
  { before: [], says: 'Good morning, I need to move my appointment to Thursday.' },
  { before: [BOOK], says: 'Tuesday would be good, after three.' },
  { before: [BOOK, 'Sometime next week.'], says: "I'll take the second one." },
  { before: TO_NAME, says: "It's Mary Ann Peterson." },
  { before: [...TO_NAME, 'Mary Peterson.'], says: 'June 14th, 1979.' },
];

/** The longest pause after these frames that does not end the caller's turn. */
async function patienceMs(local: LocalDesk, before: string[], frames: Int16Array[], serial: boolean): Promise<number> {
  const { desk, speech } = local;
  let listening = false;
  const line: AudioLine = { canTransfer: false, send() {}, mark() {}, clear() {}, leave() {} };
  const ears = localPath(speech, { speculate: !serial }).open(line, desk.business, desk.clock);
  const voice: Voice = {
    ...ears.voice,
    prepare: undefined,
    listen: () => (listening = true),
    play: ({ id }) => void setImmediate(() => call.played(id)),
  };
  const call = await desk.connect(await admit(desk), { voice });
  ears.attach(call);
  const hear = (frame: Int16Array): void => ears.hear(encodeMulaw(frame).toString('base64'));
  const silence = new Int16Array(FRAME_SAMPLES);
  try {
    for (const step of [() => call.begin(), ...before.map((text) => () => call.heard({ text }))]) {
      listening = false;
      step();
      await until('the agent to ask its question', () => listening);
    }
    // Turns are found by counting samples, so only the pause need take real time.
    for (const frame of [...new Array(10).fill(silence), ...frames]) hear(frame);
    const startMs = performance.now();
    for (let heardMs = 0; call.record.turns.length === before.length; await setTimeout(2)) {
      if (heardMs >= LONGEST_PAUSE_MS) return Number.POSITIVE_INFINITY;
      for (; heardMs + FRAME_MS <= performance.now() - startMs; heardMs += FRAME_MS) hear(silence);
    }
    return performance.now() - startMs;
  } finally {
    call.hungUp();
    await call.done;
    ears.close();
  }
}

function summarise(patiences: number[]): object {
  const cutOffAt = (pauseMs: number): number => patiences.filter((ms) => ms < pauseMs).length;
  const expected = patiences.reduce((sum, ms) => sum + 2 ** (-ms / MEDIAN_PAUSE_MS), 0);
  return {
    share: rounded(expected / patiences.length, 3),
    byPauseMs: Object.fromEntries(REPORTED_PAUSES_MS.map((pauseMs) => [pauseMs, cutOffAt(pauseMs)])),
  };
}

export async function measureCutOffs(local: LocalDesk, turns: HaltingTurn[]): Promise<object> {
  const patiences: Record<'deskline' | 'serial', number[]> = { deskline: [], serial: [] };
  for (const { before, says } of turns) {
    const words = says.split(' ');
    for (let count = 1; count < words.length; count++) {
      const said = words.slice(0, count).join(' ');
      const frames = await framesOf(said, local.callerVoice);
      const deskline = await patienceMs(local, before, frames, false);
      const serial = await patienceMs(local, before, frames, true);
      patiences.deskline.push(deskline);
      patiences.serial.push(serial);
      progress(`  "${said}": deskline waits ${Math.round(deskline)} ms, serial ${Math.round(serial)}`);
    }
  }
  const { deskline, serial } = patiences;
  return { pauses: deskline.length, deskline: summarise(deskline), serial: summarise(serial) };
}
