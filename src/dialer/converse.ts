import { describeError } from '../call/session.js';
import type { Recognizer, Synthesizer } from '../speech/types.js';
import { type DialedCall, type DialOptions, dial } from './dial.js';
import { transcribe } from './transcribe.js';
import type { Turn } from './turns.js';

export interface Conversation extends Omit<DialOptions, 'onTwilio'> {
  turns: Iterator<Turn> | AsyncIterator<Turn>;
  voice: Synthesizer;
  /** Without one, the agent's words are not shown. */
  recognizer?: Recognizer;
  show(who: 'Agent' | 'You' | 'Twilio', text: string): void;
}

/** Dials, takes each turn when the agent has finished, and hangs up after the last reply. */
export function converse({ turns, voice, recognizer, show, ...options }: Conversation): DialedCall {
  // Recognition never holds a turn up, so what is shown waits in line behind it.
  let shown = Promise.resolve();
  const showInOrder = (who: Parameters<typeof show>[0], text: () => Promise<string> | string): void => {
    shown = shown.then(async () => show(who, await text()));
  };
  const call = dial({ ...options, onTwilio: (doing) => showInOrder('Twilio', () => doing) });
  const { handset } = call;
  if (recognizer) {
    handset.on('passage', (audio) =>
      showInOrder('Agent', () => transcribe(recognizer, audio).catch((error) => `(${describeError(error)})`)),
    );
  }

  async function takeTurns(): Promise<void> {
    const over = call.ended.then(() => undefined);
    for (;;) {
      const next = await Promise.race([over, turns.next()]);
      if (!next || next.done) return handset.agentFinished();
      const take = await ready(next.value);
      await handset.agentFinished();
      if (handset.ended) return;
      showInOrder('You', () => next.value.label);
      await take();
    }
  }

  async function ready(turn: Turn): Promise<() => Promise<void>> {
    if (turn.kind === 'keys') return () => handset.press(turn.keys);
    const { samples } = turn.kind === 'line' ? await voice.synthesize(turn.label) : turn;
    return () => handset.say(samples);
  }

  const ended = takeTurns()
    .finally(() => {
      call.hangUp();
      return call.ended;
    })
    .finally(() => shown);
  return { ...call, ended };
}
