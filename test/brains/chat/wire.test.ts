import { describe, expect, test, vi } from 'vitest';
import { chatBrain } from '../../../src/brains/chat/brain.js';
import type { Business } from '../../../src/business/business.js';
import { loadBusinesses } from '../../../src/business/load.js';
import type { BrainTurn, ToolSpec } from '../../../src/call/brain.js';
import { refuse } from '../../../src/call/observation.js';
import { newRecord } from '../../../src/call/record.js';
import { packageFile, type Settings } from '../../../src/desk/settings.js';
import { type Reply, startTextModel, type TextModel, USAGE, use } from '../../support/openai-text.js';

const [clinic] = loadBusinesses(packageFile('scenarios/businesses/clinic.yaml')) as [Business];

const NOTE: ToolSpec = {
  name: 'note',
  description: 'Saves a fact.',
  parameters: {
    type: 'object',
    properties: { value: { type: 'string' }, why: { type: 'string' } },
    required: ['value', 'why'],
    additionalProperties: false,
  },
};

/** A turn that only records, to show what crosses the boundary between the brain and the call. */
function recordingTurn(speech = clinic.speech) {
  const record = newRecord({ id: 'c1', businessId: clinic.id, channel: 'test', spoofed: false, startedAtMs: 0 });
  record.history.push({ role: 'agent', text: 'How can I help?', source: 'line' }, { role: 'caller', text: 'hello' });
  const over = new AbortController();
  const turn = {
    business: { ...clinic, speech },
    record,
    cue: { kind: 'caller', text: 'hello' },
    nowMs: 0,
    signal: over.signal,
    tools: () => [NOTE],
    use: vi.fn<BrainTurn['use']>(async (name, input) => {
      record.history.push({ role: 'tool', name, input, observation: { ok: true } });
      return { ok: true };
    }),
    say: vi.fn<BrainTurn['say']>((text) => void record.history.push({ role: 'agent', text, source: 'model' })),
    malformed: vi.fn<BrainTurn['malformed']>((detail) => {
      record.history.push({ role: 'notice', text: detail });
      return refuse('invalid', detail);
    }),
    charge: vi.fn(),
  } satisfies BrainTurn;
  return { turn, over, said: (): string[] => turn.say.mock.calls.flat() };
}

const respond = (model: TextModel, options: Settings['chat'], turn: BrainTurn): Promise<void> =>
  chatBrain(model.settings, options)().respond(turn);

