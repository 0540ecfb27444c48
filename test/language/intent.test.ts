import { expect, test } from 'vitest';
import { readIntent } from '../../src/language/intent.js';

test.each([
  ['I gotta move my cleaning', 'move'],
  ["I've got to cancel", 'cancel'],
  ['I was calling to reschedule', 'move'],
  ['I was trying to cancel my appointment', 'cancel'],
  ['I was going to cancel, but it is fine', undefined],
  ['It got cancelled', undefined],
  ["I wasn't calling to cancel", undefined],
])('"got" and "was" hide a request only when they put it in the past: %s', (text, intent) => {
  expect(readIntent(text)).toBe(intent);
});
