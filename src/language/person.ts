import { readOnce } from './recent.js';
import { around, clauses, either, everyPhrase, matchesOf, normalise, phrases, saysOnly } from './words.js';

const HUMAN = either('human(?: being)?|person|people|operator|representative|rep|agent|receptionist');
const ROLE = either(
  HUMAN,
  'manager|supervisor|owner|boss|staff|employee|colleague|assistant|secretary|reception|front desk|desk|office',
  'customer (?:service|support|care)|support|billing|department|team|advis[eo]r|dispatch|dispatcher',
  'doctor|dentist|nurse|hygienist|stylist|barber|plumber|technician',
);
const MACHINE = either('machine|robot|bot|chatbot|computer|recording|ai|a i|automated(?: \\w+)?|virtual \\w+');
const REAL = either('real |live |actual ');
const TALK = either('talk|talking|speak|speaking|chat|chatting|have a word');
const WHOM = `(?:(?:an?|the|your|some|one of|my) )?(?:\\w+ ){0,2}?(?:${ROLE}s?|someone|anyone)`;

const NOT_A_NAME = either('you|my|me|him|her|them|the|an?\\b');
const REACH = either('contact|contacting|reach|get hold of|get through to');
const DEMAND = either('get me|give me|want|need|would like|prefer|can i (?:get|have)');
const FOR_A_JOB = either(' (?:to|who|with|that|i had|i saw|from last) (?!talk|speak|help|me\\b)');
const CAN_I = either('can|could|may|let|like to|want to|need to');
const REQUESTS = everyPhrase(
  `${TALK}(?: \\w+ly)? (?:to|with) (?:${WHOM}|whoever)`,
  `${CAN_I}(?: i| me)?(?: please| just)? ${TALK} (?:to|with) (?!${NOT_A_NAME})\\w+`,
  `${REACH} (?:(?:an?|the) (?:\\w+ )?(?:${HUMAN}|manager)|someone(?! to (?!talk|speak|help)))`,
  '(?:put|patch) (?:me|us) through',
  '(?:transfer|connect) (?:me|us|my call|this call|the call)(?! to (?:the|my) (?:wifi|internet))',
  `(?:pass|hand|send) me (?:over |on )?to ${WHOM}|switch me (?:over )?to an? (?:\\w+ )?${HUMAN}`,
  '(?:be|get) (?:transferred|connected|put through)(?! to (?:another|a different) (?:doctor|dentist|stylist|practice))',
  `(?:get|put) ${WHOM} on(?: the (?:phone|line)|$)|transfer to (?:me )?an? ${HUMAN}`,
  `${DEMAND} (?:an?|the|your) (?:${REAL}|human |office )?(?:${HUMAN}|manager|supervisor|front desk)(?!${FOR_A_JOB})`,
  `(?:is there|are there)(?: an?| any)? ${REAL}?(?:${HUMAN}|someone|anyone|manager) ~3 ${TALK} (?:to|with)`,
  `(?:have|got) ~2 (?:${HUMAN}|someone|anyone) ~3 ${TALK} (?:to|with)$`,
  `${DEMAND} someone to speak (?:to|with)$`,
  'can (?:someone|anyone) else (?:help|take a look at my|deal|handle)',
  `is (?:there )?(?:an?|the) ${REAL}?(?:${HUMAN}|manager|owner) (?:there|available|around|in$)`,
  'is doctor \\w+ (?:there|around|in)(?: right now| please)?$|(?:need|want) someone (?:real|human)',
  'operator$(?<!(?:an?|the|am) (?:\\w+ )?operator)',
  `(?:can|could) an? ${REAL}?${HUMAN} (?:help|take over|pick up|answer)`,
  `get me someone$|is (?:there )?(?:someone|anyone) (?:available|free) to ${TALK}|is there (?:someone|anyone) there$`,
  'any (?:real |live )?(?:humans?|people) (?:there|around)|someone real (?:to )?(?:pick up|answer|help)',
  `let me ${TALK} (?:to|with) (?:him|her|them)`,
  '(?:hablar|comunicarme) con|(?:paseme|pasame|comuniqueme) con|operadora?|representante|persona real',
);
const DISLIKE = either(
  'not (?:want|like|wish|going|comfortable|feel comfortable)|hate|refuse|tired of|sick of|done|stop',
);
/** Negative in form, and still a request. */
const REJECTS_MACHINE = phrases(
  `${DISLIKE} ~6 (?:to|with) (?:an? |this |some |the )?(?:\\w+ )?${MACHINE}s?`,
  `not want (?:to ${TALK} (?:to|with) you(?! about)|an? ${MACHINE})|no more ${MACHINE}s|^no ${MACHINE}s`,
);
/** A caller who can't go on in English needs a person, whatever else they say. */
const NO_ENGLISH = phrases(
  '(?:i|we|me) (?:do not|can not|no|not) (?:really )?(?:speak|understand|talk|know) (?:\\w+ ){0,2}english',
  '^(?:sorry |hello |please )*(?:no|not) (?:speak |good |much )?english',
  'my english (?:is )?(?:not|no|(?:very )?(?:bad|poor))',
  'no (?:hablo|entiendo|se|hablamos) (?:\\w+ ){0,2}ingles|(?:habla|hablas|hablan) espanol',
  '(?:need|want|get me) an? (?:\\w+ )?(?:interpreter|translator)(?! (?:for|at) )',
);
const OFTEN = either(
  '(?:two|three|four|five|six|seven|ten|\\d+|several|many|multiple|few|dozen) (?:times|\\w*(?:messages|mails))|twice',
);
const TRIED_BEFORE = phrases(
  `(?:called|calling|phoned|rang|tried|left) ~3 (?:${OFTEN}|all (?:day|week|morning)|for (?:days|weeks)|over and over)`,
  '(?:second|third|fourth|fifth|\\d(?:nd|rd|th)) (?:time ~3 (?:call\\w*|phon\\w+)|call|message)',
  'keep (?:calling|leaving)',
);
const CONTACT = either('call|get|got|hear|ring');
const NO_ONE = either('nobody|no one');
const UNANSWERED = phrases(
  `(?:${NO_ONE}|never|not) ~3 (?:${CONTACT}\\w* (?:\\w+ )?back|return\\w*|answer\\w*|pick\\w* up|respond\\w*)`,
  'no (?:answer|response|reply|call ?back)|still (?:waiting|nothing)|heard nothing|not heard',
);
const ALWAYS_IGNORED = phrases(
  `(?:${NO_ONE} (?:\\w+ )?ever|you (?:\\w+ )?never) (?:calls?|gets?|rings?) (?:me |us )?back`,
);

