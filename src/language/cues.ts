/** The small words that steer a conversation. Each pattern is for normalised text. */
import { either, phrases } from './words.js';

const DAY = '(?:mon|tues|wednes|thurs|fri|satur|sun)days?';

// Agreeing and objecting.
export const OPENS_WITH_YES = phrases('^(?:yes|yeah|yep|yup|sure|correct|perfect|that is (?:right|correct))');
export const OPENS_WITH_NO = phrases('^(?:no|nope|nah)');
export const BARE_NO = phrases('^(?:no|nope)(?: thanks| thank you)?$');
export const RESERVATION = phrases('but|except|wait|actually|although|though|only|change|wrong|not');
export const CORRECTS = phrases(
  '^(?:no|nope)|sorry|actually|wait|oops|i (?:mean|meant|said)|wrong|incorrect|mistake|correction|not|should be',
);
export const IS_WRONG = phrases(
  'wrong|incorrect|not (?:right|correct|my|how|the)|mistake|misspelled|change|fix|update|different|another|off|ends (?:in|with)',
);
export const NOTHING_WRONG = phrases(
  '^(?:no |sorry |actually )*nothing(?: sorry| at all)?$|(?:it|that|everything) (?:is|was) (?:all )?(?:fine|right|correct|good|okay)',
  '(?<!not )go ahead|my mistake|i misheard|keep it as',
);
export const GIVES_UP = phrases(
  '(?:do not|not) (?:want|need) (?:it|to|that|an?|any)|not (?:now|today|any more)|think (?:about it|it over)|leave it',
  'check (?:with )?my \\w+ (?:first|and)|(?:call|ring) you back|get back to you',
);
export const DECLINES = phrases(
  'rather not|prefer not|do not (?:want to|have|know|remember)|not (?:giving|going to|sure)|no (?:phone|number)',
  'skip|anonymous|none of your',
);
export const ASKS_WHY = phrases('why|do you (?:really )?need|what (?:is that|do you need (?:it|that)) for');

