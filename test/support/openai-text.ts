import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { setImmediate } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import type { ModelSettings } from '../../src/desk/settings.js';
import { readRequest, type TextRequest } from './openai-text-requests.js';

export interface Reply {
  say?: string;
  /** Arguments that are a string are sent as they are. */
  calls?: [name: string, args: unknown][];
  /** The answer's exact text, even where a schema was asked for. */
  raw?: string;
  /** The first token's candidates, as probabilities. */
  odds?: Record<string, number>;
  /** `cut` closes cleanly before the last event, `drop` resets the socket, and `stall` leaves it open. */
  end?: 'length' | 'failed' | 'cut' | 'drop' | 'stall';
  /** An HTTP error in place of an answer. */
  status?: number;
  error?: string;
}

export type Step = Reply | ((request: TextRequest) => Reply);

export interface TextModel {
  settings: ModelSettings;
  requests: TextRequest[];
  /** How often `/props` was fetched. */
  probes: number;
  /** Responses that are still open. */
  open: number;
  /** Adds one step for each request to come. A step that is never used fails the test. */
  script(...steps: Step[]): void;
  /** Answers every request beyond the script, which would otherwise fail the test. */
  always(step: Step): void;
}

export const USAGE = { textIn: 900, cachedTextIn: 600, textOut: 30 };

export const use = (name: string, args: Record<string, unknown> = {}): Reply => ({
  calls: [[name, { why: 'The caller asked.', ...args }]],
});

const pieces = (text: string, size: number): string[] => text.match(new RegExp(`.{1,${size}}`, 'gsu')) ?? [];

interface Output {
  text: string;
  calls: { name: string; arguments: string }[];
}

function outputOf({ raw, say = '', calls = [] }: Reply, request: TextRequest): Output {
  if (raw !== undefined) return { text: raw, calls: [] };
  if (!request.schema) {
    const sent = (args: unknown): string => (typeof args === 'string' ? args : JSON.stringify(args));
    return { text: say, calls: calls.map(([name, args]) => ({ name, arguments: sent(args) })) };
  }
  if (calls.length + Number(say !== '') > 1) throw new Error('A schema allows one step in each answer');
  const [call] = calls;
  return { text: JSON.stringify({ step: call ? { tool: call[0], arguments: call[1] } : { say } }), calls: [] };
}

const completionUsage = {
  prompt_tokens: USAGE.textIn,
  completion_tokens: USAGE.textOut,
  prompt_tokens_details: { cached_tokens: USAGE.cachedTextIn },
};

type Events = { body: string[]; ending: string[] };

function completionEvents({ text, calls }: Output, { end }: Reply, request: TextRequest): Events {
  const event = (data: unknown): string => `data: ${JSON.stringify(data)}\n\n`;
  const chunk = (delta: unknown, finish: string | null = null): string =>
    event({ object: 'chat.completion.chunk', choices: [{ index: 0, delta, finish_reason: finish }], usage: null });
  // The fragments of parallel calls are interleaved.
  const fragments = calls
    .flatMap((call, index) => pieces(call.arguments, 7).map((piece, order) => ({ index, piece, order })))
    .sort((a, b) => a.order - b.order);
  const body = [
    ': keep-alive\n\n',
    event({ choices: [] }),
    chunk({ role: 'assistant', content: null }),
    ...pieces(text, 5).map((content) => chunk({ content })),
    ...calls.map(({ name }, index) =>
      chunk({ tool_calls: [{ index, id: `call_${index}`, type: 'function', function: { name, arguments: '' } }] }),
    ),
    ...fragments.map(({ index, piece }) => chunk({ tool_calls: [{ index, function: { arguments: piece } }] })),
  ];
  if (end === 'failed') return { body, ending: [event({ error: { message: 'The server had an error.' } })] };
  const finish = end === 'length' ? 'length' : calls.length > 0 ? 'tool_calls' : 'stop';
  const usage = request.body.stream_options ? [event({ choices: [], usage: completionUsage })] : [];
  return { body, ending: [chunk({}, finish), ...usage, 'data: [DONE]\n\n'] };
}

