import type OpenAI from 'openai';
import { type Answer, type Ask, MAX_ANSWER_CHARS, type Message, ModelServerError, type ToolCall } from './exchange.js';
import { type Dialect, type ModelServer, outputLimit } from './server.js';

function wireItems(message: Message): OpenAI.Responses.ResponseInputItem[] {
  if (message.role !== 'tool') return [{ role: message.role, content: message.text }];
  return [
    { type: 'function_call', call_id: message.id, name: message.name, arguments: message.arguments },
    { type: 'function_call_output', call_id: message.id, output: message.result },
  ];
}

function requestBody(model: string, dialect: Dialect, ask: Ask): OpenAI.Responses.ResponseCreateParamsStreaming {
  const tools = ask.tools?.map((tool) => ({ type: 'function' as const, ...tool, strict: true }));
  return {
    model,
    input: ask.messages.flatMap(wireItems),
    stream: true,
    store: false,
    max_output_tokens: outputLimit(dialect, ask.maxTokens),
    ...(dialect.reasoningEffort && { reasoning: { effort: dialect.reasoningEffort } }),
    ...(tools?.length && { tools, tool_choice: ask.requireTool && dialect.requiredTool ? 'required' : 'auto' }),
    ...(ask.schema && { text: { format: { type: 'json_schema', name: 'answer', strict: true, schema: ask.schema } } }),
  };
}

const callsIn = (items: OpenAI.Responses.ResponseOutputItem[] = []): ToolCall[] =>
  items.flatMap((item) => (item.type === 'function_call' ? [{ name: item.name, arguments: item.arguments }] : []));

export async function streamResponse(server: ModelServer, ask: Ask): Promise<Answer> {
  const { data: stream, response } = await server.send(ask.signal, (dialect, options) =>
    server.client.responses.create(requestBody(server.model, dialect, ask), options).withResponse(),
  );
  const items: OpenAI.Responses.ResponseOutputItem[] = [];
  let text = '';
  let chars = 0;
  let ended: OpenAI.Responses.Response | undefined;
  let answer: Answer | undefined;
  try {
    await ask.onHeaders?.(response.headers);
    // Reading on to the end of the stream lets the next request reuse the connection.
    for await (const event of stream) {
      if ('delta' in event && typeof event.delta === 'string') chars += event.delta.length;
      if (chars > MAX_ANSWER_CHARS) return { text, calls: [], complete: false };
      switch (event.type) {
        case 'response.output_text.delta':
          text += event.delta;
          ask.onText?.(event.delta);
          break;
        case 'response.output_item.done':
          items.push(event.item);
          break;
        case 'response.completed':
        case 'response.incomplete': {
          ended = event.response;
          const calls = callsIn(items.length > 0 ? items : ended.output);
          answer = { text, calls, complete: event.type === 'response.completed' };
          break;
        }
        case 'response.failed':
          ended = event.response;
          throw new ModelServerError(`The model's response failed: ${ended.error?.message ?? 'no reason given'}`);
        case 'error':
          throw new ModelServerError(`The model's response failed: ${event.message}`);
      }
    }
  } finally {
    stream.controller.abort();
    if (ended?.usage) {
      const { input_tokens: textIn, output_tokens: textOut, input_tokens_details: details } = ended.usage;
      ask.charge({ model: server.model, textIn, cachedTextIn: details?.cached_tokens, textOut });
    }
  }
  if (!answer) throw new ModelServerError("The model's stream ended before its answer did.");
  return answer;
}
