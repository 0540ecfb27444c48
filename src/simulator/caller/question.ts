/** What a caller takes the agent to be asking, from its words alone. */
import type { QuestionKind } from '../scenario.js';
import { sentencesOf } from '../spoken.js';

const any = (...patterns: string[]): RegExp => new RegExp(`\\b(?:${patterns.join('|')})\\b`);

const REQUESTS = any(
  'please (?:provide|tell|give|say|share|spell|confirm|state|choose|let)',
  'let me know',
  "i(?:'ll| will| just)? need",
);
const ACTS = 'book|move|cancel|send|schedule|reschedule|confirm|go ahead|proceed|reserve|pass';
const CONFIRMS = any(
  `(?:shall|should|can|may) i (?:${ACTS})(?! (?:you )?(?:your|an?)\\b)`,
  `(?:like|want) (?:me )?to (?:${ACTS}) (?:it|that|this|with)`,
  '(?:is|are) (?:that|this|those|these|everything)(?: \\w+){0,2} (?:correct|right|ok|okay)',
  '(?:did|do) i (?:get|have) (?:that|this|it) right|(?:sound|look)s? (?:right|correct)|(?:correct|right)(?=\\?)',
);
const OFFERS = any(
  'i have|we have|available|availability|openings?|free|how about|what about|works?|suits?|prefer|slots?',
);
const NAMES_A_TIME = /\d ?[ap]\.?m\b|\d:\d\d|o'clock|\bnoon\b/;

/** The first that fits is the question. */
const SINGLE: [QuestionKind, RegExp][] = [
  ['read_back', CONFIRMS],
  ['what_to_change', any('what (?:\\w+ ){1,5}(?:change|correct|fix)')],
  ['which_appointment', any('which (?:appointment|booking|visit)')],
  ['which_day', any('(?:do|did) you mean')],
  ['same_person', any('also for|same person')],
  ['caller_id', any("number you(?:'re| are) calling|this number|ending in")],
  ['message', any("what(?:'s| is)? (?:the |your )?message", 'what (?:\\w+ ){1,5}(?:tell|say to|pass on)')],
  ['leave_message', any('(?:leave|add|take) (?:a|them a) message|as a request|call you back(?=\\?)')],
  ['spell_email', any('spell (?:\\w+ ){0,3}e-?mail')],
  ['spell_name', any('spell|spelled|spelling')],
];

/** A model may ask for several of these at once. */
const DETAILS: [QuestionKind, RegExp][] = [
  ['service', any('(?:which|what)(?: kind of| type of| sort of)? (?:service|appointment|visit|treatment)')],
  ['name', any("(?<!last |family |business )name|who(?:'s| is) calling|who am i speaking")],
  ['last_name', any('(?<!first and )(?:last|family) name|surname')],
  ['name', any('first and last name')],
  ['birth_date', any('birth|birthday|birthdate|born|dob')],
  ['email', any('e-?mail')],
  ['address', any('(?<!mail )address|where (?:do you live|are you located)')],
  ['phone', any('number')],
  [
    'when',
    any(
      '(?:what|which)(?: other)? (?:days?|times?|dates?)',
      'when (?:would|do|are|can|is|works)',
      'preferred (?:day|date|time)|(?:day|date) (?:and|or) time',
    ),
  ],
  [
    'provider',
    any('(?:which|preferred|particular|specific) (?:doctor|dentist|stylist|plumber|provider)|who would you like'),
  ],
  ['reason', any('reason|what brings you|(?:regarding|about)(?=\\?)|the (?:problem|issue)')],
];

const ANYTHING_ELSE = any('(?:anything|something|what) else|(?:any )?other questions|will that be all|anything more');
const HELP = any(
  'how (?:can|may) i (?:\\w+ )?(?:help|assist)|what can i|like me to do|like to do|(?:make|book|schedule) an appointment',
);

/** Usually one kind. Words that ask nothing are `other`. */
export function questionsIn(heard: string): QuestionKind[] {
  const text = heard.toLowerCase().replaceAll('’', "'");
  const sentences = sentencesOf(heard.replaceAll('’', "'")).map((sentence) => sentence.toLowerCase());
  const asking = sentences.filter((sentence) => sentence.endsWith('?') || REQUESTS.test(sentence));
  const last = asking.at(-1) ?? '';
  if (/\bor take a message\. which\b/.test(text) && last.startsWith('which')) return ['help'];
  const single = SINGLE.find(([, pattern]) => pattern.test(last))?.[0];
  if (single) return [single];
  const details = DETAILS.filter(([, pattern]) => pattern.test(last)).map(([kind]) => kind);
  const offered = sentences.slice(-3).some((sentence) => OFFERS.test(sentence) && NAMES_A_TIME.test(sentence));
  if (ANYTHING_ELSE.test(last)) return ['anything_else'];
  if (HELP.test(last) && details.length === 0 && !NAMES_A_TIME.test(last)) return ['help'];
  if (offered && details.every((kind) => kind === 'when') && !/\bother\b/.test(last)) return ['slot'];
  return details.length > 0 ? [...new Set(details)] : ['other'];
}
