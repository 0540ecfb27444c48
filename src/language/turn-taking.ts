import { correctsChoice } from './choices.js';
import { NOT_DONE } from './cues.js';
import { GIVEN_NAMES } from './details/given-names.js';
import { NUMBER_WORDS } from './details/number-words.js';
import { onlyNamesRelative } from './party.js';
import { readOnce } from './recent.js';
import { either, everyPhrase, MAX_TURN_CHARS, matchesOf, normalise, phrases, saysOnly } from './words.js';

export { isEcho } from './echo.js';

const THANKS = 'thank you(?: (?:so|very) much)?|thanks(?: a lot| so much| again)?|cheers|gracias';
const POLITE = `${THANKS}|okay|all right|please|sorry|well|so|just|yes|yeah|yep|sure|hey|actually|mhm|and`;
const NOTHING = everyPhrase('(?!)');

/** True when there are no words: only hesitations, sound tags such as "[cough]", or punctuation. */
export function isFiller(text: string): boolean {
  return normalise(text.slice(0, MAX_TURN_CHARS).replace(/\([^()]{0,40}\)|\*[^*]{0,40}\*/g, ' ')) === '';
}

const LISTENING = everyPhrase(
  'mhm|okay|kay|all right|right|yeah|yes|yep|yup|ya|sure|i see|got it|gotcha|great|good|cool|fine|nice|perfect',
  `sounds good|makes sense|understood|of course|go on|wow|si|aja|${THANKS}`,
);

/** True when the turn is only the noises of someone listening. */
export const isBackchannel = readOnce((text): boolean => {
  const words = normalise(text);
  return words === '' ? /^\W*(?:m{2,}|h+m+)\W*$/i.test(text.slice(0, 20)) : saysOnly(words, LISTENING, NOTHING);
});

const MOMENT = '(?:(?:one|1|a|two|a few|a couple(?: of)?) )(?:quick |more )?(?:sec|second|moment|minute|min|mo|bit)s?';
const HALT = either(
  `wait|stop(?! by| in)|hang on|hold on|hold up|hold it|no(?! problem| worries)|nope|whoa|pause|${MOMENT}`,
);
const STOP = phrases(
  `^(?:(?:${POLITE}|but) ){0,4}${HALT}`,
  'wait wait|no no|no wait|stop talking|please stop|shut up|be quiet|excuse me|slow down|hang on|hold on|espere|espera',
  'that is (?:wrong|not right|not correct|incorrect|not it|not what)|let me (?:finish|speak|talk)',
);

/** True when the caller tells the agent to stop talking, whatever they go on to say. */
export function asksToStop(text: string): boolean {
  return STOP.test(normalise(text));
}

const FETCH = either('get|grab|find|check|look|look at|look for|look up|pull up|open|ask|see|think|fetch');
const I_WILL = either('let me|let us|i (?:need|have|have got|got|am going) to|i will|while i');
const SOMETHING = either(
  ' (?:my|the) (?:work |other |insurance )?\\w+(?: (?:book|card|number))?',
  ' (?:a|some) (?:pen|pencil|paper|piece of paper|look)| (?:about )?(?:it|that)(?: up)?',
  ' something to write (?:with|on)',
);
const HOLD = everyPhrase(
  `${I_WILL}(?: just| go| quickly| go and| double)* ${FETCH}(?: (?:at|for|up|with))?${SOMETHING}?`,
  `(?:give me |for )?${MOMENT}|put you on hold|(?:hold|hang) on|hold(?: the line)?|hang tight|wait|bear with me`,
  '(?:i will )?be right back|do not (?:hang up(?: on me)?|go(?: anywhere)?)(?: yet)?|stay on the (?:line|phone)',
  'i am (?:just |still )?(?:checking|looking|thinking|driving|parking|pulling over|getting (?:my|a) \\w+)',
  'someone is at the door|un (?:momento|momentito|segundo)|espere',
);
const HOLD_PADDING = everyPhrase(
  POLITE,
  '(?:can|could|would) (?:you|i)|real quick|quickly|here|there|first|now|por favor',
);

const SECOND_THOUGHT = everyPhrase(NOT_DONE);

