import { distance } from 'fastest-levenshtein';
import { NEUTRAL_WORDS, PRAISE_WORDS, WEAK_WORDS, YES_WORDS } from './consent-words.js';
import { either, everyPhrase, MAX_TURN_CHARS, normalise, phrases } from './words.js';

export type Consent = 'yes' | 'no' | 'unclear';

const IT = either('it', 'that', 'this', 'them', 'me', 'us');
const THE_BOOKING = '(?:the|my|that|this|an?) (?:appointment|booking|reservation|slot|message|time)';

/** Idioms of agreement. Each is read as "yes" before its words, some of them negative, can count against it. */
const IDIOMS = everyPhrase(
  '(?:no|not a|not any) (?:problems?|worries|issues?|objections?|complaints?|doubt)(?: at all)?',
  'no (?:changes?|corrections?)(?: needed)?|nothing to (?:change|correct|add)',
  '(?:i do not see )?why not(?=$| (?:go|book|let us do (?:it|that)|sounds|that|thanks?|yes|sure|please))',
  'can not wait(?=$| thank)|could not be better|i do not mind(?=$| at all| that$)',
  `go (?:right )?(?:ahead|for it|on$|with (?:it|that))|carry on|(?:do|book|reserve|send|schedule|take|try) ${IT}`,
  `(?:book|reserve|send|schedule|take|make) ${THE_BOOKING}|(?:lock|put|pencil) ${IT} (?:in|down|through)|sign me up`,
  'please (?:do|book|reserve|send)|(?:that|it|this) (?:will|would|should) do|that is (?:it|the one|me|the ticket)',
  '(?:you )(?:have )?(?:got|have|nailed) (?:it|that)|nailed it|you bet|spot on|on point|of course|by all means',
  'sounds like a plan|(?:that|it|this) is (?:just )?what i (?:want|wanted|need|needed|would like|asked for)',
  'i would (?:like|love) (?:that|it)|i (?:like|love) (?:that|it)|(?:that|it|this) is (?:much )?better|better now',
  '(?<=works |work |sounds )(?:even |much )?better|(?:one |a )?hundred percent|100 percent|okey dokey?|okie dokie',
  'de acuerdo|por supuesto|asi es|como no|no hay problema|^(?:it is|i do|please)$',
);

/** "One" as a pronoun, "change" as what was just read back, and other words that only look like trouble. */
const HARMLESS: [RegExp, string][] = [
  [everyPhrase('(?:that|this) (?:one|change)(?= is| works| sounds| please|$)'), 'that'],
  [everyPhrase('but(?= (?:please |can you |could you )*(?:tell|give) me)'), 'and'],
  [everyPhrase('(?<=tell me |know |check |find out )(?:if|whether)(?: or not)?'), 'whether'],
  [everyPhrase('or not$|by the way|one more (?:thing|question)|(?:a |one )?quick question'), 'and'],
  [everyPhrase('(?<=^yes |^yeah |^yep )(?:can|could|would|will) you(?= (?:please )?(?:yes|confirm it))'), 'please'],
];

const REFUSAL = phrases(
  'no|nope|nah|naw|not|never|negative|wrong|incorrect|mistake|mistaken|error|nothing|neither|forget|scratch',
  'mal|incorrecto',
);
const UNSURE = phrases(
  'not (?:really |quite |too |so )?(?:sure|certain|know|hear|catch|understand|get that|say|remember)|no idea|no se',
);
const RESERVATION = phrases(
  'but|except|however|though|although|unless|if|only|provided that|providing|assuming|as long as|depends|pero',
  'actually|instead|rather|prefer|change|changed|switch|swap|move|reschedule|update|correction|fix (?:the|my)',
  'different|another|other|else|earlier|later|sooner|earliest|late|early|too (?:soon|far|much|expensive)|add',
  'wait|hold|hang|stop|moment|sec|minute|let me (?!know)|first|before (?:you|we|i|that)|sorry|oops|pardon',
  'maybe|perhaps|probably|possibly|might|guess|suppose|think (?:so|about)|almost|mostly|kind of|sort of|why',
  'spell|spelled|spelt|spelling|repeat|say (?:that|it)|did you|you said|i said|i meant?|cancel|yeah right$',
  '(?:need|have|want|going|got) to (?:think|confirm with|ask|check|look)|(?:i will|let us) (?:confirm|think|see$)',
  'confirm with|get back|(?:have|need) (?:to )?work|(?:i|we) (?:am at |will be at )?work|i am (?:all )?good$',
  'make (?:it|that)(?= (?!so|happen|please|thank|now|for me))|should be (?:a|an|the|for|with|at|on|in)',
);
/** We can't tell a detail that is repeated from one that is changed or was misheard, so neither is a yes. */
const DETAIL = phrases(
  '\\d\\w*|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\\w+teen|twenty|thirty|forty|fifty',
  '(?:mon|tues|wednes|thurs|fri|satur|sun)days?|today|tomorrow|tonight|morning|afternoon|evening|noon|week|weekend',
  'january|february|march|april|in may|june|july|august|september|october|november|december',
  'second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|my (?:\\w+ )?(?:name|email|number|address|birth\\w*)',
);