// Goals.
export const EXISTING = phrases(
  'existing|already (?:have|booked|made)|(?:old|other|current|previous) (?:appointment|booking)|(?:old|previous) one',
);
export const MY_APPOINTMENT = phrases('my (?:own )?(?:appointment|booking|visit)');
export const NEW_BOOKING = phrases('(?:new|another|second|extra) (?:appointment|booking)|new one');
export const SECOND_THOUGHT = phrases('actually|instead|make (?:it|that)|change (?:it|that)|i meant|wait|rather');
export const AS_WELL = phrases(
  'also|another (?!day|time|date|week)\\w+|second (?:one|appointment)|too$|as well|one more|^(?:yes|yeah|sure)(?: please)? and',
);
export const INSTEAD = phrases('instead|just|rather|actually');
export const UNDOES_BOOKING = phrases('book|cancel|changed my mind|not (?:want|need)');
export const CALLS_OFF = phrases(
  'cancel (?:it|that)|call it off|(?:forget|scrap) (?:about )?the (?:appointment|booking)',
  'not (?:want|need) (?:the|an) appointment',
);
export const SCRAPS = phrases(
  '(?:scrap|drop|delete|remove|ditch|kill|nix|get rid of) (?:it|that)(?! off)|scratch it|take (?:it|that) (?:off|out)',
  'not (?:want|need) (?:it|that) (?:any more|after all)',
);
export const KEEPS_APPOINTMENT = phrases('(?:not|no need to) ~3 (?:cancel|scrap|drop|delete|remove|move|change)');
export const IN_ITS_PLACE = phrases('instead');
export const WANTS_ONE_MORE = phrases(
  '(?:another|a second|extra|additional|one more) (?!day|time|date|week|thing|question)\\w+|as well as|in addition|on top of',
);
export const NAMES_MESSAGE = phrases('message');
export const WANTS_NEW_TIME = phrases(
  '(?:need|want|like) a (?:new|different) (?:time|day|date)',
  `instead of (?:at |on )?(?:\\d+|${DAY})`,
);
export const CANNOT_COME = phrases('not (?:be able to |going to )?(?:make it|come)|something (?:has )?c[ao]me up');
export const WANTS_OTHER_TIME = phrases(
  'instead|another|different|(?:can|could) (?:i|we) (?:do|come)|(?:how|what) about',
);
export const CALL_BACK = phrases('call ?back|(?:call|ring|phone) (?:me|us)|get back to|a (?:call|ring)');
export const THE_OTHER_ONE = phrases('other (?:one|appointment)|wrong (?:one|appointment)|not that one');
export const ALL_OF_THEM = phrases('both|all of them|all (?:of )?my');
export const REFERS_BACK = phrases(
  '(?:book|schedule|like|have|get|do|for) (?:one|that|it)|new one|re ?book|re ?schedule|^(?:yes|okay|great|sure)',
);
export const RECAPS = phrases(
  '^(?:\\w+ ){0,2}so (?:that|it) is|(?:what|which) (?:time|day|date) (?:was|is) (?:that|it)|when (?:was|is) (?:that|it)',
  'just to (?:confirm|check)',
);
export const WHAT_ABOUT = phrases('^(?:and |okay )*(?:(?:what|how) about|and)');
export const GREETS = phrases(
  '^(?:hi|hello|hey|hiya|good (?:morning|afternoon|evening))|one more thing|(?:a|another|quick) question|something else',
  '(?:can|could) you help|need (?:some )?help|is (?:this|that|anyone)|what can you do',
);
export const ONLY_GREETS = phrases(
  '^\\w+(?: \\w+){0,2}$|(?:can|could) you help(?: me)?(?: please| out)?$|question$|is (?:this|that|anyone)|what can you do',
);
/** A call for help that doesn't say with what. */
export const PLEADS = phrases(
  '(?:^(?:(?:hi|hello|(?:my )?god|someone|my \\w+) ){0,3}|please )help(?: me| us| him| her| please| now| help){0,4}$',
  '(?:need|want) (?:\\w+ )?help (?:right )?(?:now|away|fast|quick|quickly)|(?:it|this) can not wait',
  '(?<!(?:not|nothing|non)(?: \\w+){0,2} )urgent(?:ly)?|hurry up|please hurry|something is (?:very |really )?wrong',
  'i am begging|^(?:(?:my |dear )?god(?: |$)){1,4}$',
);
export const NAMES_AN_OPTION = phrases(
  '(?:first|1st|second|2nd|third|3rd|middle|last) (?:one|option|slot|choice)|option \\w+',
);
const FAREWELL = either(
  'bye|goodbye|wrong number|(?:have|got|need) to (?:go|run)(?! (?:to|at|by|in|with))|i will (?:call|try) (?:you )?(?:back|again|later)',
);
/** What takes a goodbye back. */
export const NOT_DONE = either(
  '(?<!not )wait|(?:hang|hold) on|(?:there is |i have )?one (?:more|other|last) (?:thing|question)|i (?:almost )?forgot',
  'do not (?:hang up|go)(?: yet)?|before (?:you|i) (?:go|hang up)|not yet|actually no$',
);
export const LEAVING = phrases(`${FAREWELL}(?! ~4 ${NOT_DONE})`);
const HOLD_ON = '(?:hang|hold) on|(?:one|just a|give me a|wait a) (?:sec|second|moment|minute)|bear with me';
const ERRAND = either('get|grab|find|fetch|put|pull|park|turn|take|let|answer|check|look|open|close|shut|step|go');
export const HOLDS_ON = phrases(`^(?:\\w+ ){0,2}(?:${HOLD_ON})`);
export const RUNS_ERRAND = phrases(`(?:let me|i (?:just )?(?:need|have|have got|got) to|while i)(?: just)? ${ERRAND}`);
export const WANTS_NO_MORE = phrases(
  '^(?:no|nope|nah|nothing|not (?:really|right now|today|at the moment))(?: \\w+){0,2}$',
);
export const THANKS = phrases('thanks?|cheers|appreciate');
export const THAT_IS_ALL = phrases('that (?:is|will be|would be) (?:all|it|everything)|nothing else');

