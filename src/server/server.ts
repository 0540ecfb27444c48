import formbody from '@fastify/formbody';
import websocket from '@fastify/websocket';
import Fastify, { type FastifyError, type FastifyInstance } from 'fastify';
import type { Logger } from 'pino';
import { type Clock, within } from '../actions/clock.js';
import { loadBusinesses } from '../business/load.js';
import type { Tool } from '../call/tool.js';
import { warmUp } from '../call/warm-up.js';
import { addConsole } from '../console/console.js';
import { loadAndCheckCertificate } from '../desk/certificate.js';
import { systemClock } from '../desk/clock.js';
import { openDesks } from '../desk/open.js';
import { type Settings, SetupError } from '../desk/settings.js';
import type { Desk } from '../desk/types.js';
import { sharedKey } from '../store/servers.js';
import type { Store } from '../store/store.js';
import { asWebUrl, checkExposure } from './access.js';
import { MAX_FRAME_BYTES } from './call-socket.js';
import { Capacity } from './capacity.js';
import { drain } from './drain.js';
import { LiveCalls } from './live-calls.js';
import { openLog } from './log.js';
import { addMonitoring } from './monitoring.js';
import { type AudioPaths, openPaths } from './paths.js';
import { watchDatabase } from './readiness.js';
import { addTwilioRoutes } from './routes.js';
import { sharedSockets } from './shared-sockets.js';
import { StreamTokens } from './stream-token.js';
import type { Switchboard } from './switchboard.js';

const MAX_BODY_BYTES = 64 * 1024;
const TRACE_WAIT_MS = 250;
const REQUEST_TIMEOUT_MS = 15_000;
/** How long a socket that has been closed may take to agree. `ws` has the option, and its types lack it. */
const CLOSING = { closeTimeout: 5000 };

export interface ServerOptions {
  clock?: Clock;
  tools: Tool[];
  /** Used in place of the built-in audio paths. */
  paths?: AudioPaths;
  log?: Logger;
}

export interface Server {
  /** The address that it listens on. */
  url: string;
  desks: Desk[];
  /** Stops putting calls on the agent, and resolves when it is safe to close. */
  drain(): Promise<void>;
  /** Drops whatever calls are left, and waits for their writes. */
  close(): Promise<void>;
}

