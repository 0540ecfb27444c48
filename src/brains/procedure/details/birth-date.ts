/** Takes a birth date: whole, in two parts or corrected. */
import { lines } from '../../../../prompts/en.js';
import { birthContext } from '../../../call/wish.js';
import { amendBirthDate, findBirthDate, readBirthDate } from '../../../language/birth-date.js';
import { readChoice } from '../../../language/choices.js';
import * as cue from '../../../language/cues.js';
import { type Heard, note, noted, partsOf, type Work } from '../plan.js';

import { keepPart, refuseValue, type Stance, type Taker } from './taker.js';

function unaskedBirthDate(work: Work, { text, words, objecting }: Heard, { mayAmend }: Stance): string | undefined {
  const context = birthContext(work.turn.business, work.turn.nowMs);
  const previous = noted(work, 'birthDate');
  const found = findBirthDate(text, context)?.date;
  if (work.plan.person && !previous && cue.OWN_BIRTH.test(words)) return undefined;
  if (found || !previous || !mayAmend) return found;
  const amended = amendBirthDate(previous, text, context);
  if (cue.MENTIONS.birthDate.test(words)) return amended;
  if (!amended || cue.NAMES_AN_OPTION.test(words)) return undefined;
  // "No, the 19th" is about the visit, unless it gives a year, stays in the month of birth, or directly follows it.
  const { notes, turns, offer } = work.turn.record;
  const otherYear = amended.slice(0, 4) !== previous.slice(0, 4);
  const follows = notes.birthDate?.turn === turns.length - 1 && !objecting;
  const visitsThatMonth = offer?.slots.some(({ start }) => start.slice(5, 7) === previous.slice(5, 7));
  const namesBirthMonth = cue.namesMonth(words, previous) && !visitsThatMonth && !cue.ASKS_FOR_A_DAY.test(words);
  return otherYear || follows || namesBirthMonth ? amended : undefined;
}

export const takeBirthDate: Taker = async (work, heard, stance) => {
  if (!stance.isAsked) return note(work, 'birthDate', unaskedBirthDate(work, heard, stance));
  const { text, words } = heard;
  const { plan, turn } = work;
  const context = birthContext(turn.business, turn.nowMs);
  const chosen = plan.birthDates && readChoice(text, plan.birthDates);
  const alone = readBirthDate(text, context);
  const read =
    alone.kind === 'resolved' ? alone : readBirthDate([...partsOf(work, 'birthDate'), text].join(' '), context);
  const previous = noted(work, 'birthDate');
  const whole = read.kind === 'resolved' ? read.date : findBirthDate(text, context)?.date;
  Object.assign(plan, { partial: undefined, birthDates: undefined });
  if (await note(work, 'birthDate', chosen ?? whole ?? (previous && amendBirthDate(previous, text, context))))
    return true;
  if (cue.ABOUT_THE_VISIT.test(words) || cue.NAMES_AN_OPTION.test(words)) return false;
  if (read.kind === 'impossible') return refuseValue(work, 'birthDate', lines.badBirthDate);
  if (read.kind === 'partial' && read.missing === 'year') return keepPart(work, 'birthDate', text);
  if (read.kind !== 'ambiguous') return false;
  plan.birthDates = read.options;
  work.understood = true;
  return true;
};
