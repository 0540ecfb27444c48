import { describe, expect, test } from 'vitest';
import { settleByPerson } from '../../../src/actions/reconcile.js';
import { write } from '../../../src/actions/write.js';
import { openCalendar } from '../../../src/providers/calendar.js';
import { checkCalendars } from '../../../src/providers/calendar-check.js';
import { eventIdOf } from '../../../src/providers/calendars/open-writes.js';
import { placeHold } from '../../../src/store/holds.js';
import { noRadicale } from '../../support/radicale.js';
import { at, DAV, GOO, HOUR_MS, iso, OWN, openClinic, useServers } from './servers.js';

const servers = useServers({ pageSize: 50 });
const WRITE = /^(PUT|POST|PATCH|DELETE) \/(?!token)/;
const times = (hour: number) => ({ start: { dateTime: iso(hour) }, end: { dateTime: iso(hour + 0.75) } });
const SUCCESS = { status: 'success' };

describe.skipIf(noRadicale)('a write', () => {
  test.each([
    [DAV, GOO],
    [GOO, DAV],
    [OWN, DAV],
    [GOO, OWN],
  ])('moves an appointment from %s to %s', async (from, to) => {
    const { booked, calendar, onServer, diary } = await openClinic(servers);
    const move = (await booked(from, 9)).moving(to, 11);
    expect(await calendar.perform(move)).toMatchObject({ ...SUCCESS, providerId: move.args.appointmentId });
    expect([onServer(from), onServer(to), await diary()]).toEqual([[], to === OWN ? [] : [11], [`${to} 11:00`]]);
  });

  test.each([
    [DAV, GOO],
    [OWN, GOO],
    [GOO, GOO],
    [GOO, DAV],
    [GOO, OWN],
  ])('keeps the original when Google refuses its part of a move from %s to %s', async (from, to) => {
    const { booked, calendar, onServer, diary, goo, busyHours } = await openClinic(servers);
    const visit = await booked(from, 9);
    goo.role = 'reader';
    expect(await calendar.perform(visit.moving(to, 11))).toMatchObject({
      status: 'rejected',
      reason: expect.stringContaining('403'),
    });
    expect([[...onServer(DAV), ...onServer(GOO)], await diary()]).toEqual([from === OWN ? [] : [9], [`${from} 09:00`]]);
    expect(await busyHours(to)).not.toContain(11);
  });

  test('that Radicale forbids closes its calendar until it takes one again, and the check names the cause', async () => {
    const { booking, calendar, dav, clock, parts, busyHours } = await openClinic(servers);
    dav.setReadOnly(true);
    expect(await calendar.perform(booking(DAV, 9))).toMatchObject({ status: 'rejected' });
    await calendar.sync();
    expect([await busyHours(DAV), await busyHours(GOO)]).toEqual([[0], []]);
    expect((await checkCalendars(parts.business, parts.variables))[0].problem).toMatch(
      /read the calendar but not change/,
    );
    dav.setReadOnly(false);
    await clock.advance(60_000);
    await calendar.sync();
    expect(await busyHours(DAV)).toEqual([]);
    await clock.advance(25 * HOUR_MS);
    await calendar.sync();
    expect(dav.events()).toEqual([]);
  });

  test.each([DAV, GOO])('that is delayed on its way to %s can not land once it has been rejected', async (provider) => {
    const { booked, booking, calendar, onServer, proxies, clock, dav, goo } = await openClinic(servers);
    const visit = await booked(provider, 9);
    for (const operation of [booking(provider, 14), visit.moving(provider, 11), visit.cancelling()]) {
      proxies[provider].cutNext('late', WRITE);
      proxies[provider].cutNext('before', WRITE);
      expect(await calendar.perform(operation)).toMatchObject({ status: 'unknown' });
      expect(await calendar.lookUp(operation)).toMatchObject({ status: 'rejected' });
      await proxies[provider].deliverLate();
      expect(onServer(provider)).toEqual([9]);
    }
    await clock.advance(25 * HOUR_MS);
    await calendar.sync();
    expect([...dav.events(), ...goo.events()]).toHaveLength(1);
  });

  test('of unknown outcome holds its time and its appointment, and a restarted desk finishes it', async () => {
    const { booked, booking, calendar, proxies, parts, diary, goo } = await openClinic(servers);
    const visit = await booked(GOO, 9);
    const move = visit.moving(GOO, 11);
    proxies[GOO].cutNext('late', WRITE);
    proxies[GOO].cutNext('before', WRITE);
    await calendar.perform(move);
    expect(await calendar.perform(booking(GOO, 11))).toMatchObject({ reason: 'slot_taken' });
    expect(await calendar.perform(visit.cancelling())).toMatchObject({
      reason: expect.stringContaining('not settled'),
    });
    await proxies[GOO].deliverLate();
    goo.requests.length = 0;
    expect(await openCalendar(parts).lookUp(move)).toMatchObject(SUCCESS);
    expect([await diary(), new Set(goo.requests)]).toEqual([[`${GOO} 11:00`], new Set(['GET'])]);
  });

  test('is undone when staff take the time between the check and the write, and is unknown until that is proven', async () => {
    const { booked, booking, calendar, goo, onServer, diary } = await openClinic(servers);
    const visit = await booked(GOO, 9);
    goo.before = (method) => void (method === 'PATCH' && goo.save({ id: 'rival', ...times(11) }));
    expect(await calendar.perform(visit.moving(GOO, 11))).toMatchObject({ reason: 'slot_taken' });
    expect(onServer(GOO)).toEqual([9, 11]);

    goo.before = (method) => (method === 'DELETE' ? [503] : void (method === 'POST' && goo.save(times(14))));
    const late = booking(GOO, 14);
    expect(await calendar.perform(late)).toMatchObject({ status: 'unknown' });
    expect(goo.requests.filter((method) => method === 'DELETE')).toHaveLength(1);
    goo.before = () => undefined;
    expect(await calendar.lookUp(late)).toMatchObject({ status: 'rejected', reason: 'slot_taken' });
    expect([onServer(GOO), await diary()]).toEqual([[9, 11, 14], [`${GOO} 09:00`]]);
  });

  test('between calendars is unknown while the old event stands, and the look-up finishes it', async () => {
    const { booked, calendar, goo, onServer, diary } = await openClinic(servers);
    const move = (await booked(GOO, 9)).moving(DAV, 11);
    goo.before = (method) => (method === 'DELETE' ? [503] : undefined);
    expect(await calendar.perform(move)).toMatchObject({ status: 'unknown' });
    expect(await diary()).toEqual([`${GOO} 09:00`]);
    goo.before = () => undefined;
    expect(await calendar.lookUp(move)).toMatchObject(SUCCESS);
    expect([onServer(GOO), onServer(DAV), await diary()]).toEqual([[], [11], [`${DAV} 11:00`]]);
  });

  test('has no receipt unless the event reads back as asked', async () => {
    const { booking, calendar, goo, onServer } = await openClinic(servers);
    goo.before = (method) => (method === 'POST' ? [200, {}] : undefined);
    expect(await calendar.perform(booking(GOO, 9))).toMatchObject({ status: 'unknown' });
    const shifted = booking(GOO, 11);
    goo.before = (method) =>
      method === 'POST' ? [200, goo.save({ id: eventIdOf(shifted), ...times(12) })] : undefined;
    expect(await calendar.perform(shifted)).toMatchObject({ status: 'rejected' });
    expect(onServer(GOO)).toEqual([]);
  });

  test('does not take a calendar that has gone for an event that has gone', async () => {
    const { booked, calendar, goo, diary } = await openClinic(servers);
    const visit = await booked(GOO, 9);
    goo.before = (method) => (method === 'DELETE' ? Object.assign(goo, { role: 'unshared' }) && [500] : undefined);
    expect(await calendar.perform(visit.cancelling())).toMatchObject({ status: 'unknown' });
    expect(await diary()).toHaveLength(1);
  });

  test("keeps staff's notes and alarms, even ones saved as it is being sent", async () => {
    const { booked, calendar, dav, goo } = await openClinic(servers);
    const [one, other] = [await booked(DAV, 9), await booked(GOO, 9)];
    const alarm =
      'LOCATION:Room 2\r\nBEGIN:VALARM\r\nACTION:DISPLAY\r\nDESCRIPTION:Soon\r\nTRIGGER:-PT5M\r\nEND:VALARM';
    await dav.put(one.eventId, dav.events()[0].text.replace('END:VEVENT', `${alarm}\r\nEND:VEVENT`));
    expect(await calendar.perform(one.moving(DAV, 11))).toMatchObject(SUCCESS);
    expect(dav.events()).toMatchObject([{ startMs: at(11), text: expect.stringMatching(/Room 2.*TRIGGER:-PT5M/s) }]);

    goo.before = (method) => {
      if (method === 'PATCH' && !goo.stored.get(other.eventId)?.location)
        goo.save({ id: other.eventId, location: 'Room 3' });
    };
    expect(await calendar.perform(other.moving(GOO, 11))).toMatchObject(SUCCESS);
    expect(goo.stored.get(other.eventId)).toMatchObject({ location: 'Room 3', ...times(11) });
    expect(goo.requests.filter((method) => method === 'PATCH')).toHaveLength(2);
  });

  test("takes the place of its approval's hold", async () => {
    const { booking, calendar, clinic, busyHours } = await openClinic(servers);
    const approved = booking(DAV, 9);
    const hold = { id: approved.id, kind: 'approval', provider: DAV, startMs: at(9), endMs: at(10) } as const;
    await clinic.scope.database.write((queries) => placeHold(queries, clinic.scope, hold));
    expect(await calendar.perform(booking(DAV, 9, 'Ben'))).toMatchObject({ reason: 'slot_taken' });
    expect(await calendar.perform(approved)).toMatchObject(SUCCESS);
    expect(await busyHours(DAV)).toEqual([9]);
  });

  test('that a person has settled lets its time go', async () => {
    const { booking, calendar, clinic, clock, goo, busyHours } = await openClinic(servers);
    const [action, services] = [booking(GOO, 9), { ...clinic, clock }];
    goo.before = (method) => (method === 'POST' ? [500] : undefined);
    await clinic.ledger.add(action);
    await write(action, action.argsHash, calendar, services);
    expect(await busyHours(GOO)).toEqual([9]);
    goo.before = () => undefined;
    await settleByPerson(action.id, 'failed', 'Pat', services);
    await clock.advance(60_000);
    await calendar.sync();
    expect(await busyHours(GOO)).toEqual([]);
  });

  test.each([
    { arrived: true, said: 'failed', hours: [9], task: /^It went through after all, though it was settled by Pat/ },
    { arrived: false, said: 'confirmed', hours: [], task: /^It did not go through after all \(it never reached/ },
    { arrived: true, said: 'confirmed', hours: [9] },
    { arrived: false, said: 'failed', hours: [] },
    { arrived: true, said: 'failed', givenAway: true, hours: [] },
    { arrived: true, said: 'confirmed', givenAway: true, hours: [9] },
  ] as const)('settled by hand follows the calendar, and staff hear if they were wrong: %o', async (row) => {
    const { booking, calendar, clinic, clock, goo, diary, onServer } = await openClinic(servers);
    const [action, services] = [booking(GOO, 9), { ...clinic, clock }];
    goo.before = (method) => {
      if (method === 'POST') goo.before = () => [503];
      return method === 'POST' && !row.arrived ? [503] : undefined;
    };
    await clinic.ledger.add(action);
    await write(action, action.argsHash, calendar, services);
    expect(await settleByPerson(action.id, row.said, 'Pat', services)).toBe(true);
    for (const { key } of await clinic.inbox.open()) await clinic.inbox.close(key);
    if ('givenAway' in row) goo.save(times(9));
    goo.before = () => undefined;
    await clock.advance(60_000);
    await calendar.sync();
    expect(await diary()).toHaveLength(row.hours.length);
    expect((await clinic.ledger.get(action.id))?.state).toBe(row.hours.length > 0 ? 'confirmed' : 'failed');
    expect(onServer(GOO)).toEqual('givenAway' in row ? [9, ...row.hours] : row.hours);
    expect((await clinic.inbox.open()).map(({ summary }) => summary)).toEqual(
      'task' in row ? [expect.stringMatching(row.task as RegExp)] : [],
    );
  });

  test.each([
    { said: 'confirmed', status: 'success' },
    { said: 'failed', status: 'success' },
    { said: undefined, status: 'unknown' },
  ] as const)('whose event has since moved is looked up by what a person said: %o', async ({ said, status }) => {
    const { booking, calendar, clinic, clock, goo } = await openClinic(servers);
    const [action, services] = [booking(GOO, 9), { ...clinic, clock }];
    goo.before = (method) => {
      if (method === 'POST') goo.before = () => [503];
    };
    await clinic.ledger.add(action);
    await write(action, action.argsHash, calendar, services);
    if (said) await settleByPerson(action.id, said, 'Pat', services);
    goo.before = () => undefined;
    goo.save({ id: eventIdOf(action), ...times(11) });
    expect(await calendar.lookUp(action)).toMatchObject({ status });
  });

  test('works on appointments from before the calendar was connected', async () => {
    const { booked, booking, calendar, clinic, clock, onServer, diary } = await openClinic(servers);
    const [one, other] = [await booked(DAV, 9, clinic.calendar), await booked(DAV, 10, clinic.calendar)];
    await clock.advance(60_000);
    await calendar.sync();
    expect(await one.upcoming()).toHaveLength(2);
    expect(await calendar.perform(booking(DAV, 9))).toMatchObject({ reason: 'slot_taken' });
    expect(await calendar.perform(one.moving(DAV, 14))).toMatchObject(SUCCESS);
    expect(await calendar.perform(other.cancelling())).toMatchObject(SUCCESS);
    expect([onServer(DAV), await diary()]).toEqual([[14], [`${DAV} 14:00`]]);
  });

  test('blocks time in the calendar, over events that are there', async () => {
    const { operation, calendar, goo, busyHours } = await openClinic(servers);
    goo.save(times(14));
    const block = operation('block_time', { provider: GOO, start: iso(13), end: iso(17), label: 'Training' });
    expect(await calendar.perform(block)).toMatchObject({ ...SUCCESS, providerId: block.id });
    expect(goo.events()[1]).toMatchObject({ title: 'Training', startMs: at(13), endMs: at(17) });
    goo.save({ id: eventIdOf(block), status: 'cancelled' });
    expect(await busyHours(GOO)).toEqual([14]);
  });
});
