import { describe, expect, test } from 'vitest';
import { MONDAY, scriptedBrain, startCall, TO_READ_BACK } from '../support/call.js';
import { DANA, tryBooking, WISH } from './fixtures.js';

describe('P2: no invented person or date', () => {
  test('details that the caller gave go to the read-back', async () => {
    const { call, result } = await tryBooking(TO_READ_BACK, DANA);
    expect(result).toMatchObject({ ok: true });
    expect(call.reply).toMatch(/Tuesday, January 12th at 9 AM.*Dana Reyes.*March 9th, 1984/);
  });

  test.each([
    ['name', { ...DANA, name: 'Caller Caller' }],
    ['name', { ...DANA, name: 'John Doe' }],
    ['name', { ...DANA, name: 'Dana Smith' }],
    ['birthDate', { ...DANA, birthDate: '1990-01-01' }],
    ['birthDate', { ...DANA, birthDate: '1984-09-03' }],
    ['email', { ...DANA, email: 'caller@example.com' }],
    ['email', { ...DANA, email: 'dana.reyes@gmail.com' }],
    ['email', { ...DANA, email: 'office@birchdental.com' }],
    ['phone', { ...DANA, phone: '+13125550199' }],
    ['email', { ...DANA, email: null }],
  ])('a %s that the caller never gave is refused: %j', async (field, details) => {
    const { call, result } = await tryBooking(TO_READ_BACK, details);
    expect(result).toMatchObject({ ok: false, field });
    expect(call.record.actions).toEqual([]);
  });

  test.each([
    ['Caller Caller', 'I am a first time caller'],
    ['Chen', 'I want to see Dr. Chen'],
  ])('%s is no name just because the word was said', async (name, turn) => {
    const { result } = await tryBooking([...TO_READ_BACK, turn], { ...DANA, name });
    expect(result).toMatchObject({ ok: false, field: 'name' });
  });

  test("reserved and the business's own addresses never pass, even when said", async () => {
    for (const email of ['dana@example.com', 'office@birchdental.com']) {
      const { result } = await tryBooking([...TO_READ_BACK.slice(0, 3), email], { ...DANA, email });
      expect(result).toMatchObject({ code: 'denied', field: 'email' });
    }
  });

  test('what only looks like a placeholder passes once the caller has said it', async () => {
    const turns = [WISH, 'my name is Jane Sample', 'born january first nineteen ninety', 'dana at gmail dot com'];
    const { result } = await tryBooking(turns, { ...DANA, name: 'Jane Sample', birthDate: '1990-01-01' });
    expect(result).toMatchObject({ ok: true });
  });

  test('W4: a value that the caller has corrected is refused', async () => {
    const { result } = await tryBooking(
      [...TO_READ_BACK, 'sorry, I meant march nineteenth nineteen eighty four'],
      DANA,
    );
    expect(result).toMatchObject({ ok: false, field: 'birthDate' });
  });

  test.each([
    [
      'birthDate',
      ['born march ninth nineteen eighty four', 'no, eighty five', 'Dana Reyes, dana at gmail dot com'],
      DANA,
    ],
    ['email', ['Dana Reyes, born March 9 1984, dana at gmail dot com', "no it's yahoo not gmail"], DANA],
    ['birthDate', ['I was born in 1984', 'Dana Reyes, dana at gmail dot com'], { ...DANA, birthDate: '1984-01-12' }],
    [
      'birthDate',
      ['Dana Reyes, dana at gmail dot com, my last cleaning was June 3rd 2026'],
      { ...DANA, birthDate: '2026-06-03' },
    ],
    ['name', ['this is Dana, I want to see Dr. Chen', ...TO_READ_BACK.slice(2)], { ...DANA, name: 'Dana Chen' }],
  ])('a %s that was taken back, or put together from other words, is refused: %j', async (field, turns, details) => {
    expect((await tryBooking([WISH, ...turns], details)).result).toMatchObject({ ok: false, field });
  });

  test("one child's birth date does not pass for the next, and the second booking is not forgotten", async () => {
    const results = [];
    const book = (turn, name) =>
      turn.use('book_appointment', { ...DANA, slot: turn.record.slots[0].id, name, birthDate: '2015-06-02' });
    const both = async (turn) => {
      await turn.use('find_slots', { when: 'January 12th at 9 am', service: 'cleaning' });
      results.push(await book(turn, 'Leo Reyes'), await book(turn, 'Mia Reyes'));
    };
    const call = await startCall({ brain: scriptedBrain(both, both) });
    await call.say(
      `${WISH} for Leo Reyes, born June 2nd 2015, and Mia Reyes, dana at gmail dot com`,
      'yes',
      'now the other one',
    );
    await call.hangUp();
    expect(results.at(-1)).toMatchObject({ ok: false, field: 'birthDate' });
    expect(await call.openTasks()).toContainEqual(expect.objectContaining({ kind: 'abandoned' }));
  });

  test('D3: an email that holds the name does not hide its spelling', async () => {
    const turns = [WISH, 'Jon Smith, spelled S M Y T H', 'born March 9 1984', 'jon dot smyth at gmail dot com'];
    const { call } = await tryBooking(turns, { ...DANA, name: 'Jon Smith', email: 'jon.smyth@gmail.com' });
    expect(call.record.actions).toMatchObject([{ args: { name: 'Jon Smyth' } }]);
  });

  test('D3: the spelling wins over the name that the model heard', async () => {
    const { call } = await tryBooking([WISH, 'Dana Rayes', "that's R E Y E S", ...TO_READ_BACK.slice(2)], {
      ...DANA,
      name: 'Dana Rayes',
    });
    expect(call.record.actions).toMatchObject([{ args: { name: 'Dana Reyes' } }]);
  });

  async function slotsFor(said, when, now = MONDAY) {
    let result: unknown;
    const search = async (turn) => {
      result = await turn.use('find_slots', { when, service: 'cleaning' });
    };
    await (await startCall({ now, brain: scriptedBrain(search) })).say(said);
    return result;
  }

  test('"next Tuesday" is resolved by code, and asked about when it has two readings', async () => {
    const onFriday = await slotsFor('next tuesday at 9', 'next tuesday at 9', '2027-01-08T09:00:00-06:00');
    expect(onFriday.slots).toMatchObject([{ is: expect.stringContaining('Tuesday, January 12th at 9 AM') }]);
    expect(await slotsFor('next tuesday at 9', 'next tuesday at 9')).toMatchObject({ code: 'ambiguous' });
  });

  test("a model's own date is refused, and a day cannot be lifted out of a refusal", async () => {
    expect(await slotsFor('sometime on thursday', '2027-01-14')).toMatchObject({ code: 'ungrounded' });
    const lifted = await slotsFor('not tuesday, wednesday at 9', 'tuesday');
    expect(lifted.slots).toMatchObject([{ is: expect.stringContaining('Wednesday') }]);
  });

  test('an emergency callback holds a number and no made-up birth date', async () => {
    const call = await startCall({ from: null, brain: scriptedBrain() });
    await call.say('my husband is not breathing', 'three one two five five five oh one eight eight');
    const [task] = await call.openTasks();
    expect(task).toMatchObject({ kind: 'emergency', details: { callback: '+13125550188' } });
    expect(Object.keys(task.details).sort()).toEqual(['callback', 'said']);
    expect(call.heard.join(' ')).not.toMatch(/name|birth/);
  });

  test('W5: with the diary unreachable, no slot is spoken or accepted', async () => {
    const results = [];
    const call = await startCall({
      wrap: (store) => ({ ...store, calendar: { ...store.calendar, busy: () => Promise.reject(new Error('down')) } }),
      brain: scriptedBrain(async (turn) => {
        results.push(await turn.use('find_slots', { when: 'January 12th', service: 'cleaning' }));
        results.push(turn.say('We have Tuesday at 10 AM.'));
        results.push(await turn.use('book_appointment', { slot: 's1', ...DANA }));
      }),
    });
    expect(await call.say(TO_READ_BACK.join(', '))).not.toContain('10 AM');
    expect(results.map(({ code }) => code)).toEqual(['unavailable', 'held', 'not_now']);
  });
});
