import { describe, expect, test } from 'vitest';
import { openDesk, scriptedBrain } from '../../support/call.js';
import { expectCall, play } from './caller.js';

const says = (sentence) => (turn) => void turn.say(sentence);
const then = (tool, input, sentence) => async (turn) => {
  await turn.use(tool, input);
  if (sentence) turn.say(sentence);
};

describe('taking over from a model, it asks for nothing that the caller has said', () => {
  const TURNS = [
    'I would like a cleaning',
    'January 12th in the morning',
    'the second one',
    'Dana Reyes',
    'march ninth nineteen eighty four',
    'dana at gmail dot com',
    'no, make it 10',
    'yes',
  ];
  const QUESTIONS = [
    'When would you like to come?',
    'What is your name?',
    'And your date of birth?',
    'What is your email?',
  ];
  const offers = async (turn) => {
    await turn.use('find_slots', { when: TURNS[1], service: 'cleaning' });
    await turn.use('ask', { question: 'offer_slots' });
  };
  const books = then('book_appointment', {
    slot: 's2',
    name: 'Dana Reyes',
    birthDate: '1984-03-09',
    email: 'dana@gmail.com',
  });
  const MODELS = {
    'notes nothing': [says(QUESTIONS[0]), offers, ...QUESTIONS.slice(1).map(says), books],
    'notes each detail': [
      then('note', { field: 'service', value: 'cleaning' }, QUESTIONS[0]),
      offers,
      then('note', { field: 'slot', value: 's2' }, QUESTIONS[1]),
      then('note', { field: 'name', value: 'Dana Reyes' }, QUESTIONS[2]),
      then('note', { field: 'birthDate', value: '1984-03-09' }, QUESTIONS[3]),
      books,
    ],
  };
  const cases = Object.entries(MODELS).flatMap(([model, steps]) =>
    Array.from({ length: steps.length + 1 }, (_, good) => [model, good + 1, steps.slice(0, good)]),
  );

  test.each(cases)('a model that %s fails at turn %i', async (_, __, steps) => {
    const outcome = '01-12T10:00, cleaning, Dana Reyes, 1984-03-09, dana@gmail.com';
    const call = await expectCall(TURNS.join(' | '), outcome, { brain: scriptedBrain(...steps), turns: TURNS.length });
    expect(call.record.tookOver).toBe(true);
  });

  test('a model that asked for everything in its own order, and never searched', () => {
    const steps = ['May I have your name?', 'When were you born?', 'Which day suits you?', 'What time?'].map(says);
    const script = 'I need a whitening | Tom Becker | 7 4 75 | the 13th | 3 | email: tom at aol dot com';
    return expectCall(script, 'whitening, 01-13T15:00, Tom Becker, 1975-07-04', {
      brain: scriptedBrain(...steps),
      turns: 7,
    });
  });

  test('a model that was taking a message', () => {
    const brain = scriptedBrain(says('What is the message?'), says('And your name?'));
    return expectCall('can I leave a message | I lost my scarf | Sam Ortiz', 'I lost my scarf, Sam Ortiz', {
      brain,
      turns: 5,
    });
  });

  test('a model that was moving an appointment', async () => {
    const steps = [[], ['What is your name?', 'And your date of birth?', 'When would suit you?'].map(says)];
    const desk = await openDesk({ brain: () => scriptedBrain(...steps.shift())() });
    await play('cleaning', { desk });
    await expectCall('I need to reschedule | Dana Reyes | 3/9/84 | the 14th at 2', 'move, 01-14T14:00', {
      desk,
      turns: 5,
    });
  });
});

describe('the interpreter', () => {
  function choosing(id) {
    const requests = [];
    const interpreter = async (request) => {
      requests.push(request);
      return id;
    };
    return { requests, interpreter };
  }

  test('is not asked about words that the rules can read', async () => {
    const { requests, interpreter } = choosing('cancel');
    await expectCall('cleaning', 'book', { interpreter });
    expect(requests).toEqual([]);
  });

  test('can pick a goal', () => expectCall('my chompers want attention', 'book', choosing('book')));

  test('can pick a service', async () => {
    const { requests, interpreter } = choosing('whitening');
    await expectCall('appointment | service: the Hollywood smile', 'whitening', { interpreter });
    expect(requests[0].choices.map(({ id }) => id)).toEqual(['cleaning', 'consultation', 'whitening']);
  });

  test('can pick an approved answer', () =>
    expectCall('what do I do with my jalopy?', [], { ...choosing('answer:parking'), hears: /Parking is free/ }));

  test.each([undefined, 'book_appointment'])('that answers %s changes nothing', (id) =>
    expectCall('my chompers want attention', [], { ...choosing(id), hears: /didn't catch that/ }),
  );

  test('is never asked about a read-back', async () => {
    const { requests, interpreter } = choosing('book');
    await expectCall('cleaning | consent: purple bananas', [], { interpreter });
    expect(requests).toEqual([]);
  });
});
