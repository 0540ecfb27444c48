import fc from 'fast-check';
import { DateTime } from 'luxon';
import { expect, test } from 'vitest';
import {
  findSlots,
  isBookable,
  type SlotQuery,
  type SlotSearch,
  searchWindow,
  withinHours,
} from '../../src/business/availability.js';
import type { Busy, Slot, Wish } from '../../src/business/slot.js';
import { businessWith, clinic, plumber, salon } from './samples.js';

/** Monday, 9 AM in Chicago. */
const nowMs = Date.parse('2027-01-11T09:00-06:00');
const on = (date: string, more: Wish = {}): Wish => ({ from: date, to: date, ...more });
const search = (wish: Wish, more: Partial<SlotQuery> = {}): SlotSearch =>
  findSlots({ business: clinic, service: 'cleaning', wish, busy: [], nowMs, ...more });
const starts = ({ slots }: SlotSearch): string[] => slots.map(({ start }) => start.slice(5, 16));
const taken = (provider: string, from: string, to: string): Busy => ({
  provider,
  startMs: Date.parse(from),
  endMs: Date.parse(to),
});

test('an exact time that is free is the one slot, even off the grid', () => {
  const end = '2027-01-12T09:55:00-06:00';
  expect(search(on('2027-01-12', { time: '09:10' }))).toEqual({
    exact: true,
    slots: [
      { service: 'cleaning', provider: 'Dr. Rivera', start: '2027-01-12T09:10:00-06:00', end, blockedUntil: end },
    ],
  });
});

test('choices are spread over the day, or over days, earliest first', () => {
  expect(starts(search(on('2027-01-12')))).toEqual(['01-12T08:00', '01-12T10:00', '01-12T14:00']);
  expect(starts(search({}))).toEqual(['01-11T11:00', '01-12T10:00', '01-13T14:00']);
  expect(starts(search({ weekdays: [4], after: '15:00' }, { limit: 1 }))).toEqual(['01-14T15:00']);
});

test('a time that one provider has taken goes to the other', () => {
  const busy = [taken('Dr. Rivera', '2027-01-12T09:30-06:00', '2027-01-12T10:00-06:00')];
  expect(search(on('2027-01-12', { time: '09:00' }), { busy }).slots[0]?.provider).toBe('Dr. Chen');
});

test('a taken time gets the nearest times that day, then the same time on the next', () => {
  const busy = [taken('Dr. Chen', '2027-01-12T09:00-06:00', '2027-01-12T09:45-06:00')];
  const found = search(on('2027-01-12', { time: '09:00' }), { busy, provider: 'Dr. Chen' });
  expect(found).toMatchObject({ exact: false, reason: 'taken' });
  expect(starts(found)).toEqual(['01-12T08:15', '01-12T09:45', '01-13T09:00']);
});

test.each<[string, Wish]>([
  ['closed', on('2027-01-16')],
  ['closed', on('2027-05-31', { time: '09:00' })],
  ['closed', { weekdays: [7] }],
  ['outside_hours', on('2027-01-12', { time: '11:30' })],
  ['outside_hours', { after: '18:00' }],
  ['too_soon', on('2027-01-11', { time: '10:00' })],
  ['past', on('2027-01-11', { time: '08:00' })],
  ['past', on('2027-01-05')],
  ['too_far', on('2028-01-11')],
])('the reason is %s for %o, and there are alternatives', (reason, wish) => {
  const found = search(wish);
  expect(found).toMatchObject({ exact: false, reason });
  expect(found.slots).toHaveLength(3);
});

test('a start that was turned down is not offered again', () => {
  const exclude = search(on('2027-01-12')).slots.map(({ start }) => start);
  const again = search(on('2027-01-12'), { exclude }).slots;
  expect(again.filter(({ start }) => !exclude.includes(start))).toHaveLength(3);
});

test("a provider's day off is not called a closed day", () => {
  const found = search(on('2027-02-02'), { business: salon, service: 'haircut', provider: 'Theo' });
  expect(found.reason).toBe('taken');
  expect(starts(found).filter((start) => start >= '02-01' && start < '02-08')).toEqual([]);
});

