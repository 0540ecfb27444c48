import { readFileSync, statSync } from 'node:fs';
import { isMap, isNode, isScalar, LineCounter, parseDocument } from 'yaml';
import type { ModelUsage } from '../call/brain.js';
import { SetupError } from './settings.js';

const RATES = ['textIn', 'cachedTextIn', 'textOut', 'audioIn', 'cachedAudioIn', 'audioOut', 'minute'] as const;
const MAX_FILE_BYTES = 256 * 1024;
const SNAPSHOT_DATE = /-(\d{4}-\d{2}-\d{2}|\d{8})$/;

/** US dollars per million tokens, or for `minute`, per minute. */
type Price = Partial<Record<(typeof RATES)[number], number>>;

/** By model. */
export type Prices = ReadonlyMap<string, Price>;

export function loadPrices(path: string): Prices {
  const lineCounter = new LineCounter();
  const { contents, errors } = parseDocument(readText(path), { lineCounter, prettyErrors: false });
  const at = (offset: number, message: string): string => `${path}:${lineCounter.linePos(offset).line}: ${message}`;
  const problems = errors.slice(0, 1).map(({ pos, message }) => at(pos[0], `${message}. Mend the YAML here.`));
  const refuse = (node: unknown, message: string): void =>
    void problems.push(at((isNode(node) && node.range?.[0]) || 0, message));

  const prices = new Map<string, Price>();
  if (contents && !isMap(contents)) refuse(contents, 'List prices by model, such as "my-model: { textIn: 0.5 }".');
  for (const { key: model, value: rates } of problems.length === 0 && isMap(contents) ? contents.items : []) {
    const price: Price = {};
    prices.set(String(model), price);
    if (!isMap(rates)) refuse(model, `Give ${model} its prices, such as "{ textIn: 0.5, textOut: 2 }".`);
    for (const { key, value } of isMap(rates) ? rates.items : []) {
      const rate = RATES.find((name) => name === String(key));
      const dollars = isScalar(value) ? value.value : undefined;
      if (!rate) refuse(key, `"${key}" is not a price. Use ${RATES.join(', ')}.`);
      else if (typeof dollars === 'number' && Number.isFinite(dollars) && dollars >= 0) price[rate] = dollars;
      else refuse(key, `${rate} must be a number of dollars, 0 or more. Write it like 0.40, with no sign or quotes.`);
    }
  }
  if (problems.length > 0) throw new SetupError(problems.join('\n'));
  return prices;
}

function readText(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new SetupError(`${path}: There is no such file. Check DESKLINE_PRICES.`);
  if (stats.size > MAX_FILE_BYTES) throw new SetupError(`${path}: The file is over 256 KB. Shorten it.`);
  return new TextDecoder().decode(readFileSync(path));
}

/** A count from a model's server. One that is no number must not make a cost that passes every ceiling. */
const count = (value = 0): number => (Number.isFinite(value) && value > 0 ? value : 0);

function inputCost(tokens: number, cachedTokens: number, rate = 0, cachedRate = rate): number {
  const cached = Math.min(cachedTokens, tokens);
  return (tokens - cached) * rate + cached * cachedRate;
}

/** In US dollars. Undefined for a model that is not listed. */
export function costOf(prices: Prices, usage: ModelUsage): number | undefined {
  const price = prices.get(usage.model) ?? prices.get(usage.model.replace(SNAPSHOT_DATE, ''));
  if (!price) return undefined;
  const perMillion =
    inputCost(count(usage.textIn), count(usage.cachedTextIn), price.textIn, price.cachedTextIn) +
    inputCost(count(usage.audioIn), count(usage.cachedAudioIn), price.audioIn, price.cachedAudioIn) +
    count(usage.textOut) * (price.textOut ?? 0) +
    count(usage.audioOut) * (price.audioOut ?? 0);
  return perMillion / 1_000_000 + count(usage.minutes) * (price.minute ?? 0);
}
