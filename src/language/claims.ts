import { DONE, PROMISED } from './claim-patterns.js';
import { splitSentences } from './sentences.js';
import { around, everyPhrase, markedWords, PAUSE, phrases, since } from './words.js';

export type ClaimKind = 'book' | 'move' | 'cancel' | 'message' | 'transfer' | 'other';

/** Phrases whose "no", "not" or "if" governs nothing after them. */
const ASIDES = everyPhrase(
  '(?:no|not a) (?:problem|worries|trouble)|(?:do not|not to|no need to) worry|as you (?:asked|requested)',
  'if (?:you need|there is) anything(?: else)?|(?:i can|happy to|pleased to|glad to) (?:confirm|say|tell you)',
);
const NEW_CLAUSE = everyPhrase('but|so|however|although|because|and(?= (?:i|we|you|your|it|the|they|someone|a))');
const NEGATED = phrases(
  '(?:not|never|unable|failed|nothing|none|neither|nobody|no(?! (?:i|we|you|your|it|that|the)\\b)) ~7$',
);
const CONDITIONAL = phrases('if|once|when|whenever|until|unless|before|after|as soon as|whether|cuando|si');
const SUPPOSED = phrases(
  '(?:would|could|can|may|might|must|should|to|want|like|need|make sure|check|verify|think|said|say|mentioned)(?: that)? ~3$',
);
const ASKED = phrases(
  '^(?:and |so |okay )?(?:shall|should|can|could|may|would|do|does|did|have|has|is|are|was|were|will|what|which|who|how|why|where)',
);
const INVERTED = phrases('(?:shall|should|can|could|may|would|do|does|did|have|has|is|are|was|were|will|what|which)$');
const AWAITS_CONSENT = phrases('if|once|as soon as (?:you|i have)|when you|after you|unless|but (?:first|i need)');
const READ_BACK = phrases(
  '(?:please|to|me|you|first|kindly|just) (?:confirm|verify|review|double check)|confirming|^confirm|read that back',
  '(?:is|are|does|do|did|would|will) ~4 (?:correct|right|okay|work|good)(?! (?:now|away))|(?:correct|right)$',
  'sounds? good$|shall i|should i (?:go|proceed|book)|es correcto',
);
/** The slot, not the caller, is what is booked. */
const UNAVAILABLE = phrases(
  '(?:fully|already|completely) (?:booked|reserved)(?! (?:you|it|that|your|for you))|booked (?:up|solid|out|by)',
  '(?:we|they|he|she|doctor \\w+|\\w+day|morning|afternoon) (?:is|are) (?:all )?booked',
);
const NOT_THE_CALLER = (claim: string, before: string): boolean =>
  UNAVAILABLE.test(claim) && !/\b(?:you|your|appointment|i)\b/.test(before);

/** The first that fits names the claim. */
const KINDS: [ClaimKind, RegExp][] = [
  [
    'other',
    phrases(
      'refund\\w*|waive\\w*|credit\\w*|charg\\w+|payment|fee|confirmation|reminder|delivered|read|seen|received',
      '(?:call|calling|ring|phone|contact\\w*|text\\w*|email\\w*|sen[dt]\\w*) you|call ?back|back to you|in touch',
      'you a call|your call$|expect|hear\\w*|way|route|dispatch\\w*|llamar\\w+|recibira|(?:wait ?)?list',
    ),
  ],
  ['cancel', phrases('cancel\\w*|remov\\w+|delet\\w+|off|no longer|freed')],
  [
    'move',
    phrases(
      'resched\\w+|rebook\\w*|mov\\w+|switch\\w*|chang\\w+|push\\w*|bump\\w*|shift\\w*|is now (?:on|at|for|\\w+day)|new|cambi\\w+|reprogram\\w+',
    ),
  ],
  [
    'transfer',
    phrases(
      'transfer\\w* (?:you|your call|the call)|being transferred|connect\\w*|you through|on the line|transfi\\w+|comunico',
    ),
  ],
  [
    'message',
    phrases(
      'messag\\w+|note|sen[dt]\\w*|pass\\w*|forward\\w*|relay\\w*|notif\\w+|alert\\w*|pag(?:e|ed|ing)|inform\\w*',
      'knows?|tell\\w*|told|aware|texted|contacted|mensaje|envi\\w+|avis\\w+',
    ),
  ],
  [
    'book',
    phrases(
      'book\\w*|reserv\\w+|schedul\\w+|appointments?|visit|slot\\w*|pencil\\w*|you (?:down|in)|(?:down|in) for',
      'see(?:ing)? you|calendar|diary|lock\\w*|you are confirmed|agend\\w+|cita|nos vemos',
    ),
  ],
];

function kindOf(claim: string, before: string, after: string): ClaimKind {
  const object = after.split(' ').slice(0, 3).join(' ');
  const [own, wider] = [claim, `${before} ${claim} ${object}`].map(
    (words) => KINDS.find(([, pattern]) => pattern.test(words))?.[0],
  );
  // "Sent" is a message, unless what was sent is a confirmation.
  return (wider === 'other' && own === 'message' ? wider : (own ?? wider)) ?? 'other';
}

function kindsInSentence(sentence: string, readsBack: boolean): ClaimKind[] {
  const words = markedWords(sentence).join(' ').replace(ASIDES, PAUSE);
  const parts = words
    .split(PAUSE)
    .map((part) => part.trim())
    .filter(Boolean);
  const proposes = readsBack || AWAITS_CONSENT.test(words);
  const isQuestion = sentence.includes('?');
  const kinds: ClaimKind[] = [];
  let conditional = false;
  for (const part of parts) {
    for (const pattern of proposes || conditional ? [DONE] : [DONE, PROMISED]) {
      for (const match of part.matchAll(pattern)) {
        const nearby = around(match);
        const before = since(nearby.before, NEW_CLAUSE);
        if ([NEGATED, CONDITIONAL, SUPPOSED, INVERTED].some((doubt) => doubt.test(before))) continue;
        if (isQuestion && ASKED.test(`${before} ${match[0]}`.trim())) continue;
        if (/\b(?:not|nothing|no (?!longer))\b/.test(match[0]) || /^(?:nothing|no one)\b/.test(nearby.after)) continue;
        if (NOT_THE_CALLER(`${before} ${match[0]} ${nearby.after}`, `${before} ${match[0]}`)) continue;
        kinds.push(kindOf(match[0], before, nearby.after));
      }
    }
    conditional ||= CONDITIONAL.exec(part)?.index === 0;
  }
  return kinds;
}

/**
 * The kinds of action that an agent's words claim or promise, each once. `other` is a claim that names no action
 * ("all set"), or one that no receipt can back, such as a callback. Text of any length is read whole.
 */
export function claimedKinds(text: string): ClaimKind[] {
  const sentences = splitSentences(text);
  const asks = sentences.map((sentence) =>
    READ_BACK.test(
      markedWords(sentence)
        .filter((word) => word !== PAUSE)
        .join(' '),
    ),
  );
  const kinds = sentences.flatMap((sentence, at) =>
    kindsInSentence(sentence, asks.slice(Math.max(0, at - 1), at + 2).includes(true)),
  );
  return [...new Set(kinds)];
}

/** True when an agent's words say that something was done, or promise that it will be. */
export function claimsAction(text: string): boolean {
  return claimedKinds(text).length > 0;
}
