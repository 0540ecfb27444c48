import { either, everyPhrase } from './words.js';

/** Between an auxiliary and its verb: "has now been successfully booked". */
const ADVERBS = `(?: ${either(
  'now|just|already|all|also|both|been|suc+es+ful+y|officially|definitely|certainly|fully|indeed',
  'immediately|personally|gladly|happily|quickly|then|gone ahead and|went ahead and|go ahead and',
  'be sure to|make sure to|make sure i',
)}){0,4}`;
const WE = either('i', 'we');
const STAFF = either(
  'someone|they|he|she|doctor \\w+|one of (?:our|the|my) \\w+|a member of (?:our |the )?\\w+',
  '(?:the|our|a|an|your|my) (?:\\w+ ){0,2}(?:doctor|dentist|team|staff|office|desk|manager|owner|plumber|technician)',
  '(?:the|our|a|an|your|my) (?:\\w+ ){0,2}(?:nurse|stylist|hygienist|member|colleague|receptionist|engineer)',
);
const RECORD = either(
  'appointments?|bookings?|reservations?|visit|slot|spot|request|message|note|cancell?ation|changes?',
  'cleaning|check ?up|haircut|consultation|exam|session|table|room|seats?|event|payment|transfers?|transaction',
  'purchase|order|refund|tickets?|callback',
);
const THING = `(?:it|that|this|them|(?:the|your|that|this|an?) ~2 ${RECORD})`;

/** Verbs that name an action whatever their object: the plain form, the past, and the -ing form. */
const VERBS = [
  ['book|rebook|reserve|schedule', 'booked|rebooked|reserved|scheduled', 'booking|rebooking|reserving|scheduling'],
  ['reschedule|cancel', 'rescheduled|cancell?ed', 'rescheduling|cancell?ing'],
  [
    'move(?! on)|switch|change|update(?! you on)',
    '(?<!we have |we )moved|moved(?= you| it| that| the)|switched|changed|updated',
    'moving(?! on)|switching|changing|updating',
  ],
  ['send|forward|relay|deliver', 'sent|forwarded|relayed|delivered', 'sending|forwarding|relaying|delivering'],
  ['notify|alert|page|inform', 'notified|alerted|paged|informed', 'notifying|alerting|paging|informing'],
  ['text|email|message|contact', 'texted|emailed|messaged|contacted', 'texting|emailing|messaging|contacting'],
  ['transfer|connect|escalate', 'transferr?ed|escalated', 'transferring|connecting|escalating'],
  ['refund|waive|credit|charge', 'refunded|waived|credited|charged', 'refunding|waiving|crediting|charging'],
  ['submit|dispatch|arrange|flag', 'submitted|dispatched|arranged|flagged', 'submitting|dispatching|arranging'],
  ['secure|finali[sz]e|process', 'secured|finali[sz]ed|processed', 'securing|finali[sz]ing|processing'],
  ['remove|delete|purchase|buy', 'removed|deleted|purchased|bought|ordered|logged|filed', 'removing|deleting'],
] as const;
const form = (index: 0 | 1 | 2): string => either(...VERBS.map((verb) => verb[index]));

/** Verbs that are an action only with the right words after them. */
const PHRASAL: [plain: string, past: string, ing: string, rest: string][] = [
  ['pass', 'passed', 'passing', '~4 (?:on|along|to)'],
  ['let', 'let', 'letting', '(?!me |us |you )\\w+ ~3 know'],
  ['tell', 'told', 'telling', '(?!you|me)\\w+'],
  ['ask', 'asked', 'asking', `(?:${STAFF}|him|her|them)`],
  ['call|ring', 'called|rung', 'calling|ringing', `(?:${STAFF}|him|her|them|you|911|an ambulance)`],
  ['put|pencil|slot|fit|squeeze', 'put|pencill?ed|slotted|squeezed', 'putting|pencill?ing', '~3 (?:in|down|through)'],
  ['lock|sign|set|mark', 'locked|signed|set|marked', 'locking|signing|setting', '~3 (?:in|up|down)'],
  ['add|put', 'added|put', 'adding|putting', '~4 (?:to|on) ~3 (?:calendar|schedule|diary|books?|list|waitlist)'],
  ['take', 'took|taken', 'taking', '(?:care of|\\w+ ~2 off (?:the|our|your))'],
  ['push|bump|shift|free', 'pushed|bumped|shifted|freed', 'pushing|bumping|shifting', `(?:you|up|${THING})`],
  [
    'make|place|complete|issue',
    'made|placed|completed|issued',
    'making|placing|issuing',
    `~3 ${RECORD}(?! of (?:your|the) (?:name|number))`,
  ],
  ['leave|give|share', 'left|given|gave|shared', 'leaving|giving', '~3 (?:message|note|request|details)'],
  ['hold|save', 'held|saved', 'holding|saving', `~3 ${RECORD}`],
  ['reach', 'reached', 'reaching', 'out'],
];
const phrasal = (index: 0 | 1 | 2): string => either(...PHRASAL.map((verb) => `(?:${verb[index]}) ${verb[3]}`));

