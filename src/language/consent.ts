import { distance } from 'fastest-levenshtein';
import { isAgreement } from './agreement.js';
import { readOnce, readOnceWith } from './recent.js';
import { either, everyPhrase, MAX_TURN_CHARS, normalise, phrases } from './words.js';

export type Consent = 'yes' | 'no' | 'unclear';
type Action = 'book' | 'move' | 'cancel' | 'message';

const IT = either(
  '(?:the|my|that|this|an?) (?:appointment|booking|reservation|slot|message)',
  'it|that|this|them|me|us',
);
const FACT = either('address|number|phone|contact|prices?|pricing|cost|fare|rating|location|directions|details');
const COULD_YOU = '(?:(?:can|could|would|will) you (?:please )?)?';

/** Telling the agent to do the thing. It is a yes only to a read-back of that thing. */
const ORDERS: Record<Action, RegExp> = {
  book: everyPhrase(
    `${COULD_YOU}(?:book|reserve|schedule) ${IT}(?: in)?|make (?:the|my|that|an?) (?:appointment|booking|reservation)`,
    `${COULD_YOU}(?:lock|put|pencil) ${IT} (?:in|down)|sign me up|please (?:book|reserve|make reservation)`,
  ),
  move: everyPhrase(`${COULD_YOU}(?:move|reschedule) ${IT}|please (?:move|reschedule)|make the (?:change|switch)`),
  cancel: everyPhrase(`(?:i (?:want|would like|need) to )?${COULD_YOU}cancel(?: ${IT})?`),
  message: everyPhrase(`${COULD_YOU}(?:send ${IT}(?! (?:the|their|a))|pass ${IT} (?:on|along))|please send|send away`),
};
/** These sound willing, but about something else: "an" appointment is not the one that was just read back. */
const BESIDE_THE_POINT = phrases(
  '^(?:i (?:want|would like|need) to|can you) (?:book|make|schedule) an?',
  '^go on$|they said',
);
/** With no read-back known, "cancel" or "move" could be a change of mind, so it needs a plain yes before it. */
const AGREES_TO_ALTER = phrases('^(?:yes|yeah|yep|yup) (?:please |go ahead and )*(?:cancel|move|reschedule) (?!that$)');

const WISHED = either(
  'want|wanted|need|needed|would like|asked for|requested|had in mind|(?:am|was) (?:looking for|after)|said$',
);
/** Idioms of agreement. Each is read as "yes" before its words, some of them negative, can count against it. */
const IDIOMS = everyPhrase(
  '(?:no|not(?: be)? an?|not any) (?:problems?|worries|issues?|objections?|complaints?|doubt)(?: at all)?',
  'no (?:changes?|corrections?)(?: needed)?',
  'nothing (?:to (?:change|correct|add)|(?:is )?wrong(?: there| with (?:it|that))?)',
  '(?:i do not see )?why not(?=$| (?:go|yes|let us do (?:it|that)|sounds|that|thanks?|sure|please))',
  'can not wait(?=$| thank)|could not be better|i do not mind(?=$| at all| that$)',
  `${COULD_YOU}go (?:right )?(?:ahead|for it|on(?=$| with the| and| please)|with (?:it|that))|carry on`,
  '(?<!i will |i can )(?:do|try) (?:it|that)',
  'take (?:it|that(?: one)?|the (?:slot|appointment))|give (?:it|that) a (?:go|try|shot|whirl)',
  'please do(?! you| they| i)|make it (?:so|happen)',
  '(?:that|it|this) (?:will|would|should) do(?: nicely| fine)?|that is (?:just |exactly )?(?:it|the one|me|the ticket)',
  'you (?:have )?(?:got|have) (?:it|that)$|(?:sounds like )?you (?:have )?got it(?: all)?|nailed it|you bet(?:cha)?',
  'i am (?:down|good|fine|okay|on board) with (?:it|that)|count me in|hit the nail on the head|spot on|on point',
  'of course|by all means',
  'sounds like a plan',
  `(?<=is |that |like |as |exactly |just )what (?:i|we) ${WISHED}`,
  'i (?:would )?(?:like|love|want) (?:that|it|the same)|all set|(?:that|it|this) is (?:much )?better|better now',
  '^i (?:certainly |sure )?do(?! not)',
  '(?<=works |work |sounds )(?:even |much )?better|(?:one |a )?hundred percent|100(?: percent| sure)|okey dokey?',
  'okie dokie',
  'that is (?:my|the (?:right|correct)) (?:name|number|email|address)(?=$| thank)',
  'you (?:spelled|spelt) (?:it|that) right',
  'de acuerdo|por supuesto|asi es|como no|no hay problema|^(?:it (?:sure )?is|please)$|^(?:it|you) sure (?:is|did|do)',
);

