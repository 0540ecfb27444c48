import { expect, test } from 'vitest';
import { lines } from '../../../prompts/en.js';
import { TO_READ_BACK } from '../../support/call.js';
import { cough } from './fake-speech.js';
import { ring } from './ring.js';

/** Returns as the read-back starts to play. */
async function ringToReadBack(): ReturnType<typeof ring> {
  const rung = await ring();
  const questions = ['help you?', 'full name?', 'of birth?', 'email address?'];
  for (const [at, question] of questions.entries()) await rung.line.answer(question, TO_READ_BACK[at]);
  await rung.line.until("So that's");
  return rung;
}

const count = (text: string, part: string): number => text.split(part).length - 1;

test('D2: a number dictated in groups with pauses is one number', async () => {
  const { line, record } = await ring('anonymous');
  await line.answer('help you?', 'I want to leave a message');
  await line.answer('to leave?', 'my night guard is ready to be picked up');
  await line.answer('name?', 'Dana Reyes');
  await line.answer('you on?', 'three one two');
  for (const group of ['five five five', 'zero one eight two']) {
    await line.wait(1200);
    await line.say(group);
  }
  await line.answer('send that?', 'yes');
  await line.until('help with?');
  expect(record.turns).toContain('three one two five five five zero one eight two');
  expect(record.actions).toMatchObject([{ state: 'confirmed', args: { callback: '+13125550182' } }]);
});

test('D5: a 200 ms "no" registers', async () => {
  const { line, desk, record } = await ringToReadBack();
  await line.answer('book that?', 'no');
  await line.until('like to change?');
  expect(record.turns.at(-1)).toBe('no');
  expect(await desk.appointments()).toEqual([]);
});

test('D5: a "no" that is too short to be read gets the question again', async () => {
  const { line, desk } = await ringToReadBack();
  await line.until('book that?');
  await line.wait(700);
  await line.make(cough(120));
  await line.until('book that?');
  expect(await desk.appointments()).toEqual([]);
});

test('T1: "uh-huh" over a read-back neither stops it nor consents', async () => {
  const { line, desk } = await ringToReadBack();
  const { clears } = line;
  await line.say('uh-huh');
  await line.until('book that?');
  await line.wait(3000);
  expect([line.clears, count(line.heard, "So that's"), await desk.appointments()]).toEqual([clears, 1, []]);
  await line.say('yes');
  await line.until('is booked:');
  expect(await desk.appointments()).toHaveLength(1);
});

test('T1: "wait" over a read-back stops it', async () => {
  const { line, desk } = await ringToReadBack();
  await line.say('wait');
  await line.wait(5000);
  expect(line.heard).not.toContain('Date of birth');
  expect(await desk.appointments()).toEqual([]);
});

test('T2: the opening notice completes over a cough', async () => {
  const { line, desk } = await ring();
  await line.until('Thanks for');
  await line.make(cough(400));
  await line.until('help you?');
  expect(line.heard).toBe(`${lines.notice(desk.business)} How can I help you?`);
});

test("T3: the agent's own audio, fed back from the start, is never a turn", async () => {
  const { line, record, desk } = await ring();
  line.echoes = true;
  await line.wait(70_000);
  expect(await desk.store.calls.events('call')).toContainEqual(expect.objectContaining({ reason: 'echo' }));
  expect(record.turns).toEqual([]);
  expect([record.status, line.departure]).toEqual(['silent', 'hang_up']);
});

test('T3: an echoed read-back is not consent, and the caller can still give it', async () => {
  const { line, record, desk } = await ringToReadBack();
  line.echoes = true;
  await line.until('book that?');
  await line.wait(3000);
  expect([record.turns, await desk.appointments()]).toEqual([TO_READ_BACK, []]);
  await line.say('yes');
  await line.until('help with?');
  await line.wait(3000);
  expect(await desk.appointments()).toHaveLength(1);
  expect(record.turns).toEqual([...TO_READ_BACK, 'yes']);
});

test('T4: barge-in clears what is queued while the caller is still on their first word', async () => {
  const { line } = await ring();
  await line.answer('help you?', 'I would like a cleaning next week');
  await line.until('I have');
  expect(line.queuedMs).toBeGreaterThan(3000);
  await line.say('actually');
  expect([line.clears, line.queuedMs]).toEqual([1, 0]);
});

test('E1: the call ends once the goodbye has played', async () => {
  const { line } = await ring();
  await line.answer('help you?', 'wrong number goodbye');
  await line.until('Goodbye.');
  expect(line.departure).toBeUndefined();
  await line.wait(400);
  expect(line.departure).toBe('hang_up');
});

test("E1: the call ends even if the goodbye's mark never comes", async () => {
  const { line } = await ring();
  await line.answer('help you?', 'wrong number goodbye');
  line.losesMarks = true;
  await line.until('Goodbye.');
  await line.wait(1000);
  expect(line.departure).toBeUndefined();
  await line.wait(9000);
  expect(line.departure).toBe('hang_up');
});

test('E2: "one more thing" over the goodbye keeps the call, which can still end', async () => {
  const { line, record } = await ring();
  await line.answer('help you?', 'wrong number goodbye');
  await line.until('Thanks for');
  await line.say('oh one more thing where can I park?');
  await line.until('Parking is free,');
  await line.answer('help with?', 'no thanks');
  await line.until('Goodbye.');
  await line.wait(400);
  expect([record.status, line.departure]).toEqual(['completed', 'hang_up']);
});