// The visit.
export const ABOUT_THE_VISIT = phrases(
  `${DAY}|tomorrow|today|(?<!i )[ap] ?m|\\d+[ap]m|o ?clock|noon|morning|afternoon|week|appointment|make it|instead|rather`,
);
export const OBJECTS_TO_WHEN = phrases(
  '(?:the|that|a different|another|wrong|change) (?:appointment )?(?:time|day|date(?! of birth))|^(?:time|day|date)$',
);
export const OBJECTS_TO_SERVICE = phrases('(?:the|wrong|different|another) (?:service|treatment)|^service$');
const PROVIDER = either('doctor|dentist|stylist|plumber|provider|barber|therapist');
export const ASKS_IF_WORKING = phrases(
  `(?:is|will) ~2 (?:in|there|around|working)(?= on| today| tomorrow| this| next| ${DAY}| at all|$)`,
  'does ~2 work(?! with)|what (?:days|hours) (?:is|does)',
);
export const OTHER_PROVIDER = phrases(
  `(?:different|another|other|wrong) ${PROVIDER}|(?:with|see) someone else|^(?:the )?${PROVIDER}$`,
);
export const NAMES_A_DOCTOR = phrases('(?:with|see|prefer) doctor \\w+');
export const SAME_SERVICE = phrases('(?:the )?same (?:thing|service|again)|^(?:the )?same(?: please)?$');
export const TURNS_DOWN = phrases(
  '(?<!(?:do|does) )not|(?:do|does) not (?!matter|mind|care)\\w+|neither|none|other|else|instead of|except',
);
export const ASKS_FOR_OPENINGS = phrases(
  'what ~3 (?:have|got|available|free|open)|when ~4 (?:available|free|fit|come|get|see)|availab\\w+|openings?',
  '(?:do not|not) (?:know|sure)|what (?:times|days)',
);
export const SOONEST = phrases('asap|as soon as|right away|soonest|first available|earliest');
export const ASKS_FOR_MORE = phrases('anything|something|any times?|what ~3 (?:have|got|available)');
export const VAGUE_SERVICE = phrases(
  'appointment|visit|regular|usual|normal|general|see (?:the|a)|^(?:no|okay|hello)$',
);
export const HAS_A_PROBLEM = phrases(
  '\\w*ache|aching|hurts?|hurting|pain|painful|sore|sensitive|swollen|chipped|cracked|broke|broken|loose|bleed\\w*',
  'fell out|came (?:out|off)|bothering|killing me|not working|(?:problem|trouble|issue|wrong) with|running toilet|keeps running',
  '(?:a|to|and) look at|looked at|checked out|pressure',
  '(?:need|want|like|get|have) (?:an?|my|our|the|some) ~4 (?:put in|replaced|fitted|hooked up)|install\\w*',
);
export const UNSURE = phrases('not (?:know|sure)|no idea|what do you (?:think|suggest|recommend)|you tell me');

