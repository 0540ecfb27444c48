import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { costOf, loadPrices, type Prices } from '../../src/desk/prices.js';
import { packageFile, SetupError } from '../../src/desk/settings.js';
import { tempPath } from '../store/fixtures.js';

function pricesFrom(yaml: string): Prices {
  const path = tempPath('prices.yaml');
  writeFileSync(path, yaml);
  return loadPrices(path);
}

const LIST = `
voice: { textIn: 4, cachedTextIn: 1, textOut: 20, audioIn: 30, audioOut: 60 }
ears: { minute: 0.5 }
`;

test('cached tokens are a part of the input, at the full price when they have none of their own', () => {
  const usage = { textIn: 3e6, cachedTextIn: 2e6, textOut: 1e6, audioIn: 2e6, cachedAudioIn: 1e6, audioOut: 1e6 };
  expect(costOf(pricesFrom(LIST), { model: 'voice', ...usage })).toBe(4 + 2 + 20 + 60 + 60);
  expect(costOf(pricesFrom(LIST), { model: 'ears', minutes: 3 })).toBe(1.5);
});

test('a dated snapshot takes its family price, and another model has none', () => {
  const prices = pricesFrom(LIST);
  expect(costOf(prices, { model: 'voice-2026-10-01', textIn: 1e6 })).toBe(4);
  for (const model of ['voice-mini', 'constructor']) expect(costOf(prices, { model, textIn: 1e6 })).toBeUndefined();
});

test('nonsense counts never make a cost negative or not a number', () => {
  const usage = { model: 'voice', textIn: 1e6, cachedTextIn: 9e6, textOut: Number.NaN, audioOut: -5 };
  expect(costOf(pricesFrom(LIST), usage)).toBe(1);
});

test('the default models have a price', () => {
  const prices = loadPrices(packageFile('prices.yaml'));
  for (const model of ['gpt-realtime-2.1', 'gpt-6-luna', 'gpt-transcribe']) {
    expect(costOf(prices, { model, textIn: 1000, minutes: 1 })).toBeGreaterThan(0);
  }
});

test.each([
  ['a:\n  textIn: 1\n  input: 2', 'prices.yaml:3: "input" is not a price. Use textIn,'],
  ['a:\n  textIn: $4', 'prices.yaml:2: textIn must be a number of dollars'],
  ['a:\n  textIn: -1', 'prices.yaml:2: textIn must be a number of dollars'],
  ['# Mine\na: 4', 'prices.yaml:2: Give a its prices'],
  ['- a', 'prices.yaml:1: List prices by model'],
  ['a: { minute: 1 }\na: { minute: 2 }', 'prices.yaml:2: Map keys must be unique'],
])('%j is refused with its line and how to mend it', (yaml, message) => {
  expect(() => pricesFrom(yaml)).toThrow(SetupError);
  expect(() => pricesFrom(yaml)).toThrow(message);
});

test('a missing file names the setting', () => {
  expect(() => loadPrices(tempPath('none.yaml'))).toThrow('There is no such file. Check DESKLINE_PRICES.');
});
