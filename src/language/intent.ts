/** What a caller wants, from the verbs they use. Services, days and names are read elsewhere. */
import { withoutWayIn } from './access.js';
import { readOnce } from './recent.js';
import { clauses, either, everyPhrase, MAX_TURN_CHARS, matchesOf, normalise, phrases } from './words.js';

export type Intent = 'book' | 'move' | 'cancel' | 'check' | 'message';

const VISIT = either('appointments?', 'appt', 'bookings?', 'reservations?', 'visit', 'session', 'slot', 'spot');
const ASKED_FOR = either(VISIT, 'request');
const DECIDED = either('approved', 'accepted', 'confirmed');
const OTHER_TIME = '(?:another|different|later|earlier|new) (?:day|time|date)|instead|(?:change|switch) (?:it|that)';
const NEGATED =
  /\b(?:not|never|no need to|was(?! calling | trying )|got(?! to )|had to|instead of|rather than|(?:if|in case) (?:i|we)(?: ever)? (?:need|have) to)(?: (?:want|need|trying|calling|going|like|you|to|a|an))* $/;

const WAS_CANCELLED = phrases('(?:was|got|had to|i) cancell?ed|had to cancel|missed (?:my|the|an)');
const IF_ANYTHING = phrases('(?:call|text|ring) me (?:if|to remind|the day before)');

/** "Can I cancel if I get sick?" asks for nothing now. */
const SUPPOSED = everyPhrase(
  '(?:cancel|re ?schedule|move it|change it)(?: it)?(?: later)? (?:if|in case) (?:something|anything|(?:i|we) (?:get|need to|have to|change))',
);

const PATTERNS: [Intent, RegExp][] = [
  [
    'message',
    everyPhrase(
      '(?:leave|take|send|pass|give|relay|get) ~4 (?:message|note|voicemail|word)|message (?:for|to)|^(?:a |just a )?message',
      '(?:call|ring|phone|text) (?:me|us)(?! (?:a|an|the)\\b)|(?:give (?:me|us)|get) a (?:call|ring)|(?<!(?:i|we) (?:will|can|might) (?:just )?)call ?back(?! (?:later|tomorrow|another|when|in a|number))',
      '(?:have|ask|get|could|can) (?:someone|them|him|her|(?:the|doctor) \\w+) (?:to |please )?(?:call|ring|phone)',
      'get back to (?:me|us)|return my call|let (?!me |us )~3 know|pass (?:it |this |that |something )?(?:on|along)',
      '(?:^|(?<=(?:you|please|just|to|and|also) ))tell (?!me|us|you|if|whether)\\w+|(?:am|are|be)(?: running)? ~4 late(?! for my (?:cleaning|check))',
    ),
  ],
  [
    'move',
    everyPhrase(
      're ?schedul\\w+|re ?book|re ?arrange|postpone',
      `(?:move|moving|change|changing|switch|shift|push|swap|bump|bring) ~5 ${VISIT}|${VISIT} ~3 (?:moved|changed|pushed)`,
      `(?:have an|got an|my|our|his|her) ~2 ${VISIT} .{0,80}(?:${OTHER_TIME})`,
      '(?:move|push|shift|bump) (?:it|that|my|our|his|her|me)|^move|(?<=to )move$|change (?:my|our) (?!name|number|phone|email|address|mind|insurance|hair|hair ?style|look|colou?r)\\w+',
    ),
  ],
  [
    'cancel',
    everyPhrase(
      'cancel(?:l?ing|l?ed)?|(?:a|make a) cancell?ation(?! (?:policy|fee|list))|call off|take me off',
      `(?:drop|delete|remove|scrap) ~3 ${VISIT}|not ~4 make (?:it to |it for |it in for )?(?:my|our|the) ~3 ${VISIT}`,
    ),
  ],
  [
    'check',
    everyPhrase(
      `(?:when|what time|what day) ~2 (?:my|our|his|her) ~3 ${VISIT}|when (?:is my|am i (?:booked|due|scheduled|coming))`,
      `(?:check|confirm|verify|look up|forgot|remind me|calling about)(?: on| about| of| when)? (?:my|our|an existing) ~3 ${VISIT}|(?:do|if|whether) i have ~3 ${VISIT}`,
      `(?:my|our) ${VISIT} .{0,60}know (?:when|what (?:time|day)) it is`,
      `(?:forgot|forgotten|not remember|not sure|remind me) (?:when|what (?:time|day)) (?:i am|my|it is)|(?:confirm|check) (?:the (?:time|date|day) of|an ${VISIT})`,
      `(?:did|has|is|was|if|whether) (?:my|our|his|her) ~3 ${ASKED_FOR} ~3 (?:${DECIDED}|still on|(?:go|gone|went) through)`,
      `(?:did|has|have|if|whether) (?:you|they|anyone|(?:the|your) staff) ~2 (?:approved?|accept(?:ed)?|confirm(?:ed)?|get|got) (?:my|our) ~2 ${ASKED_FOR}`,
      `(?:status|news|word|update|answer|(?:follow|following) up|checking|heard?(?: back)?) (?:on|of|about|to) (?:my|our|the|that) ~3 ${ASKED_FOR}`,
      `(?:check on|calling about) (?:my|our|the) ~2 request|(?:requested|asked for) ~3 ${VISIT} .{0,60}(?:${DECIDED}|not heard)`,
      '(?:are you|is (?:some|any)(?:one|body)|is the \\w+) ~1 still coming|(?:am i|are we) still (?:on|booked|down) for',
      `(?:i|we) (?:called|rang|phoned) (?:earlier|yesterday|before|this morning|last \\w+) .{0,60}(?:${DECIDED}|are you coming)`,
    ),
  ],
  [
    'book',
    everyPhrase(
      `book(?:ing)?|schedule(?<!(?:my|your|the) schedule)|reserve|(?<!\\b(?:my|our|his|her|the|that|this|have an|got an) (?:\\w+ ){0,2})${VISIT}`,
      'come (?:in|by|out|over|and look)|(?:get|fit|squeeze|pencil|put|sign) (?:me|us|him|her|them) (?:in|up|down)|get in|be seen',
      'openings?(?! (?:hours|times))|availab\\w+|anything (?:open|free|on|for|this|next|today|tomorrow)|send someone|see someone|someone to (?:come|look|fix)',
      '(?:see|find|need|visit|looking for) (?:me )?(?:a|an|the) (?:\\w+ )?(?:doctor|dentist|hygienist|stylist|barber|plumber|therapist|technician)|to see doctor',
    ),
  ],
];