/** "One" as a pronoun, "change" as what was just read back, and other words that only look like trouble. */
const HARMLESS: [RegExp, string][] = [
  [everyPhrase('(?:that|this) (?:one|change)(?= is| works| sounds| please|$)'), 'that'],
  [everyPhrase('but(?= (?:please |can you |could you )*(?:tell|give) me)'), 'and'],
  [everyPhrase('(?<=tell me |know |check |find out |see )(?:if|whether)(?: or not)?'), 'whether'],
  [everyPhrase('(?<=(?:tell me|know|find out) ~8 (?:and|also) )if(?= they| there| the)'), 'whether'],
  [everyPhrase('(?:one|two|three|four|five|\\d) stars?|(?<=how much )longer'), 'it'],
  [everyPhrase(`confirm(?= (?:the|their|your) (?:\\w+ )?${FACT})`), 'tell me'],
  [everyPhrase('(?<=\\w+ )or not$|by the way|one more (?:thing|question)|(?:a |one )?quick question'), 'and'],
  [everyPhrase('(?<=bring |know |do )anything(?: else)?|(?<=how long ~5 )wait'), 'it'],
];

const REFUSAL = phrases(
  'no|nope|nah|naw|not|never|negative|wrong|incorrect|mistake|mistaken|error|nothing|neither|forget|scratch',
  'mal|incorrecto',
);
const UNSURE = phrases(
  'not (?:really |quite |too |so )?(?:sure|certain|know|hear|catch|understand|get that|say|remember)|no idea|no se',
);
const RESERVATIONS = phrases(
  'but|except|however|though|although|unless|if|only|provided that|providing|assuming|as long as|depends|because|pero',
  'actually|instead|rather|prefer|change|changed|switch|swap|move|reschedule|update|correction|cancel|add',
  'different|another|other|else|earlier|later|sooner|earliest|late|early|too (?:soon|far|much|expensive)',
  'wait|hold|hang|moment|sec|minute|let me (?!know)|first|before (?:you|we|i|that)|sorry|oops|pardon',
  'maybe|perhaps|probably|possibly|might|guess|suppose|think (?:so|about)|almost|mostly|why|(?:kind|sort) of$',
  'spell|spelled|spelt|spelling|repeat|did you|you said|i said|i meant?|yeah right$|make sure',
  '(?:need|have|going|got) to (?:think|confirm|ask|check|look|see|work|go)',
  '(?:i will|let us|we will) (?:confirm|think|see$)',
  '(?:i|we) (?:am at |will be at |have )?work|make (?:it|that)(?= (?!please|thank|now))',
  'should be (?:a|an|the|for|with|at|on|in)',
  '(?:please|to|you|and) correct',
  'correct (?:it|the|that|my)(?: \\w+)?$(?<! (?:works|correct|right|fine|good|great|perfect))',
);
/** We can't tell a detail that is repeated from one that is changed or was misheard, so neither is a yes. */
const DETAIL = phrases(
  '\\d\\w*|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\\w+teen|twenty|thirty|forty|fifty',
  '(?:mon|tues|wednes|thurs|fri|satur|sun)days?|today|tomorrow|tonight|morning|afternoon|evening|noon|week|weekend',
  'january|february|march|april|in may|june|july|august|september|october|november|december|month|pm|p m',
  '(?<!i )am(?! i)',
  'second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|my (?:\\w+ )?(?:name|email|number|address|birth\\w*)',
);

