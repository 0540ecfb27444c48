import { expect, onTestFinished, test } from 'vitest';
import { loadBusinesses } from '../../src/business/load.js';
import { readSettings } from '../../src/desk/settings.js';
import { DEMO_CUSTOMER, demoCaller } from '../../src/dialer/demo-caller.js';
import { startCall } from '../support/call.js';

const [business] = loadBusinesses(readSettings({}).businessPath);

async function typeDemo({ now, mishear = (line) => line }: { now?: string; mishear?: (line: string) => string }) {
  const call = await startCall({ business, now });
  onTestFinished(() => call.desk.close());
  const answerTo = demoCaller();
  while (!call.ended) {
    const line = answerTo(call.record);
    await (line ? call.say(mishear(line)) : call.hangUp());
  }
  return call.confirmed;
}

const EVERY_FEW_DAYS = Array.from({ length: 40 }, (_, step) =>
  new Date(Date.UTC(2026, 11, 20) + step * 223 * 3_600_000).toISOString(),
);

test.each([
  '2026-12-25T12:00:00-06:00',
  '2026-12-31T23:59:30-06:00',
  '2027-03-14T01:59:30-06:00',
  '2027-05-30T23:59:00-05:00',
  '2028-02-29T07:00:00-06:00',
  ...EVERY_FEW_DAYS,
])('the demo caller gets a booking at %s', async (now) => {
  expect(await typeDemo({ now })).toMatchObject([{ args: DEMO_CUSTOMER }]);
});

test.each([
  ['is Sarah Miller', 'is Sara Mueller'],
  ['sarah at', 'sara at'],
  [/^March 9th/, 'March 19th'],
  ['book a cleaning', 'book a filling'],
  ['book a cleaning', 'book a clinging thing'],
])('it puts right "%s" misheard as "%s"', async (said, heard) => {
  expect(await typeDemo({ mishear: (line) => line.replace(said, heard) })).toMatchObject([{ args: DEMO_CUSTOMER }]);
});

test('it hangs up rather than agree to a detail that stays wrong', async () => {
  expect(await typeDemo({ mishear: (line) => line.replace('1984', '1985') })).toEqual([]);
});
