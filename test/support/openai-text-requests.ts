import { z } from 'zod';

/** A request to either text API, in one form. */
export interface TextRequest {
  api: 'responses' | 'completions';
  body: Record<string, unknown>;
  authorization?: string;
  messages: { role: string; text: string }[];
  tools: string[];
  schema?: Schema;
}

type Schema = Record<string, unknown>;

const schema = z.record(z.string(), z.unknown());
const name = z.string().regex(/^[\w-]{1,64}$/);
const jsonObject = z.string().refine((text) => /^\{.*\}$/s.test(text) && JSON.parse(text), 'must be a JSON object');
const toolChoice = z.enum(['auto', 'required']).optional();
const effort = z.enum(['none', 'low']);
const tool = { name, description: z.string(), parameters: schema, strict: z.literal(true) };
const format = { name, strict: z.literal(true), schema };
const spoken = z.strictObject({ role: z.enum(['system', 'user', 'assistant']), content: z.string().min(1) });

const completionsBody = z.strictObject({
  model: z.string(),
  messages: z.array(
    z.union([
      spoken,
      z.strictObject({
        role: z.literal('assistant'),
        content: z.string(),
        tool_calls: z.tuple([
          z.strictObject({
            id: z.string().regex(/^[a-z\d]{9}$/i),
            type: z.literal('function'),
            function: z.strictObject({ name, arguments: jsonObject }),
          }),
        ]),
      }),
      z.strictObject({ role: z.literal('tool'), tool_call_id: z.string(), content: jsonObject }),
    ]),
  ),
  tools: z
    .array(z.strictObject({ type: z.literal('function'), function: z.strictObject(tool) }))
    .min(1)
    .optional(),
  tool_choice: toolChoice,
  response_format: z
    .union([
      z.strictObject({ type: z.literal('json_schema'), json_schema: z.strictObject(format) }),
      z.strictObject({ type: z.literal('json_object'), schema }),
    ])
    .optional(),
  stream: z.literal(true).optional(),
  stream_options: z.strictObject({ include_usage: z.literal(true) }).optional(),
  max_tokens: z.int().positive().optional(),
  max_completion_tokens: z.int().positive().optional(),
  reasoning_effort: effort.optional(),
  temperature: z.number().optional(),
  logprobs: z.literal(true).optional(),
  top_logprobs: z.int().max(20).optional(),
});

const responsesBody = z.strictObject({
  model: z.string(),
  input: z.array(
    z.union([
      spoken,
      z.strictObject({ type: z.literal('function_call'), call_id: z.string(), name, arguments: jsonObject }),
      z.strictObject({ type: z.literal('function_call_output'), call_id: z.string(), output: jsonObject }),
    ]),
  ),
  tools: z.array(z.strictObject({ type: z.literal('function'), ...tool })).optional(),
  tool_choice: toolChoice,
  text: z.strictObject({ format: z.strictObject({ type: z.literal('json_schema'), ...format }) }).optional(),
  reasoning: z.strictObject({ effort }).optional(),
  stream: z.literal(true),
  store: z.literal(false),
  max_output_tokens: z.int().min(16),
});

function demand(condition: unknown, complaint: string): void {
  if (!condition) throw new Error(complaint);
}

/** OpenAI's rules for a strict schema. */
function checkStrict(node: Schema, depth = 0): void {
  demand(depth > 0 || (node.type === 'object' && !node.anyOf), 'the root of a schema must be an object');
  demand(depth <= 10, 'a schema may nest 10 levels');
  demand(node.type || node.anyOf, `a schema needs a type: ${JSON.stringify(node)}`);
  for (const key of ['oneOf', 'allOf', 'not', 'if']) demand(!(key in node), `${key} is not permitted`);
  demand(!Array.isArray(node.enum) || node.enum.length > 0, 'an enum may not be empty');
  for (const option of (node.anyOf ?? []) as Schema[]) checkStrict(option, depth || 1);
  if (node.items) checkStrict(node.items as Schema, depth + 1);
  if (![node.type].flat().includes('object')) return;
  demand(node.additionalProperties === false, 'additionalProperties must be false');
  for (const [key, property] of Object.entries((node.properties ?? {}) as Record<string, Schema>)) {
    demand((node.required as string[] | undefined)?.includes(key), `${key} must be required`);
    checkStrict(property, depth + 1);
  }
}

/** What may come next under the strictest chat templates. */
const FOLLOWS: Record<string, string[]> = {
  start: ['system'],
  system: ['user'],
  user: ['assistant', 'call', 'end'],
  assistant: ['user', 'call'],
  call: ['tool'],
  tool: ['assistant', 'call', 'end'],
};

type Entry = { role: string; text: string; id?: string };

function checkOrder(entries: Entry[]): void {
  let last: Entry = { role: 'start', text: '' };
  for (const entry of [...entries, { role: 'end', text: '' }]) {
    demand(FOLLOWS[last.role]?.includes(entry.role), `${entry.role} may not follow ${last.role}`);
    demand(entry.role !== 'tool' || entry.id === last.id, `no tool call has the id ${entry.id}`);
    last = entry;
  }
  const ids = entries.filter(({ role }) => role === 'call').map(({ id }) => id);
  demand(new Set(ids).size === ids.length, 'tool call ids must differ');
}

type Read = { messages: Entry[]; tools: { name: string; parameters: Schema }[]; schema?: Schema };

function readCompletions(json: unknown): Read {
  const body = completionsBody.parse(json);
  demand(!body.max_tokens !== !body.max_completion_tokens, 'give one limit on output tokens');
  const messages = body.messages.flatMap((message): Entry[] => {
    if (message.role === 'tool') return [{ role: 'tool', text: message.content, id: message.tool_call_id }];
    const words = message.content ? [{ role: message.role, text: message.content }] : [];
    if (!('tool_calls' in message)) return words;
    const [call] = message.tool_calls;
    return [...words, { role: 'call', text: `${call.function.name} ${call.function.arguments}`, id: call.id }];
  });
  const wanted = body.response_format;
  return {
    messages,
    tools: (body.tools ?? []).map((each) => each.function),
    schema: wanted?.type === 'json_schema' ? wanted.json_schema.schema : wanted?.schema,
  };
}

function readResponses(json: unknown): Read {
  const body = responsesBody.parse(json);
  const messages = body.input.map((item): Entry => {
    if ('role' in item) return { role: item.role, text: item.content };
    if (item.type === 'function_call_output') return { role: 'tool', text: item.output, id: item.call_id };
    return { role: 'call', text: `${item.name} ${item.arguments}`, id: item.call_id };
  });
  return { messages, tools: body.tools ?? [], schema: body.text?.format.schema };
}

/** Throws at anything that OpenAI, or a strict compatible server, would turn down. */
export function readRequest(api: TextRequest['api'], body: Record<string, unknown>): TextRequest {
  const read = api === 'responses' ? readResponses(body) : readCompletions(body);
  checkOrder(read.messages);
  demand(read.tools.length > 0 || !body.tool_choice, 'tool_choice needs tools');
  for (const { parameters } of read.tools) checkStrict(parameters);
  if (read.schema) checkStrict(read.schema);
  return { api, body, ...read, tools: read.tools.map((each) => each.name) };
}