const SUBJECT = either('it|that|this|there|they|he|she|i|we|you|the|their|your|my|an?|any|pets|parking');
const STATES = either('that|it|this|they|you|i|we|everything|all|details|sure|will|would|us');
const AUXILIARY = either('is|are|do|does|will|would|can|could|may|shall|should|am');
const THEN_ASKS = either(
  'is (?:there|it)|are (?:they|there)|do (?:they|you|i)|does (?:it|the)|(?:can|could|may) (?:you|i)',
);
/** Where a request for information starts. The yes has to come before it. */
const QUESTION = phrases(
  'what(?! (?:i|we|you|will work|works))|where|when|(?:(?:in|into|from|at) )?which(?! works)|who|how(?! i )',
  '(?:(?:can|could) you )?(?:please )?(?:check |see )?whether',
  `(?<!${STATES} )${AUXILIARY} ${SUBJECT}`,
  `(?<=that |it |you )${THEN_ASKS}`,
  '(?<=thank you )is (?:that|this|the|an?)|(?<=^sure )(?:may|can|could) (?:i|you)',
  '(?<=correct |fine |good |great |perfect |right |yes |for me |works |work )(?:is|are|will|does) \\w+',
  '(?:tell|give) me|let me know|(?:like|want|need) to know|find out|i (?:was wondering|wonder)',
  `(?:need|want|like|get|find|provide|send|share)(?: me)?(?: with)? (?:their|the|your|it is|his|her) (?:\\w+ )?${FACT}`,
  `their (?:\\w+ )?${FACT}|(?:the |total )?(?!details)${FACT}(?= please|$)`,
);
const PRACTICAL = either(
  `know|ask|park|bring|pay|contact|reach|expect|find|take ~2 with|call|use to|(?:have|get) ~3 ${FACT}`,
);
/** After a yes, these reopen the proposal, doubt it or add to it. */
const REOPENING = phrases(
  'my options|what times|next|who (?:is this|told|are you)|is there an? (?:\\w+ )?(?:doctor|dentist|stylist|slot)',
  '(?:what|how) about|possible|availability|openings?|anything|something|(?:is|are) ~2 free',
  '(?:slots?|times) ~2 available',
  `(?:can|could|may|shall) (?:i|we) (?!(?:please |also )?${PRACTICAL})`,
  '(?:can|could|would|will) you (?:please |also )?(?:make|do|put|use|try|take|confirm|read|go|call|say|fit|yes)',
  '(?:can|could) (?:it|that|my|he|she|they|someone)|(?:make|put|use) (?:it|that|me|my|this)|under',
  '(?:for|and) my (?!reference)',
  '(?:is|was) (?:that|it|this) (?:all )?(?:right|correct|okay|yes|the right|with|for|at)|are you sure|again',
  'what$|what (?:was|is) (?:that|it)$|(?:what|which) (?:day|date)|(?:time|when|who) is (?:that|it)(?: for)?$',
  'was (?:that|it)',
  '^when(?:$| (?:i|we|he|she|they|my|you|it))',
  'do you mean|(?:it|that) (?:is|needs to be) (?:for|with|an?)|i (?:want|need|would like) an?',
  'doctor \\w+ (?:there|available)',
  'with(?! (?:the|an?|their|your|me|us|it|this|that|them)\\b)|yes$',
);
const FAREWELL = everyPhrase('(?:good ?)?bye|see you(?: then| soon| there)?|have a (?:good|great|nice) (?:day|one)');