/** True when the whole turn asks the agent to wait, or takes back a goodbye to do so. */
export function asksToHold(text: string): boolean {
  const words = normalise(text);
  if (saysOnly(words, HOLD, HOLD_PADDING)) return true;
  const goodbye = matchesOf(GOODBYE, words).at(-1);
  if (!goodbye) return false;
  const end = goodbye.index + goodbye[0].length;
  const afterwards = words.slice(end).replace(SECOND_THOUGHT, 'wait').replace(GOODBYE_PADDING, '');
  return saysGoodbye(words.slice(0, end)) && saysOnly(afterwards, HOLD, HOLD_PADDING);
}

const REPEAT_ALONE = everyPhrase(
  'what (?:was|is) that|say what|what|huh|pardon(?: me)?|excuse me|come again|again|one more time|sorry|como|perdon',
  'mande',
);
const REPEAT_PADDING = everyPhrase('i am|please|wait|i beg your');
const SAY = either('say|read|go over|go through|run through|tell me|give me|hear');
const REPEAT = phrases(
  `${SAY} (?:that|it|this|those|them)(?: \\w+){0,2} (?:again|one more time|once more)`,
  'say again',
  '(?<!let me |i will |i )repeat(?= (?:that|it|the|those|them|what|yourself|please)|$)',
  '(?:what|which|when|who) ~2 did you (?:just )?say|what (?:was|were) ~3 again',
  '(?:did|could|can) not (?:quite |really )?(?:hear|catch|get) (?:that|you|what|the last|it$)',
  'did not (?:hear|catch|understand)$',
  'i missed (?:that|what)|you (?:are breaking|broke) up|you cut out|repetir|repita',
);

/** True when the caller asks to hear the last line again. */
export function asksToRepeat(text: string): boolean {
  const words = normalise(text);
  return REPEAT.test(words) || saysOnly(words, REPEAT_ALONE, REPEAT_PADDING);
}

const I_NEED = either(' i (?:need|needed|wanted|have|had)');
const THAT_IS = either('is|was|will be|would be|should be');
const NO_MORE = either(
  '(?:i am|that is) (?:fine|okay)(?=$| thank)|not (?:right now|today|at the moment)|all good|thanks|thank you',
);
const GOODBYE = everyPhrase(
  '(?:good ?)?bye|good ?night|take care',
  '(?:see|talk to) (?:you|ya)(?: (?:then|soon|later|tomorrow|(?:on )?\\w+day|next week))?',
  'have a (?:good|great|nice|lovely|wonderful) \\w+|adios|hasta luego|eso es todo|nada mas',
  `(?:that|this) ${THAT_IS} (?:about )?(?:all|it|everything)(?! (?:right|correct|good|fine))${I_NEED}?`,
  'that (?:will|should) do it|that (?:does|covers) it|nothing (?:else|more|further)',
  '(?:do )?not need anything (?:else|more)',
  '(?:i am|we are) (?:all )?(?:good|set|done|finished)',
  `(?<=no |nope )${NO_MORE}`,
  'all set',
  'i (?:have |have got |got |need )to (?:go|run)',
);
const GOODBYE_PADDING = everyPhrase(
  'for (?:all )?(?:your|the) (?:help|time|assistance)|for (?:now|today|me|everything|helping(?: me)?)|right now',
  'you have been (?:very |so |really |a )?(?:helpful|great(?: help)?|big help)',
  '(?:i )?(?:really )?appreciate (?:it|that|your help)',
  POLITE,
  'no|nope|nah|great|perfect|good|awesome|wonderful|lovely|cool|i think|i guess|then|now|today|you too|sounds',
  'very much|so much',
);

/** True when the turn ends the call and asks for nothing. "That's it" can also be a yes: read consent first. */
export const saysGoodbye = readOnce((text): boolean => {
  return text.length <= MAX_TURN_CHARS && saysOnly(normalise(text), GOODBYE, GOODBYE_PADDING);
});

