import { expect, test } from 'vitest';
import { withoutRepeated } from '../../src/language/asides.js';
import { readConsent } from '../../src/language/consent.js';

const READ_BACK = ['cleaning', 'Dr. Chen', 'Dana Reyes'];

test.each([
  ['Yes, that with Dr. Chen works for me.', 'yes'],
  ["Yes, that's right, a cleaning for Dana Reyes.", 'yes'],
  ['Yes, with Dr. Okafor.', 'unclear'],
  ['Yes, for Dana Rice.', 'unclear'],
  ['Yes, but not with Dr. Chen.', 'no'],
  ['Dana Reyes', 'unclear'],
])('only what was read back may be repeated in a yes: %s', (text, consent) => {
  expect(readConsent(withoutRepeated(text, READ_BACK))).toBe(consent);
});