/** Another message is no answer to a caller whose messages have gone unanswered. */
function isIgnored(words: string): boolean {
  return ALWAYS_IGNORED.test(words) || (TRIED_BEFORE.test(words) && UNANSWERED.test(words));
}

const BARE = everyPhrase(
  HUMAN,
  'manager|supervisor|owner|reception|front desk|customer (?:service|support)|staff|transfer|humano|agente',
  '(?:\\w+ )?(?:department|team)(?= please)',
);
const BARE_PADDING = everyPhrase(
  'an?|the|real|live|actual|please|now|just|yes|yeah|no|okay|hi|hello|i said|thanks|thank you|damn|por favor|un|una',
);
const DECLINED = phrases(
  '(?:not (?:really )?(?:need|want|have|asking|trying|looking)|no need|rather not|without)(?: (?:to|for|you|be))*$',
  '(?:do not|never|not)$',
);
const A_VISIT = either(
  'therapist|psychologist|psychiatrist|counsell?or|appointment|consultation|come in|book|schedule',
);
const NOT_NOW = phrases(
  '(?:i|we) (?:was|were|have been|did|had to|will)(?: just| already)?$',
  '(?:am i|are we|do i (?:need|have) to|when i|after|was nice)$',
  `${A_VISIT}(?: \\w+)? (?:to|and|i can)$`,
);

/**
 * True when the caller asks to be put through to a person now, can't speak English, or has called in vain before.
 * Asking for a callback is a message instead.
 */
export const wantsPerson = readOnce((text): boolean => {
  const words = normalise(text);
  if (NO_ENGLISH.test(words) || isIgnored(words)) return true;
  if (REJECTS_MACHINE.test(words) || saysOnly(words, BARE, BARE_PADDING)) return true;
  return clauses(text).some((clause) =>
    matchesOf(REQUESTS, clause).some((match) => {
      const { before } = around(match);
      return !DECLINED.test(before) && !NOT_NOW.test(before);
    }),
  );
});

const WHAT_YOU_ARE = either('human|person|real|alive|live|artificial', MACHINE);
const ARE_YOU = either('are you|you are|you were|you be|if your|call you|is (?:this|that)|(?:if|whether) this is');
const TRULY = either('not|secretly|really|actually|even|just|like|an?|some|kind|sort|of|real|actual|live');
const ASKS_IF_HUMAN = phrases(
  `${ARE_YOU}(?: ${TRULY}){0,5} ${WHAT_YOU_ARE}(?! (?:who|that|i|to|quick|busy|good|help\\w*))`,
  `(?:am i|i am) ${TALK} (?:to|with) ~3 ${WHAT_YOU_ARE}|you sound like an? ${MACHINE}`,
  `${HUMAN} or ~2 ${MACHINE}|${MACHINE} or ~2 ${HUMAN}|what are you$`,
  '(?:eres|es usted) (?:una? )?(?:persona|robot|maquina|humano|real)',
);

/** True for "are you a real person?" and the like, which ask for an honest answer and not for a transfer. */
export function asksIfHuman(text: string): boolean {
  return ASKS_IF_HUMAN.test(normalise(text));
}
