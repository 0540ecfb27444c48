import { expect, test } from 'vitest';
import type { Expectation } from '../../../src/language/expectation.js';
import { asMeant } from '../../../src/speech/whisper/sound-alikes.js';

test.each<[Expectation, string, string, boolean]>([
  ['yes_no', 'Know my address is 52 Lake Street.', 'No, my address is 52 Lake Street.', true],
  ['open', 'Know what, forget it.', 'Know what, forget it.', true],
  ['yes_no', 'Oh, huh.', 'Uh-huh.', true],
  ['yes_no', 'yet.', 'Yep.', false],
  ['yes_no', 'Not yet.', 'Not yet.', true],
  ['when', 'To', 'Two.', true],
  ['when', 'To Friday.', 'To Friday.', true],
  ['address', "It's 50 to Lake Strait.", "It's 52 Lake Street.", true],
  ['when', 'From 9:30 to Friday noon.', 'From 9:30 to Friday noon.', true],
  ['name', 'Won.', 'Won.', true],
])('expecting %s, a sure "%s" is "%s", sure: %s', (expectation, written, text, sure) => {
  expect(asMeant({ text: written, sure: true }, expectation)).toEqual({ text, sure });
});
