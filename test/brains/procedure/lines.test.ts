import { expect, test } from 'vitest';
import { lines, questions, readBacks, setbacks } from '../../../prompts/en.js';
import { parseBusiness } from '../../../src/business/parse.js';
import { claimsAction } from '../../../src/language/claims.js';
import { CALLER, CLINIC } from '../../support/call.js';

const business = parseBusiness(CLINIC, 'clinic.yaml');
const start = '2027-01-12T09:00:00-06:00';
const slot = { service: 'cleaning', provider: 'Dr. Chen', start, previousStart: start, name: 'Dana Reyes' };
const message = { to: 'Front desk', text: 'I lost my scarf', callback: CALLER };
const MISSES = [undefined, 'closed', 'outside_hours', 'taken', 'too_soon', 'too_far', 'past'];

/** The arguments of each line that takes something other than the business, once for each of its wordings. */
const ARGUMENTS = {
  closed: [[undefined], [{ date: '2027-01-12', time: '09:00' }]],
  emergency: ['medical', 'self_harm', 'gas', 'carbon_monoxide', 'fire', 'flooding', 'other'].map((kind) => [
    business,
    kind,
  ]),
  hours: [['Monday to Friday']],
  hoursOn: [['2027-01-12', 'from 8 AM'], ['2027-01-12']],
  address: [['12 Birch Road']],
  worksHours: [['Priya', 'Monday to Friday']],
  worksOn: [
    ['Priya', '2027-01-12', 'from 8 AM'],
    ['Priya', '2027-01-12'],
  ],
  length: [['cleaning', 45]],
  onlyWith: [['whitening', ['Dr. Chen']]],
  free: [[slot]],
  chosen: [[slot]],
  existing: [[[slot]]],
  lookedUpAs: [['Dana Reyes', '1984-03-09']],
  birthDateIs: [['1984-03-09']],
  serviceAmong: [[['cleaning', 'whitening']]],
  firstLook: [['consultation']],
  whichWhen: [[[{ from: '2027-01-12', to: '2027-01-12' }, { time: '09:00' }]]],
  slot: MISSES.flatMap((miss) => [[{ slots: [slot], miss }], [{ slots: [slot, slot], miss }]]),
  appointment: [[[slot, slot]]],
  samePerson: [['Dana Reyes']],
  whichBirthDate: [[['1984-03-09', '1984-09-03']]],
  useCallerId: [[CALLER]],
  consent: [['Shall I book that?']],
  consentByKeypad: [['Shall I book that?']],
  uncertain: [[true], [false]],
  failed: [[true], [false]],
  book: [[slot, business, CALLER]],
  move: [[slot]],
  cancel: [[slot]],
  message: [[message, business]],
  urgentCallback: [[CALLER, business]],
};

function wordings([key, line]) {
  const made = typeof line === 'function' ? (ARGUMENTS[key] ?? [[business]]).map((args) => line(...args)) : [line];
  return made.map((each) => each.text ?? (each.details ? [...each.details, each.question].join(' ') : each));
}

test('no line but a confirmation claims an action', () => {
  const all = [lines, questions, readBacks, setbacks].flatMap(Object.entries).flatMap(wordings);
  expect(all.length).toBeGreaterThan(100);
  expect(all.filter(claimsAction)).toEqual([]);
});
