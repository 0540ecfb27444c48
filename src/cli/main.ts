import { existsSync, readFileSync } from 'node:fs';
import { Command } from 'commander';
import { BusinessFileError } from '../business/parse.js';
import type { Tool } from '../call/tool.js';
import { packageFile, SetupError } from '../desk/settings.js';
import { addCallsCommand } from './calls.js';
import { addChatCommand } from './chat.js';
import { addFallbackCommand } from './fallback.js';
import { addInboxCommand } from './inbox.js';
import { addServeCommand } from './serve.js';
import { addTraceCommand } from './trace.js';

/** Runs the `deskline` command line with these tools. A program with tools of its own calls this too. */
export async function runCli({ tools, argv = process.argv }: { tools: Tool[]; argv?: string[] }): Promise<void> {
  // What is already in the environment wins.
  if (existsSync('.env')) process.loadEnvFile('.env');
  const { version, description } = JSON.parse(readFileSync(packageFile('package.json'), 'utf8'));
  const program = new Command('deskline').description(description).version(version).showHelpAfterError();
  addServeCommand(program);
  addChatCommand(program, tools);
  addTraceCommand(program);
  addCallsCommand(program);
  addInboxCommand(program);
  addFallbackCommand(program);
  try {
    await program.parseAsync(argv);
  } catch (error) {
    if (!(error instanceof SetupError || error instanceof BusinessFileError)) throw error;
    console.error(error.message);
    process.exitCode = 1;
  }
}
