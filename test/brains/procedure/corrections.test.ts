import { describe, expect, test } from 'vitest';
import { expectCall, PLUMBER, SALON } from './caller.js';

const each = (rows, shared = {}) =>
  test.each(rows)('%s', (script, writes, options = {}) => expectCall(script, writes, { ...shared, ...options }));

const BOOKED = {
  start: '01-12T09:00',
  service: 'cleaning',
  provider: 'Dr. Okafor',
  name: 'Dana Reyes',
  born: '1984-03-09',
  email: 'dana@gmail.com',
};
const only = (change) => Object.values({ ...BOOKED, ...change }).join(', ');

describe('a correction changes one detail and no other, at any later question', () => {
  const anywhere = [
    ['actually make it wednesday', { start: '01-13T09:00' }],
    ['sorry, can we do 10:30 instead', { start: '01-12T10:30' }],
    ['wait, make it the 14th', { start: '01-14T09:00' }],
    ['actually half an hour later', { start: '01-12T09:30' }],
    ['no sorry make that a consultation', { service: 'consultation' }],
    ["Actually, I'd prefer Dr. Chen.", { provider: 'Dr. Chen' }],
  ];
  const afterName = [
    ['sorry, my last name is spelled R-E-Y-S', { name: 'Dana Reys' }],
    ["sorry it's Dina not Dana", { name: 'Dina Reyes' }],
  ];
  const afterBirth = [
    ["sorry it's 1985", { born: '1985-03-09' }],
    ['no my birthday is march 19th', { born: '1984-03-19' }],
    ['no, march nineteenth', { born: '1984-03-19' }],
    ['I said April 9th, 1984', { born: '1984-04-09' }],
  ];
  const at = (keys, rows) =>
    keys.flatMap((key) => rows.map(([said, change]) => [`cleaning | ${key}: ${said}`, only(change)]));
  each([
    ...at(['name', 'birthDate', 'email', 'consent'], anywhere),
    ...at(['birthDate', 'email', 'consent'], afterName),
    ...at(['email', 'consent'], afterBirth),
    ...at(
      ['consent'],
      [
        ["no it's yahoo", { email: 'dana@yahoo.com' }],
        ['no the email is dana.r@gmail.com', { email: 'dana.r@gmail.com' }],
        ['no, dana reyes at gmail dot com', { email: 'danareyes@gmail.com' }],
        ["no it's Dana Rice", { name: 'Dana Rice' }],
        ["The name and birthday are right but I wanted 10 o'clock", { start: '01-12T10:00' }],
        ["no my birthday's the 19th and it's Dr. Chen I wanted", { born: '1984-03-19', provider: 'Dr. Chen' }],
        ['no 10', { start: '01-12T10:00' }],
        ['no, the 19th', { start: '01-19T09:00' }],
        ['yes but at 2', { start: '01-12T14:00' }],
        ['same time thursday please', { start: '01-14T09:00' }],
        ['No, I said a whitening.', { service: 'whitening' }],
        ['can I see a different dentist', { provider: 'Dr. Chen' }],
        ["no it's at 11 and my birthday is march 8th 1984", { start: '01-12T11:00', born: '1984-03-08' }],
        ['scratch that, friday at 10', { start: '01-15T10:00' }],
        ['yes that all sounds just wonderful thank you so much my dear', {}],
      ],
    ),
    ['cleaning | consent: no | whatToChange: the time | when: 11', only({ start: '01-12T11:00' })],
    ['cleaning | consent: No, the name is right but the day is wrong | when: the 13th', only({ start: '01-13T09:00' })],
    ["cleaning | consent: No, I can't do Tuesday.", only({ start: '01-13T09:00' })],
    ['cleaning | consent: no | whatToChange: the doctor', only({ provider: 'Dr. Chen' })],
    ['cleaning | consent: wrong day | when: thursday', only({ start: '01-14T09:00' })],
    ['cleaning | consent: no | whatToChange: the service | service: whitening', only({ service: 'whitening' })],
    ['cleaning | consent: my email is wrong | spellEmail: d r at aol dot com', only({ email: 'dr@aol.com' })],
    ['cleaning | consent: no | whatToChange: date of birth | 03101984', only({ born: '1984-03-10' })],
    ["cleaning | consent: that's not how you spell my name | spellName: r a y e s", only({ name: 'Dana Rayes' })],
    ["cleaning | consent: that's too early | slot: the last one", '~01-12T1'],
    ['cleaning next week | slot: the second one | consent: make it 3', '01-12T15:00'],
    ['cleaning next week | slot: the second one | consent: with dr chen please', '01-12T10:00, Dr. Chen'],
  ]);
  each(
    [
      ["clog | consent: no it's 412", '412 Harbor Street, 01-12T08:00'],
      ['clog | consent: no, Harbor Avenue', '410 Harbor Avenue'],
      ["clog | consent: oh and it's apartment 3", '410 Harbor Street Apartment 3, 01-12T08:00'],
      ['clog | useCallerId: sorry, 14 Elm Road', '14 Elm Road, +13125550147'],
      ['clog | consent: the address is wrong | address: 9 Oak Lane', '9 Oak Lane'],
      ['clog | consent: no make it 2', '410 Harbor Street, 01-12T14:00'],
    ],
    { business: PLUMBER },
  );
  each(
    [
      ['haircut | consent: no my number is 212 555 0188', '+12125550188, 01-12T09:00'],
      ['haircut | consent: no the number ends in 0198 | phoneByKeypad: 3125550198', '+13125550198, 01-12T09:00'],
      ['haircut | consent: can I have Theo instead', 'Theo, Dana Reyes'],
      ['haircut | consent: no, Theo', 'Theo, Dana Reyes'],
    ],
    { business: SALON, from: null },
  );
});

