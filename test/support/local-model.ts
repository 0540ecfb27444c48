import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import type { ModelSettings } from '../../src/desk/settings.js';

const SCRIPT = fileURLToPath(new URL('../../scripts/local-model.sh', import.meta.url));
const SIZE = process.env.LOCAL_MODEL ?? '135m';
/** A server that is already running, to be used in place of llama-server. */
const RUNNING_URL = process.env.LOCAL_MODEL_URL;
const PREPARE = `Run scripts/local-model.sh ${SIZE} --prepare`;

export const LOCAL_MODEL_TIMEOUT_MS = 600_000;

export interface LocalModel {
  settings: ModelSettings;
  stop(): Promise<void>;
}

const prepared = (): boolean => RUNNING_URL !== undefined || spawnSync(SCRIPT, [SIZE, '--check']).status === 0;

/** Why the tests that need the model are skipped. In CI they never are: `startLocalModel` fails them instead. */
export function reasonToSkip(): string | undefined {
  return process.env.CI || prepared() ? undefined : `no local model. ${PREPARE}`;
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

export async function startLocalModel(): Promise<LocalModel> {
  const settings = { model: `smollm2-${SIZE}`, timeoutMs: LOCAL_MODEL_TIMEOUT_MS };
  if (RUNNING_URL) return { settings: { ...settings, baseUrl: RUNNING_URL }, stop: async () => {} };
  if (!prepared()) throw new Error(`The local model has not been prepared. ${PREPARE}`);

  const port = await freePort();
  // llama.cpp's threads spin while they wait for each other, so beside other tests one is faster than two.
  const env = { LLAMA_ARG_THREADS: '1', ...process.env };
  const child = spawn(SCRIPT, [SIZE, '--port', String(port)], { env, stdio: ['ignore', 'ignore', 'pipe'] });
  const closed = once(child, 'close');
  const kill = (): void => void child.kill('SIGKILL');
  process.once('exit', kill);
  let log = '';
  child.stderr.on('data', (chunk) => {
    log = (log + chunk).slice(-2000);
  });
  const healthy = (): Promise<boolean> =>
    fetch(`http://127.0.0.1:${port}/${SIZE === '135m' ? 'health' : 'v1/models'}`).then(
      ({ ok }) => ok,
      () => false,
    );
  while (!(await healthy())) {
    if (child.exitCode !== null || child.signalCode) throw new Error(`llama-server stopped:\n${log}`);
    await setTimeout(200);
  }
  return {
    settings: { ...settings, baseUrl: `http://127.0.0.1:${port}/v1` },
    async stop() {
      process.off('exit', kill);
      kill();
      await closed;
    },
  };
}
