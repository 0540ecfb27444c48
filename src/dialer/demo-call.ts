import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Synthesizer } from '../speech/types.js';
import { CALLER_NUMBER } from './caller.js';
import { demoCaller } from './demo-caller.js';
import { type DialedCall, type DialOptions, dial } from './dial.js';
import type { Overheard } from './overhear.js';

export interface DemoCall extends Omit<DialOptions, 'from'> {
  overheard: Overheard;
  voice: Synthesizer;
  onLine?(text: string): void;
}

const MAX_TURNS = 20;
/** A breath, which also keeps an answer from being taken for the question's echo. */
const BEFORE_ANSWER_MS = 500;

/**
 * The demo's caller, on a real call. The agent gets nothing but its audio. The caller is told the agent's words as
 * text, so that only the agent's hearing is on trial.
 */
export function callAsDemoCaller({ overheard, voice, onLine, ...options }: DemoCall): DialedCall {
  const call = dial({ ...options, from: CALLER_NUMBER });
  const answerTo = demoCaller();

  async function takeTurns(): Promise<void> {
    const over = call.ended.then(() => []);
    for (let turns = 0; turns < MAX_TURNS; turns++) {
      const [record] = await Promise.race([over, once(overheard, 'listening')]);
      const line = record && answerTo(record);
      if (!line) return;
      const [{ samples }] = await Promise.all([voice.synthesize(line), sleep(BEFORE_ANSWER_MS)]);
      onLine?.(line);
      await call.handset.say(samples);
    }
  }

  const ended = takeTurns().finally(() => {
    call.hangUp();
    return call.ended;
  });
  return { ...call, ended };
}
