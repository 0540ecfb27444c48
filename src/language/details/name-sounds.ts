import { doubleMetaphone } from 'double-metaphone';
import { distance } from 'fastest-levenshtein';
import { fold } from './tokens.js';

/** Spellings of one sound, applied in order. */
const RESPELLINGS: [RegExp, string][] = [
  [/^sean/, 'shawn'],
  [/^geo(?=ff)/, 'je'],
  [/^mac(?=[^aeiouyhk])/, 'mc'],
  [/ph/g, 'f'],
  [/^kn/, 'n'],
  [/^wr/, 'r'],
  [/(eigh|ey|ie|ee)$/, 'i'],
  [/(?<=[aeiou])h(?![aeiouy])/g, ''],
  [/(?<=.)y/g, 'i'],
  [/(?<=[aeiou].{1,3}[^aeiou])(ow|eau|oe)$/, 'o'],
];

/** What a written vowel can sound like. Two vowels match when they share a sound. */
const VOWEL_SOUNDS: Record<string, string> = {
  a: 'a',
  a_e: 'A',
  ai: 'A',
  aa: 'ae',
  e: 'e',
  e_e: 'E',
  ee: 'E',
  ea: 'Ee',
  ei: 'EA',
  ie: 'E',
  i: 'i',
  i_e: 'I',
  o: 'o',
  o_e: 'O',
  oa: 'O',
  au: 'W',
  aw: 'W',
  u: 'u',
  u_e: 'U',
  oo: 'U',
  ou: 'Uu',
};

function respell(part: string): string {
  return RESPELLINGS.reduce((word, [pattern, sound]) => word.replace(pattern, sound), fold(part));
}

function firstVowel(word: string): string {
  const [, vowel = '', rest = ''] = /(aw(?![aeiou])|[aeiou]+)(.*)/.exec(word) ?? [];
  const key = /^[^aeiou]es?$/.test(rest) && vowel.length === 1 ? `${vowel}_e` : vowel;
  return VOWEL_SOUNDS[key] ?? `#${vowel}`;
}

/** Endings that tell Dan from Dana, Mario from Maria and Daniel from Danielle. */
function ending(word: string): string {
  return /(elle|ette|[aiou])$/.exec(word)?.[0] ?? '';
}

/**
 * Whether two spellings are one name to the ear. Metaphone alone drops vowels and voicing, and so takes Dana, Donna,
 * Tina and Dan for one name.
 */
export function soundsAlike(a: string, b: string): boolean {
  if (fold(a) === fold(b)) return fold(a) !== '';
  const [x, y] = [respell(a), respell(b)];
  if (!/^[a-z]+$/.test(x + y) || doubleMetaphone(x)[0] !== doubleMetaphone(y)[0]) return false;
  if (x[0] !== y[0] && /^(dt|td|bp|pb|fv|vf|g[kc]|[kc]g|[wy].|.[wy])$/.test(`${x[0]}${y[0]}`)) return false;
  const [vowelX, vowelY] = [firstVowel(x), firstVowel(y)];
  const unlisted = vowelX.startsWith('#') || vowelY.startsWith('#');
  const sameVowel = unlisted ? vowelX === vowelY : [...vowelX].some((sound) => vowelY.includes(sound));
  return sameVowel && ending(x) === ending(y) && !laterVowelsClash(x, y);
}

/** Unstressed vowels blur, but "a" and "i" do not: Amir is not Amar. */
function laterVowelsClash(x: string, y: string): boolean {
  const [a, b] = [x.match(/[aeiou]+/g) ?? [], y.match(/[aeiou]+/g) ?? []];
  return a.length === b.length && a.some((vowel, at) => /^(a i|i a|a ia|ia a)$/.test(`${vowel} ${b[at]}`));
}

/** From 0 to 1: how likely it is that one word is a mishearing of the other. */
export function resemblance(a: string, b: string): number {
  const ratio = (x: string, y: string): number => 1 - distance(x, y) / Math.max(x.length, y.length, 1);
  const [x, y] = [fold(a), fold(b)];
  const [codeX, codeY] = [doubleMetaphone(x)[0], doubleMetaphone(y)[0]];
  return codeX && codeY ? (ratio(x, y) + ratio(codeX, codeY)) / 2 : ratio(x, y);
}
