/** The wrong value that a caller who `corrects` gives first. */
import { dateOf, dayOf } from '../../business/local-time.js';
import type { Detail, Window } from '../scenario.js';

const nextDigit = (digit: string): string => String((Number(digit) % 9) + 1);

export function slipOf(detail: Detail, value: string): string {
  if (detail === 'name') return value.replace(/\S+$/, (last) => (last === 'Walker' ? 'Turner' : 'Walker'));
  if (detail === 'birthDate') return value.replace(/\d\d$/, (day) => (day === '15' ? '16' : '15'));
  if (detail === 'email')
    return value.replace(/@.*/, (domain) => (domain === '@yahoo.com' ? '@gmail.com' : '@yahoo.com'));
  return value.replace(detail === 'phone' ? /\d$/ : /\d/, nextDigit);
}

/** The same weekday, a week late, so that the business is open. */
export function slippedWindow({ from, to, ...times }: Window): Window {
  const late = (date: string | undefined): string | undefined => date && dateOf(dayOf(date) + 7);
  return { from: late(from), to: late(to), ...times };
}
