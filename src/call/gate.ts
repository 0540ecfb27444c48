/** The speech gate: a model's own sentence is checked here before any of it is played. */
import type { Wish } from '../business/slot.js';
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
const ASKS = /\?\s*$/;
const ASKS_WHEN = /\b(?:what|which) (?:time|day)\b/i;
const MONTH = /\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\b/i;
const DIGIT_RUN = /\b(?:(?:\d+|zero|one|two|three|four|five|six|seven|eight|nine)\b ?)+/g;
/** Markup and code are a model's leaked workings, not speech. */
const NOT_SPEECH = /[{}<>]|\[[^\]]*\]|\b[a-z]+_[a-z_]+\(/;

const wordsOf = (text: string): string =>
  markedWords(text)
    .filter((word) => word !== PAUSE)
    .join(' ');

const WEEKDAYS = ['mon', 'tues', 'wednes', 'thurs', 'fri', 'satur', 'sun'];
const BARE_WEEKDAY =
  /^\W*(?:on )?(mon|tues|wednes|thurs|fri|satur|sun)day\b(?!.*(?:\d(?:st|nd|rd|th)|next|week|[ ,]the ))/i;
const PLEASANTRY = /^(?:today|this (?:morning|afternoon|evening))$/i;

/** What a mention could mean. A weekday alone is true of any slot on one, and a time alone belongs to `day`. */
function readingsOf(mention: string, day: Wish, { business, nowMs }: CallFacts): Wish[] {
  const weekday = WEEKDAYS.indexOf(BARE_WEEKDAY.exec(mention)?.[1]?.toLowerCase() ?? '') + 1;
  const named = weekday > 0 && !MONTH.test(mention);
  return readWishes(mention, { business, nowMs, expectTime: true }).map((wish) => {
    if (named) return { ...wish, from: undefined, to: undefined, weekdays: [weekday] };
    return hasDays(wish) ? wish : { ...day, ...wish };
  });
}

function givesUnknownTime(sentence: string, facts: CallFacts): boolean {
  const { business, record, nowMs } = facts;
  const supplied = [...record.slots, ...(record.verified?.appointments ?? [])];
  const moments = supplied.flatMap(({ start, arriveBy }) => [start, ...(arriveBy ? [arriveBy] : [])]);
  const rest = findBirthDate(sentence, birthContext(business, nowMs))?.rest ?? sentence;
  const offering = OFFERS_A_TIME.test(wordsOf(rest));
  let day: Wish = {};
  return findWhens(rest, { ...whenContext(business, nowMs), expectTime: offering }).some(({ when, text }) => {
    if (when.kind === 'ambiguous' && when.why === 'weekday-mismatch') return true;
    const readings = readingsOf(text, day, facts);
    const backed = readings.find((wish) => moments.some((start) => fits({ start }, wish)));
    const { from, to, weekdays } = backed ?? readings[0] ?? {};
    day = { from, to, weekdays };
    // A day that is only asked about, as in "What time on Friday?", offers nothing.
    const asksOnly = !offering || (ASKS.test(sentence) && (PLEASANTRY.test(text) || ASKS_WHEN.test(sentence)));
    return !backed && (readings.some(({ time }) => time) || !asksOnly);
  });
}

function givesUnknownNumber(whole: string, { business, record, nowMs }: CallFacts): boolean {
  const sentence = findBirthDate(whole, birthContext(business, nowMs))?.rest ?? whole;
  const known = [
    business.phone,
    record.from,
    record.notes.phone?.value,
    ...record.turns.flatMap((turn) => findPhones(turn, business.country)),
  ];
  if (findPhones(sentence, business.country).some((number) => !known.includes(number))) return true;
  // A number without its area code is not a whole one, but a caller would still dial it.
  const runs = wordsOf(sentence.replace(/\boh\b/gi, 'zero')).match(DIGIT_RUN) ?? [];
  const dialled = runs.map(readDigits).filter((digits) => digits.length >= 7);
  return dialled.some((digits) => !known.some((number) => number?.includes(digits)));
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
