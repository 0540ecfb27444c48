import { constants } from 'node:os';
import type { Command } from 'commander';
import type { Tool } from '../call/tool.js';
import { readSettings } from '../desk/settings.js';
import { collectSeldom } from './heap-growth.js';

const SIGNALS = ['SIGTERM', 'SIGINT'] as const;
/** A shell adds this to the number of the signal that ended a process. */
const KILLED_BY = 128;

export function addServeCommand(program: Command, tools: Tool[]): void {
  program
    .command('serve')
    .description("answer the phone: run the server behind a Twilio number's webhooks")
    .action(() => serve(tools));
}

async function serve(tools: Tool[]): Promise<void> {
  const settings = readSettings(process.env);
  const stopped = nextSignal();
  collectSeldom();
  // Loaded here, so that other commands don't wait for Fastify and the Twilio SDK.
  const starting = import('../server/server.js').then(({ startServer }) => startServer(settings, { tools }));
  const server = await Promise.race([starting, stopped.then(() => undefined)]);
  // There is no call to drain yet. As a container's first process, this one would ignore a signal that it left unhandled.
  if (!server) process.exit(KILLED_BY + constants.signals[await stopped]);
  await (await import('./welcome.js')).welcome(server, settings);
  await stopped;
  // A second signal means that whoever sent the first will not wait.
  await Promise.race([server.drain(), nextSignal()]);
  await server.close();
}

function nextSignal(): Promise<NodeJS.Signals> {
  return new Promise((resolve) => {
    const received = (name: NodeJS.Signals): void => {
      for (const signal of SIGNALS) process.off(signal, received);
      resolve(name);
    };
    for (const signal of SIGNALS) process.on(signal, received);
  });
}
