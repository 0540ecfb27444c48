/** What a caller wants, from the verbs they use. Services, days and names are read elsewhere. */
import { clauses, either, everyPhrase, normalise, phrases } from './words.js';

export type Intent = 'book' | 'move' | 'cancel' | 'check' | 'message';

const VISIT = either('appointments?', 'appt', 'bookings?', 'reservations?', 'visit', 'session', 'slot', 'spot');
const NEGATED =
  /\b(?:not|never|no need to|instead of|rather than)(?: (?:want|need|trying|calling|going|like|you|to|a|an))* $/;

const PATTERNS: [Intent, RegExp][] = [
  [
    'message',
    everyPhrase(
      '(?:leave|take|send|pass|give|relay|get) ~4 (?:message|note|voicemail|word)|message (?:for|to)|^(?:a |just a )?message',
      '(?:call|ring|phone|text) (?:me|us)(?! (?:a|an|the)\\b)|(?:give|get) (?:me |us )?a (?:call|ring)|call ?back(?! (?:later|tomorrow|another|when|in a|number))',
      'get back to (?:me|us)|return my call|let (?!me |us )~3 know|pass (?:it |this |that |something )?(?:on|along)',
      '(?:^|(?<=you |please |just |to |and ))tell (?!me|us|you|if|whether)\\w+|(?:am|are|be) (?:running )?~3 late',
    ),
  ],
  [
    'move',
    everyPhrase(
      're ?schedul\\w+|re ?book|re ?arrange|postpone',
      `(?:move|moving|change|changing|switch|shift|push|swap|bump|bring) ~5 ${VISIT}|${VISIT} ~3 (?:moved|changed|pushed)`,
      '(?:move|push|shift|bump) (?:it|that|my|our|his|her|me)|^move|(?<=to )move$|change (?:my|our) (?!name|number|phone|email|address|mind|insurance)\\w+',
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
      `(?:check|confirm|verify|look up|forgot|remind me)(?: on| about| of| when)? (?:my|our|an existing) ~3 ${VISIT}|do i have ~3 ${VISIT}`,
    ),
  ],
  [
    'book',
    everyPhrase(
      `book(?:ing)?|schedule(?<!(?:my|your|the) schedule)|reserve|(?<!\\b(?:my|our|his|her|the|that|this|have an|got an) (?:\\w+ ){0,2})${VISIT}`,
      'come (?:in|by|out|over|and look)|(?:get|fit|squeeze|pencil|put|sign) (?:me|us|him|her|them) (?:in|up|down)|get in|be seen',
      'openings?(?! (?:hours|times))|availab\\w+|anything (?:open|free|on|for|this|next|today|tomorrow)|send someone|someone to (?:come|look|fix)',
      '(?:see|find|need|visit|looking for) (?:me )?(?:a|an|the) (?:\\w+ )?(?:doctor|dentist|hygienist|stylist|barber|plumber|therapist|technician)|to see doctor',
    ),
  ],
];

/** The most specific intent in a turn. "Not cancel, move it" is a move. */
export function readIntent(text: string): Intent | undefined {
  const words = normalise(text);
  const found = PATTERNS.filter(([, pattern]) =>
    [...words.matchAll(pattern)].some(({ index }) => !NEGATED.test(words.slice(Math.max(0, index - 40), index))),
  ).map(([intent]) => intent);
  // A reminder or a callback number that comes with a booking is no message.
  const aside =
    found[0] === 'message' && found[1] && !/\b(?:message|tell|know|late|(?:call|get) (?:\w+ )?back)\b/.test(words);
  return aside ? found[1] : found[0];
}

const QUESTION = phrases(
  '(?:what|where|when|who|which|why|how) (?:is|are|was|do|does|did|will|would|can|could|should|time|much|long|many|kind|late|early)',
  '(?:^|(?<=\\b(?:and|but|also|so|yes|yeah|okay|wait|please|thanks|correct|right|good|great|question|way|first) ))(?:do|does|did|is|are|can|could|will|would|should) (?:you|i|we|they|he|she|there|it|that|the|my)',
  '(?:tell me|know|wondering) (?:if|whether|what|where|when|how)',
);