function responseEvents({ text, calls }: Output, { end }: Reply): Events {
  const event = (type: string, fields: object): string =>
    `event: response.${type}\ndata: ${JSON.stringify({ type: `response.${type}`, ...fields })}\n\n`;
  const items = calls.map((call, index) => ({
    type: 'function_call',
    id: `fc_${index}`,
    call_id: `c${index}`,
    ...call,
  }));
  // The `done` events of a call also come when its response does not complete.
  const body = [
    event('created', { response: { status: 'in_progress', output: [] } }),
    ...pieces(text, 5).map((delta) => event('output_text.delta', { item_id: 'msg_0', delta })),
    ...items.flatMap((item) => [
      event('output_item.added', { item: { ...item, arguments: '' } }),
      ...pieces(item.arguments, 7).map((delta) => event('function_call_arguments.delta', { item_id: item.id, delta })),
      event('function_call_arguments.done', { item_id: item.id, arguments: item.arguments }),
      event('output_item.done', { item }),
    ]),
  ];
  const status = end === 'failed' ? 'failed' : end === 'length' ? 'incomplete' : 'completed';
  const usage = {
    input_tokens: USAGE.textIn,
    output_tokens: USAGE.textOut,
    input_tokens_details: { cached_tokens: USAGE.cachedTextIn },
  };
  const error = end === 'failed' ? { code: 'server_error', message: 'The server had an error.' } : null;
  return { body, ending: [event(status, { response: { status, output: items, usage, error } })] };
}

function sendJson(response: ServerResponse, status: number, body: unknown): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

function wholeCompletion({ text }: Output, { odds }: Reply, request: TextRequest): unknown {
  const top = Object.entries(odds ?? {}).map(([token, chance]) => ({ token, logprob: Math.log(chance) }));
  const logprobs = odds && request.body.logprobs ? { content: [{ ...top[0], top_logprobs: top }] } : null;
  const message = { role: 'assistant', content: text };
  return { choices: [{ index: 0, message, logprobs, finish_reason: 'stop' }], usage: completionUsage };
}

async function answer(response: ServerResponse, reply: Reply, request: TextRequest): Promise<void> {
  if (reply.status) return sendJson(response, reply.status, { error: { message: reply.error ?? 'Try again later.' } });
  const output = outputOf(reply, request);
  if (!request.body.stream) {
    if (reply.end === 'drop') response.destroy();
    else if (reply.end !== 'stall') sendJson(response, 200, wholeCompletion(output, reply, request));
    return;
  }
  const { body, ending } = (request.api === 'responses' ? responseEvents : completionEvents)(output, reply, request);
  const broken = reply.end === 'cut' || reply.end === 'drop' || reply.end === 'stall';
  const bytes = Buffer.from([...body, ...(broken ? [] : ending)].join(''));
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  // Packets end in the middle of events, and of characters.
  for (let at = 0; at < bytes.length && !response.destroyed; at += 211) {
    response.write(bytes.subarray(at, at + 211));
    await setImmediate();
  }
  if (reply.end === 'drop') response.destroy();
  else if (reply.end !== 'stall') response.end();
}

/**
 * OpenAI's two text APIs on a loopback port, until the test ends. Given `llamaProps`, it names itself llama.cpp and
 * serves them.
 */
export async function startTextModel({ llamaProps }: { llamaProps?: object } = {}): Promise<TextModel> {
  const steps: Step[] = [];
  const faults: string[] = [];
  let fallback: Step | undefined;

  async function handle(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    if (llamaProps) response.setHeader('server', 'llama.cpp');
    if (llamaProps && incoming.url?.startsWith('/props')) {
      model.probes++;
      return sendJson(response, 200, llamaProps);
    }
    const routes = { 'POST /v1/responses': 'responses', 'POST /v1/chat/completions': 'completions' } as const;
    const api = routes[`${incoming.method} ${incoming.url}` as keyof typeof routes];
    if (!api) throw new Error(`Unexpected ${incoming.method} ${incoming.url}`);
    const request = readRequest(api, (await json(incoming)) as Record<string, unknown>);
    model.requests.push({ ...request, authorization: incoming.headers.authorization });
    const step = steps.shift() ?? fallback;
    if (!step) throw new Error(`Unexpected request, ending: ${JSON.stringify(request.messages.slice(-3))}`);
    await answer(response, typeof step === 'function' ? step(request) : step, request);
  }

  const server = createServer((incoming, response) => {
    model.open++;
    response.on('close', () => model.open--);
    handle(incoming, response).catch((error: Error) => {
      if (incoming.readableAborted) return;
      faults.push(error.message);
      if (!response.headersSent) sendJson(response, 400, { error: { message: 'The stand-in refused this.' } });
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  const model: TextModel = {
    settings: { model: 'gpt-6-luna', baseUrl, apiKey: 'sk-test', timeoutMs: 20_000 },
    requests: [],
    probes: 0,
    open: 0,
    script: (...more) => void steps.push(...more),
    always: (step) => {
      fallback = step;
    },
  };
  onTestFinished(() => {
    server.close().closeAllConnections();
    if (steps.length > 0) faults.push(`Steps never asked for: ${JSON.stringify(steps)}`);
    if (faults.length > 0) throw new Error(faults.join('\n'));
  });
  return model;
}