// Details.
export const MENTIONS = {
  name: phrases('(?<!street )name|surname|spelled|spelt|spelling|misspelled'),
  birthDate: phrases('births?|birthdays?|birthdates?|born|dob|year(?! old)'),
  email: phrases('emails?|mail'),
  phone: phrases('phone|(?<!house |street |apartment |unit )number|cell|mobile'),
  address: phrases('(?<!email |your |their )address|street|apartment|unit|house number'),
};
export const OWN_BIRTH = phrases('i was born|my (?:own )?(?:birthday|birth ?date|date of birth|dob)');
export const CALLER_ID = phrases('(?:this|same|that) (?:number|one|phone)|(?:number|one) i am calling');
export const ONE_NAME_ONLY = phrases('just|only|no last|do not have|rather not|that is (?:it|all)');
export const SAME_SURNAME =
  /\b(?:(?:with |and )?(?:the )?same (?:last |sur|family )name|(?:the )?(?:last |sur)name(?: is|'s)? the same)\b/i;
export const THE_SAME = phrases('^(?:it is |its )?(?:the )?same(?: one| as \\w+(?: \\w+){0,2})?$');
export const CONTINUES_EMAIL = phrases('^(?:dot|underscore|dash|hyphen|at|\\d+)');
const NUMBER = either(
  '\\d+|zero|o|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\\w+teen|\\w+ty|hundred',
);
const AROUND_NUMBER = either('no|okay|sure|it|is|my|the|phone|number|area|code|and|then|use|double|triple|dash|so');
const NUMBER_WORD = new RegExp(`^(?:${NUMBER}|${AROUND_NUMBER})?$`);
export const isOnlyNumbers = (words: string): boolean => words.split(' ').every((word) => NUMBER_WORD.test(word));
export const AT_A_TIME = phrases(
  '(?<!born )at (?:\\d\\d?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)',
);
export const ADDS_A_WISH = phrases(
  'doctor \\w+|(?:and|but|also) ~3 (?:want|like|need|prefer|with|see|(?<=can i )have|make)',
);

// Messages.
export const RESTATES_MESSAGE = phrases('should (?:say|be)|change it to|message is|tell|say|ask|let \\w+ know|call');
export const ADDS = phrases('add|also|and (?:tell|say|ask|that|let)|one more thing|mention');
export const NOT_FINISHED = phrases('not (?:\\w+ )?(?:done|finished)|let me finish|there is more');
export const OTHER_LINE = phrases('(?:work|home|other|different|better|office) (?:one|line)|landline|reach me');
export const YES_AND = phrases('^\\w+ ~3 (?:and|but)');
export const NO_MESSAGE = phrases('^(?:no |just )*(?:nothing|no message|that is (?:it|all)|just that)');

// After an emergency.
export const ASKS_HOW_SOON = phrases(
  'how (?:long|soon|fast|quickly|far)|(?:when|what time) (?:will|is|are|can|does|do)|eta',
  '(?:is|will) (?:someone|anyone|somebody|anybody|help|the \\w+) (?:be )?(?:com\\w+|call\\w*|on (?:the|their) way)',
  'are (?:you|they) ~2 (?:coming|sending|on (?:the|your|their) way)',
);
export const ASKS_ADVICE = phrases('should (?:i|we)|is (?:it|that) (?:safe|okay|dangerous)|what (?:now|about)');
export const ADDS_TO_MESSAGE = phrases('add|mention|ask (?:them|him|her)');
export const DOES_NOT_KNOW = phrases('not know (?:if|whether|where|how)');

/** Whether the caller gives `name`, normalised, as their own. */
export function introduces(words: string, name: string): boolean {
  return ['this is', 'my name is', 'i am'].some((lead) => ` ${words} `.includes(` ${lead} ${name} `));
}

const MONTHS = 'january february march april may june july august september october november december'.split(' ');

/** Whether the words name the month of `date`, which is YYYY-MM-DD. */
export function namesMonth(words: string, date: string): boolean {
  return words.split(' ').includes(MONTHS[Number(date.slice(5, 7)) - 1] ?? '');
}

const JOINS = phrases('and|plus');
const CHOOSES = phrases('or|leak\\w*|is|instead');

/** Whether two services in one turn are both wanted: "a cut and color", but not "my water heater is leaking". */
export function joinsTwoServices(words: string): boolean {
  return JOINS.test(words) && !CHOOSES.test(words);
}

/** The caller is proposing a day, not stating one. */
export const ASKS_FOR_A_DAY = phrases('could|can|make it|how about|what about|instead|prefer|come|book|available');

/** "Can I have a cleaning on the third" asks for one. Without the "can", it would say that there is one. */
export const ASKS_TO_HAVE = phrases('(?:can|could|may) (?:i|we) (?:please )?(?:have|do|get)');