test('an exact time means the arrival window that holds it, and the buffer must be free too', () => {
  const query = { business: plumber, service: 'water heater service' };
  const wish = on('2027-01-12', { time: '11:00' });
  const noon = '2027-01-12T12:00:00-07:00';
  expect(search(wish, query).slots).toMatchObject([
    { start: '2027-01-12T10:00:00-07:00', arriveBy: noon, blockedUntil: noon },
  ]);
  expect(search(wish, { ...query, busy: [taken('Hank', '2027-01-12T11:45-07:00', noon)] }).reason).toBe('taken');
});

test('a time that the clocks skip is never offered, and offsets follow the change', () => {
  const query = { business: businessWith({ hours: '{ sun: 1am-4am }', booking: '{ every: 1h }' }), service: 'fitting' };
  expect(search(on('2027-03-14'), query).slots.map(({ start }) => start)).toEqual([
    '2027-03-14T01:00:00-06:00',
    '2027-03-14T03:00:00-05:00',
  ]);
  expect(search(on('2027-03-14', { time: '02:30' }), query).exact).toBe(false);
});

test('a slot stops being bookable when its notice runs out or the day is closed', () => {
  const slot = search({}).slots[0] as Slot;
  expect(isBookable(clinic, slot, nowMs)).toBe(true);
  expect(isBookable(clinic, slot, nowMs + 60_000)).toBe(false);
  expect(isBookable({ ...clinic, closed: ['2027-01-11'] }, slot, nowMs)).toBe(false);
});

test('opening hours settle "at 3" as the afternoon', () => {
  expect(withinHours(clinic, { time: '15:00' })).toBe(true);
  expect(withinHours(clinic, { time: '03:00' })).toBe(false);
  expect(withinHours(clinic, { after: '17:00' })).toBe(false);
});

test('whatever the wish and the diary, every slot is bookable, free, distinct and inside the search window', () => {
  const wishes = fc.record({
    day: fc.integer({ min: -5, max: 200 }),
    days: fc.nat(9),
    when: fc.constantFrom<Wish>(
      {},
      { time: '09:00' },
      { time: '16:50' },
      { after: '13:00' },
      { before: '10:00' },
      { weekdays: [6] },
    ),
  });
  const stretches = fc.array(fc.tuple(fc.nat(2), fc.nat(200), fc.integer({ min: 1, max: 60 })), { maxLength: 12 });
  fc.assert(
    fc.property(fc.constantFrom(clinic, salon, plumber), wishes, stretches, (business, { day, days, when }, diary) => {
      const date = (offset: number): string =>
        DateTime.fromMillis(nowMs, { zone: 'utc' }).plus({ days: offset }).toFormat('yyyy-MM-dd');
      const wish = { from: date(day), to: date(day + days), ...when };
      const busy = diary.map(([who, hour, hours]) => {
        const startMs = nowMs + (day * 24 + hour - 24) * 3_600_000;
        return { provider: business.providers[who]?.name ?? '', startMs, endMs: startMs + hours * 3_600_000 };
      });
      const { slots, exact } = search(wish, { business, service: business.services[0], busy });
      const { fromMs, toMs } = searchWindow(business, wish, nowMs);
      expect(new Set(slots.map(({ start }) => start)).size).toBe(Math.max(1, slots.length));
      for (const slot of slots) {
        const [startMs, untilMs] = [Date.parse(slot.start), Date.parse(slot.blockedUntil)];
        expect(isBookable(business, slot, nowMs)).toBe(true);
        expect(DateTime.fromMillis(startMs, { zone: business.timezone }).toISO({ suppressMilliseconds: true })).toBe(
          slot.start,
        );
        expect(
          busy.filter((other) => other.provider === slot.provider && other.startMs < untilMs && startMs < other.endMs),
        ).toEqual([]);
        expect(startMs >= fromMs && untilMs <= toMs).toBe(true);
        if (exact) expect(slot.start >= wish.from && slot.start.slice(0, 10) <= wish.to).toBe(true);
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});
