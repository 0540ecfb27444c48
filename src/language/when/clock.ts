import { cardinal, isQuantity } from './terminals.js';
import type { Clock, Piece } from './terms.js';
import { phrases, type Token, wordsOf } from './tokens.js';

type ClockMatch = { clock: Clock; next: number };

/** After these, "ten to four" is six hours and not 3:50. */
const OPENS_HOURS = phrases('from, between, open, work, free, available, hours are, anytime, any time, busy', 'end');

function namedHour(tokens: readonly Token[], at: number): ClockMatch | undefined {
  const word = tokens[at]?.word === 'mid' ? `mid${tokens[at + 1]?.word}` : tokens[at]?.word;
  const next = at + (tokens[at]?.word === 'mid' ? 2 : 1);
  if (word === 'noon' || word === 'midday' || word === 'noonish')
    return { clock: { hour: 12, minute: 0, half: 'pm' }, next };
  return word === 'midnight' ? { clock: { hour: 12, minute: 0, half: 'am' }, next } : undefined;
}

/** "3", "3:30", "3.30", "three thirty" or "330". */
function figures(tokens: readonly Token[], at: number): ClockMatch | undefined {
  const [first, second] = [tokens[at], tokens[at + 1]];
  const value = cardinal(first);
  if (!first?.digits || !(value >= 0) || first.digits.length > 4 || /[$£€#]/.test(first.gap)) return undefined;
  const padded = first.digits.startsWith('0') && !first.spelled;
  const made = (hour: number, minute: number, bare: boolean, next: number): ClockMatch | undefined => {
    const half = hour > 12 || hour === 0 || (padded && next > at + 1) ? '24h' : undefined;
    return hour < 24 && minute < 60 ? { clock: { hour, minute, half, bare }, next } : undefined;
  };
  if (first.digits.length > 2) return made(Math.floor(value / 100), value % 100, true, at + 1);
  if (
    second?.digits?.length === 2 &&
    !second.ordinal &&
    /^[:. -]$/.test(second.gap) &&
    (second.gap === ':' || !isQuantity(tokens, at + 2))
  ) {
    const hasSeconds = tokens[at + 2]?.gap === ':' && cardinal(tokens[at + 2]) < 60;
    // "10-12" is two hours, where "ten-thirty" is one time.
    const isRange = second.gap === '-' && !second.spelled && cardinal(second) <= 12 && cardinal(second) > 0;
    if (!isRange) return made(value, cardinal(second), second.gap !== ':', at + (hasSeconds ? 3 : 2));
  }
  return made(value, 0, true, at + 1);
}

function halfAt(tokens: readonly Token[], at: number): Clock['half'] {
  const token = tokens[at];
  if (!token || token.pause === 'stop') return undefined;
  if (token.word === 'am') return tokens[at + 1]?.word === 'i' && token.pause !== 'none' ? undefined : 'am';
  if (token.word === 'pm') return 'pm';
  if (token.gap === '' && /^[ap]$/.test(token.word)) return token.word === 'a' ? 'am' : 'pm';
  const named = namedHour(tokens, at);
  return named?.next === at + 1 && cardinal(tokens[at - 1]) === 12 ? named.clock.half : undefined;
}

function plainClock(tokens: readonly Token[], at: number): ClockMatch | undefined {
  const match = namedHour(tokens, at) ?? figures(tokens, at);
  if (!match) return undefined;
  let { clock, next } = match;
  for (; ; next++) {
    const half = halfAt(tokens, next);
    if (half) clock = { ...clock, half: clock.hour > 12 ? '24h' : half, bare: false };
    else if (/^(oclock|ish|sharp)$/.test(tokens[next]?.word ?? '')) clock = { ...clock, bare: false };
    else break;
  }
  return clock.bare && isQuantity(tokens, next) ? undefined : { clock, next };
}

/** "quarter past two", "ten to four", "20 minutes after 3", "half two". */
function relativeClock(tokens: readonly Token[], at: number): ClockMatch | undefined {
  const word = tokens[at]?.word;
  const minutes = word === 'quarter' ? 15 : word === 'half' ? 30 : cardinal(tokens[at]);
  if (!(minutes >= 1 && minutes <= 40)) return undefined;
  const saidMinutes = /^min(ute)?s?$/.test(tokens[at + 1]?.word ?? '');
  const linkAt = at + (saidMinutes ? 2 : 1);
  const link = tokens[linkAt]?.word ?? '';
  const sign = /^(past|after)$/.test(link) ? 1 : /^(to|till|til|before|of)$/.test(link) ? -1 : 0;
  if (sign === 0 && word !== 'half') return undefined;
  const hour = plainClock(tokens, sign === 0 ? linkAt : linkAt + 1);
  if (hour?.clock.minute !== 0) return undefined;
  const isSure = saidMinutes || word === 'quarter' || word === 'half' || link === 'past';
  if (!isSure && (minutes % 5 !== 0 || OPENS_HOURS.test(wordsOf(tokens, at - 2, at)))) return undefined;
  const mayBeHours =
    !isSure && sign < 0 && minutes < hour.clock.hour && hour.clock.hour <= 12 && tokens[at - 1]?.word !== 'at';
  const orFromHour = mayBeHours ? minutes : undefined;
  return { clock: { ...hour.clock, minute: (sign || 1) * minutes, orFromHour, bare: false }, next: hour.next };
}

/** The clock time that starts at `tokens[at]`, if one could. */
export function clockAt(tokens: readonly Token[], at: number): Piece | undefined {
  const match = relativeClock(tokens, at) ?? plainClock(tokens, at);
  return match && { at, ...match };
}
