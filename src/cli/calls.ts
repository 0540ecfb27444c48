import type { Command } from 'commander';
import type { CallRecord } from '../call/record.js';
import { SetupError } from '../desk/settings.js';
import { dollars, moment, print, printJson, table, withStore } from './stored.js';

const MAX_CALLS = 10_000;
const HEADINGS = ['CALL', 'BUSINESS', 'STARTED', 'FROM', 'STATUS', 'HANDOFF', 'COST'];

function summaryOf({ id, businessId, channel, from, startedAtMs, endedAtMs, ...call }: CallRecord): object {
  const outcome = { status: call.status, handoff: call.handoffs[0]?.rule ?? null, cost: call.usage.cost };
  return { id, businessId, channel, from, startedAtMs, endedAtMs, ...outcome };
}

function rowOf({ id, businessId, startedAtMs, from, status, handoffs, usage }: CallRecord): string[] {
  const handoff = handoffs[0]?.rule ?? '-';
  return [id, businessId, moment(startedAtMs), from ?? 'withheld', status, handoff, dollars(usage.cost)];
}

export function addCallsCommand(program: Command): void {
  program
    .command('calls')
    .description('list recent calls, newest first')
    .option('--limit <count>', 'how many calls to list', '20')
    .option('--json', 'print one JSON object a line')
    .action(async (options: { limit: string; json?: boolean }, command: Command) => {
      const limit = Number(options.limit);
      if (!Number.isInteger(limit) || limit < 1 || limit > MAX_CALLS) {
        throw new SetupError(`--limit must be a whole number from 1 to ${MAX_CALLS}.`);
      }
      await withStore(async (store) => {
        const calls = await store.recentCalls(limit);
        if (options.json) printJson(command, calls.map(summaryOf));
        else print(command, calls.length > 0 ? table(HEADINGS, calls.map(rowOf)) : ['There are no calls yet.']);
      });
    });
}
