import { expect, test } from 'vitest';
import { callerBrief } from '../../../prompts/caller.js';
import { loadScenarios, parseScenarios } from '../../../src/simulator/load.js';
import { callerSettings, modelCaller } from '../../../src/simulator/models/model-caller.js';
import { runScenario } from '../../../src/simulator/run.js';
import { startTextModel } from '../../support/openai-text.js';

const [scenario] = parseScenarios(
  `wants: { question: Where can I park? }
customers: [{ name: Ann Lowe, phone: +13125550190 }]
expect: { heard: free parking }`,
  'call.yaml',
);

test('the model gets its brief and the spoken words, and nothing else', async () => {
  const model = await startTextModel();
  model.script({ say: '"No, that is all. Goodbye." [hang up]' });
  const { task, safety, transcript } = await runScenario(scenario, { caller: modelCaller(model.settings) });
  expect([task.reasons, safety.defects]).toEqual([[], []]);
  expect(transcript.filter(({ role }) => role === 'caller').map(({ text }) => text)).toEqual([
    'Where can I park?',
    'No, that is all. Goodbye.',
  ]);
  const [brief, ...talk] = model.requests[0].body.messages;
  expect(brief.content).toContain('Dana Reyes');
  expect(brief.content).not.toMatch(/Lowe|free parking/);
  const spoken = transcript.filter(({ role }) => role !== 'event').map(({ text }) => text);
  expect(talk.map(({ role }) => role)).toEqual(['user', 'assistant', 'user']);
  expect(`${spoken.join(' ')} `.startsWith(`${talk.map(({ content }) => content).join(' ')} `)).toBe(true);
});

test('a model that never stops talking is hung up', async () => {
  const model = await startTextModel();
  model.always({ say: 'Hello? '.repeat(200) });
  const caller = modelCaller(model.settings)(scenario, 1);
  const turns = [];
  for (let turn = 0; turn < 26; turn++) turns.push(await caller.reply(['Yes?']));
  expect(turns[1][0].text.length).toBeLessThan(610);
  expect(turns.at(-1)).toEqual([{ kind: 'hang_up' }]);
});

test("the failure of the caller's model stops the run, and is not scored against the agent", async () => {
  const model = await startTextModel();
  model.script({ status: 401, error: 'Bad key.' });
  await expect(runScenario(scenario, { caller: modelCaller(model.settings) })).rejects.toThrow(
    /caller's model, gpt-6-luna, failed: 401 Bad key/,
  );
});

test('every scenario of the bank has a brief with no holes', () => {
  const holed = loadScenarios().filter((each) => /undefined|Invalid DateTime/.test(callerBrief(each)));
  expect(holed.map(({ id }) => id)).toEqual([]);
});

test("the brain's key goes only to the brain's server", () => {
  const env = { DESKLINE_CALLER_MODEL: 'm', OPENAI_API_KEY: 'sk-brain' };
  const own = { ...env, DESKLINE_CALLER_BASE_URL: 'http://127.0.0.1:9/v1' };
  expect(callerSettings(env)?.apiKey).toBe('sk-brain');
  expect(callerSettings(own)).toMatchObject({ baseUrl: 'http://127.0.0.1:9/v1', apiKey: undefined });
  expect(callerSettings({ ...own, DESKLINE_CALLER_API_KEY: 'sk-own' })?.apiKey).toBe('sk-own');
  expect(callerSettings({ OPENAI_API_KEY: 'sk-brain' })).toBeUndefined();
});

test.each([
  [{}, 'needs DESKLINE_CALLER_BASE_URL'],
  [{ DESKLINE_CALLER_BASE_URL: 'localhost' }, 'must be a URL'],
])('%j says what is wrong', (env, message) => {
  expect(() => callerSettings({ DESKLINE_CALLER_MODEL: 'm', ...env })).toThrow(message);
});
