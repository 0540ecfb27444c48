import { phonemize } from 'phonemizer';

/** A capitalised word, unless its spelling follows. */
const UNSPELLED_NAME = /\p{Lu}[\p{Ll}'-]+(?![\p{L}'-]|, that's \p{Lu},)/gu;

const sound = async (word: string): Promise<string> => (await phonemize(word, 'en-us')).join(' ');

/** The agent's words as one who knows these names would take them down: nobody can hear that "Sara" has lost its H. */
export async function byEar(text: string, names: string[]): Promise<string> {
  const known = new Map<string, string>();
  const parts = new Set(names.flatMap((name) => name.split(' ')));
  for (const part of parts) known.set(await sound(part), part);
  const taken = new Map<string, string | undefined>();
  for (const word of new Set(text.match(UNSPELLED_NAME))) taken.set(word, known.get(await sound(word)));
  return text.replace(UNSPELLED_NAME, (word) => (parts.has(word) ? word : (taken.get(word) ?? word)));
}
