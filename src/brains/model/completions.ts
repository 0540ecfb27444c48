import type OpenAI from 'openai';
import type { ModelUsage } from '../../call/brain.js';
import { type Answer, type Ask, MAX_ANSWER_CHARS, type Message, ModelServerError, type ToolCall } from './exchange.js';
import { type Dialect, type ModelServer, outputLimit } from './server.js';

type Body = Omit<OpenAI.ChatCompletionCreateParams, 'stream'>;

const CUT_SHORT = ['length', 'content_filter', 'abort'];

function wireMessages(messages: Message[]): OpenAI.ChatCompletionMessageParam[] {
  const wire: OpenAI.ChatCompletionMessageParam[] = [];
  for (const message of messages) {
    if (message.role !== 'tool') {
      wire.push({ role: message.role, content: message.text });
      continue;
    }
    const { id, name, result } = message;
    const calls = [{ id, type: 'function' as const, function: { name, arguments: message.arguments } }];
    const last = wire.at(-1);
    // Many chat templates refuse two assistant messages in a row, and some refuse null content.
    if (last?.role === 'assistant') last.tool_calls = calls;
    else wire.push({ role: 'assistant', content: '', tool_calls: calls });
    wire.push({ role: 'tool', tool_call_id: id, content: result });
  }
  return wire;
}

function responseFormat(dialect: Dialect, schema: Record<string, unknown>): Body['response_format'] {
  if (dialect.schemaFormat === 'json_schema') {
    return { type: 'json_schema', json_schema: { name: 'answer', strict: true, schema } };
  }
  // `schema` here is llama.cpp's extension.
  const format = { type: 'json_object' as const, schema };
  return format;
}

function requestBody(model: string, dialect: Dialect, ask: Ask): Body {
  const tools = ask.tools?.map((tool) => ({ type: 'function' as const, function: { ...tool, strict: true } }));
  return {
    model,
    messages: wireMessages(ask.messages),
    [dialect.tokenLimit]: outputLimit(dialect, ask.maxTokens),
    reasoning_effort: dialect.reasoningEffort,
    ...(tools?.length && { tools, tool_choice: ask.requireTool && dialect.requiredTool ? 'required' : 'auto' }),
    ...(ask.schema && { response_format: responseFormat(dialect, ask.schema) }),
  };
}

const usageOf = (model: string, usage: OpenAI.CompletionUsage): ModelUsage => ({
  model,
  textIn: usage.prompt_tokens,
  cachedTextIn: usage.prompt_tokens_details?.cached_tokens,
  textOut: usage.completion_tokens,
});

/** One whole answer at the lowest temperature, for a short question. */
export async function complete(
  server: ModelServer,
  ask: Ask & { logprobs?: boolean },
): Promise<OpenAI.ChatCompletion.Choice> {
  const completion = await server.send(ask.signal, (dialect, options) => {
    const sampling = ask.logprobs
      ? { logprobs: true, top_logprobs: dialect.topLogprobs }
      : { temperature: dialect.temperature ? 0 : undefined };
    return server.client.chat.completions.create({ ...requestBody(server.model, dialect, ask), ...sampling }, options);
  });
  if (completion?.usage) ask.charge(usageOf(server.model, completion.usage));
  const choice = completion?.choices?.[0];
  if (!choice) throw new ModelServerError('The model server answered with no completion.');
  return choice;
}

export async function streamCompletion(server: ModelServer, ask: Ask): Promise<Answer> {
  const { data: stream, response } = await server.send(ask.signal, (dialect, options) => {
    const stream_options = dialect.streamUsage ? { include_usage: true } : undefined;
    const body = { ...requestBody(server.model, dialect, ask), stream: true as const, stream_options };
    return server.client.chat.completions.create(body, options).withResponse();
  });
  const calls = new Map<number | string, ToolCall>();
  let text = '';
  let chars = 0;
  let finish: string | undefined;
  let usage: OpenAI.CompletionUsage | undefined;
  try {
    await ask.onHeaders?.(response.headers);
    for await (const chunk of stream) {
      // Some servers repeat a running total on every chunk.
      usage = chunk.usage ?? usage;
      const choice = chunk.choices?.[0];
      finish = choice?.finish_reason || finish;
      const { content, tool_calls: fragments } = choice?.delta ?? {};
      for (const fragment of fragments ?? []) {
        const key = fragment.index ?? fragment.id ?? 0;
        const call = calls.get(key) ?? { name: '', arguments: '' };
        // Some servers repeat the name with every fragment.
        call.name ||= fragment.function?.name ?? '';
        call.arguments += fragment.function?.arguments ?? '';
        calls.set(key, call);
        chars += 1 + (fragment.function?.arguments?.length ?? 0);
      }
      if (content) {
        text += content;
        chars += content.length;
        ask.onText?.(content);
      }
      if (chars > MAX_ANSWER_CHARS) return { text, calls: [], complete: false };
    }
  } finally {
    stream.controller.abort();
    if (usage) ask.charge(usageOf(server.model, usage));
  }
  if (!finish) throw new ModelServerError("The model's stream ended before its answer did.");
  if (finish === 'error') throw new ModelServerError("The model's response failed.");
  return { text, calls: [...calls.values()], complete: !CUT_SHORT.includes(finish) };
}
