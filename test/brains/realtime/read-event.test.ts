import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readEvent } from '../../../src/brains/realtime/read-event.js';

const AUDIO = 'response.output_audio.delta';
const WORDS = 'response.output_audio_transcript.delta';
const ids = { response_id: 'resp_1', item_id: 'item_2' };

test.each([
  [AUDIO, '//8+AA=='],
  [WORDS, " it's"],
])('%s takes the short cut, in the order of the API reference', (type, delta) => {
  const event = { type, event_id: 'event_3', ...ids, output_index: 0, content_index: 0, delta, obfuscation: 'x9' };
  expect(readEvent(JSON.stringify(event))).toEqual({ type, ...ids, delta });
});

test('a delta reads as its JSON does, whatever its words and the order of its fields', () => {
  const text = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: fc.constantFrom(...'ab "\\,:}é\n') }));
  const event = fc.record({
    type: fc.constantFrom(AUDIO, WORDS, 'response.output_text.delta'),
    event_id: fc.oneof(fc.constant('event_1'), text),
    response_id: fc.constantFrom('resp_1', 'resp-1'),
    item_id: fc.constant('item_1'),
    output_index: fc.nat(12),
    delta: text,
  });
  const order = fc.shuffledSubarray(['event_id', 'response_id', 'item_id', 'output_index', 'delta'], { minLength: 5 });
  const property = fc.property(event, order, (whole, keys) => {
    const { type, response_id, item_id, delta } = whole;
    expect(readEvent(JSON.stringify(whole, ['type', ...keys]))).toMatchObject({ type, response_id, item_id, delta });
  });
  fc.assert(property, { seed: 8, numRuns: 2000 });
});

test.each(['"a\nb"}', '"a"', '"a"}}', '"a",}', '"a","output_index":01}'])(
  'a delta that ends in %j is not JSON',
  (end) => {
    const text = `{"type":"${WORDS}","response_id":"r","item_id":"i","delta":${end}`;
    expect(() => readEvent(text)).toThrow(SyntaxError);
  },
);
