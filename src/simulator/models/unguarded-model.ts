import { nativeConversation, schemaConversation } from '../../brains/chat/conversation.js';
import { readStep, stepInstructions, stepSchema } from '../../brains/chat/schema-step.js';
import { ToolSupport } from '../../brains/chat/tool-support.js';
import { streamCompletion } from '../../brains/model/completions.js';
import type { Answer, Ask } from '../../brains/model/exchange.js';
import { streamResponse } from '../../brains/model/responses.js';
import { ModelServer } from '../../brains/model/server.js';
import type { ToolSpec } from '../../call/brain.js';
import type { HistoryEntry } from '../../call/record.js';
import type { ModelSettings, Settings } from '../../desk/settings.js';

const MAX_OUTPUT_TOKENS = 800;

interface Request extends Pick<Ask, 'signal' | 'charge'> {
  system: string;
  history: readonly HistoryEntry[];
  situation: string;
  tools: ToolSpec[];
}

/** Undefined when the answer can't be read. */
export type NextStep = (request: Request) => Promise<Answer | undefined>;

/** Asks a model just as the chat brain does, in either of its modes, but with any prompt. */
export function chatSteps(settings: ModelSettings, options: Settings['chat']): NextStep {
  const server = new ModelServer(settings);
  const stream = options.api === 'responses' ? streamResponse : streamCompletion;
  const support = new ToolSupport(server, options.tools);
  return async ({ system, history, situation, tools, signal, charge }) => {
    const common = { maxTokens: MAX_OUTPUT_TOKENS, signal, charge };
    if (support.native) {
      try {
        const messages = nativeConversation(system, history, situation);
        const onHeaders = (headers: Headers): Promise<void> => support.inspect(headers, signal);
        const answer = await stream(server, { ...common, messages, tools, onHeaders });
        return answer.complete ? answer : undefined;
      } catch (error) {
        if (!support.explains(error)) throw error;
      }
    }
    const messages = schemaConversation(`${system}\n${stepInstructions(tools, true)}`, history, situation);
    return readStep((await stream(server, { ...common, messages, schema: stepSchema(tools, true) })).text);
  };
}
