import { describe, expect, test } from 'vitest';
import { CLINIC, openDesk, startCall, TO_READ_BACK } from '../../support/call.js';
import { expectCall, play, SALON } from './caller.js';

describe('taking details', () => {
  test('D1: caller ID is offered before a number is asked for', async () => {
    const call = await expectCall('haircut', '+13125550147', { business: SALON, hears: /ending in 0 1 4 7/ });
    expect(call.asked).not.toContain('phone');
  });

  test('D1: the stored number is read back, and a number with digits missing leads to the keypad', () =>
    expectCall('haircut | useCallerId: no | phone: 312 555 019 | phoneByKeypad: 3125550199', '+13125550199', {
      business: SALON,
      hears: /keypad.*Phone number 3 1 2, 5 5 5, 0 1 9 9/,
    }));

  test('D2: a number dictated in groups is one number', () =>
    expectCall('haircut | phone: three one two | five five five | oh one | eighty eight', '+13125550188, 01-12T09:00', {
      business: SALON,
      from: null,
    }));

  test.each([
    'cleaning | name: Dana Rays, R-E-Y-E-S',
    "cleaning | name: Dana Rays | birthDate: that's r e y e s",
    'cleaning | name: Dana Rays | consent: no, R, E, Y, E, S',
  ])('D3: the spelling wins over what was heard: %s', (script) => expectCall(script, 'Dana Reyes, dana@gmail.com'));

  test('D4: a dictated email is spelled back', () =>
    expectCall('cleaning | email: d reyes at yahoo dot com', 'dreyes@yahoo.com', {
      hears: /D, R, E, Y, E, S, at yahoo/,
    }));

  test('D4: with no email, the booking is made where the business allows it', async () => {
    const business = `${CLINIC}optional: [email]\n`;
    const call = await expectCall("cleaning | email: I don't have one", 'book', { business });
    expect(call.confirmed[0].args.email).toBeUndefined();
  });

  test('D4: with no email where one is needed, staff get a request', () =>
    expectCall('cleaning | email: no email, sorry | leaveRequest: yes', 'send, Dana Reyes, ~January 12th at 9 AM'));

  test('D6: a foreign surname leaves the call in English, and a withheld number is asked for', () =>
    expectCall('cleaning | name: José Hernández García', 'José Hernández García, +13125550199', {
      from: null,
      hears: /What's your date of birth.*best phone number/,
    }));
});

describe('writes', () => {
  test('W4: after a pause and a correction, only the corrected value is written', async () => {
    const call = await expectCall('cleaning | consent: hold on | no, make it 10', '01-12T10:00');
    expect(await call.desk.appointments()).toHaveLength(1);
  });

  test.each([
    [
      'UTC has passed midnight',
      '2027-01-05T03:30:00Z',
      'tomorrow at 9 am',
      '2027-01-05T09:00:00-06:00',
      'Tuesday, January 5th',
    ],
    [
      'the year ends',
      '2026-12-31T23:30:00-06:00',
      'Monday at 9 am',
      '2027-01-04T09:00:00-06:00',
      'Monday, January 4th',
    ],
    [
      'the clocks change',
      '2027-03-12T10:00:00-06:00',
      'Monday at 9 am',
      '2027-03-15T09:00:00-05:00',
      'Monday, March 15th',
    ],
  ])("W6: dates are in the business's time when %s", async (_, now, when, start, spoken) => {
    const call = await expectCall(`a cleaning ${when}`, 'book', { now });
    expect(call.confirmed[0].args.start).toBe(start);
    expect(call.reply).toContain(`${spoken} at 9 AM`);
  });

  test('W6: "a week later" keeps its hour across a clock change', async () => {
    const script = 'cleaning on March 9th at 9 am | anythingElse: actually, move it a week later';
    const call = await expectCall(script, ['book', 'move']);
    expect(call.confirmed[1].args.start).toBe('2027-03-16T09:00:00-05:00');
  });

  test('W9: a parent books two children, each with their own birth date', async () => {
    const children = 'name: Leo Park | June 2 2018 | name: Mia Park | May 6 2015';
    const call = await expectCall(`cleanings for my two kids | ${children}`, [
      'Leo Park, 2018-06-02',
      'Mia Park, 2015-05-06',
    ]);
    expect(await call.desk.appointments()).toHaveLength(2);
  });

  test('W9: of two callers who want one slot, one gets it and the other is offered the nearest', async () => {
    const desk = await openDesk();
    const late = await startCall({ desk, from: '+13125550188' });
    await late.say('a whitening on January 12th at 9 am', ...TO_READ_BACK.slice(1));
    await play('whitening | name: Tom Becker', { desk });
    expect(await late.say('yes')).toMatch(/just been taken.*The nearest I have is/);
    expect(await desk.appointments()).toHaveLength(1);
    await late.say('the first one', 'yes');
    expect(late.confirmed).toHaveLength(1);
    expect(late.confirmed[0].args.start).not.toContain('12T09:00');
  });
});

test('a business that is its own provider is not named as one in a read-back', async () => {
  const business = CLINIC.replace(/^providers:.*\n/m, '').replace(', with: [Dr. Okafor]', '');
  const desk = await openDesk({ business });
  await expectCall('cleaning', 'book', { desk, hears: /So that's a cleaning on Tuesday/ });
  await expectCall('reschedule | when: at 10', 'move', { desk, hears: /shows a cleaning on.*10 AM\. Shall I move/ });
  await expectCall('cancel', 'cancel', { desk, hears: /So that's the cleaning on Tuesday/ });
});

test('a third asking of one question hands off', () =>
  expectCall('cleaning | when: purple | when: bananas | .', [], { handoff: 'repeated' }));
