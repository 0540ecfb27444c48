import OpenAI, { APIError } from 'openai';
import type { ModelSettings } from '../../desk/settings.js';

/** How to word a request for one server. Each field starts at the most capable form. */
export interface Dialect {
  schemaFormat: 'json_schema' | 'json_object';
  tokenLimit: 'max_tokens' | 'max_completion_tokens';
  reasoningEffort?: 'none' | 'low';
  requiredTool: boolean;
  streamUsage: boolean;
  temperature: boolean;
  topLogprobs: number;
}

/** An error that names a parameter, and the plainer form to use from then on. Each only ever goes one way. */
const CONCESSIONS: { names: RegExp; change: Partial<Dialect> }[] = [
  { names: /response_format|json_schema/, change: { schemaFormat: 'json_object' } },
  { names: /max_completion_tokens/, change: { tokenLimit: 'max_completion_tokens' } },
  { names: /reasoning[._]effort/, change: { reasoningEffort: 'low' } },
  { names: /tool_choice/, change: { requiredTool: false } },
  { names: /stream_options/, change: { streamUsage: false } },
  { names: /temperature/, change: { temperature: false } },
  { names: /top_logprobs/, change: { topLogprobs: 5 } },
];

/** llama-cpp-python answers 500 to a request that fails its validation. */
const REJECTIONS = [400, 422, 500];

/** These think before they speak unless told not to, and a caller can't wait for that. */
const REASONS_BY_DEFAULT = /^gpt-(5\.\d|[6-9])/;

/** The server's words when it turned a request down for its form. */
export function rejection(error: unknown): string | undefined {
  if (!(error instanceof APIError) || !REJECTIONS.includes(error.status)) return undefined;
  return `${error.param ?? ''} ${error.message}`;
}

/** One model on OpenAI or a compatible server. Calls share it, and it holds nothing of theirs. */
export class ModelServer {
  readonly client: OpenAI;
  readonly model: string;
  #dialect: Dialect;

  constructor({ model, baseUrl, apiKey, timeoutMs }: ModelSettings) {
    this.model = model;
    // Whatever is left undefined, the SDK takes from the environment, which may hold another server's key.
    this.client = new OpenAI({
      baseURL: baseUrl ?? null,
      apiKey: apiKey ?? 'unused',
      adminAPIKey: null,
      defaultHeaders: apiKey ? undefined : { Authorization: null },
      timeout: timeoutMs,
      maxRetries: 0,
      logLevel: 'off',
    });
    const reasons = REASONS_BY_DEFAULT.test(model);
    this.#dialect = {
      schemaFormat: 'json_schema',
      tokenLimit: reasons || !baseUrl ? 'max_completion_tokens' : 'max_tokens',
      reasoningEffort: reasons ? 'none' : undefined,
      requiredTool: true,
      streamUsage: true,
      temperature: true,
      topLogprobs: 20,
    };
  }

  /** Sends a request, and sends it again only when the server has named a parameter that has a plainer form. */
  async send<Result>(
    signal: AbortSignal,
    request: (dialect: Dialect, options: { signal: AbortSignal }) => Promise<Result>,
  ): Promise<Result> {
    for (;;) {
      const dialect = this.#dialect;
      try {
        // The SDK never removes its listener, so each request gets a signal of its own.
        return await request(dialect, { signal: AbortSignal.any([signal]) });
      } catch (error) {
        const words = rejection(error);
        const concession = CONCESSIONS.find(
          ({ names, change }) => words && names.test(words) && alters(dialect, change),
        );
        if (!concession) throw error;
        this.#dialect = { ...this.#dialect, ...concession.change };
      }
    }
  }
}

const alters = (dialect: Dialect, change: Partial<Dialect>): boolean =>
  Object.entries(change).some(([key, value]) => dialect[key as keyof Dialect] !== value);

/** Hidden reasoning counts against the output limit. */
export const outputLimit = (dialect: Dialect, maxTokens: number): number =>
  maxTokens + (dialect.reasoningEffort === 'low' ? 2000 : 0);
