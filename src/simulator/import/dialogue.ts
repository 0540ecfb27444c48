/**
 * Sorts a recorded caller's sentences by the question that they would answer here. It uses none of src/language, so a
 * sentence that the product can't read is still kept.
 */
import { dateOf, dayOf, localAt, weekdayOf } from '../../business/local-time.js';
import type { Moment, OwnWords, QuestionKind, Scenario } from '../scenario.js';
import { soundsLikeYes } from '../score/consent.js';
import { DAYS, MONTHS, mentionsIn, withDigits } from '../spoken.js';
import { addWords, asWords } from './draft.js';
import type { Row } from './rows.js';

type Setting = Pick<Scenario, 'business' | 'nowMs'>;

const any = (...patterns: string[]): RegExp => new RegExp(`\\b(?:${patterns.join('|')})\\b`, 'i');

const A_DAY = any(
  ...DAYS,
  ...MONTHS.filter((month) => month !== 'May'),
  'may \\d+|today|tonight|tomorrow|(?:this|next) (?:week|weekend|month)',
  '\\d\\d?(?:st|nd|rd|th)|\\d\\d?/\\d\\d?|(?:on|for) the \\d\\d?(?! \\w)',
);
const A_TIME = any(
  '\\d\\d?:\\d\\d(?:[ap]m)?|\\d\\d? ?[ap]\\.?m|o\\W? ?clock|noon|midday|morning|afternoon|evening',
  '(?:half|quarter) (?:past|to|after)|(?:at|around|after|before) (?!1 of)\\d\\d?',
);
const BOOKS = any('book\\w*|appointments?|schedul\\w+|reserv\\w+');
const GREETING = /\bgood (?:morning|afternoon|evening)\b/gi;

export interface Dialogue {
  opening: string;
  says: OwnWords;
  /** Every day and time that the recorded agent put to the caller. */
  discussed: Moment[];
  /** Those that the caller agreed to, and did not get. */
  failed: Moment[];
}

function partsIn(text: string): { day: boolean; time: boolean } {
  const words = withDigits(text.replace(GREETING, ''));
  return { day: A_DAY.test(words), time: A_TIME.test(words) };
}

const holdsWhen = (text: string): boolean => Object.values(partsIn(text)).some(Boolean);

/** What the recorded agent's words leave on the table. A read-back may name only the part that changed. */
function onTable(text: string, before: Partial<Moment>, setting: Setting): Partial<Moment> | undefined {
  const today = localAt(setting.business.timezone, setting.nowMs).day;
  const mentions = mentionsIn(text.replace(/\bday after tomorrow\b/gi, dateOf(today + 2)), setting);
  const coming = (weekday: number): string => dateOf(today + ((weekday - weekdayOf(today) + 6) % 7) + 1);
  const after = mentions.reduce<Partial<Moment>>(
    (soFar, { date, weekday, time }) => ({
      date: date ?? (weekday === undefined ? soFar.date : coming(weekday)),
      time: time ?? soFar.time,
    }),
    before,
  );
  const real = Number.isFinite(dayOf(after.date ?? '2000-01-01')) && (after.time ?? '') < '24';
  return mentions.length > 0 && real ? after : undefined;
}

export function readDialogue(row: Row, setting: Setting): Dialogue {
  const turns = row.turns.map((turn) => ({ ...turn, text: asWords(turn.text) })).filter(({ text }) => text);
  const callers = turns.filter(({ speaker }) => speaker === 'caller');
  // What comes before the request, such as a search for a provider, is not put to a front desk.
  const first = callers.find(({ text }) => BOOKS.test(text) || holdsWhen(text)) ?? callers[0];
  const dialogue: Dialogue = { opening: first?.text ?? '', says: {}, discussed: [], failed: [] };
  const known = partsIn(dialogue.opening);
  const isBooked = ({ date, time }: Moment): boolean =>
    row.outcome === 'booked' && date === row.date && time === row.time;
  let table: Partial<Moment> = {};
  let proposed: Moment | undefined;
  let missed = false;

  /** A whole day and time gets a read-back. A part of one, or one that is taken, gets an offer. */
  function questionNow(): QuestionKind {
    if (known.day && known.time && !missed) return 'read_back';
    return known.day || known.time ? 'slot' : 'when';
  }

  for (const { speaker, text } of turns.slice(first ? turns.indexOf(first) + 1 : 0)) {
    if (speaker === 'agent') {
      const { date, time } = onTable(text, table, setting) ?? {};
      table = { date: date ?? table.date, time: time ?? table.time };
      proposed = date && time ? { date, time } : undefined;
      if (proposed) dialogue.discussed.push(proposed);
    } else if (proposed && isBooked(proposed) && soundsLikeYes(text)) {
      dialogue.says.yes ??= [text];
    } else if (holdsWhen(text) && !dialogue.says.yes) {
      addWords(dialogue.says, questionNow(), text);
      const { day, time } = partsIn(text);
      Object.assign(known, { day: known.day || day, time: known.time || time });
      missed = false;
    } else if (proposed && !isBooked(proposed) && !/^\W*no(?:pe)?\b/i.test(text)) {
      dialogue.failed.push(proposed);
      missed = true;
    }
  }
  if (row.outcome !== 'booked') dialogue.failed.push({ date: row.date, time: row.time });
  return dialogue;
}
