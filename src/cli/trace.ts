import type { Command } from 'commander';
import type { CallRecord } from '../call/record.js';
import type { StoredEvent } from '../call/trace.js';
import { SetupError } from '../desk/settings.js';
import { lastCall } from '../store/last-call.js';
import { dollars, moment, print, printJson, withStore } from './stored.js';

const ACTION_LABELS: Partial<Record<string, string>> = { attempted: 'attempt', confirmed: 'receipt' };

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function fields(values: unknown): string {
  if (!isObject(values)) return JSON.stringify(values) ?? '';
  const given = Object.entries(values).filter(([, value]) => value !== undefined && value !== null);
  return given.map(([key, value]) => `${key}=${JSON.stringify(value)}`).join(' ');
}

const aside = (note: string | false | undefined): string => (note ? ` (${note})` : '');

/** A label, and the lines beside it. An action's arguments never change, so they are shown once. */
function describe(event: StoredEvent, shownActions: Set<string>): [label: string, ...lines: string[]] {
  switch (event.type) {
    case 'started':
      return ['started', `${event.channel}, from ${event.from ?? 'a withheld number'}`];
    case 'resumed':
      return ['resumed', event.reason];
    case 'heard':
      return ['caller', `"${event.text}"${aside(event.keyed && 'keyed')}${aside(event.unsure && 'unsure')}`];
    case 'ignored':
      return ['ignored', `"${event.text}"${aside(event.reason)}`];
    case 'proposal': {
      if (!isObject(event.input)) return ['proposal', `${event.tool} ${fields(event.input)}`];
      const { why, ...input } = event.input;
      return ['proposal', `${event.tool} ${fields(input)}`, ...(typeof why === 'string' ? [`why: ${why}`] : [])];
    }
    case 'decision': {
      const { tool, observation } = event;
      if (!observation.ok) return ['decision', `${tool} refused (${observation.code}): ${observation.mend}`];
      return ['decision', `${tool} allowed ${fields({ ...observation, ok: undefined })}`];
    }
    case 'consent':
      return ['consent', `${event.actionId}: yes in turn ${event.turn}, to arguments ${event.argsHash.slice(0, 12)}`];
    case 'action': {
      const { actionId, tool, state, providerId, reason } = event;
      const args = shownActions.has(actionId) ? [] : [fields(event.args)];
      shownActions.add(actionId);
      const line = `${actionId}: ${tool} ${state}${providerId ? ` as ${providerId}` : ''}${aside(reason)}`;
      return [ACTION_LABELS[state] ?? 'action', line, ...args];
    }
    case 'said':
      return [event.source === 'line' ? 'line' : 'model', `"${event.text}"`];
    case 'cut':
      return ['cut', ...event.texts.map((text) => `"${text}"`)];
    case 'begun':
      return ['begun', `"${event.text}"`, 'heard only if the model left no pause before it'];
    case 'held':
      return ['held', `"${event.text}"`, `not played: ${event.reason}`];
    case 'review':
      return ['review', `${event.actionId}: ${event.verdict}${aside(event.reason)}`];
    case 'handoff':
      return ['handoff', `${event.rule}${aside(event.emergency)}: ${event.reason}`];
    case 'telephony':
      return ['phone', event.detail];
    case 'failure':
      return ['failure', `${event.part}: ${event.detail}`];
    case 'usage':
      return ['usage', `${fields(event.usage)}${aside(event.cost === undefined ? 'no price' : dollars(event.cost))}`];
    case 'ended':
      return ['ended', `${event.status}, ${dollars(event.cost)}`];
    default: {
      const { type, callId: _callId, atMs: _atMs, ...data }: StoredEvent = event;
      return [type, fields(data)];
    }
  }
}

function timeline(call: CallRecord, events: StoredEvent[]): string[] {
  const shownActions = new Set<string>();
  const steps = events.flatMap((event) => {
    const [label, ...lines] = describe(event, shownActions);
    const margin = `${((event.atMs - call.startedAtMs) / 1000).toFixed(1).padStart(7)}s  ${label.padEnd(8)}  `;
    return lines.map((line, index) => (index === 0 ? margin : ' '.repeat(margin.length)) + line);
  });
  const heading = `Call ${call.id} to ${call.businessId}, ${moment(call.startedAtMs)}`;
  return [`${heading}: ${call.status}, ${dollars(call.usage.cost)}`, '', ...steps];
}

export function addTraceCommand(program: Command): void {
  program
    .command('trace')
    .description('show what happened in one call, step by step')
    .argument('<call>', 'the id of a call, the start of one, or "last"')
    .option('--json', 'print one JSON event a line')
    .action((wanted: string, options: { json?: boolean }, command: Command) =>
      withStore(async (store) => {
        const call = wanted === 'last' ? await lastCall(store) : await store.findCall(wanted);
        if (!call && wanted === 'last') throw new SetupError('There are no calls yet.');
        if (!call) throw new SetupError(`There is no call "${wanted}". "deskline calls" lists them.`);
        const events = await store.forBusiness(call.businessId).calls.events(call.id);
        if (options.json) printJson(command, events);
        else print(command, timeline(call, events));
      }),
    );
}
