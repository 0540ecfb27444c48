/** Puts one step of a stored call to a model again. No tool runs, and nothing is stored. */
import type { Business } from '../../business/business.js';
import type { Slot } from '../../business/slot.js';
import type { Brain, BrainTurn } from '../../call/brain.js';
import { refuse } from '../../call/observation.js';
import { type CallRecord, type HistoryEntry, type NoteField, newRecord } from '../../call/record.js';
import { schemasOf, type Tool } from '../../call/tool.js';
import { readIntent } from '../../language/intent.js';
import { mentionsIn } from '../spoken.js';

export interface Step {
  /** Its place in the record's history. */
  index: number;
  /** The caller's latest words. */
  after: string;
  did: string[];
}

function used(tool: string, input: unknown): string[] {
  if (typeof input !== 'object' || !input) return [`uses ${tool}`, `  ${JSON.stringify(input)}`];
  const given = Object.entries(input).filter(([, value]) => value !== null && value !== undefined);
  return [`uses ${tool}`, ...given.map(([key, value]) => `  ${key}: ${JSON.stringify(value)}`)];
}

const said = (sentence: string): string => `says ${JSON.stringify(sentence)}`;

/** Each tool call, and each run of a model's own sentences. */
export function stepsOf({ history }: CallRecord): Step[] {
  const steps: Step[] = [];
  const isSpeech = (entry: HistoryEntry | undefined): boolean => entry?.role === 'agent' && entry.source === 'model';
  let after = '';
  for (const [index, entry] of history.entries()) {
    if (entry.role === 'caller') after = entry.text;
    else if (entry.role === 'tool') steps.push({ index, after, did: used(entry.name, entry.input) });
    else if (isSpeech(entry) && isSpeech(history[index - 1])) steps.at(-1)?.did.push(said(entry.text));
    else if (isSpeech(entry)) steps.push({ index, after, did: [said(entry.text)] });
  }
  return steps;
}

/** Tool results hold visits in words, and the record drops them after a write. */
function visitsIn(listed: unknown, business: Business, nowMs: number): (Slot & { id: string })[] {
  return (Array.isArray(listed) ? listed : []).map(({ id, is }: { id: string; is: string }) => {
    const longest = (all: { name: string }[]): string =>
      all.reduce((best, { name }) => (is.includes(name) && name.length > best.length ? name : best), '');
    const { date, time, until } = mentionsIn(is, { business, nowMs }).at(-1) ?? {};
    const start = `${date}T${time}`;
    const [service, provider] = [longest(business.services), longest(business.providers)];
    return { id, service, provider, start, end: start, blockedUntil: start, arriveBy: until && `${date}T${until}` };
  });
}

/** The record as it stood before a step, so that nothing learned later reaches the model. */
export function recordBefore(call: CallRecord, { index }: Step, business: Business): CallRecord {
  const { id, businessId, channel, from, spoofed, startedAtMs } = call;
  const record = newRecord({ id, businessId, channel, from, spoofed, startedAtMs });
  const proposals = call.actions.filter(({ state }) => state !== 'refused');
  record.history = call.history.slice(0, index);
  for (const entry of record.history) {
    if (entry.role === 'caller') record.turns.push(entry.text);
    if (entry.role !== 'tool' || !entry.observation.ok) continue;
    const [input, result, turn] = [Object(entry.input), Object(entry.observation), record.turns.length];
    if (entry.name === 'note') record.notes[input.field as NoteField] = { value: result.saved, turn };
    const slots = visitsIn(result.slots, business, startedAtMs);
    if (slots[0] && !input.appointment) record.notes.service = { value: slots[0].service, turn };
    if (result.slots) delete record.notes.slot;
    if (slots[0] && !slots[1] && !result.onlyNearest) record.notes.slot = { value: slots[0].id, turn };
    const older = record.slots.filter((slot) => !slots.some((each) => each.id === slot.id));
    record.slots = [...older, ...slots.map((slot) => ({ ...slot, movingId: input.appointment ?? undefined }))];
    if (result.appointments) {
      const appointments = visitsIn(result.appointments, business, startedAtMs).map((each) => ({
        ...each,
        customerId: '',
      }));
      record.verified = { customer: { id: '', name: result.name }, appointments };
    }
    const action = result.state === 'reading_back' ? proposals.shift() : undefined;
    if (action) record.actions.push(action);
    if (action?.args.start && action.state !== 'withdrawn') Object.assign(record, { slots: [], verified: undefined });
  }
  if (readIntent(record.turns[0] ?? '') === 'book') record.request = 'book';
  return record;
}

/** What the brain does with its first answer. */
export async function rerunStep(
  record: CallRecord,
  business: Business,
  brain: Brain,
  tools: Tool[],
): Promise<string[]> {
  const facts = { business, record, nowMs: record.startedAtMs };
  const stop = new AbortController();
  const did: string[] = [];
  const notRun = refuse('not_now', 'This is a rerun.');
  const turn: BrainTurn = {
    ...facts,
    cue: { kind: 'caller', text: record.turns.at(-1) ?? '' },
    signal: stop.signal,
    tools() {
      // A brain lists its tools before each request, so a second listing means that the step is over.
      if (did.length > 0) stop.abort();
      return tools
        .filter((tool) => tool.usable?.(facts) ?? true)
        .map((tool) => ({
          name: tool.name,
          description: typeof tool.description === 'string' ? tool.description : tool.description(business),
          parameters: schemasOf(tool).json,
        }));
    },
    async use(name, input) {
      did.push(...used(name, input));
      return notRun;
    },
    say: (sentence) => void did.push(said(sentence)),
    malformed(detail) {
      did.push(detail);
      stop.abort();
      return notRun;
    },
    charge() {},
  };
  await brain.respond(turn);
  return did;
}
