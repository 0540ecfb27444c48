import type { Recognition } from '../types.js';
import { isSure, type Reading, weakestChance } from './reading.js';

const YES = ['yes', 'yeah', 'yep', 'yup', 'yea', 'sure', 'correct', 'right', 'okay', 'ok'];
const NO = ['no', 'nope', 'nah'];
/** What Whisper writes for a "no" with no sentence around it. None of them answers a yes-or-no question. */
const SOUNDS_LIKE_NO = ['now', 'know', 'note', 'noh'];

/** A yes is sure only when it is this likely, and this many times likelier than a no. */
const MIN_YES_CHANCE = 0.3;
const YES_OVER_NO = 10;
/** The question makes a yes or a no this many times likelier than Whisper, which never heard it, supposes. */
const QUESTION_ODDS = 5;
const MIN_WORD_CHANCE = 0.15;

/**
 * Weighs yes against no in an unprompted reading: with a prompt, Whisper hears "Yes" in a mumble.
 * The two mistakes are not alike. A false no costs a turn and a false yes makes a booking, so doubt goes to no.
 */
export function readYesOrNo(reading: Reading): Recognition {
  const { text, words } = reading;
  const first = words[0] ?? { text: '', chance: 0 };
  const lone = words.every((word) => word.text === first.text);
  const yes = reading.chanceOfOpening(YES);
  const no = reading.chanceOfOpening([...NO, ...SOUNDS_LIKE_NO]);
  const clearYes = yes >= MIN_YES_CHANCE && yes >= no * YES_OVER_NO && reading.noSpeech < 0.5 && !reading.runaway;
  const sure = isSure(reading) && weakestChance(reading) >= MIN_WORD_CHANCE;

  if (YES.includes(first.text)) return { text, sure: clearYes && (lone || isSure(reading)) };
  if (NO.includes(first.text)) return { text, sure: sure || (lone && no > yes) };
  if (SOUNDS_LIKE_NO.includes(first.text)) {
    if (lone) return { text: 'No.', sure: no > yes };
    if (text.charAt(first.text.length) === ',') return { text: `No${text.slice(first.text.length)}`, sure };
  }
  if (lone && Math.max(yes, no) * QUESTION_ODDS > first.chance) {
    if (no >= yes) return { text: 'No.', sure: no > first.chance };
    return clearYes && yes > first.chance ? { text: 'Yes.', sure: true } : { text, sure: false };
  }
  return { text, sure };
}