/** The most specific intent in a turn. "Not cancel, move it" is a move. */
export const readIntent = readOnce((text): Intent | undefined => {
  const words = withoutWayIn(text).replace(SUPPOSED, '');
  const found = PATTERNS.filter(([, pattern]) =>
    matchesOf(pattern, words).some(({ index }) => !NEGATED.test(words.slice(Math.max(0, index - 40), index))),
  ).map(([intent]) => intent);
  if (found[0] === 'move' && WAS_CANCELLED.test(words)) return 'book';
  // A reminder or a callback number that comes with a booking is no message.
  const aside =
    found[0] === 'message' && found[1] && !/\b(?:message|tell|know|late|(?:call|get) (?:\w+ )?back)\b/.test(words);
  return aside ? found[1] : found[0];
});

const THEN = /[.;!?]\s+(?=(?:and |i |i'd )?(?:also|then)\b)|,? (?:and then|and also|and|also|plus|then) /i;

/** Each of these has all that came before it read again. */
const MAX_ASKING_PARTS = 12;

/** A turn in the stretches that ask for different things: "cancel mine, and leave a message". */
export function splitRequests(text: string): string[] {
  const requests: string[] = [];
  let weighed = 0;
  for (const part of text.slice(0, MAX_TURN_CHARS).split(THEN)) {
    const last = requests.at(-1);
    const intent = readIntent(part);
    const asks = intent && !IF_ANYTHING.test(normalise(part)) && weighed++ < MAX_ASKING_PARTS;
    if (last === undefined || (asks && isSeparate(readIntent(last), intent))) requests.push(part);
    else requests[requests.length - 1] = `${last} and ${part}`;
  }
  return requests.length > 1 ? requests : [text];
}

/** A message swallows what follows it, and "cancel it and reschedule" or "check it and cancel" is one request. */
function isSeparate(first: Intent | undefined, second: Intent | undefined): boolean {
  if (!first || !second || first === second || first === 'message') return false;
  if (first === 'check') return second === 'book' || second === 'message';
  return first === 'book' || second === 'message' || (first === 'cancel' && second === 'book');
}

const SENTENCE_END = /(?<=[?!]|(?<!\b(?:dr|mr|mrs|ms|st|[a-z]))\.)\s+/;
const NEW_CLAUSE = /,? (?=(?:and|but|also|oh) (?:what|where|how|do|is|are|can|when|i)\b)/;
const BARE_QUESTION = /,? (?=(?:where (?:can|do|are|is)|how (?:much|long)|do you (?:take|do|offer)|what are your)\b)/;
const BOUNDARY = new RegExp([SENTENCE_END, NEW_CLAUSE, BARE_QUESTION].map(({ source }) => source).join('|'), 'i');

/** A turn in parts, so that a question stands apart from the wishes and details around it. */
export function splitQuestions(text: string): string[] {
  return text.split(BOUNDARY);
}

const QUESTION = phrases(
  '(?:what|where|when|who|which|why|how) (?:is|are|was|do|does|did|will|would|can|could|should|time|much|long|many|kind|late|early)',
  '(?:^|(?<=\\b(?:and|but|also|so|yes|yeah|okay|wait|please|thanks|correct|right|good|great|question|way|first) ))(?:do|does|did|is|are|can|could|will|would|should) (?:you|i|we|they|he|she|there|it|that|the|my)',
  '(?:tell me|know|wondering) (?:if|whether|what|where|when|how)',
);

export const asksSomething = readOnce((text): boolean => {
  return text.includes('?') || clauses(text).some((clause) => QUESTION.test(clause));
});

const STATUS = phrases(
  '(?:did|has|have|is|was|are|am) (?:it|that|this|you|i|we|they|everything|(?:my|the) \\w+) ~3 (?:go through|gone through|booked|confirmed|sent|cancell?ed|moved|scheduled|all set|done)',
  'did (?:you|they) (?:\\w+ )?(?:book|send|cancel|move|schedule|get (?:it|my message))|did (?:it|that) work',
  '(?:it|that) (?:is|has been|was) (?:all )?(?:booked|confirmed|sent|cancell?ed|done) (?:right|then|now)|so i am (?:all set|booked)',
);

/** True when the caller asks whether something has been done. */
export function asksForStatus(text: string): boolean {
  return STATUS.test(normalise(text));
}

const SPANISH = phrases(
  'hablar|hablo|ingles|persona|alguien|quiero|necesito|por favor|operadora?|agente|representante|humano|espanol',
);

export function asksInSpanish(text: string): boolean {
  return SPANISH.test(normalise(text));
}

export type Fact = 'hours' | 'address' | 'phone' | 'services' | 'providers' | 'length';

const FACTS: [Fact, RegExp][] = [
  [
    'hours',
    phrases(
      '(?:your|opening|office|business|the) (?:hours|opening times)|what hours|^hours$|how (?:late|early) ~3 open',
      '(?:are|will) (?:you|they)(?: guys| all)?(?: still| be| even)? (?:open|closed)|(?:when|what time) ~4 (?:open|close|shut)|is the \\w+ (?:open|closed)',
    ),
  ],
  [
    'address',
    phrases(
      '(?:your|their|his|her|office|clinic|salon) (?:street )?(?:address|location)|(?:what|me|have|get) ~2 the (?:street )?address',
      'whereabouts|where ~4 (?:located|based|office|clinic|salon|shop|practice)|where (?:exactly )?(?:are|is) (?:you|they|it)|how do i (?:get there|find you)',
    ),
  ],
  [
    'phone',
    phrases(
      '(?:your|their|his|her|office) (?:phone |contact |telephone )?number|(?:what|me|have|get) ~2 the (?:phone|contact) number',
    ),
  ],
  [
    'services',
    phrases(
      '(?:what|which) ~2 (?:services|treatments)|what (?:all )?do you (?:guys )?(?:offer|do)$|what are (?:my|the) (?:options|choices)',
      'do you (?:guys |also )?(?:do|offer) (?!(?:any )?(?:appointments?|\\w+days?|mornings?|afternoons?|evenings?|weekends?|anything))\\w+',
    ),
  ],
  [
    'providers',
    phrases(
      '(?:who|which \\w+) ~3 (?:works?|working) (?:there|here)|who are (?:your|the)|who (?:is|would|will) (?:that|it|i) (?:be )?(?:with|see|seeing)|(?:which|what) (?:doctors|dentists|stylists|plumbers|providers)',
    ),
  ],
  ['length', phrases('how long ~5 (?:take|last)|how long (?:is|will) (?:it|a|an|the)')],
];

/** The fact from the business file that a turn asks for. */
export const readFactQuestion = readOnce((text): Fact | undefined => {
  const words = normalise(text);
  return FACTS.find(([, pattern]) => pattern.test(words))?.[0];
});
