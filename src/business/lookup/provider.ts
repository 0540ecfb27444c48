import type { Business, Provider } from '../business.js';
import { afterCorrections, isRefused, nearMiss, wordSet, wordsOf } from './words.js';

const TITLES = wordSet('dr doctor doc mr mrs ms miss mister nurse dds dmd md');
const INTRODUCES = wordSet('with see seeing prefer want like request send');
const ORDINARY = wordSet('the them then they this that these those you him her any one some more much me my an and to');
const OWN_NAME = /\b(names?( is)?|this is|i am|im|under|son|daughter|wife|husband)( (?!with|see|and|for)\w+){0,2}$/;
const ANYONE = [
  /(?<!\b(to|tell|told) )\b(anyone|anybody|whoever|whomever)\b(?! (there|home|else|i can))/,
  /\b(any|either|whichever) (one|of them|doctor|dentist|stylist|provider|plumber|technician|person)\b(?! else)/,
  /\b(no|dont have a|dont have any) preference\b/,
  /\b(doesnt|does not|dont|do not) (really )?(matter|mind|care) (who|which (one|doctor|dentist|stylist))\b/,
  /^(oh |no )?(it |i )?(either|any|whichever|(doesnt|does not|dont) (really )?(matter|mind|care))( is \w+| works)?$/,
];

/** The one provider that the caller asks for, or `any` when they say that they don't mind. */
export function findProvider(business: Business, text: string): Provider | 'any' | undefined {
  const words = wordsOf(text);
  const mentions = business.providers
    .filter(({ name }) => name !== business.name)
    .flatMap((provider) => mentionsOf(provider, words).map((at) => ({ provider, at })));
  const refused = new Set(mentions.filter(({ at }) => isRefused(words, at)).map(({ provider }) => provider));
  const wanted = afterCorrections(
    words,
    mentions.filter(({ provider }) => !refused.has(provider)),
  );
  const hits = (provider: Provider): number => wanted.filter((mention) => mention.provider === provider).length;
  const [first, second] = business.providers.filter(hits).sort((a, b) => hits(b) - hits(a));
  if (first && (!second || hits(first) > hits(second))) return first;

  if (!ANYONE.some((pattern) => pattern.test(words.join(' ')))) return undefined;
  if (refused.size === 0) return 'any';
  const others = business.providers.filter((provider) => !refused.has(provider));
  return others.length === 1 ? others[0] : undefined;
}

function mentionsOf(provider: Provider, words: string[]): number[] {
  const parts = wordsOf(provider.name).filter((part) => !TITLES.has(part) && part.length > 1);
  return words.flatMap((word, at) => {
    const previous = words[at - 1] ?? '';
    const titled = previous === 'dr' || previous === 'doctor';
    const expected = titled || INTRODUCES.has(previous);
    const named = parts.some(
      (part) => part === word || `${part}s` === word || (expected && !ORDINARY.has(word) && nearMiss(word, part)),
    );
    if (!named) return [];
    const ownName = OWN_NAME.test(words.slice(Math.max(0, at - 5), at).join(' '));
    return ownName && !expected ? [] : [at];
  });
}
