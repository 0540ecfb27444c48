import { wordSet } from './words.js';

/** Always followed by more of the same sentence. */
const LEADING = wordSet('dr mr mrs ms mx prof sr sra srta dra mt vs e.g i.e approx');
/** End a sentence only when a word that opens sentences comes next: "Main St. We open" but "St. Mary's". */
const TRAILING = wordSet(`
  a.m p.m st ave rd blvd ln ct hwy ste apt ext jr inc ltd co etc u.s d.d.s m.d ph.d
  jan feb mar apr jun jul aug sep sept oct nov dec mon tue tues wed thu thur thurs fri`);
const OPENERS = wordSet(`
  i you your we our he she they their it that this there the a an is are was do does did can could would will shall
  should may what which who when where how why if please thanks thank see let anything any and but so or sorry
  have just yes no okay great all done someone unfortunately otherwise once booked`);

const ENDING = /[.!?…]+["'”’)\]*_]*|\n/g;
const CLOSING = new RegExp(`(?:${ENDING.source})$`);
const LOOK_CHARS = 40;

/** Undefined when it depends on text that has not arrived. */
function endsSentence(text: string, start: number, from: number, to: number): boolean | undefined {
  const mark = text.slice(from, to);
  if (mark === '\n') return true;
  const ahead = text.slice(to, to + LOOK_CHARS);
  if (ahead === '') return undefined;
  if (!/^\s/.test(ahead)) return false;
  if (mark !== '.') return true;

  const behind = text.slice(Math.max(start, from - LOOK_CHARS), from);
  const written = /[\p{L}.]*$/u.exec(behind)?.[0] ?? '';
  const word = written.toLowerCase();
  const listNumber = /^\s*\d{1,2}$/.test(behind) && !behind.startsWith(' ');
  if (LEADING.has(word) || listNumber) return false;
  if (!TRAILING.has(word) && !/^(?:\p{Lu}\.)*\p{Lu}$/u.test(written)) return true;

  const next = /^[\s"“*_]*(\p{L}*)(.?)/su.exec(ahead);
  const [, opener = '', following = ''] = next ?? [];
  if (following === '' && ahead.length < LOOK_CHARS) return undefined;
  const isInitial = opener.length === 1 && following === '.';
  return following === '¿' || (/^\p{Lu}/u.test(opener) && !isInitial && OPENERS.has(opener.toLowerCase()));
}

/**
 * The complete sentences at the front of streamed text. Put `rest` before the next chunk, and give it to
 * `splitSentences` when the stream ends. How the text was cut into chunks makes no difference to the sentences.
 */
export function takeSentences(buffer: string): { sentences: string[]; rest: string } {
  const sentences: string[] = [];
  let start = 0;
  for (const match of buffer.matchAll(ENDING)) {
    const end = match.index + match[0].length;
    if (!endsSentence(buffer, start, match.index, end)) continue;
    const sentence = buffer.slice(start, end).trim();
    if (sentence !== '') sentences.push(sentence);
    start = end;
  }
  return { sentences, rest: buffer.slice(start) };
}

/** Whether streamed text stops as a sentence does. It may yet go on, as "example." does with "com". */
export function seemsFinished(text: string): boolean {
  const mark = CLOSING.exec(text.slice(-LOOK_CHARS))?.[0];
  return mark !== undefined && endsSentence(`${text} `, 0, text.length - mark.length, text.length) !== false;
}

/** The sentences of a finished text, trimmed, with their punctuation. */
export function splitSentences(text: string): string[] {
  return takeSentences(`${text}\n`).sentences;
}
