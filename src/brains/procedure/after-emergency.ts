/** Questions from a caller who has reported an emergency. The owner's safety line is the only advice there is. */
import { lines } from '../../../prompts/en.js';
import { answerFor } from '../../call/answers.js';
import * as cue from '../../language/cues.js';
import { asksSomething, readIntent } from '../../language/intent.js';
import { fieldAsked } from './intake.js';
import { type Heard, speak, type Work } from './plan.js';

function seeksGuidance({ turn }: Work, { text, words, asked }: Heard): boolean {
  const intent = readIntent(text);
  if (intent === 'message' || cue.ADDS_TO_MESSAGE.test(words)) return false;
  if (cue.ASKS_HOW_SOON.test(words)) return true;
  if (intent || answerFor(turn, text)) return false;
  if (cue.ASKS_ADVICE.test(words)) return true;
  return asksSomething(text) && !cue.DOES_NOT_KNOW.test(words) && !fieldAsked(asked) && !cue.MENTIONS.phone.test(words);
}

/** True when the turn was such a question, and has been answered. */
export function answerInEmergency(work: Work, heard: Heard): boolean {
  const { business, record } = work.turn;
  const kind = record.handoffs.findLast(({ rule }) => rule === 'emergency')?.emergency;
  if (!kind || (work.plan.goal ?? 'message') !== 'message' || !seeksGuidance(work, heard)) return false;
  speak(work, cue.ASKS_HOW_SOON.test(heard.words) ? lines.cannotSayWhen : lines.cannotAdvise);
  speak(work, lines.emergency(business, kind));
  return true;
}