const THE_REQUEST = either('it|that|the whole thing|the (?:booking|appointment|message)');
const DO_NOT = either('do not|let us not|no need to|rather not|not want (?:you )?to|not need (?:you )?to');
const ACT = either(
  'book|send|schedule|bother|go ahead|do (?:it|that)|(?:cancel|move|change|pass) (?:it|that|anything)',
  'leave a message',
);
const ONLY_A_PREFERENCE = either('you|we|(?:it |me )?too|me (?:any )?(?:texts|emails|reminders)');
const WITHDRAWS = phrases(
  'never mind',
  `(?<!not |i |always |might |will |to )forget (?:about )?${THE_REQUEST}`,
  '(?:scratch|scrap|disregard) (?:that|it)|(?<!not )changed my mind|i take (?:that|it) back|hold off|call it off',
  'olvidelo|olvidalo',
  `(?<!(?:why|if) (?:you |i |we )?)${DO_NOT} ${ACT}(?! ${ONLY_A_PREFERENCE})`,
  'not (?:want|need) (?:it|that|(?:the|an) appointment) (?:any more|after all)',
  '^(?:no |actually |wait )*(?:cancel that|leave it|skip it|(?:please )?do not)(?: please| thanks)?$',
);

/** "Scratch that, the second one" takes back only a pick. "Scratch that second one" picks nothing. */
const SCRATCHES = phrases('scratch that(?! \\w+ one)');

/** True when the caller takes back what they asked for. */
export const withdraws = readOnce((text): boolean => {
  const words = normalise(text);
  return WITHDRAWS.test(words) && !(SCRATCHES.test(words) && correctsChoice(text));
});

const NEEDS_MORE = either(
  'and|but|or|because|if|the|an|my|your|our|their|at|to|with|of|from|dot|dash|hyphen|underscore|double|triple|doctor',
  'i|i am',
);
const OPENING = either(
  'i (?:need|want|would like|was wondering)|how about|what about|can you|could you|maybe|next|spelled|area code',
  'actually|i mean',
);
const DANGLING = phrases(
  `${NEEDS_MORE}$`,
  '\\w{2,} a$|(?<!(?:think|hope|guess|suppose|believe) )so$',
  '(?:it|that|name|number|email|address|birthday|birth|which) is$',
  `${OPENING}$`,
  '(?:appointment|book|it is|one|come in|come) (?:for|on)$',
);
const COMPLETE = phrases(
  '(?:yes|yeah|sure) (?:it is|that is|i am)$|(?:what|all|whatever) i (?:need|want|would like)$',
  '(?:love|yes i would like) to$',
  '(?:someone|anyone|person|human|manager) ~3 (?:speak|talk|chat) (?:to|with)$',
  '(?:the|a|my|your) doctor$|(?:what|who|where|when) ~5 (?:at|to|with|from|of|is)$',
);
const TRAILING_OFF = /(?:\b(?:u+m+|u+h+|erm?)\W{0,3}|[,…-]|\.\.\.)$/i;

/** True when the caller has paused in the middle of a sentence. */
export function soundsUnfinished(text: string): boolean {
  const end = text.trimEnd().slice(-200);
  if (TRAILING_OFF.test(end)) return true;
  const words = normalise(end);
  return DANGLING.test(words) && !COMPLETE.test(words);
}

const LEADS_ON = phrases(
  '(?:for|on|after|before|between|until|till|around|about|by|than|since|when|while|unless|its|his|some|any|every|very)$',
  '(?:i|we|he|she|they)(?: (?:have|has|had|would|will|can|could|should|was|were|am|are|is|needs?|wants?|just))?$',
  '(?:would|will|could|should|might) be$',
);

/**
 * True when more usually follows the last words. It errs more often than `soundsUnfinished`, so it earns a shorter wait.
 * It makes no exception for a whole answer: "Yes I would" is also how "Yes I would like another day" begins.
 */
export function mayGoOn(text: string): boolean {
  return LEADS_ON.test(normalise(text.slice(-200))) || onlyNamesRelative(text);
}

/** True when the last word may be the front of a longer number or name, as in "ten … thirty" or "Mary Ann … Peterson". */
export function mayBeCutShort(text: string): boolean {
  const last = normalise(text.slice(-200)).split(' ').at(-1) ?? '';
  return /\d$/.test(last) || NUMBER_WORDS.has(last) || GIVEN_NAMES.has(last);
}