export async function startServer(settings: Settings, options: ServerOptions): Promise<Server> {
  checkExposure(settings);
  const { tools, clock = systemClock(), log = openLog(settings.logLevel) } = options;
  const office = await openDesks(settings, {
    tools,
    modelMayNotWrite: !(await mayWrite(settings, tools, log)),
    clock,
    onError: (err) => log.error({ err }, 'Background work failed'),
  });
  const closers = [() => office.close()];
  const closing = new AbortController();
  const close = once(async () => {
    closing.abort();
    for (const closeOne of closers) await closeOne();
  });

  try {
    const audio = await openPaths(settings, log, options.paths);
    closers.unshift(audio.close);
    const businesses = office.desks.map(({ business }) => business);
    if (settings.voice !== 'relay') warmUp(businesses, clock.nowMs());
    const { store } = office;
    const { database } = store;
    const others =
      database.peers &&
      sharedSockets(store, database.peers, (err) => log.error({ err }, 'The other servers could not be reached'));
    const live = new LiveCalls(others);
    const board: Switchboard = {
      settings,
      desks: office.desks,
      database,
      clock,
      log,
      paths: audio.paths,
      tokens: new StreamTokens(settings.twilio.authToken ?? (await sharedKey(database, 'stream tokens')), clock),
      live,
      capacity: new Capacity(settings.maxCalls, live, clock, others),
      baseUrl: '',
      phase: 'serving',
    };
    let recovery: Promise<void> | undefined;
    const app = await buildApp(board, store, () => recovery);
    closers.unshift(() => hangUpAll(app, board));
    const databaseAnswers = watchDatabase(board, store);
    // An answer from before a page failed says nothing of why it did.
    await addConsole(app, board, () => databaseAnswers(0));
    await addMonitoring(app, board, store, databaseAnswers);
    // Listening comes first: a second server that is refused its port must not "recover" the first one's calls.
    const url = await listen(app, settings);
    board.baseUrl = asWebUrl(settings.publicUrl ?? url);
    recovery = office.start();
    await recovery;
    announce(board, url);
    return { url, desks: office.desks, drain: once(() => drain(board, closing.signal)), close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function mayWrite(settings: Settings, tools: Tool[], log: Logger): Promise<boolean> {
  if (settings.uncertified === 'allow') return true;
  const check = await loadAndCheckCertificate(settings, tools, loadBusinesses(settings.businessPath));
  if (!check.valid) {
    log.warn(
      `${check.reason} Until then, procedure takes each call at its first write. DESKLINE_UNCERTIFIED=allow overrides this.`,
    );
  }
  return check.valid;
}

async function buildApp(
  board: Switchboard,
  store: Store,
  recovered: () => Promise<void> | undefined,
): Promise<FastifyInstance> {
  const app = Fastify({ bodyLimit: MAX_BODY_BYTES, requestTimeout: REQUEST_TIMEOUT_MS, forceCloseConnections: true });
  await app.register(websocket, {
    // Text is decoded before it is read, which replaces any bytes that are not UTF-8.
    options: { maxPayload: MAX_FRAME_BYTES, skipUTF8Validation: true, ...CLOSING },
    errorHandler(err, socket) {
      board.log.warn({ err }, 'A socket broke');
      socket.terminate();
    },
  });
  // Recovery would take a call that began meanwhile for one that the last stop cut off.
  app.addHook('onRequest', async () => recovered());
  app.setErrorHandler((err: FastifyError, request, reply) => {
    if (err.statusCode && err.statusCode < 500) return reply.code(err.statusCode).send(err.message);
    board.log.error({ err, route: request.routeOptions.url }, 'A request failed');
    return reply.code(500).send('The request failed. The server log says why.');
  });
  app.get('/healthz', (_request, reply) => {
    const serving = board.phase === 'serving';
    return reply.code(serving ? 200 : 503).send({ status: serving ? 'ok' : 'draining', calls: board.live.size });
  });
  await app.register(
    async (twilio) => {
      // A signature covers form fields only, so no other kind of body is read.
      twilio.removeAllContentTypeParsers();
      await twilio.register(formbody);
      // The call's next webhook may reach another server, which reads what this one has traced.
      if (board.database.peers)
        twilio.addHook('onSend', async () => void (await within(board.clock, TRACE_WAIT_MS, store.flush())));
      addTwilioRoutes(twilio, board);
    },
    { prefix: '/twilio' },
  );
  return app;
}

async function listen(app: FastifyInstance, { host, port }: Settings): Promise<string> {
  try {
    return await app.listen({ host, port });
  } catch (cause) {
    const mend = 'Stop what is using it, or set another HOST or PORT.';
    throw new SetupError(`Could not listen on ${host}:${port} (${(cause as Error).message}). ${mend}`, { cause });
  }
}

async function hangUpAll(app: FastifyInstance, board: Switchboard): Promise<void> {
  board.phase = 'stopping';
  const calls = board.live.all();
  for (const call of calls) call.drop();
  for (const socket of app.websocketServer.clients) socket.terminate();
  await app.close();
  await Promise.all([...calls, ...board.live.all()].map(({ done }) => done));
}

function announce({ settings, desks, log, baseUrl }: Switchboard, url: string): void {
  const { voice, brain, publicUrl, twilio } = settings;
  const businesses = desks.map(({ business }) => business.id);
  log.info({ voice, brain, businesses }, `Listening on ${url}. The voice webhook is ${baseUrl}/twilio/voice`);
  if (!twilio.authToken) {
    log.warn('TWILIO_AUTH_TOKEN is not set: requests are not checked, and are taken only straight from this machine');
  } else if (!publicUrl) {
    log.warn("PUBLIC_URL is not set: Twilio's signatures will not match through a proxy or tunnel");
  }
}

function once(work: () => Promise<void>): () => Promise<void> {
  let result: Promise<void> | undefined;
  return () => {
    result ??= work();
    return result;
  };
}
