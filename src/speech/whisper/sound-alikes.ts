import type { Expectation } from '../../language/expectation.js';
import type { Recognition } from '../types.js';

interface SoundAlike {
  written: RegExp;
  meant: string;
  /** Default: after any question. */
  after?: Expectation[];
  doubted?: true;
}

const NUMBER_ASKED: Expectation[] = ['digits', 'birth_date', 'when', 'choice'];

const STREET_NAME = '(?=(?: [A-Z][a-z]{1,20}){1,3} (?:Street|Avenue|Road|Drive|Lane|Court|Place|Way|Boulevard)\\b)';

/** Whisper never hears the question, so it writes words that sound right and that no caller would mean. */
const SOUND_ALIKES: SoundAlike[] = [
  { written: /^know\b,?(?= (?!what|how|if|when|where|who|any))/i, meant: 'No,' },
  { written: /^(?:oh|ah|uh),? huh\b/i, meant: 'Uh-huh' },
  // It may be the end of "not yet", so it is never consent.
  { written: /^yet\W*$/i, meant: 'Yep.', after: ['yes_no'], doubted: true },
  { written: /^too?\W*$/i, meant: 'Two.', after: NUMBER_ASKED },
  { written: /^fore?\W*$/i, meant: 'Four.', after: NUMBER_ASKED },
  { written: /^won\W*$/i, meant: 'One.', after: NUMBER_ASKED },
  { written: /^ate\W*$/i, meant: 'Eight.', after: NUMBER_ASKED },
  { written: /(?<=\d(?: to| for)? [A-Z][a-z]{1,20} )[Ss]trai(?:gh)?t\b/, meant: 'Street' },
  // House numbers: "50 to Lake Street".
  { written: new RegExp(`(?<=[2-9])0 to${STREET_NAME}`), meant: '2' },
  { written: new RegExp(`(?<=[2-9])0 for${STREET_NAME}`), meant: '4' },
];

export function asMeant({ text, sure }: Recognition, expect: Expectation): Recognition {
  let result = { text, sure };
  for (const { written, meant, after, doubted } of SOUND_ALIKES) {
    if ((after && !after.includes(expect)) || !written.test(result.text)) continue;
    result = { text: result.text.replace(written, meant), sure: result.sure && !doubted };
  }
  return result;
}
