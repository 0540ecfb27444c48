/** The speech gate: a model's own sentence is checked here before any of it is played. */
import type { Slot } from '../business/slot.js';
import { findBirthDate } from '../language/birth-date.js';
import { claimsAction } from '../language/claims.js';
import { findPhones, readDigits } from '../language/digits.js';
import { asksForStatus } from '../language/intent.js';
import { findWhens } from '../language/when.js';
import { either, markedWords, PAUSE, phrases } from '../language/words.js';
import type { CallFacts } from './tool.js';
import { birthContext, fits, hasDays, readWishes, whenContext } from './wish.js';

/** Longer than any sentence that belongs on the phone, and short enough for every reader to see all of it. */
const MAX_SENTENCE_CHARS = 400;

const AMOUNT = either(
  '\\d+',
  'hundred|thousand|\\w+teen|\\w+ty|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve',
);
const PRICE = phrases(
  `${AMOUNT} (?:dollars?|bucks|cents|pounds|euros?|usd|percent)|(?:costs?|price|fee|charge|rate|total|copay) ~3 ${AMOUNT}`,
  'free of charge|no (?:extra )?(?:charge|cost|fee)|for free|complimentary|on the house|(?:it|that) is free',
);
const OFFERS_A_TIME = phrases(
  'availab\\w+|open(?:ings?)?|closed|free|slots?|spots?|(?:i|we) (?:do )?(?:have|has|can|could)|how about|what about',
  'fit you|squeeze|see you|there is|works?|appointment is|is (?:fine|good|possible)',
);
/** Markup and code are a model's leaked workings, not speech. */
const NOT_SPEECH = /[{}<>]|\[[^\]]*\]|\b[a-z]+_[a-z_]+\(/;

const wordsOf = (text: string): string =>
  markedWords(text)
    .filter((word) => word !== PAUSE)
    .join(' ');

function givesUnknownTime(sentence: string, { business, record, nowMs }: CallFacts): boolean {
  const supplied: Pick<Slot, 'start' | 'arriveBy'>[] = [...record.slots, ...(record.verified?.appointments ?? [])];
  const moments = supplied.flatMap(({ start, arriveBy }) => [start, ...(arriveBy ? [arriveBy] : [])]);
  const rest = findBirthDate(sentence, birthContext(business, nowMs))?.rest ?? sentence;
  const offering = OFFERS_A_TIME.test(wordsOf(rest).replace(/\b(?:help|do for|assist) you(?: with)? today\b/, ''));
  let day = {};
  return findWhens(rest, { ...whenContext(business, nowMs), expectTime: offering }).some(({ text }) => {
    const wishes = readWishes(text, { business, nowMs, expectTime: true });
    const exact = wishes.some(({ time }) => time !== undefined);
    // "Tuesday at nine or ten": a time without a day belongs to the day before it.
    const readings = wishes.map((wish) => (hasDays(wish) ? wish : { ...day, ...wish }));
    const backed = readings.find((wish) => moments.some((start) => fits({ start }, wish)));
    const { from, to } = backed ?? readings[0] ?? {};
    day = { from, to };
    // "Wednesday, January 12th" can't be settled, and a weekday alone is true of any offered one.
    const named = /^\W*(?:on )?(mon|tues|wednes|thurs|fri|satur|sun)day\b/i.exec(text)?.[1]?.toLowerCase();
    const weekday = named && !/\d(?:st|nd|rd|th)|next/i.test(text) ? WEEKDAYS.indexOf(named) + 1 : 0;
    const onWeekday = wishes.some(({ time }) =>
      moments.some((start) => fits({ start }, { weekdays: [weekday], time })),
    );
    if (onWeekday && !backed) day = { weekdays: [weekday] };
    const greeting = /^(?:today|this (?:morning|afternoon|evening))$/i.test(text) && sentence.trim().endsWith('?');
    return !backed && !onWeekday && (exact || (offering && !greeting));
  });
}

const WEEKDAYS = ['mon', 'tues', 'wednes', 'thurs', 'fri', 'satur', 'sun'];

function givesUnknownNumber(sentence: string, { business, record }: CallFacts): boolean {
  const known = [
    business.phone,
    record.from,
    record.notes.phone?.value,
    ...record.turns.flatMap((turn) => findPhones(turn, business.country)),
  ];
  if (findPhones(sentence, business.country).some((number) => !known.includes(number))) return true;
  // A number without its area code is not a whole one, but a caller would still dial it.
  const local = sentence.match(/\b\d{3}[ .-]\d{4}\b/g) ?? [];
  return local.some((digits) => !known.some((number) => number?.endsWith(readDigits(digits))));
}

/**
 * Why a sentence may not be played, or undefined when it may.
 *
 * Every claim is held, even after a receipt: no classifier can tell "Leo is booked" from "Mia is booked too". The
 * caller hears the state from the receipts in its place.
 */
export function reasonToHold(sentence: string, facts: CallFacts): string | undefined {
  const { business, record } = facts;
  if (business.speech === 'strict') return "this business plays none of a model's own words. Use the ask tool";
  if (sentence.length > MAX_SENTENCE_CHARS || NOT_SPEECH.test(sentence)) return 'it is not a short spoken sentence';
  if (claimsAction(sentence))
    return 'it claims or promises an action. Only the runtime reports those. Call the tool instead';
  // After "did it go through?", a bare "yes" is a claim.
  if (
    asksForStatus(record.turns.at(-1) ?? '') &&
    !/^\W*(?:what|which|when|who|how|would|is there|may|could|can)\b.*\?$/i.test(sentence)
  ) {
    return 'only the runtime says whether something was done';
  }
  const words = wordsOf(sentence);
  if (words && business.answers.some(({ say }) => wordsOf(say) === words)) return undefined;
  if (/[$£€%]/.test(sentence) || PRICE.test(words)) return 'it gives a price. Use the answer tool';
  if (givesUnknownNumber(sentence, facts)) return 'it gives a phone number that no tool supplied';
  if (givesUnknownTime(sentence, facts))
    return 'it gives a time that find_slots did not return. For opening hours use the answer tool';
  return undefined;
}
