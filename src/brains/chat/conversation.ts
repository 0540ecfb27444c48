import type { HistoryEntry } from '../../call/record.js';
import { clip, type Message, quote } from '../model/exchange.js';

/** About 4,000 tokens. What falls out of it is still in the situation, which is drawn from the record. */
const MAX_HISTORY_CHARS = 16_000;
const MAX_ENTRY_CHARS = 4000;
/** Old entries go this many at a time, so that the server's prompt cache outlives most turns. */
const DROP_STEP = 8;

type ToolEntry = Extract<HistoryEntry, { role: 'tool' }>;

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Words from outside can't open a tag of ours, or one of the chat template's. */
const plain = (text: string, maxChars = MAX_ENTRY_CHARS): string => clip(text, maxChars).replaceAll('<', '‹');

const fromDesk = (text: string): string => `<desk>${plain(text, MAX_HISTORY_CHARS)}</desk>`;

/** Servers parse past arguments and results, so even what was unreadable or too long goes back as an object. */
function bounded(value: unknown): Record<string, unknown> {
  const json = quote(value);
  return isObject(value) && json.length <= MAX_ENTRY_CHARS ? value : { excerpt: clip(json, MAX_ENTRY_CHARS) };
}

const toolName = (entry: ToolEntry): string => entry.name.replace(/[^\w-]/g, '_').slice(0, 64) || 'unnamed';

function sizeOf(entry: HistoryEntry): number {
  if (entry.role === 'tool') return quote([bounded(entry.input), bounded(entry.observation)]).length;
  return Math.min(entry.text.length, MAX_ENTRY_CHARS);
}

function firstKept(history: readonly HistoryEntry[]): number {
  let chars = 0;
  const tooOld = history.findLastIndex((entry) => {
    chars += sizeOf(entry);
    return chars > MAX_HISTORY_CHARS;
  });
  const rounded = Math.ceil((tooOld + 1) / DROP_STEP) * DROP_STEP;
  return history.length - rounded >= DROP_STEP ? rounded : tooOld + 1;
}

type Part =
  | { role: 'user' | 'assistant'; text: string }
  | { role: 'tool'; id: string; name: string; input: unknown; result: Record<string, unknown>; desk?: string };

/**
 * Roles alternate and the user's comes first, as the strictest chat templates demand. Those also refuse a user
 * message straight after a tool's result, so there the desk's words travel inside the result.
 */
function parts(history: readonly HistoryEntry[], situation: string): Part[] {
  const start = firstKept(history);
  const opening = start > 0 ? 'The earlier part of the call is left out.' : 'The call has been answered.';
  const all: Part[] = [{ role: 'user', text: fromDesk(opening) }];
  const add = (role: 'user' | 'assistant', text: string): void => {
    const last = all.at(-1);
    if (last?.role === role) last.text += `${role === 'user' ? '\n' : ' '}${text}`;
    else all.push({ role, text });
  };
  const tell = (text: string): void => {
    const last = all.at(-1);
    if (last?.role === 'tool') last.desk = last.desk ? `${last.desk}\n${text}` : text;
    else add('user', fromDesk(text));
  };
  // A weak model replies to whatever it read last, so the caller's new words come after the situation.
  const newWords = history.at(-1)?.role === 'caller' ? history.length - 1 : undefined;
  for (const [offset, entry] of history.slice(start).entries()) {
    if (start + offset === newWords) add('user', fromDesk(situation));
    if (entry.role === 'caller') add('user', `${entry.keyed ? '(on the keypad) ' : ''}${plain(entry.text)}`);
    else if (entry.role === 'agent') add('assistant', plain(entry.text));
    else if (entry.role === 'notice') tell(clip(entry.text, MAX_ENTRY_CHARS));
    else {
      // Nine letters and digits: the one form of id that every server takes.
      const id = `call${String(start + offset).padStart(5, '0')}`;
      const [input, result] = [bounded(entry.input), bounded(entry.observation)];
      all.push({ role: 'tool', id, name: toolName(entry), input, result });
    }
  }
  if (newWords === undefined) tell(situation);
  return all;
}

/** The call for a model with native tools. Only `system` is ours alone, so nothing else gets that role. */
export function nativeConversation(system: string, history: readonly HistoryEntry[], situation: string): Message[] {
  const messages = parts(history, situation).map((part): Message => {
    if (part.role !== 'tool') return part;
    const { id, name, input, result, desk } = part;
    return { role: 'tool', id, name, arguments: quote(input), result: quote({ ...result, desk }) };
  });
  return [{ role: 'system', text: system }, ...messages];
}

/**
 * The call for a model without them. Its past turns take the form of the steps that it is to give. Fixed lines are
 * reported rather than shown as its steps, which it would copy.
 */
export function schemaConversation(system: string, history: readonly HistoryEntry[], situation: string): Message[] {
  const messages: Exclude<Message, { role: 'tool' }>[] = [{ role: 'system', text: system }];
  const add = (role: 'user' | 'assistant', text: string): void => {
    const last = messages.at(-1);
    if (last?.role === role) last.text += `\n${text}`;
    else messages.push({ role, text });
  };
  const reported = history.map(
    (entry): HistoryEntry =>
      entry.role === 'agent' && entry.source === 'line' ? { role: 'notice', text: `Said: ${entry.text}` } : entry,
  );
  for (const part of parts(reported, situation)) {
    if (part.role === 'tool') {
      add('assistant', quote({ step: { tool: part.name, arguments: part.input } }));
      add('user', `<result>${quote(part.result)}</result>`);
      if (part.desk) add('user', fromDesk(part.desk));
    } else add(part.role, part.role === 'user' ? part.text : quote({ step: { say: part.text } }));
  }
  return messages;
}
