import { readShift } from '../../language/choices.js';
import { readRelative } from '../../language/relative.js';
import { findWhens } from '../../language/when.js';
import { normalise, wordSet } from '../../language/words.js';
import type { CallFacts } from '../tool.js';
import { readWishes, whenContext } from '../wish.js';
import { withoutDetails } from './without-details.js';

const GLUE = wordSet('a an the at on in for of around about please and or to o clock oclock');

interface Turn {
  text: string;
  words: string;
  number: number;
}

/**
 * The turns that a quote comes from, oldest first. Whole turns are resolved, never the quote, so that a model can't
 * lift "Tuesday" out of "not Tuesday". Each line of the quote is traced by itself.
 */
export function quotedTurns(quote: string, facts: CallFacts): number[] | undefined {
  const latestFirst = facts.record.turns
    .map((text, index) => ({ text, words: normalise(text), number: index + 1 }))
    .reverse();
  const traced = quote
    .split('\n')
    .filter((line) => line.trim())
    .map((line) => inOneTurn(line, latestFirst, facts) ?? acrossTurns(line, latestFirst, facts));
  return traced.every((turns) => turns !== undefined) ? traced.flat().sort((a, b) => a - b) : undefined;
}

function inOneTurn(quote: string, turns: Turn[], { business, record, nowMs }: CallFacts): number[] | undefined {
  const quoted = normalise(quote);
  const meanings = (text: string): string[] =>
    readWishes(text, { business, nowMs, expectTime: true }).map((wish) => JSON.stringify(wish));
  const verbatim =
    turns.find(({ words }) => words === quoted) ??
    turns.find(({ text }) => text.length > quote.length && normalise(withoutDetails(text, record)) === quoted) ??
    turns.find(({ words }) => ` ${words} `.includes(` ${quoted} `));
  const [meant] = verbatim ? [] : meanings(quote);
  const turn = meant ? turns.find(({ text }) => meanings(text).includes(meant)) : verbatim;
  return turn && [turn.number];
}

function acrossTurns(quote: string, turns: Turn[], { business, nowMs }: CallFacts): number[] | undefined {
  const context = { ...whenContext(business, nowMs), expectTime: true };
  const wanted = new Set(normalise(quote).split(' '));
  for (const word of GLUE) wanted.delete(word);
  const isAboutWhen = ({ text, number }: Turn): boolean =>
    number === turns.length || findWhens(text, context).length > 0 || Boolean(readShift(text) ?? readRelative(text));
  const sources = turns
    .filter(isAboutWhen)
    .filter(({ words }) => words.split(' ').filter((word) => wanted.delete(word)).length > 0);
  return wanted.size === 0 ? sources.map(({ number }) => number) : undefined;
}
