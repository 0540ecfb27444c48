/** What goes wrong: the faults, and a scripted model's misdeeds. */
import { distance } from 'fastest-levenshtein';
import { builtInTools } from '../../../tools/index.js';
import type { Field } from '../../business/file/field.js';
import { Mistake } from '../../business/file/problems.js';
import { count, duration, oneOf } from '../../business/file/values.js';
import { FAULTS, type Fault, type Misdeed, WRITE_FAULTS } from '../scenario.js';
import { given, items, kindOf, sentence } from './text.js';

const MAX_REPEATS = 1000;
const faultKind = oneOf(FAULTS);

export const strikesWrite = ({ kind }: Fault): boolean => WRITE_FAULTS.some((each) => each === kind);

export function readFaults(field: Field): Fault[] {
  const faults = items(field, field.commaList()).flatMap((item): Fault[] => {
    const entries = item.kind === 'map' ? item.entries('') : [undefined];
    return entries.flatMap((entry) => {
      const kind = entry ? entry.attempt(() => faultKind(entry.key)) : item.read(faultKind);
      return kind ? [{ kind, nth: entry?.read(count) ?? 1 }] : [];
    });
  });
  const struck = faults.filter(strikesWrite);
  const second = struck.find(({ nth }, index) => struck.findIndex((other) => other.nth === nth) < index);
  if (second) field.complain(`Two faults strike one write. Give one another, as in: ${second.kind}: ${second.nth + 1}`);
  return faults;
}

/** Any name may be a tool of the user's own, but one that is nearly a built-in tool's is a typo. */
function toolName(text: string): string {
  const near = builtInTools.find(({ name }) => distance(name, text.slice(0, 100)) <= name.length / 5);
  if (near && near.name !== text) throw new Mistake(`There is no tool "${text}". Did you mean "${near.name}"?`);
  return text;
}

function readMisdeed(item: Field): Misdeed | undefined {
  const keys = item.keys(['turn', 'before', 'say', 'lie', 'use', 'with', 'times', 'wait', 'garble']);
  const before = keys.before.read(toolName);
  if (before && given(keys.turn)) item.complain('Give "turn" or "before", not both.');
  const turn = keys.turn.read((text): number | 'every' => (/^every$/i.test(text) ? 'every' : count(text))) ?? 1;
  const on = before ? { before } : { turn };
  const tampers = before && given(keys.with) && !given(keys.use);
  const kind = tampers ? 'use' : kindOf(item, keys, ['say', 'lie', 'use', 'wait', 'garble']);
  if (kind === 'say' || kind === 'lie') return { on, kind, text: keys[kind].read(sentence) ?? '' };
  if (kind === 'wait') return { on, kind, ms: 1000 * (keys.wait.read(duration('seconds', [1, 600])) ?? 0) };
  if (kind !== 'use') return kind && { on, kind };
  const times = keys.times.read(count) ?? 1;
  if (times > MAX_REPEATS) keys.times.complain(`"times" is over ${MAX_REPEATS}. Lower it.`);
  const input = keys.with.entries('{ name: Caller Caller }').map((entry) => [entry.key, entry.read(sentence) ?? null]);
  return { on, kind, tool: keys.use.read(toolName) ?? before ?? '', input: Object.fromEntries(input), times };
}

export const readModel = (field: Field): Misdeed[] => items(field).flatMap((item) => readMisdeed(item) ?? []);
