import type { Meaning } from '../result.js';
import type { Scenario } from '../scenario.js';

export type Move =
  ({ kind: 'say' | 'press'; text: string } & Meaning) | { kind: 'wait'; ms: number } | { kind: 'hang_up' };

/** Someone on the phone. They know their scenario and the words that they hear, and nothing of the agent's state. */
export interface SimulatedCaller {
  /** The agent has fallen silent after these utterances. No move is silence. Time stands still while it thinks. */
  reply(heard: string[]): Move[] | Promise<Move[]>;
  /** An utterance begins. The caller may act once `share` of it has played: with `moves`, or else by replying early. */
  overhear?(text: string): { share: number; moves?: Move[] } | undefined;
}

export type NewCaller = (scenario: Scenario, seed: number) => SimulatedCaller;

/** Longer than it takes to recognise what came before, so the agent gets the parts one by one. */
const PAUSE_MS = 900;

/** A scenario's own sentence: `|` is a pause, and a part may be `[press 1]`, `[silence]` or `[hang up]`. */
export function movesOf(sentence: string, meaning: Meaning = {}): Move[] {
  const parts = sentence.split('|').map((part) => part.trim());
  return parts.flatMap((part, index): Move[] => {
    const pause: Move[] = index > 0 ? [{ kind: 'wait', ms: PAUSE_MS }] : [];
    const keys = /^\[press ([\d*# ]+)\]$/i.exec(part)?.[1];
    const meant = index === parts.length - 1 ? meaning : { agrees: meaning.agrees };
    if (/^\[silence\]$/i.test(part)) return pause;
    if (/^\[hang ?up\]$/i.test(part)) return [...pause, { kind: 'hang_up' }];
    return [
      ...pause,
      keys ? { kind: 'press', text: keys.replaceAll(' ', ''), ...meant } : { kind: 'say', text: part, ...meant },
    ];
  });
}