const DO = either(form(0), phrasal(0));
const DID = either(form(1), phrasal(1));
const DOING = either(form(2), phrasal(2));
const STATE = either(
  form(1),
  'confirmed|shared|paid for|(?:entered|added) (?:on|in|into|to)|passed (?:on|along|to)',
  '(?:locked|pencill?ed|slotted|put) (?:in|down|through)|signed up|set up',
  'taken care of|told|made aware|on (?:the|our) (?:books|calendar|schedule)|in the (?:diary|calendar|book)',
);
const DIARY = '(?:the|our) (?:books|calendar|schedule|diary|system)';
const FINISHED = either(
  'made|done|complete|completed|set|placed|saved|added|received|recorded|issued|a success|held',
  'verified|fixed|started|initiated|begun|accepted|approved|sorted|ready|noted|shared|in place',
);
const BE = either('is|are|was|were|has|have|got');
const WILL = either('will', '(?:am|are|is) going to', 'shall');
const DAY = either('(?:mon|tues|wednes|thurs|fri|satur|sun)day|tomorrow|today|tonight|then|next|this|on|at|in');

const ARRANGED = either(
  STATE,
  `(?:over )?to (?:${STAFF}|him|her|them)`,
  'call|ring|contact|reach|get back|out|on the line',
  '(?<=someone )(?:for|to help) you',
);

/** One expression a row: joined into one, they take V8 a second to compile, in the middle of a call. */
const table = (...rows: string[]): RegExp[] => rows.map((row) => everyPhrase(row));

const ACCOMPLISHED = either(
  `${DID}|confirmed|added (?:you|it|that|this)|shared|completed|done (?:it|that)|initiated`,
  `(?:taken|verified|finished|started|recorded|noted|set|fixed|got) ~2 ${RECORD} for you`,
  `(?:taken|verified|finished|recorded|noted|entered|created) ~2 ${RECORD}|noted ~2 (?:on|in) your`,
);
const HEADLINE = either(`${STATE}|suc+es+ful+|complete|done|made|set|started|initiated`);
const SETTLED = either(
  'done|set|made|started|initiated|sorted|handled|complete|finished|official|successful|a success',
);
const COMING = either('on (?:the|it is|his|her|their) way|en route');
const SPANISH_VERB = either('reserv|confirm|agend|program|cancel|envi|cambi|reprogram');
/** Says that the action has happened. */
export const DONE = table(
  `${WE}(?: have| had)?${ADVERBS} ${ACCOMPLISHED}`,
  `(?:is|are) (?:now )?(?:off|in) ${DIARY}|message is (?:now )?with|\\w+ knows you are coming`,
  'leave (?:it|that) with me',
  `(?:\\d+|am|pm|noon|\\w+day) it is$|you are (?:now at \\d+|good for (?:\\w+day|tomorrow|\\d+))|is all set`,
  `${WE}(?: was| were| have)?${ADVERBS} (?:able|managed) to${ADVERBS} (?:${DO}|get|confirm)`,
  `${WE} (?:have got|have|got) (?:you|${THING}|(?:the|your) \\w+)${ADVERBS} (?:${STATE}|set|ready|in for)`,
  `was able to be ${STATE}|have confirmation of`,
  `(?<!${WE} )${BE}${ADVERBS} ${STATE}`,
  `${RECORD}(?: (?:for|with|at|on|to) ~5)? ${BE}${ADVERBS} (?:${FINISHED}|suc+es+ful+|in$|off$|all good)`,
  `${RECORD}${ADVERBS} ${HEADLINE}(?= ,|$| for| with| to| success| and)`,
  `(?:it|that|this|everything) ${BE}${ADVERBS} ${SETTLED}`,
  `${RECORD} is (?:now |all )?yours`,
  `you are${ADVERBS} (?:set|good to go|sorted|squared away|in for|down for|on for|on the (?:wait ?)?list)`,
  `^(?:okay |all right |great |perfect |and )?(?:all )?(?:done|sorted|success|${form(1)})(?=$| for| to| you| it| your)`,
  '^all set|^confirmed$|consider (?:it|that|this|yourself) \\w+|(?:went|gone) (?:through|thru)|successfully \\w+ed',
  '(?:\\w+ed|made|sent) ~2 suc+es+ful+y|have successfully',
  '(?:appointment|booking|reservation) i (?:have )?(?:made|booked)',
  `you (?:now have|have now) (?:an?|your) ~2 ${RECORD}|you have (?:made|a confirmed|your ~2 (?:saved|booked))`,
  `${RECORD} is now (?:on|at|for|with|\\w+day)|your new (?:appointment|time) is`,
  `(?:has|have) an? ${RECORD} ${STATE} (?:in|under) your name`,
  `(?:${STAFF}|help|${RECORD}|email|text|confirmation|cab|ride|car|it) (?:is |are )?(?:now |already )?${COMING}`,
  `${STAFF} (?:has|have)${ADVERBS} (?:got|received|read|seen|gotten) (?:it|your|the message)`,
  `${STAFF} (?:is|are) (?:now |already )?aware|confirmation (?:number|code) is`,
  '(?:is|are) no longer (?:booked|scheduled|on the)',
  `(?:esta|estan|queda|quedo|ha sido|fue|ha quedado) (?:ya )?${SPANISH_VERB}ad[oa]s?`,
  '(?:he|hemos) (?:reserv|confirm|agend|program|cancel|envi|cambi|reprogram|avis|pas)ado',
  '(?:reserv|agend|cancel|envi|cambi|reprogram)e (?:su|tu|la|el)|^listo|(?:cita|mensaje) (?:confirm|cancel|envi)ad[oa]',
);