const SUBJECT = either('it|that|this|there|they|he|she|i|we|you|the|their|your|my|a|an|any|pets|parking');
/** Where a request for information starts. The yes has to come before it. */
const QUESTION = phrases(
  'what(?! (?:i|we|you|will work|works))|where|when|which|who|how(?! i )|whether',
  `(?<!(?:that|it|this|they|you|i|we|everything|all|details|sure|please|will|would|us|yes) )(?:is|are|do|does|will|would|can|could|may|should) ${SUBJECT}`,
  `(?<=yes |sure |please )(?:is|are|do|does|will|can|could|may) ${SUBJECT}`,
  '(?<=that |it )(?:is (?:there|it)|are (?:they|there)|do (?:they|you|i)|does (?:it|the)|(?:can|could) (?:you|i))',
  '(?:tell|give) me|let me know|(?:like|want|need) to know|find out|i was wondering',
  '(?:need|want|like|get|provide|send)(?: me)? (?:their|the) (?:\\w+ )?(?:address|number|phone|contact|price|cost)',
  'their (?:\\w+ )?(?:address|number)',
);
/** Questions that reopen the proposal or doubt it. */
const REOPENING = phrases(
  '(?:what|how) about|(?:can|could|shall|should) we|possible|available|availability|openings?|anything',
  '(?:can|could|may) i (?!(?:please |also )?(?:know|ask|park|bring|pay|contact|reach|(?:have|get) (?:the|their|your)))',
  '(?:can|could|would|will) you (?:please |also )?(?:make|do|put|book|use|try|take|confirm|read|go|call|hold)',
  '(?:is|was) (?:that|it|this) (?:all )?(?:right|correct|okay|the right|with|for|at|am|pm)|are you sure|again',
  'what$|what (?:was|is) (?:that|it)$|(?:what|which) (?:day|date)|(?:time|when|who) (?:is|was) (?:that|it)$',
  'was (?:that|it)|do you mean|(?:it|that) (?:is|should be|needs to be) (?:for|with)|i (?:want|need|would like) an?',
);
const FAREWELL = everyPhrase('(?:good ?)?bye|see you(?: then| soon| there)?|have a (?:good|great|nice) (?:day|one)');

const KNOWN = [...YES_WORDS, ...PRAISE_WORDS, ...WEAK_WORDS, ...NEUTRAL_WORDS];
const KNOWN_SET = new Set(KNOWN);
const LONG_WORDS = KNOWN.filter((word) => word.length >= 6);

/** A slip of one letter in a long word is still that word. Short words are too close to names. */
function known(word: string): string | undefined {
  if (KNOWN_SET.has(word)) return word;
  return word.length >= 6 ? LONG_WORDS.find((other) => other[0] === word[0] && distance(word, other) === 1) : undefined;
}

/** `alone` is false when a question or a goodbye follows, where a bare "okay" only opens the sentence. */
function agrees(statement: string, alone: boolean): boolean {
  const words = statement.split(' ').filter(Boolean).map(known);
  if (words.includes(undefined) || /\b(?:and|the|my|with|to|at|for|a|an|i)$/.test(alone ? statement : '')) return false;
  if (words.some((word = '') => YES_WORDS.has(word) || PRAISE_WORDS.has(word))) return true;
  if (/\b(?:is|are|be|sounds?|seems?|looks?|got \w+)(?: all| just| about)? (?:right|okay)\b/.test(statement))
    return true;
  return alone && words.length <= 4 && words.some((word = '') => WEAK_WORDS.has(word));
}

/**
 * Reads the reply to a read-back. A false yes writes a real booking, so a yes must be made wholly of words of
 * agreement, with at most a request for information after it. Whatever else is said makes it `unclear`, or `no`
 * if it holds a refusal.
 */
export function readConsent(text: string): Consent {
  let words = normalise(text).replace(IDIOMS, 'yes');
  for (const [harmless, plain] of HARMLESS) words = words.replace(harmless, plain);

  if (UNSURE.test(words)) return 'unclear';
  if (REFUSAL.test(words)) return 'no';
  if (text.length > MAX_TURN_CHARS || RESERVATION.test(words) || DETAIL.test(words)) return 'unclear';

  const reply = words.replace(FAREWELL, '').trim();
  const questionAt = QUESTION.exec(reply)?.index ?? reply.length;
  const question = reply.slice(questionAt);
  if (REOPENING.test(question)) return 'unclear';
  // "Tuesday, right?" and "Okay?" ask; they don't agree.
  if (question === '' && /\?\W{0,3}$/.test(text)) return 'unclear';
  return agrees(reply.slice(0, questionAt).trim(), question === '' && reply === words) ? 'yes' : 'unclear';
}
