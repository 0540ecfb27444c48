import { z } from 'zod';
import { type ModelServer, rejection } from '../model/server.js';

/** How Ollama, vLLM and llama-server turn down a request with tools that they can't serve. */
const NO_TOOLS = [/does not support tools/i, /enable-auto-tool-choice/, /tools param requires/];

const properties = z.object({
  chat_template: z.string().optional(),
  chat_template_caps: z.object({ supports_tools: z.boolean().optional() }).optional(),
});

class ToolsIgnored extends Error {}

/**
 * Learns whether a server's model has native tools, from the conversation's own requests. Only a server that names
 * itself llama.cpp is asked anything more, since that one drops the tools in silence.
 */
export class ToolSupport {
  #known: 'native' | 'schema' | undefined;

  constructor(
    private readonly server: ModelServer,
    private readonly setting: 'native' | 'schema' | 'auto',
  ) {
    this.#known = setting === 'auto' ? undefined : setting;
  }

  get native(): boolean {
    return this.#known !== 'schema';
  }

  /** Throws before the model's words are read, when it never saw the tools. */
  async inspect(headers: Headers, signal: AbortSignal): Promise<void> {
    if (this.setting !== 'auto') return;
    if (!this.#known && headers.get('server') === 'llama.cpp') this.#known = await this.#askLlamaServer(signal);
    if (this.#known === 'schema') throw new ToolsIgnored();
  }

  /** Whether a request failed for want of native tools. If so, none is sent with them again. */
  explains(error: unknown): boolean {
    if (this.setting !== 'auto') return false;
    const words = rejection(error) ?? '';
    if (!(error instanceof ToolsIgnored) && !NO_TOOLS.some((pattern) => pattern.test(words))) return false;
    this.#known = 'schema';
    return true;
  }

  async #askLlamaServer(signal: AbortSignal): Promise<'native' | 'schema'> {
    const { client, model } = this.server;
    const url = `${client.baseURL.replace(/\/v1\/?$/, '')}/props`;
    // Schema mode works on every llama-server, so it is also the answer when this one won't say.
    const body = await client.get(url, { query: { model }, signal }).catch(() => signal.throwIfAborted());
    const { chat_template: template, chat_template_caps: caps } = properties.safeParse(body).data ?? {};
    return (caps?.supports_tools ?? template?.includes('tools')) ? 'native' : 'schema';
  }
}
