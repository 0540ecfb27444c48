import { describe, expect, test } from 'vitest';
import { summaries } from '../../../prompts/en.js';
import { findDescribedService, findService } from '../../../src/business/lookup.js';
import { parseBusiness } from '../../../src/business/parse.js';
import { openDesk } from '../../support/call.js';
import { expectCall, PLUMBER, play, SALON } from './caller.js';

const each = (rows, shared = {}) =>
  test.each(rows)('%s', (script, writes, options = {}) => expectCall(script, writes, { ...shared, ...options }));

const withCleaning = (rows) =>
  test.each(rows)('%s', async (script, writes, options = {}) => {
    const desk = await openDesk();
    expect((await play('a cleaning on january 21st at 9 am', { desk })).confirmed).toHaveLength(1);
    await expectCall(script, writes, { desk, ...options });
  });

describe('a booking of what the caller already has', () => {
  const friday = 'can i come friday instead | service: its a cleaning';
  withCleaning([
    [`${friday} | moveOrAdd: move it`, 'move, 01-08T08:00', { hears: /diary shows a cleaning.+January 21st/ }],
    [`${friday} | moveOrAdd: yes | moveOrAdd: i dont need both`, 'move'],
    [`${friday} | moveOrAdd: no dont move it`, 'book, 01-08T08:00'],
    [`${friday} | moveOrAdd: keep both`, 'book'],
    [`${friday} | moveOrAdd: never mind`, []],
    ['i want to book another cleaning', 'book'],
    ['a whitening please', 'book, whitening'],
  ]);
});

