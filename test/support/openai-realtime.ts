/** A stand-in for OpenAI Realtime on a real loopback socket: as strict as the API, and as rude as it can be. */
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { WebSocketServer } from 'ws';
import type { ModelStep, ModelView } from './openai-realtime/response.js';
import { StandInSession, type StandInState } from './openai-realtime/session.js';

export type { ModelStep, ModelView } from './openai-realtime/response.js';
export { callerAudio, msOf, stretches, wholeTexts } from './tagged-audio.js';

/** By the caller's latest words: the model's first response to them, then the one after each tool result. */
export type Script = Record<string, (ModelStep | ((view: ModelView) => ModelStep))[]>;

export interface RealtimeStandIn extends StandInState {
  env: { OPENAI_API_KEY: string; OPENAI_BASE_URL: string };
  sessions: StandInSession[];
  /** The latest session. */
  readonly session: StandInSession;
  /** Answers every new connection with 503. */
  down: boolean;
  connections: number;
  /** Throws if the model was asked for a step that it doesn't have, or the client broke the protocol. */
  close(): Promise<void>;
}

const API_KEY = 'sk-stand-in';

export async function startRealtime(script: Script = {}): Promise<RealtimeStandIn> {
  const server = new WebSocketServer({
    host: '127.0.0.1',
    port: 0,
    autoPong: false,
    verifyClient({ req }, done) {
      standIn.connections++;
      const url = new URL(req.url ?? '', 'http://localhost');
      if (standIn.down) done(false, 503);
      else if (req.headers.authorization !== `Bearer ${API_KEY}`) done(false, 401);
      else if (url.pathname !== '/v1/realtime' || !url.searchParams.get('model')) done(false, 404);
      else done(!req.headers['openai-beta'], 400);
    },
  });
  await once(server, 'listening');
  const standIn: RealtimeStandIn = {
    env: { OPENAI_API_KEY: API_KEY, OPENAI_BASE_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1` },
    sessions: [],
    get session() {
      const session = this.sessions.at(-1);
      if (!session) throw new Error('Nothing has connected to the Realtime stand-in.');
      return session;
    },
    down: false,
    connections: 0,
    faults: [],
    races: [],
    linesAsked: [],
    read: (line) => ({ say: [line] }),
    model(view) {
      const step = script[view.caller]?.[view.toolResults.length];
      if (!step) throw new Error(`The model has no step ${view.toolResults.length + 1} for "${view.caller}".`);
      return typeof step === 'function' ? step(view) : step;
    },
    async close() {
      for (const session of this.sessions) session.drop();
      await new Promise((resolve) => server.close(resolve));
      if (this.faults.length > 0) throw new Error(this.faults.join('\n'));
    },
  };
  server.on('connection', (socket) => standIn.sessions.push(new StandInSession(socket, standIn)));
  return standIn;
}
