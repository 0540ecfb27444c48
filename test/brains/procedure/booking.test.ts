import { describe, test } from 'vitest';
import { expectCall, PLUMBER, SALON } from './caller.js';

// Every sentence here is model-written. Calls are on Monday 4 January 2027, and the plain caller is Dana Reyes.
const DANA = 'Dana Reyes, 1984-03-09, dana@gmail.com';
const each = (rows, shared = {}) =>
  test.each(rows)('%s', (script, writes, options = {}) => expectCall(script, writes, { ...shared, ...options }));

describe('several details in one breath are all taken', () => {
  each([
    [
      "Hi, this is Tom Becker, born July 4th, 1975. I'd like a cleaning tomorrow at 3 p.m. My email is tom.b@yahoo.com.",
      '01-05T15:00, Tom Becker, 1975-07-04, tom.b@yahoo.com',
      { turns: 2 },
    ],
    [
      'tom at yahoo dot com is my email my name is tom becker date of birth seven four seventy five and i want a whitening thursday at ten',
      '01-07T10:00, whitening, Tom Becker, 1975-07-04, tom@yahoo.com',
      { turns: 2 },
    ],
    ['Dana Reyes, cleaning, Wednesday 2pm', `01-06T14:00, ${DANA}`, { turns: 4 }],
    ['Dana Reyes | I need a cleaning', DANA, { turns: 6 }],
    [
      'cleaning please | name: Tom Becker, July 4 1975, tom@yahoo.com',
      '01-12T09:00, Tom Becker, 1975-07-04, tom@yahoo.com',
      { turns: 4 },
    ],
    [
      'cleaning | name: tom becker july fourth nineteen seventy five',
      '01-12T09:00, Tom Becker, 1975-07-04',
      { turns: 5 },
    ],
    ['cleaning | birthDate: 3/9/84 and my email is dr84@aol.com', '1984-03-09, dr84@aol.com', { turns: 5 }],
    [
      'book me in | service: a consultation with doctor chen on the 13th at 10:30',
      'consultation, Dr. Chen, 01-13T10:30',
    ],
    ['cleaning | when: my name is Tom Becker | when: thursday at 9', 'Tom Becker, 01-07T09:00', { turns: 6 }],
    ['cleaning | name: I was born May 5th 1990', 'Dana Reyes, 1990-05-05, 01-12T09:00'],
    ['cleaning | birthDate: my email is dee@aol.com', '1984-03-09, dee@aol.com'],
    [
      "Oh hello dear, yes, my daughter said I ought to ring, I haven't been since last March you see, and I was hoping to get my teeth cleaned, Thursday if you can | slot: oh the ten o'clock would be lovely",
      `cleaning, 01-07T10:00, ${DANA}`,
    ],
    [
      'hello i am wanting make appointment for clean the teeth | when: is possible day 13 january, 10 in morning',
      'cleaning, 01-13T10:00',
    ],
    ['i need a cleaning tomorrow at 2 where can i park', '01-05T14:00', { hears: /Parking is free/ }],
    ['cleaning | name: Dana Reyes, and can I have Dr. Chen?', 'Dr. Chen, 01-12T09:00, Dana Reyes'],
    ['Can you help me? | I need a check up', 'cleaning'],
    ['Hello? | Is this the dentist? | A cleaning please', 'cleaning'],
    ['cleaning | name: Dana | Reyes', 'Dana Reyes'],
    ['cleaning | name: Reyes | Dana Reyes', 'Dana Reyes'],
    ['cleaning | birthDate: born on a Friday, March 9th 1984', '01-12T09:00, 1984-03-09'],
    ['I had to cancel last week and I want to rebook my cleaning', 'book, 01-12T09:00'],
    ['cleaning | birthDate: March ninth | eighty four', '1984-03-09'],
    [
      'cleaning | birthDate: sorry? | birthDate: why do you need that? | 03091984',
      '1984-03-09',
      { hears: /right record/ },
    ],
  ]);
});