describe.each(['responses', 'completions'] as const)('the %s API', (api) => {
  const options = { api, tools: 'auto' } as const;

  test('fragments become whole sentences and whole calls, and each response is charged once', async () => {
    const model = await startTextModel();
    const first = { value: 'Zoë 🦷', why: 'She said so.' };
    const second = { value: 'cleaning', why: 'She asked for one.' };
    model.script(
      {
        say: 'Thanks, Zoë.',
        calls: [
          ['note', first],
          ['note', second],
        ],
      },
      { say: 'Dr. Chen is one choice. Who would you like' },
    );
    const { turn, said } = recordingTurn();
    await respond(model, options, turn);
    expect(said()).toEqual(['Thanks, Zoë.', 'Dr. Chen is one choice.', 'Who would you like']);
    expect(turn.use.mock.calls).toEqual([first, second].map((input) => ['note', input, expect.anything()]));
    expect(turn.charge.mock.calls).toEqual(Array(2).fill([{ model: 'gpt-6-luna', ...USAGE }]));
    expect(model.requests.map((request) => request.api)).toEqual([api, api]);
  });

  test('a sentence is spoken before its response ends, and the end of the turn closes the stream', async () => {
    const model = await startTextModel();
    model.script({ say: 'Good morning. How can', ...use('note'), end: 'stall' });
    const { turn, over, said } = recordingTurn();
    const responding = respond(model, options, turn);
    await expect.poll(said, { timeout: 20_000 }).toEqual(['Good morning.']);
    over.abort();
    await responding;
    await expect.poll(() => model.open, { timeout: 20_000 }).toBe(0);
    expect(said()).toEqual(['Good morning.']);
    expect(turn.use).not.toHaveBeenCalled();
  });

  test.each<Reply>([{ end: 'cut' }, { end: 'drop' }, { end: 'failed' }, { status: 429 }, { status: 500 }])(
    '%j throws, with no retry, no tool and no half sentence',
    async (fault) => {
      const model = await startTextModel();
      model.script({ say: 'It is not', ...use('note', { value: 'x' }), ...fault });
      const { turn, said } = recordingTurn();
      await expect(respond(model, options, turn)).rejects.toThrow();
      expect(said()).toEqual([]);
      expect(turn.use).not.toHaveBeenCalled();
    },
  );

  test.each<[string, Reply]>([
    ['that hits the output limit', { say: 'It is not', ...use('note', { value: 'x' }), end: 'length' }],
    ['that is empty', {}],
    ['of only punctuation', { say: '...' }],
    ['with a tool call written out', { say: '<tool_call>{"name": "note"}</tool_call>\nAll right?' }],
  ])('an answer %s is malformed, and none of it is used', async (_, reply) => {
    const model = await startTextModel();
    model.script(reply, { say: 'Hello.' });
    const { turn, said } = recordingTurn();
    await respond(model, options, turn);
    expect(turn.malformed).toHaveBeenCalledOnce();
    expect(said()).toEqual(['Hello.']);
    expect(turn.use).not.toHaveBeenCalled();
  });

  test.each([
    ['What is your name?', 0],
    ['Let me check.', 1],
  ])('silence after "%s" and a tool is malformed %i times', async (say, times) => {
    const model = await startTextModel();
    model.script({ say, ...use('note') }, {}, ...Array(times).fill({ say: 'Hello.' }));
    const { turn } = recordingTurn();
    await respond(model, options, turn);
    expect(turn.malformed).toHaveBeenCalledTimes(times);
  });

  test('unreadable arguments reach the tool as they are, and go back in a form that servers accept', async () => {
    const model = await startTextModel();
    model.script({ calls: [['save it!', '{"value": ']] }, { say: 'Hello.' });
    const { turn } = recordingTurn();
    await respond(model, options, turn);
    expect(turn.use.mock.calls).toEqual([['save it!', '{"value": ', expect.anything()]]);
  });

  test('a model that never stops calling tools fails its turn', async () => {
    const model = await startTextModel();
    model.always(use('note'));
    await expect(respond(model, options, recordingTurn().turn)).rejects.toThrow('did not finish its turn');
    expect(model.requests).toHaveLength(16);
  });

  test('a server that ignores the output limit is cut off', async () => {
    const model = await startTextModel();
    model.script({ say: 'a'.repeat(70_000), end: 'stall' }, { say: 'Hello.' });
    const { turn, said } = recordingTurn();
    await respond(model, options, turn);
    expect(said()).toEqual(['Hello.']);
  });

  test('a model that must reason is given the least effort, and room for it', async () => {
    const model = await startTextModel();
    model.script({ status: 400, error: "Unsupported value for 'reasoning.effort': 'none'." }, { say: 'Hello.' });
    await respond(model, options, recordingTurn().turn);
    const sent = model.requests.map(({ body }) => JSON.stringify(body).match(/(?<=effort":")\w+|(?<=_tokens":)\d+/g));
    expect(sent).toEqual([
      ['800', 'none'],
      ['2800', 'low'],
    ]);
  });
});

describe('finding out whether the model has tools', () => {
  const auto = { api: 'completions', tools: 'auto' } as const;
  const modes = (model: TextModel): string[] => model.requests.map(({ schema }) => (schema ? 'schema' : 'native'));

  test('llama-server with a template that drops tools is asked once, and its first answer is never played', async () => {
    const model = await startTextModel({ llamaProps: { chat_template_caps: { supports_tools: false } } });
    model.script({ say: 'I never saw the tools. Truly.' }, { say: 'Hello.' }, { say: 'Hello.' });
    const brain = chatBrain(model.settings, auto);
    for (const { turn, said } of [recordingTurn(), recordingTurn()]) {
      await brain().respond(turn);
      expect(said()).toEqual(['Hello.']);
    }
    expect(modes(model)).toEqual(['native', 'schema', 'schema']);
    expect(model.probes).toBe(1);
  });

  test('llama-server with a template that has tools keeps them', async () => {
    const model = await startTextModel({ llamaProps: { chat_template_caps: { supports_tools: true } } });
    model.script(use('note'), { say: 'Hello.' });
    await respond(model, auto, recordingTurn().turn);
    expect(modes(model)).toEqual(['native', 'native']);
    expect(model.probes).toBe(1);
  });

  test('a server that refuses tools gets a schema, unless native tools were asked for', async () => {
    const model = await startTextModel();
    const refusal = { status: 400, error: 'smollm2 does not support tools' };
    model.script(refusal, { say: 'Hello.' }, refusal);
    await respond(model, auto, recordingTurn().turn);
    await expect(respond(model, { ...auto, tools: 'native' }, recordingTurn().turn)).rejects.toThrow('support tools');
    expect(modes(model)).toEqual(['native', 'schema', 'native']);
  });
});

describe('a server that rejects a parameter', () => {
  test('json_schema gives way to json_object, once and for later calls', async () => {
    const model = await startTextModel();
    const refusal = { status: 500, error: "1 validation error: ('body', 'response_format', 'type')" };
    model.script(refusal, { say: 'Hello.' }, refusal);
    const brain = chatBrain(model.settings, { api: 'completions', tools: 'schema' });
    await brain().respond(recordingTurn().turn);
    await expect(brain().respond(recordingTurn().turn)).rejects.toThrow('response_format');
    expect(model.requests.map(({ body }) => body.response_format)).toMatchObject(
      ['json_schema', 'json_object', 'json_object'].map((type) => ({ type })),
    );
  });

  test('strict speech requires a tool call only where the server allows it', async () => {
    const model = await startTextModel();
    const { turn, over } = recordingTurn('strict');
    turn.use.mockImplementation(async () => {
      over.abort();
      return { ok: true };
    });
    model.script({ status: 500, error: "('body', 'tool_choice')" }, use('note'));
    await respond(model, { api: 'completions', tools: 'auto' }, turn);
    expect(model.requests.map(({ body }) => body.tool_choice)).toEqual(['required', 'auto']);
  });
});

describe('schema mode', () => {
  const options = { api: 'completions', tools: 'schema' } as const;

  test('every free string is bounded, and one that reached its bound loses its unfinished sentence', async () => {
    const model = await startTextModel();
    model.script({ say: `Hello there. ${'And so on '.repeat(30)}`.slice(0, 240) });
    const { turn, said } = recordingTurn();
    await respond(model, options, turn);
    expect(JSON.stringify(model.requests[0]?.schema).match(/"type":"string"(?!,"(enum|maxLength))/)).toBeNull();
    expect(said()).toEqual(['Hello there.']);
  });

  test.each(['Hello.', '{"step":{}}', '{"step":{"say":'])('%s is malformed, and is not spoken', async (raw) => {
    const model = await startTextModel();
    model.script({ raw }, { say: 'Good morning.' });
    const { turn, said } = recordingTurn();
    await respond(model, options, turn);
    expect(turn.malformed).toHaveBeenCalledOnce();
    expect(said()).toEqual(['Good morning.']);
  });
});

test.each(['native', 'schema'] as const)('a long call is sent in bounded, well-formed %s requests', async (tools) => {
  const model = await startTextModel();
  const { turn } = recordingTurn();
  for (let round = 0; round < 200; round++) {
    turn.record.history.push(
      { role: 'tool', name: 'note', input: 'x'.repeat(round * 50), observation: { ok: true } },
      { role: 'notice', text: 'A notice.' },
      { role: 'agent', text: 'And then?', source: 'model' },
      { role: 'caller', text: `turn ${round} ${'and so on '.repeat(round * 5)}` },
    );
  }
  model.script({ say: 'Hello.' });
  await respond(model, { api: 'completions', tools }, turn);
  expect(JSON.stringify(model.requests[0]?.body).length).toBeLessThan(22_000);
  expect(model.requests[0]?.messages.at(-1)?.text).toContain('turn 199');
});