export function asksSomething(text: string): boolean {
  return text.includes('?') || clauses(text).some((clause) => QUESTION.test(clause));
}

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
  'hablar|persona|alguien|quiero|necesito|por favor|operadora?|agente|representante|humano|espanol',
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
      'where ~4 (?:located|based|office|clinic|salon|shop|practice)|where (?:exactly )?(?:are|is) (?:you|they|it)|how do i (?:get there|find you)',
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
    ),
  ],
  [
    'providers',
    phrases(
      '(?:who|which \\w+) ~3 (?:works?|working) (?:there|here)|who are (?:your|the)|(?:which|what) (?:doctors|dentists|stylists|plumbers|providers)',
    ),
  ],
  ['length', phrases('how long ~5 (?:take|last)|how long (?:is|will) (?:it|a|an|the)')],
];

/** The fact from the business file that a turn asks for. */
export function readFactQuestion(text: string): Fact | undefined {
  const words = normalise(text);
  return FACTS.find(([, pattern]) => pattern.test(words))?.[0];
}

const RELATIVE = either(
  'sons?|daughters?|kids?|child|children|boys?|girls?|baby|twins|wife|husband|partner|spouse|mom|mum|mother|dad|father',
  'brother|sister|grand\\w+|friend|niece|nephew|neighbou?r|tenant|boyfriend|girlfriend|aunt|uncle',
);
const SOMEONE_ELSE = phrases(
  `(?:for|book|bring|get|schedule|behalf of) (?:both )?(?:of )?(?:my|our) ~2 ${RELATIVE}|(?:my|our) ~2 ${RELATIVE} (?:needs?|wants?|has|would like|is due)`,
  'for (?:someone else|another person|him|her|his \\w+|her \\w+)|not for me',
);

export function isForSomeoneElse(text: string): boolean {
  return SOMEONE_ELSE.test(normalise(text));
}

const PLACES: [number, RegExp][] = [
  [
    -1,
    phrases(
      '(?:last|latter|later|latest|final) (?:one|option|time|slot|choice)|^(?:the )?(?:last|latter|later)(?: please)?$',
    ),
  ],
  [
    0,
    phrases(
      '(?:first|1st|earlier|earliest|sooner|former) (?:one|option|time|slot|choice)|(?:the|^) ?(?:first|former|earliest|earlier)(?= please| is| works| sounds| would|$)|(?:option|number) (?:one|1)$',
    ),
  ],
  [
    1,
    phrases(
      '(?:second|2nd|middle) (?:one|option|time|slot|choice)|(?:the |^)(?:second|middle)(?= please| is| works| sounds| would|$)|(?:option|number) (?:two|2)$',
    ),
  ],
  [
    2,
    phrases(
      '(?:third|3rd) (?:one|option|time|slot|choice)|(?:the |^)third(?= please| is| works| sounds| would|$)|(?:option|number) (?:three|3)$',
    ),
  ],
];

/** The item of a list that the caller picks by its place: "the second one". */
export function readChoice<Item>(text: string, items: Item[]): Item | undefined {
  const words = normalise(text);
  const place = PLACES.find(([, pattern]) => pattern.test(words))?.[0];
  return place === undefined || /\bnot the\b/.test(words) ? undefined : items.at(place);
}

const INDIFFERENT = phrases(
  'any (?:of (?:them|those|these)|one|is|will|works)|(?<!not )either|whichever|whatever|(?:does|do) not (?:matter|mind|care)|no preference',
  'you (?:pick|choose|decide)|(?:they|those) (?:all|both) work|all (?:of them|three|work)|^any$',
);

export function isIndifferent(text: string): boolean {
  const words = normalise(text);
  return INDIFFERENT.test(words) && !/\b(?:not (?:do|make|work)|neither|none)\b/.test(words);
}

const SHIFTS = [
  ['later', phrases('later(?! one)|too (?:early|soon)|after that|further out')],
  ['earlier', phrases('(?:earlier|sooner)(?! one)|too late|before that')],
  ['another_day', phrases('(?:another|different|other) (?:day|date|week)s?|not that day')],
  [
    'other',
    phrases(
      '(?:anything|something|what) else|(?:another|different|other) (?:time|slot|option|opening|one)s?|none of|neither',
      'not (?:work|do (?:that|those|any|either)|make (?:that|those|it|any|either)|suit)|no good',
    ),
  ],
] as const;

/** Which way from the offered times the caller wants to go, when they name no time. */
export function readShift(text: string): (typeof SHIFTS)[number][0] | undefined {
  const words = normalise(text);
  return SHIFTS.find(([, pattern]) => pattern.test(words))?.[0];
}
