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
];

export function asMeant({ text, sure }: Recognition, expect: Expectation): Recognition {
  const alike = SOUND_ALIKES.find(({ written, after }) => (after?.includes(expect) ?? true) && written.test(text));
  return alike ? { text: text.replace(alike.written, alike.meant), sure: sure && !alike.doubted } : { text, sure };
}
