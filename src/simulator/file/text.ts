import { readFileSync, statSync } from 'node:fs';
import { type Field, MAX_FILE_BYTES } from '../../business/file/field.js';
import { BusinessFileError, Mistake } from '../../business/file/problems.js';

const MAX_ITEMS = 50;
const MAX_SENTENCE_CHARS = 5000;

export function readText(file: string): string {
  if (statSync(file).size <= MAX_FILE_BYTES) return new TextDecoder().decode(readFileSync(file));
  throw new BusinessFileError([{ file, line: 1, message: `The file is over ${MAX_FILE_BYTES / 1024} KB. Split it.` }]);
}

export function sentence(text: string): string {
  if (text.length > MAX_SENTENCE_CHARS) throw new Mistake(`This is over ${MAX_SENTENCE_CHARS} characters. Shorten it.`);
  return text;
}

export function items(field: Field, list = field.list()): Field[] {
  if (list.length > MAX_ITEMS) field.complain(`"${field.key}" has over ${MAX_ITEMS} entries. Split the scenario.`);
  return list.slice(0, MAX_ITEMS);
}

export const sentences = (field: Field): string[] => items(field).flatMap((item) => item.read(sentence) ?? []);

export const given = (field: Field): boolean => field.kind !== 'empty';

/** Which of these keys an entry has. It must have exactly one. */
export function kindOf<Kind extends string>(
  item: Field,
  keys: Record<NoInfer<Kind>, Field>,
  kinds: readonly Kind[],
): Kind | undefined {
  const [kind, second] = kinds.filter((each) => given(keys[each]));
  if (second) return item.complain(`"${kind}" and "${second}" are two entries. Start each with its own dash.`);
  return kind ?? item.complain(`This entry needs one of these, with a value: ${kinds.join(', ')}.`);
}