describe('a service is found from what the caller says', () => {
  each([
    ['I have a toothache | firstLook: yes please', 'consultation'],
    ['appointment please | service: my back tooth has been bothering me | firstLook: sure', 'consultation'],
    ['my gums are sore | firstLook: no just a cleaning', 'cleaning'],
    ["appointment | service: I'm not sure | firstLook: okay", 'consultation'],
    ['appointment | service: a root canal | firstLook: yes', 'consultation', { hears: /isn't one of the services/ }],
    ['appointment | service: braces | firstLook: no | leaveRequest: no', []],
    ['do you do fillings | okay a consultation then', 'consultation', { hears: /We offer/ }],
    ['I want my teeth whiter', 'whitening'],
    ['appointment | service: the second one', 'consultation'],
    ['appointment | service: 3', 'whitening'],
    ["how much is a cleaning | great I'd like to book one", 'cleaning', { turns: 7 }],
    ['a cleaning, no sorry, a whitening', 'whitening'],
    ['whitening with dr chen', 'whitening, Dr. Okafor', { hears: /it would be Dr. Okafor/ }],
  ]);
  each(
    [
      ["my kitchen sink won't drain", 'drain cleaning, 410 Harbor Street'],
      ['the toilet is blocked can you send someone', 'drain cleaning'],
      ["there's a puddle under the sink", 'leak repair'],
      ['I have no hot water', 'water heater service'],
      ['my water heater is leaking | service: the water heater', 'water heater service'],
      ['my garbage disposal is broken | firstLook: yeah', 'estimate'],
      [
        "Hi, Bob Stone here at 22 Elm Street, the faucet's dripping, can you come Wednesday at 10?",
        'leak repair, Bob Stone, 22 Elm Street, 01-06T10:00',
        { turns: 3 },
      ],
      ['clogged drain | address: 14 may street apartment 3', '01-12T08:00, 14 May Street Apartment 3'],
      ['clogged drain | address: twelve thirty second avenue', '01-12T08:00'],
    ],
    { business: PLUMBER },
  );
  each(
    [
      ['i need my roots done with marisol saturday at 11', 'color, Marisol, 01-09T11:00'],
      ['trim with Theo, Wednesday at 5', 'haircut, Theo, 01-06T17:00'],
      ['haircut | name: Priya Shah', 'Marisol, Priya Shah'],
      ["I'd like a cut and color on Saturday at 10", ['haircut, 01-09T10:00', 'color, 01-09T10:45, Dana Reyes']],
    ],
    { business: SALON },
  );
});

describe('a time is agreed in few turns', () => {
  each([
    ['cleaning tomorrow | slot: the last one', '01-05T14:00', { hears: /Great, Tuesday, January 5th at 2 PM\./ }],
    ['cleaning tomorrow | slot: 10', '01-05T10:00'],
    ['cleaning tomorrow | slot: ten thirty', '01-05T10:30'],
    ['cleaning tomorrow | slot: afternoon', '01-05T14:00'],
    ['cleaning tomorrow | slot: whichever', '01-05T08:00'],
    ['cleaning tomorrow | slot: yes | slot: yes that works', '01-05T08:00'],
    ['cleaning tomorrow | slot: the second one but with dr chen', '01-05T10:00, Dr. Chen'],
    ['cleaning tomorrow | slot: do you have anything in the afternoon | slot: 3:15', '01-05T15:15'],
    ["cleaning tomorrow | slot: I can't do 8, but 10 works", '01-05T10:00'],
    ['cleaning tomorrow | slot: 8 is too early, 10 please', '01-05T10:00'],
    ['cleaning | when: Could we do the 13th at 9? If not, Thursday works too.', '01-13T09:00'],
    ['cleaning | when: the 12th, I have another appointment at 9 so after 1', '01-12T13:00'],
    ['cleaning tomorrow | slot: asap', '01-05T08:00'],
    ['cleaning | when: Tuesday. No, no, Wednesday. Wednesday the 13th. | slot: 10', '01-13T10:00'],
    ["cleaning tomorrow | slot: what's the latest you have | slot: 4", '01-05T16:00'],
    ["cleaning tomorrow | slot: I'll have to check and call you back", [], { hears: /won't go ahead/ }],
    ['cleaning | name: before that, how much is it?', '01-12T09:00', { hears: /ninety/ }],
    ['cleaning | when: 1/13 at 9', '01-13T09:00'],
    ['cleaning with Dr. Smith', 'book', { hears: /Appointments are with/ }],
    ['Are you open Saturday? | what about Friday?', [], { hears: /On Friday, January 8th we're open/ }],
    ["cleaning | anythingElse: Great, so that's Tuesday at 9, right?", 'book', { hears: /booked.*booked/ }],
    ["cleaning | anythingElse: nope I'm good, I'll call back if I need to reschedule", 'book', { turns: 7 }],
    ['cleaning tomorrow | slot: no | when: thursday at 11', '01-07T11:00'],
    [
      'cleaning tomorrow | slot: none of those | slot: no good either | slot: what about another day | when: friday | slot: 9',
      '01-08T09:00',
    ],
    ['cleaning tomorrow | slot: later | slot: later still | slot: the first one', '01-05T15:45'],
    ['cleaning next week | slot: tuesday', '01-12T10:00'],
    ['cleaning next week | slot: what about thursday | slot: 2', '01-14T14:00'],
    ['cleaning | when: what do you have', '01-04T11:00'],
    ['cleaning | when: as soon as possible', '01-04T11:00'],
    ["cleaning | when: I'm flexible", '01-04T11:00'],
    ['cleaning | when: 3 pm | slot: wednesday', '01-06T15:00'],
    ['cleaning | when: are you open on friday? | slot: 9 am', '01-08T09:00'],
    ['cleaning saturday at 10 | slot: friday then', '01-08T10:00', { hears: /don't have appointments that day/ }],
    ['cleaning on january 18th | slot: the 19th at 9', '01-19T09:00'],
    ['cleaning today at 9:30 | slot: 11 is fine', '01-04T11:00', { hears: /short notice/ }],
    ['cleaning tomorrow at 7 pm | slot: ok 4 then', '01-05T16:00'],
    ['cleaning tomorrow at noon | slot: 1', '01-05T13:00'],
    ['cleaning next friday at 9 | whichWhen: the 15th', '01-15T09:00'],
    ['cleaning next friday at 9 | whichWhen: this friday', '01-08T09:00'],
    ['cleaning next friday at 9 | whichWhen: not this one, the one after', '01-15T09:00'],
    ['cleaning next friday | whichWhen: friday the 15th at 10', '01-15T10:00'],
    ['cleaning monday at 3 | whichWhen: today', '01-04T15:00'],
    ['cleaning monday at 3 | whichWhen: next monday', '01-11T15:00'],
    ['cleaning on wednesday the 12th at 9 | whichWhen: oh wednesday', '01-13T09:00'],
    ['cleaning tuesday no wait wednesday at two', '01-06T14:00'],
    ['can i come in tomorrow at 3 | service: cleaning', '01-05T15:00'],
    ['cleaning tomorrow | slot: how long does it take | slot: 10', '01-05T10:00', { hears: /45 minutes/ }],
    [
      'cleaning tomorrow | slot: do you have a fish tank? | slot: 10',
      '01-05T10:00',
      { hears: /don't have that information/ },
    ],
    ['cleaning tomorrow | slot: sorry? | slot: 10', '01-05T10:00'],
    ['do you have a fish tank? | leaveMessage: no, I just want a cleaning', 'cleaning'],
    ['cleaning | consent: yes, and where do I park?', '01-12T09:00', { hears: /booked.*Parking/ }],
  ]);
});

describe('a name is a name, whatever else it could be', () => {
  each([
    ...[
      'April May',
      'Will Chen',
      'Mark Hall',
      'Sarah Fine',
      'June Park',
      'May Day',
      'Bill Price',
      'Sue Young',
      'Joe Friday',
    ].flatMap((name) => [
      [`cleaning | name: ${name.toLowerCase()}`, `${name}, 01-12T09:00, Dr. Okafor`, { turns: 6 }],
      [`My name is ${name} and I need a cleaning on the 13th at 10.`, `${name}, 01-13T10:00, Dr. Okafor`, { turns: 4 }],
    ]),
    ['My name is Dona Son, I need a cleaning', 'Dona Son'],
    ['cleaning | name: Lian Last | lastName: Last | spellName: L A S T', 'Lian Last'],
    ['cleaning | name: Sarah | Fine', 'Sarah Fine'],
    ['Will Chen, cleaning tomorrow at 9', 'Will Chen, Dr. Okafor, 01-05T09:00'],
    ['cleaning | name: Will Chen | consent: no, with Dr. Chen', 'Will Chen, Dr. Chen'],
  ]);
});

describe('an email address is taken however it comes', () => {
  each([
    ['cleaning | email: dana dot reyes | restOfEmail: at gmail dot com', 'dana.reyes@gmail.com'],
    ['cleaning | email: dana reyes 84 | restOfEmail: yahoo dot com', 'danareyes84@yahoo.com'],
    ['cleaning | email: d reyes at | restOfEmail: outlook dot com', 'dreyes@outlook.com'],
    ['cleaning | email: dana | restOfEmail: dot reyes at gmail dot com', 'dana.reyes@gmail.com'],
    ['cleaning | email: dana | restOfEmail: dana dot r at gmail dot com', 'dana.r@gmail.com'],
    ['cleaning | email: sunny day 22 at gmail dot com', 'sunnyday22@gmail.com, 01-12T09:00'],
    ['cleaning | email: friday girl at hotmail dot com', 'fridaygirl@hotmail.com, 01-12T09:00'],
    ["cleaning | email: no | leaveRequest: oh wait, use my husband's, bob at aol dot com", 'book, bob@aol.com'],
    [
      'cleaning | email: dana reyes at gmail | consent: no there is a dot between dana and reyes',
      'dana.reyes@gmail.com, Dana Reyes',
    ],
    ['cleaning | email: book worm at aol dot com', 'bookworm@aol.com, 01-12T09:00'],
    ['cleaning | email: chen dot family at gmail dot com', 'chen.family@gmail.com, Dr. Okafor'],
    ["cleaning | email: It's Dana.Reyes at Gmail.com.", 'dana.reyes@gmail.com, Dana Reyes'],
    ['cleaning | email: will.cancel@mail.com', 'will.cancel@mail.com, 01-12T09:00'],
    ['cleaning | email: d a n a underscore r at icloud dot com', 'dana_r@icloud.com, Dana Reyes'],
  ]);
});

describe('a booking can be for somebody else, or for several people', () => {
  const LEO = 'name: Leo Reyes | birthDate: June 2 2018';
  const MIA = 'name: Mia Reyes | birthDate: May 6 2015';
  each([
    ["This is Dana Reyes, I'd like a cleaning for my husband | name: Carlos Reyes", 'Carlos Reyes'],
    [`I was born on May 3rd 1980, and I'd like a cleaning for my son | ${LEO}`, 'Leo Reyes, 2018-06-02'],
    ['I want appointment cleaning for husband', 'book', { hears: /person it's for/ }],
    ['my wife Ana Silva needs a cleaning', 'Ana Silva'],
    ["cleaning | birthDate: oh sorry it's for my son | name: Leo Reyes", 'Leo Reyes'],
    [`cleaning | consent: no, it's for my daughter | ${MIA}`, 'Mia Reyes, 2015-05-06'],
    ['cleaning | when: my son has soccer until 3, so tomorrow at 4', '01-05T16:00, Dana Reyes'],
    [
      `cleanings for my two kids | ${LEO} | ${MIA}`,
      ['Leo Reyes, 2018-06-02, 01-12T09:00', 'Mia Reyes, 2015-05-06, 01-12T09:45'],
    ],
    [`cleanings for my twins | ${LEO} | ${MIA}`, ['Leo Reyes', 'Mia Reyes']],
    [
      `cleanings for both my kids | ${LEO} | slot: now Mia Reyes, at 10 | birthDate: May 6 2015`,
      ['Leo Reyes', 'Mia Reyes, 01-12T10:00'],
    ],
    ['cleaning for me and my wife | consent: yes | name: Ana Reyes', ['Dana Reyes', 'Ana Reyes']],
    [
      `cleaning | anythingElse: also a cleaning for my daughter right after | ${MIA}`,
      ['Dana Reyes', 'Mia Reyes, 01-12T09:45'],
    ],
    [
      `cleaning | anythingElse: one for my daughter the same day | service: same thing | slot: 2 pm | ${MIA}`,
      ['Dana Reyes', 'Mia Reyes, cleaning, 01-12T14:00'],
    ],
    [
      `cleaning | anythingElse: and a cleaning for my son at the same time | ${LEO}`,
      ['Dr. Okafor', 'Leo Reyes, Dr. Chen, 01-12T09:00'],
    ],
    [`cleaning | consent: yes and can I also book one for my son | consent: yes | ${LEO}`, ['Dana Reyes', 'Leo Reyes']],
    [
      'cleaning | anythingElse: also a whitening the day after at 10 | samePerson: yes',
      ['cleaning', 'whitening, Dana Reyes, 01-13T10:00'],
    ],
    [
      `cleaning for my son | ${LEO} | anythingElse: and a cleaning for myself at 2 that day`,
      ['Leo Reyes', 'Dana Reyes, 1984-03-09, 01-12T14:00'],
    ],
    [
      'cleaning | anythingElse: another cleaning on the 13th at 9 | samePerson: no, Ana Silva | birthDate: 1/2/1980',
      ['Dana Reyes', 'Ana Silva, 1980-01-02'],
    ],
    [
      'I want to book a cleaning and leave a message for Dr. Chen | message: my crown feels loose',
      ['book', 'send, for Dr. Chen. my crown feels loose'],
    ],
  ]);
});
