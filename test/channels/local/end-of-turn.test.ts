import { expect, test } from 'vitest';
import { TO_READ_BACK } from '../../support/call.js';
import { FakeSpeech } from './fake-speech.js';
import { ring } from './ring.js';

const QUESTIONS = ['help you?', 'full name?', 'of birth?', 'email address?', 'book that?'];

/** Answers the first `step` questions of a booking, and says `text` to the next. */
async function sayAt(step: number, text: string, speech?: FakeSpeech) {
  const rung = await ring(undefined, speech);
  for (const [at, answer] of [...TO_READ_BACK.slice(0, step), text].entries()) {
    await rung.line.answer(QUESTIONS[at], answer);
  }
  return rung;
}

async function waitedMs({ line, record }): Promise<number> {
  const turns = record.turns.length;
  let ms = 0;
  for (; record.turns.length === turns && ms < 5000; ms += 20) await line.wait(20);
  return ms;
}

test.each([
  ['an answered question', 0, 'Where can I park?', 700],
  ['a request with a detail', 0, 'I need a cleaning', 700],
  ['a goodbye', 0, 'Nothing else, goodbye', 700],
  ['a full name', 1, 'Dana Reyes', 700],
  ['a request with no detail yet', 0, 'I want to leave a message', 800],
  ['a time that may lack its minutes', 0, 'A cleaning on Tuesday at ten', 800],
  ['a name that may be two first names', 1, 'Mary Ann', 800],
  ['a request for a person that ends in "to"', 0, 'Is there someone I can talk to?', 800],
  ['a whole birth date, which may lack its last digit', 2, 'march ninth nineteen eighty', 1100],
  ['a yes, which may have a "but"', 4, 'Yes', 900],
  ['a yes that leads on', 4, 'Yes it would be', 1500],
  ['a greeting', 0, 'Good morning', 1500],
  ['the start of a question', 0, 'Could you tell me', 1500],
  ['a detail and a word that leads on', 0, 'I need a cleaning before', 1500],
  ['a first name', 1, 'Dana', 1500],
  ['a birthday with no year', 2, 'march ninth', 1500],
  ['words that the call itself waits on, which get no second wait', 0, 'I need a cleaning and I', 2280],
  ['an emergency that seems to lead on', 0, 'My husband is not breathing since', 800],
])('the wait after %s', async (_, step, text, ms) => {
  expect(await waitedMs(await sayAt(step, text))).toBe(ms);
});

test('a caller who thinks for over a second in mid-sentence has one turn, and is not told "sorry"', async () => {
  const { line, record } = await sayAt(0, 'Where can');
  await line.wait(1300);
  await line.say('I park?');
  await line.until('behind the building.');
  expect(record.turns).toEqual(['Where can I park?']);
  expect(line.heard).not.toContain('Sorry');
});

test.each([
  ['Yes I would', 'like a different day'],
  ['Yes I will', 'have to check first'],
  ['Yeah I am', 'not sure'],
])('"%s", a pause, and "%s" books nothing', async (start, rest) => {
  const { line, record } = await sayAt(4, start);
  await line.wait(1200);
  await line.say(rest);
  await line.wait(3000);
  expect(record.turns.at(-1)).toBe(`${start} ${rest}`);
  expect(line.heard).not.toContain('is booked');
});

test('words that were whole at one pause say nothing of the next', async () => {
  const speech = new FakeSpeech();
  const rung = await sayAt(0, 'I need a cleaning', speech);
  await rung.line.wait(500);
  speech.beforeRecognition = () => new Promise((resolve) => rung.desk.clock.after(1000, resolve));
  await rung.line.say('with');
  await rung.line.wait(740);
  await rung.line.say('Dr. Chen');
  await rung.line.wait(3000);
  expect(speech.recognised.at(-1)?.text).toBe('I need a cleaning with Dr. Chen');
});

test('a reading that comes after the caller has gone on does not end their next pause', async () => {
  const speech = new FakeSpeech();
  const rung = await sayAt(0, 'I need a cleaning', speech);
  speech.beforeRecognition = () => new Promise((resolve) => rung.desk.clock.after(1000, resolve));
  await rung.line.wait(400);
  await rung.line.say('with');
  await rung.line.wait(740);
  await rung.line.say('Dr. Chen');
  await rung.line.wait(3000);
  expect(speech.recognised.at(-1)?.text).toBe('I need a cleaning with Dr. Chen');
});

/** It reads these words well by themselves, and mishears them once more follows. */
function mishearing(words: string, as: string): FakeSpeech {
  const speech = new FakeSpeech();
  const recognize = speech.recognize.bind(speech);
  speech.recognize = async (...job) => {
    const { text, sure } = await recognize(...job);
    return { text: text.replace(`${words} `, `${as} `), sure };
  };
  return speech;
}

test.each([
  ['I have just', 'pain', 'i have chest pain', ['emergency']],
  ['Adjust a', 'pain', 'i have chest pain', ['emergency']],
  ['I have just', 'moved', 'I have just moved', []],
])('"I have chest", a pause, and then "%s %s" for the whole is taken as "%s"', async (as, rest, turn, rules) => {
  const { line, record } = await sayAt(0, 'I have chest', mishearing('I have chest', as));
  await line.wait(600);
  await line.say(rest);
  await line.wait(1600);
  expect([record.turns, record.handoffs.map(({ rule }) => rule)]).toEqual([[turn], rules]);
});

test.each([
  ['oh wait one more thing', 'take your time.'],
  ["no no don't hang up", 'take your time.'],
  ['sorry before you go', 'take your time.'],
  ['actually no', 'take your time.'],
  ['oh wait where can I park?', 'behind the building.'],
])('a goodbye with a quick "%s" keeps the call', async (rest, reply) => {
  const { line } = await sayAt(0, 'Thanks bye');
  await line.wait(400);
  await line.say(rest);
  await line.until(reply);
  await line.wait(3000);
  expect(line.departure).toBeUndefined();
});

test("the agent's own words coming back are no emergency, however else they were heard", async () => {
  const { line, call, record } = await ring();
  await line.until('How can');
  call.speechStarted('echo');
  call.heard({ text: 'How can I help you?', alternatives: ['i have chest pain'], speechId: 'echo' });
  await line.wait(1000);
  expect([record.turns, record.handoffs]).toEqual([[], []]);
});
