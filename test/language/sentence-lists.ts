// Every sentence in the tests that use this file is model-written.

/** The sentences of a list that separates them with bars or line breaks. */
export function list(sentences: string): string[] {
  return sentences
    .split(/[|\n]/)
    .map((sentence) => sentence.trim())
    .filter(Boolean);
}

/** As a plain recogniser writes it: lower case, with no punctuation or apostrophes. */
export function bare(sentence: string): string {
  return sentence
    .toLowerCase()
    .replace(/['’]/g, '')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
}

/** Each sentence as written, and bare. */
export function heard(sentences: string): string[] {
  return [...new Set(list(sentences).flatMap((sentence) => [sentence, bare(sentence)]))];
}

/** The sentences that a reader gets wrong, each with its answer, so that one failure shows them all. */
export function misread<T>(sentences: string[], read: (text: string) => T, expected: T): string[] {
  if (sentences.length === 0) throw new Error('There are no sentences to read.');
  return sentences.filter((text) => read(text) !== expected).map((text) => `${text} => ${read(text)}`);
}