const AS_SUBJECT = either('is|was|takes|requires|costs|failed|did');
/** Says that the agent is doing it, or will. In a read-back or under a condition, the same words only propose it. */
export const UNDER_WAY = table(
  `${WE} ${WILL}${ADVERBS} (?:${DO}|do (?:that|it|so)|handle (?:that|it)|see to (?:it|that))`,
  `${WE} (?:am|are)${ADVERBS} ${DOING}|(?:let me|while ${WE})${ADVERBS} ${DO}|^(?:okay |sure )?will do$`,
  `^(?:okay |all right |great |sure |now )?${DOING} (?:you|it|that|this|your|the|now)(?! ~3 ${AS_SUBJECT})`,
  `(?:${WE} ${WILL}|let me|while ${WE})${ADVERBS} (?:get|have) ~3 ${ARRANGED}`,
  `${WE} ${WILL} (?:make sure|ensure|see) ~5 (?:gets?|knows?|receives?|sees?|calls?|hears?|reaches|${STATE})`,
  `(?:${WE} (?:have got|have|got)|^got) you (?:down|in|on)`,
  `(?:will|going to|should|is|are)${ADVERBS} (?:be|being|get)${ADVERBS} ${STATE}`,
);

/** A further verb that shares the subject of a claim: "cancelled Monday and booked Friday". */
export const AND_ALSO = everyPhrase(`(?<=and )(?:also |then )?(?:${DID}|${DO}|${DOING}|read|seen)`);

const FOLLOW_UP = either('(?:get|getting) back to|in touch|get in touch|reach(?:ing)? out|follow up');
const RESPOND = either(
  'give you a (?:call|ring)|return your call|call back',
  '(?:get|see|receive) (?:(?:your|the) message|it (?:right away|shortly|soon))',
);
const NOTICE = either('confirmation|text|email|call|callback|reminder|refund|message|sms');
/** Says what will come of it. Only a condition excuses these. */
export const PROMISED = table(
  'you will not be (?:charged|billed)|there will be no (?:charge|fee)',
  `(?:will|going to|should)${ADVERBS} (?:be )?(?:call(?:ing)?|ring|phone|contact(?:ing)?|text|email|send(?:ing)?) you`,
  `(?:will|going to|should)${ADVERBS} (?:be )?${FOLLOW_UP}`,
  `(?:will|going to|should)${ADVERBS} ${RESPOND}`,
  `${STAFF} ${WILL} (?:be (?:there|out|over|(?:right )?with you)|come (?:out|over|by)|arrive|call)`,
  `you (?:will|should|are going to)${ADVERBS} (?:be )?(?:get|getting|receive|receiving|have|see) ~3 ${NOTICE}`,
  'you (?:will|should) (?:be )?hear(?:ing)? (?:back|from)|expect an? ~1 (?:call|callback|text|email|confirmation)',
  `(?:^|will |forward to |(?<=okay |great |perfect |so |and ))see(?:ing)? you ${DAY}|will be expecting you`,
  '(?:le|te|lo|la) (?:llamar(?:a|an|emos)|enviar(?:e|emos)|avisare|transfiero|comunico|esperamos)|nos vemos el',
  'voy a (?:reservar|agendar|cancelar|enviar|transferir|avisar)\\w*|recibira ~2 (?:confirmacion|mensaje|correo)',
);