describe('a pick from an offer can be taken back', () => {
  const [FIRST, SECOND, THIRD] = ['01-11T08:00', '01-12T10:00', '01-13T14:00'];
  each(
    [
      ['the second one, no, the third one', THIRD],
      ['The first one. Sorry, I mean the second one, please.', SECOND],
      ['not the first one, actually the last one', THIRD],
      ['the second one, sorry about the noise', SECOND],
      ['the second | name: No, the third.', THIRD],
      ['the second one | name: wait, can I have the first one instead', FIRST],
      ...['name', 'birthDate', 'email', 'consent'].flatMap((key) => [
        [`the second one | ${key}: actually the last one`, `${THIRD}, Dana Reyes, 1984-03-09`],
        [`the second one | ${key}: no, I said the first one`, `${FIRST}, Dana Reyes, 1984-03-09`],
      ]),
      ['the first one, no the second one is better', SECOND],
      ['The first one know the third one, thank you', THIRD],
      ['the first one | name: Dana Reyes, and sorry, the third one', `${THIRD}, Dana Reyes`],
      ['the first one | birthDate: June 14th 1979, no, the third one', `${THIRD}, 1979-06-14`],
      ['the first one | email: the third one instead', THIRD],
      ['the first one | email: not that one, the 3rd one, sorry', `${THIRD}, 1984-03-09`],
      ['the first one | consent: No, the 2nd one', SECOND],
      ["the second one | email: sorry, it's my first time | spellEmail: dana at gmail dot com", SECOND],
      ['the second one | name: Dana Reyes, actually the last one is my married name', SECOND],
      ...[
        'nah, third one',
        'scratch that, the third one',
        'hang on, scratch that, gimme the last one',
        'oops I meant the third one',
      ].flatMap((said) =>
        ['name', 'email', 'consent'].map((key) => [`the first one | ${key}: ${said}`, `${THIRD}, Dana Reyes`]),
      ),
      ['the second one | name: no, the fourteenth', '01-14T10:00'],
      ['the second one | email: no, the third', `${SECOND}, 1984-03-03`],
    ].map(([said, booked]) => [`cleaning next week | slot: ${said}`, booked]),
  );
});

describe('a caller who said no to a read-back is not asked to agree to it again', () => {
  test.each([
    'no',
    'no, Tuesday at 9',
    'no, where can I park?',
    'no | whatToChange: where can I park?',
    'no | whatToChange: hmm the thing',
    'no | whatToChange: no',
    "no | whatToChange: I don't want it",
    'no I need to think about it',
    'never mind',
  ])('%s', async (answer) => {
    const call = await expectCall(`cleaning | consent: ${answer}`, []);
    expect(call.heard.filter((line) => line === 'Shall I book that?')).toHaveLength(1);
  });

  each([
    ["cleaning | consent: no | whatToChange: sorry, nothing, it's fine", only({})],
    ['cleaning | consent: no | whatToChange: go ahead', only({})],
  ]);
});

describe('a booking just made can be changed', () => {
  each([
    [
      'cleaning | anythingElse: actually can you make it the afternoon instead | slot: the first one',
      ['book', 'move, 01-12T13:00'],
    ],
    ['cleaning | anythingElse: oh wait, make it wednesday at 9', ['book', 'move, 01-13T09:00']],
    ['cleaning | anythingElse: can we move it an hour later', ['book', 'move, 01-12T10:00']],
    ['cleaning | anythingElse: actually same day but at 3', ['book', 'move, 01-12T15:00']],
    ['cleaning | anythingElse: actually cancel that', ['book', 'cancel, 01-12T09:00']],
    [
      'cleaning | anythingElse: wait my email is wrong, it is dana at aol dot com | leaveRequest: yes',
      ['book', 'send, ~aol'],
    ],
  ]);
});