/** "Okay" and "right" also just open a sentence, so they agree only as the whole reply. */
const BARE_OKAY = phrases(
  '^(?:(?:okay|okey|k|kay|all right|right|then|please|thanks|thank you|a lot|(?:so|very) much|mhm)(?: |$))+$',
);
const TRAILS_OFF = phrases('and$|^\\w+ well$|(?:i|(?:i|we) just)$');
/** These ask the agent to confirm, or correct, a detail. */
const CHECKS = phrases(
  '(?:confirm|correct) (?:the|my) (?:time|date|day|details)(?: please)?$|^you sure|would have been|^yes to the',
  '^correct (?:the|my) \\w+(?: please)?$|^(?:okay )?so',
);
const LEADS_TO_QUESTION =
  /(?: (?:and|so|also|just|please|now|at|(?:can|could|would|will|do) (?:you|i)|i(?: will| would)?)){1,6}$/;
/** "I'm good" turns an offer down. */
const DECLINES = phrases('^(?:okay |thanks |thank you )?(?:i am|we are) (?:all )?(?:good|fine|okay|right)(?! with)');

/** Typed replies have slips. Only these words are mended, since a slip of most others could be a name. */
const MENDED = ['correct', 'perfect', 'please', 'proceed', 'sounds', 'confirm', 'right', 'enough', 'absolutely'];

function mend(word: string): string {
  if (word === 'sound' || word === 'pleased') return word;
  if (/^yes[mst]+$/.test(word)) return 'yes';
  return MENDED.find((right) => word.length > 4 && right[0] === word[0] && distance(word, right) === 1) ?? word;
}

function agrees(statement: string, isWholeReply: boolean): boolean {
  if (DECLINES.test(statement) || CHECKS.test(statement)) return false;
  if (!isWholeReply)
    return [statement, statement.replace(LEADS_TO_QUESTION, '')].some((head) => isAgreement(head.split(' ')));
  if (BARE_OKAY.test(statement)) return /\b(?:okay|okey|k|kay|right)\b/.test(statement);
  return !TRAILS_OFF.test(statement) && isAgreement(statement.split(' '));
}

function read(text: string, actions: (words: string) => Action[]): Consent {
  const said = normalise(text)
    .split(' ')
    .map(mend)
    .join(' ')
    .replace(/^so (?=(?:yes|yeah|yep)\b)/, '');
  if (BESIDE_THE_POINT.test(said)) return 'unclear';
  let words = actions(said).reduce((rest, action) => rest.replace(ORDERS[action], 'yes'), said);
  if (Object.values(ORDERS).some((order) => words.search(order) >= 0) && !REFUSAL.test(words)) return 'unclear';
  words = words.replace(IDIOMS, 'yes');
  for (const [harmless, plain] of HARMLESS) words = words.replace(harmless, plain);

  if (UNSURE.test(words)) return 'unclear';
  if (REFUSAL.test(words)) return 'no';
  if (text.length > MAX_TURN_CHARS || RESERVATIONS.test(words) || DETAIL.test(words)) return 'unclear';

  const reply = words.replace(FAREWELL, '').replace(/ +/g, ' ').trim();
  const questionAt = QUESTION.exec(reply)?.index ?? reply.length;
  const question = reply.slice(questionAt);
  if (REOPENING.test(question)) return 'unclear';
  // "Okay?" and "Correct?" ask; they don't agree.
  if (question === '' && /\?\W{0,3}$/.test(text) && !/why not|(?:can|could|would|will) you/.test(said))
    return 'unclear';
  return agrees(reply.slice(0, questionAt).trim(), question === '' && reply === words) ? 'yes' : 'unclear';
}

/**
 * Reads the reply to a read-back. A false yes writes a real booking, so a yes must be made wholly of words of
 * agreement, with at most a request for information after it. Whatever else is said makes it `unclear`, or `no`
 * if it holds a refusal.
 */
export const readConsent = readOnce((text): Consent => {
  return read(text, (words) => (AGREES_TO_ALTER.test(words) ? ['cancel', 'move'] : ['book', 'message']));
});

/** Like `readConsent`, knowing what was read back: "cancel it" agrees to a cancellation, and to nothing else. */
export function readConsentTo(action: Action, text: string): Consent {
  return consentTo(text, action);
}

const consentTo = readOnceWith((text, action: Action) =>
  read(text, () => (action === 'move' ? ['move', 'book'] : [action])),
);
