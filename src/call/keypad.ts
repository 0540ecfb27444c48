/** Keys become the words that the caller would have said, so that every rule and brain treats them alike. */
import { cut, isProtected, onset } from './floor.js';
import { offer } from './hearing.js';
import type { Step } from './state.js';

/** The turn that pressing 0 stands for. */
export const OPERATOR = 'operator';

const YES_OR_NO: Record<string, string> = { 1: 'yes', 2: 'no' };
const ORDINALS: Record<string, string> = { 1: 'the first one', 2: 'the second one', 3: 'the third one' };
const MAX_KEYS = 15;

function keyed(step: Step, text: string): void {
  offer(step, { text, sure: true, keyed: true, afterDetailsOf: onset(step, '').afterDetailsOf });
}

export function pressed(step: Step, key: string): void {
  const { state, record, business } = step;
  const expect = record.question?.expect;
  if (expect !== 'digits' && expect !== 'birth_date') {
    const yesOrNo = expect === 'yes_no' || record.question?.key.startsWith('leaveMessage');
    const choosing = expect === 'choice' || expect === 'when';
    const text = key === '0' ? OPERATOR : yesOrNo ? YES_OR_NO[key] : choosing ? ORDINALS[key] : undefined;
    if (text) keyed(step, text);
    return;
  }
  if (key === '*') state.keys = '';
  if (/^\d$/.test(key)) {
    if (!isProtected(step)) cut(step);
    state.keys += key;
  }
  const northAmerican = business.phone.startsWith('+1') ? (state.keys.startsWith('1') ? 11 : 10) : MAX_KEYS;
  if (key === '#' || state.keys.length >= (expect === 'birth_date' ? 8 : northAmerican)) finishKeys(step);
}

export function finishKeys(step: Step): void {
  const { keys } = step.state;
  step.state.keys = '';
  // Dates and numbers can start with 0, so it means "a person" only when nothing follows it.
  if (keys) keyed(step, /^0{1,3}$/.test(keys) ? OPERATOR : keys);
}
