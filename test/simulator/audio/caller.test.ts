import { expect, test } from 'vitest';
import { questions } from '../../../prompts/en.js';
import { speakingCaller } from '../../../src/simulator/audio/caller.js';
import { parseScenarios } from '../../../src/simulator/load.js';

async function caller(more = '') {
  const yaml = `caller: { name: Sarah Bell }\nwants: { book: cleaning, at: 2027-01-12 09:00 }\n${more}`;
  const [scenario] = parseScenarios(yaml, 'a.yaml');
  const { reply } = speakingCaller(scenario, 1);
  await reply(['How can I help you?']);
  return { business: scenario.business, answer: async (...heard: string[]) => (await reply(heard))[0] };
}

const readBack = (name: string, more = ''): string[] => [
  `So that's a cleaning with Dr. Chen on Tuesday, January 12th at 9 AM, for ${name}. ${more}`,
  'Shall I book that?',
];

test('a misheard name is spelled, and after a miss it is spelled with examples', async () => {
  const { answer } = await caller();
  expect(await answer(...readBack("Sarah Dell, that's D, E, L, L"))).toMatchObject({
    text: 'No, the last name is Bell, B, E, L, L.',
    agrees: false,
  });
  expect(await answer(...readBack("Sarah Belle, that's B, E, L, L, E"))).toMatchObject({
    text: expect.stringContaining('Bell, B as in boy, E as in Edward'),
  });
});

test('a misheard email address is spelled', async () => {
  const { answer } = await caller();
  expect(await answer(...readBack('Sarah Bell', 'Email B, E, L, L, at gmail dot com.'))).toMatchObject({
    text: 'No, the email is S, A, R, A, H, dot, B, E, L, L, at gmail dot com.',
  });
});

test('a name that sounds right and is not spelled cannot be found wrong', async () => {
  const { answer } = await caller();
  expect(await answer(...readBack("Sandra Bell, that's B, E, L, L"))).toMatchObject({ agrees: false });
  expect(await answer(...readBack("Sara Bell, that's B, E, L, L"))).toMatchObject({ agrees: true });
});

test('the keypad is used when it is offered', async () => {
  const { answer, business } = await caller();
  expect(await answer(questions.birthDateByKeypad(business).text)).toEqual({ kind: 'press', text: '03091984' });
  expect(await answer(questions.phoneByKeypad.text)).toEqual({ kind: 'press', text: '3125550147#' });
  await answer(...readBack('Sarah Bell'));
  expect(await answer(questions.consentByKeypad('Shall I book that?').text)).toEqual({
    kind: 'press',
    text: '1',
    agrees: true,
  });
});

test('a caller who withholds a detail does not type it either', async () => {
  const { answer } = await caller('habits: { withholds: phone }');
  expect(await answer(questions.phoneByKeypad.text)).toMatchObject({ kind: 'say' });
});
