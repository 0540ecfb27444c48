import { describe, expect, test } from 'vitest';
import { openDesk } from '../../support/call.js';
import { expectCall, play, SALON } from './caller.js';

async function deskWith(bookings, business) {
  const desk = await openDesk({ business });
  for (const script of bookings) expect((await play(script, { desk })).confirmed).toHaveLength(1);
  return desk;
}

const each = (bookings, rows, business) =>
  test.each(rows)('%s', async (script, writes, options = {}) => {
    await expectCall(script, writes, { desk: await deskWith(bookings, business), ...options });
  });

describe('with one appointment, on Tuesday the 12th at 9', () => {
  each(
    ['cleaning'],
    [
      ['I need to reschedule | when: thursday the 14th at 2', 'move, 01-14T14:00'],
      [
        'This is Dana Reyes, born March 9, 1984. Please move my January 12th appointment to January 14th at 10 a.m.',
        'move, 01-14T10:00',
        { turns: 2 },
      ],
      ['move my appointment on the 12th | when: the 13th at 11', 'move, 01-13T11:00'],
      ['can i move my appointment to the afternoon | slot: the first one', 'move, 01-12T13:00'],
      ['change my appointment | when: make it the afternoon instead | slot: 3', 'move, 01-12T15:00'],
      ['change my appointment | when: same day at 3', 'move, 01-12T15:00'],
      ['change my appointment | when: same time on thursday', 'move, 01-14T09:00'],
      ['change my appointment | when: the next day, same time', 'move, 01-13T09:00'],
      ['change my appointment | when: later that day | slot: the first one', 'move, 01-12T09:15'],
      ['can you push my appointment back a week', 'move, 01-19T09:00'],
      ['can I move my appointment an hour later', 'move, 01-12T10:00'],
      ["I can't make my appointment on the 12th, could I come on the 14th at 9 instead", 'move, 01-14T09:00'],
      ['I have an appointment next week and I need a different day | when: the 20th at 9', 'move, 01-20T09:00'],
      ['reschedule | when: the 14th at 2 | consent: no, 3', 'move, 01-14T15:00'],
      ['reschedule | when: the 14th at 2 | consent: actually just cancel it', 'cancel, 01-12T09:00'],
      ['reschedule | when: the 14th at 2 | consent: no, leave it as it is', []],
      ['I want to cancel', 'cancel', { turns: 4 }],
      ["something came up and I won't be able to make it tuesday", 'cancel'],
      ['cancel my cleaning please | consent: no', [], { hears: /won't go ahead/ }],
      ["cancel my appointment | consent: no, I'd rather move it | when: the 14th at 9", 'move, 01-14T09:00'],
      ['cancel my appointment | consent: actually can I do the 14th at 9 instead', 'move, 01-14T09:00'],
      ['cancel my appointment and book a whitening on the 14th at 10', ['cancel', 'book, whitening, 01-14T10:00']],
      ['cancel my appointment and rebook for the 14th at 10', 'move, 01-14T10:00'],
      [
        "cancel | consent: Yes, and I'd like to book a new one for the 20th at 9 | consent: yes",
        ['cancel', 'book, cleaning, 01-20T09:00'],
      ],
      [
        "cancel | anythingElse: actually I'd like to rebook for the 20th at 9",
        ['cancel', 'book, cleaning, 01-20T09:00'],
      ],
      ["I don't want to cancel, I just need a new time | when: the 20th at 9", 'move, 01-20T09:00'],
      ['I need to come at 11 instead of 9', 'move, 01-12T11:00'],
      ["hi, I've got an appointment on the 12th at 9", [], { hears: /diary shows/ }],
      ['when is my appointment', [], { hears: /January 12th at 9 AM/ }],
      ["I forgot what time I'm coming in", [], { hears: /January 12th at 9 AM/ }],
      ['when is my appointment | anythingElse: can you make it 11 instead', 'move, 01-12T11:00'],
      ['when is my appointment | anythingElse: cancel it please', 'cancel'],
      ['cancel please | birthDate: March 9 1985 | birthDate: sorry, 1984', 'cancel'],
      ['cancel please | birthDate: May 9 1984 | birthDate: March 9 1984', 'cancel'],
      [
        'cancel please | name: Dana Race | birthDate: March 9 1984 | birthDate: March 9 1984 | spellName: R E Y E S',
        'cancel, Dana Reyes',
      ],
      [
        "cancel please | name: Dana Wright | birthDate: March 9 1984 | birthDate: no it's Reyes, R-E-Y-E-S",
        'cancel, Dana Reyes',
      ],
      [
        'cancel please | birthDate: May 1 1970 | birthDate: May 2 1970 | spellName: R E Y E S | leaveRequest: yes',
        'send',
      ],
      ['cancel my appointment on the 12th | leaveRequest: yes', 'send, +13125550199, ~12th', { from: null }],
      ['a whitening on the 14th at 9', 'book, whitening', { turns: 4 }],
      ['cleaning with dr okafor on the 12th at 9 | name: Tom Becker', 'Tom Becker', { hears: /isn't available/ }],
    ],
  );

  test('a failed look-up tells nothing of the record', async () => {
    const desk = await deskWith(['cleaning']);
    const call = await expectCall('when is my appointment | birthDate: May 1 1970 | birthDate: May 2 1970', [], {
      desk,
    });
    expect(call.heard.join(' ')).not.toMatch(/January 12|1984|cleaning/);
  });
});

describe('with two appointments, and a child on the same number', () => {
  each(
    [
      'cleaning',
      'whitening on the 14th at 2',
      'cleaning for my son on the 13th at 10 | name: Leo Reyes | birthDate: June 2 2018',
    ],
    [
      ['cancel my appointment | appointment: the second one', 'cancel, whitening'],
      ['cancel my appointment | appointment: thursday', 'cancel, whitening'],
      ['cancel my appointment | appointment: the cleaning', 'cancel, 01-12T09:00'],
      ['cancel my whitening', 'cancel, whitening'],
      ['cancel my appointment on tuesday | consent: no, the other one', 'cancel, whitening'],
      ['cancel both of my appointments', ['cancel, cleaning', 'cancel, whitening']],
      ['move my thursday appointment to the 20th at 9', 'move, whitening, 01-20T09:00'],
      ['reschedule | appointment: the one on the 14th | when: 4 pm', 'move, whitening, 01-14T16:00'],
      ['reschedule | appointment: the whitening, to the 20th at 9', 'move, whitening, 01-20T09:00'],
      [
        "this is Dana Reyes, I need to cancel my son's appointment | name: Leo Reyes | birthDate: 6/2/2018",
        'cancel, Leo Reyes',
      ],
      [
        "cancel my whitening | anythingElse: and cancel my son's too | name: Leo Reyes | birthDate: 6/2/2018",
        ['whitening', 'cancel, Leo Reyes'],
      ],
    ],
  );
});

describe('at a business that takes no birth date', () => {
  each(
    ['haircut'],
    [
      ['I need to change my haircut to the 13th at 4', 'move, 01-13T16:00'],
      ['cancel | name: Dana Wright | spellName: r e y e s', 'cancel'],
    ],
    SALON,
  );
});