describe('a withdrawal with nothing in hand', () => {
  const checked = 'when is my appointment | anythingElse:';
  withCleaning([
    [`${checked} ok actually just scrap it`, 'cancel, 01-21T09:00'],
    [`${checked} can i come in friday instead`, 'move'],
    ['dont cancel my appointment i just want to know when it is', [], { hears: /diary shows/ }],
    [`${checked} get rid of it`, 'cancel'],
    [`${checked} oh forget it`, [], { hears: /haven't booked, changed or sent/ }],
    [`${checked} dont cancel it`, []],
    ['dont cancel it i just wanna know if i can come friday instead', 'move, 01-08T08:00'],
    ['never mind that i need a whitening', 'book, whitening'],
  ]);
  each([['a cleaning | anythingElse: dont cancel it', 'book']]);
});

describe('a service that is ruled out', () => {
  const plumber = parseBusiness(PLUMBER, 'plumber.yaml');
  test.each([
    ['a new tap no leak or anything', []],
    ["it isn't dripping", []],
    ['there are no leaks or clogs', []],
    ["i don't see any leak but the sink is clogged", ['drain cleaning']],
    ["it's not leaking it's just not draining", ['drain cleaning']],
    ["we don't have any hot water", ['water heater service']],
    ['it wont stop leaking', ['leak repair']],
    ['no leak repair', ['leak repair']],
    ['a clog, no, leak', ['leak repair']],
  ])('%s', (text, names) => {
    const found = [...findService(plumber, text), ...findDescribedService(plumber, text)];
    expect(found.slice(0, 1).map(({ name }) => name)).toEqual(names);
  });
  each([['a haircut no color | service: haircut', 'haircut']], { business: SALON });
  each([['i need a gas line put in for a new grill no leak or anything | firstLook: yes', 'estimate']], {
    business: PLUMBER,
  });
});

describe('stray words are no name', () => {
  const anna = 'a cleaning | name: Anna Lee | email: annalee at gmail dot com | consent:';
  const twoKids = 'cleanings for my two kids | name: Mia Park | name:';
  each([
    [
      'a cleaning | name: Kathryn | lastName: k smyth seventy at gmail dot com | lastName: Smyth',
      'Kathryn Smyth, ksmyth70@gmail.com',
    ],
    ['a cleaning | name: its kathryn with a k and a y smyth s m y t h', 'Kathryn Smyth'],
    ['message | message: I lost my scarf | name: Pete | consent: yip. | whatToChange: nothing', 'Pete'],
    [`${twoKids} leo same last name`, ['Mia Park', 'Leo Park']],
    [`${twoKids} leo | lastName: the same`, ['Mia Park', 'Leo Park']],
  ]);

  test('a letter hint is no last name, and the correction beside it is still taken', async () => {
    const { record, transcript } = await play(`${anna} no its two n's and its at outlook | .`);
    expect(record.notes.email.value).toBe('annalee@outlook.com');
    expect(transcript).not.toContain("N'S");
  });

  test('an unclear correction is asked about', async () => {
    const { record } = await play(`${anna} no its two n's | .`);
    expect([record.notes.name.value, record.question.key]).toEqual(['Anna Lee', 'whatToChange']);
  });
});

describe('a message in several turns', () => {
  const pete = 'i wanna leave a message | message: yeah so this is pete from the lab um';
  each([
    [
      `${pete} | useCallerId: no wait i wasnt done the crown for mrs jones is gonna be two days late`,
      '~from the lab, ~two days late, +13125550147',
    ],
    ['message | message: the crown is late | name: it will be ready on the ninth at the earliest', '~crown, ~ninth'],
    ['message | message: I lost my scarf | useCallerId: yes that is the best one during the day', 'I lost my scarf'],
    ['Can I leave a message for Dr. Chen? | message: the crown is late', 'for Dr. Chen. the crown is late'],
    ['i have a message for susan | message: the crown is late', 'for susan. the crown is late'],
  ]);
});

describe('a yes that asks for more', () => {
  each(
    [
      ['haircut | consent: yes please and can you tell marisol i want it short this time', ['book', 'send, ~short']],
      ['haircut | consent: yes and tell marisol i want it short', ['book', 'send, ~short']],
      ['haircut | when: is priya working thursday', 'Priya, 01-07T10:00'],
      ['haircut | consent: yes can you book that please', 'book'],
      ['haircut | consent: yes and can i cancel if i get sick', 'book'],
    ],
    { business: SALON },
  );
});

describe('the offer of a first look', () => {
  each(
    [
      ['my toilet keeps running | firstLook: tomorrow morning | slot: the first one', 'estimate, 01-05T08:00'],
      ["my toilet keeps running | firstLook: I don't know", 'estimate'],
      ['my toilet keeps running | firstLook: how much is the call out fee | firstLook: ok', 'estimate'],
      ['my toilet keeps running | firstLook: no | service: leak repair', 'leak repair'],
    ],
    { business: PLUMBER },
  );
});

test('after an emergency, a question gets the safety line and is no message', async () => {
  const questions = 'should i open the windows | how long till someone gets here | is it safe to stay';
  const call = await expectCall(`i smell gas | ${questions} | the side gate is open`, 'the side gate is open', {
    business: PLUMBER,
    handoff: 'emergency',
    hears: /only advice.+Leave the building.+can't say when.+Leave the building/,
  });
  expect(call.record.handoffs).toHaveLength(1);
});

describe('a caller who has not yet said what is wrong', () => {
  const asked = { hears: /^(?!.*catch that).*What's wrong\?$/ };
  const pleas = `Help me please | It's urgent | I need help right now | please hurry | oh god help me | hi, help
    oh my god, oh my god | I'm begging you
    my husband, help | can you help me, it's really urgent`;
  each(pleas.split(/ \| |\n +/).map((said) => [said, [], asked]));
  each([
    ['help | he has collapsed and is not breathing | .', [], { handoff: 'emergency' }],
    ["it's urgent | I need a cleaning", 'cleaning'],
    ['help | stroke | .', [], { handoff: 'emergency' }],
    ["it isn't really urgent", [], { hears: /Which would you like\?$/ }],
    ['nothing too urgent, just a question', [], { hears: /Which would you like\?$/ }],
    ['my husband | .', [], { hears: /How can I help you\?$/ }],
    ['my son | he needs a cleaning', 'cleaning', { hears: /the person it's for/ }],
    ['a cleaning | anythingElse: my husband | .', 'cleaning', { hears: /Which service[^?]+\?$/ }],
  ]);
});

describe('on the way to a booking', () => {
  each([
    ['a cleaning | name: hang on let me get my kids out of the car | name: Jo Kim', 'Jo Kim', { hears: /your time/ }],
    ['a cleaning | name: hold on the dog is barking | name: Jo Kim', 'Jo Kim', { hears: /your time/ }],
    ['a cleaning | when: next week not too early', '01-11T10:00'],
    ['a cleaning | when: next week | slot: that one | slot: the second one', 'book', { hears: /more than one time/ }],
    ['is priya in on tuesday', [], { business: SALON, hears: /Priya isn't in on Tuesday.+Wednesday to Saturday/ }],
    ['does priya work thursday', [], { business: SALON, hears: /Priya works from 10 AM to 4 PM/ }],
  ]);

  test('a request for staff can carry the birth date', () => {
    expect(summaries.bookingRequest('a cleaning', { birthDate: { value: '1984-03-09', turn: 2 } })).toBe(
      'I would like a cleaning. Date of birth March 9th, 1984',
    );
  });
});
