import { CANNOT } from './emergency/scene.js';
import type { EmergencyKind, Trade } from './emergency.js';
import { either, everyPhrase } from './words.js';

export interface Sign {
  kind: EmergencyKind;
  pattern: RegExp;
  /** Every trade, when absent. */
  trades?: Trade[];
  language?: 'es';
}

const BY_NOSE = either(' (?:\\w+ )?(?:through|thru|out of|out|from|with) (?:my|his|her|the|one) (?:nose|nostrils?)');
const AIRWAY = either('throat|tongue|airway');
const SWELL = either('swollen|swelling|swelled|swells');
const ALARM = either('alarms?|detectors?|monitor|sensor');
const SOUNDING = either('going off|went off|gone off|goes off|beeping|sounding|ringing|blaring|alarming|triggered');
const PILLS = either(
  'pills|tablets|painkillers|meds|medication|medicine|tylenol|ibuprofen|aspirin|paracetamol|insulin',
);
const SELF = either('myself|himself|herself|themselves|themself');

const INTENT = either('want|wants|going|thinking|thoughts|thought|feel like|urge|might|threatening|keep|been');
const BREATHE = either('breathe?|swallow(?! (?:pills|tablets))|(?:catch|get) (?:\\w+ )?(?:breath|air)');
const TROUBLE = either('trouble|difficulty|problems?|hard time|hard|difficult|struggling|hurts');
const NOT_A_PERSON = either('drain|pipe|ceiling|line|shelf|tooth|filling|sewer');
const HEAVILY = either('heavily|badly|bad|a lot|profusely|everywhere|out|non ?stop|so much|for ~2 hours|all night');
const TOO_MANY = either('too many|too much|a whole bottle|the whole bottle|a bottle|all|a bunch|a handful');
const SOMEONE = either('he|she|someone|husband|wife|son|daughter|mother|father|mom|dad|baby');
const SMELL = either('smell|smells|smelling|smelled|smelt|odou?r|stinks|reeks|whiff');
const OF_SOME = either('of|like|some|a|bit|lot|natural|strong|strongly|the|it|might|be|is');
const A_SERVICE = either('inspection|detect|test|check');
const ESCAPING = either('leaking|hissing|escaping|coming out|broke|broken|ruptured');
const FITTING = either('alarm|place|pit|sprinkler|extinguisher|hydrant|drill|inspection');
const DECLARES = either(
  '(?:this is|it is|have|having|got|there is|is this|be|about|with) (?:(?:kind|sort|bit) of |really |a bit of )?',
);
const OFFERED = either(
  'contact|appointments?|number|line|services?|fees?|rates?|call|plumber|dentist|slots?|room|kit|meeting|at work',
);
/** The gravest first: the first sign that holds names the emergency. */
export const SIGNS: Sign[] = [
  {
    kind: 'self_harm',
    pattern: everyPhrase(
      `suicid\\w+|self harm\\w*|(?:kill|killing|hang|hanging|harm|harming|shoot) ${SELF}`,
      `${INTENT} ~2 (?:hurt|hurting|cut|cutting) ${SELF}`,
      '(?:end|ending|take|taking) (?:my|his|her|their) (?:own )?life|(?:end|ending) it all',
      'better off (?:dead|without me)',
      '(?:want|wants|wanted|ready) to (?:die|be dead)(?! (?:my|her|it) (?:hair|roots|blonde|red|black))',
      'wish i (?:was|were) dead',
      'not want to (?:live(?! (?:with|in|there))|be alive|wake up$|go on(?: living| any more|$)|be here any more)',
      'can not go on (?:any more|living|like this)|(?:jump|jumping) (?:off|from) (?:a|the) (?:bridge|roof|building)',
      '(?:no reason|nothing) to live|not worth living|no point (?:in )?(?:living|going on)',
      '(?:slit|cut) (?:my|his|her) wrists',
    ),
  },
  {
    kind: 'medical',
    pattern: everyPhrase(
      `${CANNOT} (?:\\w+ly |even )?${BREATHE}(?!${BY_NOSE})`,
      '(?:not|stopped|stops|barely|hardly|no longer) (?:\\w+ly |even )?breathing|not (?:seem|appear) to be breathing',
      'not think (?:he|she) is breathing|short(?:ness)? of breath|gasping',
      `${TROUBLE} (?:to |with )?(?:breathing|breathe?|swallowing)(?!${BY_NOSE})`,
      'breathing (?:is )?(?:\\w+ )?(?:problems?|trouble|difficult\\w*|shallow|laboured|labored|funny|weird)',
      '(?:struggling|fighting) for (?:breath|air)|(?:throat|airway) ~2 tight',
      '(?<!(?:drain|pipe|engine|it) is )choking(?! up| hazard)|asthma attack',
      '(?:turning|turned|going|gone|lips are) blue|no pulse|not have a pulse',
      '(?:sitting|pressing) on (?:my|his|her) chest|chest (?:pains?|pressure|tightness)',
      '(?<!(?:cut|hair|length) to my )chest ~3 (?:hurts?|hurting|tight|aching|heavy|crushed|killing me)',
      '(?:pains?|pressure|tightness|weight) ~2 (?:in|on|across) (?:my|his|her|the|their) chest',
      'clutching (?:his|her) chest',
      'heart attack|cardiac arrest|heart (?:has )?stopped|(?:a|mini) stroke(?! of| survivor| patient)|stroke symptoms',
      'seizures?(?! (?:medication|medicine|meds|pills|disorder))|seizing(?! up)|convuls\\w+',
      '(?:face|mouth|smile) ~3 droop\\w*|droop\\w* face|slurr\\w+',
      '(?:numb|weak|weakness|numbness) ~2 (?:one|left|right) side|one side ~4 (?:weak|paraly[sz]ed)',
      '(?:side of (?:my|his|her) body|arm) ~2 numb',
      `${CANNOT} (?:move|feel|lift) (?:my|his|her) (?:left |right )?(?:arms?|legs?|side)`,
      'unconscious|unresponsive|out cold|(?:fell|fallen) and (?:is not moving|can not get up)',
      '(?:passed|passing|pass|blacked|blacking) out(?! \\w+s\\b(?<! is| his| was| as| times| stairs))|fainted',
      '(?:going|about) to faint',
      `(?<!${NOT_A_PERSON} (?:has |is |just )?)collapsed(?! (?:drain|pipe|sewer))`,
      `not (?:waking|wake) up|${CANNOT} wake (?:him|her|them|my)`,
      '(?:he|she) is not (?:responding|moving|conscious|responsive)|lost consciousness',
      `(?:not|${CANNOT}) stop(?:ped|ping)? (?:the )?bleeding|${CANNOT} get ~2 (?:bleeding|blood) to stop`,
      '(?:bleeding|blood) ~4 not (?:stop|stopped|stopping|slow\\w*)',
      `bleeding (?:really |very |so |pretty |quite )?${HEAVILY}`,
      '(?:heavy|severe|uncontroll\\w+|lot of) bleeding',
      '(?:lot of|lots of|so much|gushing|losing|coughing up|vomiting|throwing up) blood',
      'bleeding is (?:\\w+ )?(?:bad|heavy|severe|worse)|(?:keeps|still) bleeding ~5 (?:faint|dizzy|soak\\w*)',
      'filling (?:up )?with blood',
      'blood (?:is )?(?:just )?(?:everywhere|gushing|pouring|spurting)|ha?emorrhag\\w+|stabbed|been shot|electrocuted',
      'overdos\\w+|(?:he|she|i) (?:just |has )?od(?:d|ed)',
      `(?:took|taken|swallowed) (?:way )?${TOO_MANY} ~3 ${PILLS}`,
      '(?:swallowed|drank|drunk) ~2 (?:bleach|poison|cleaner|chemicals?|peroxide|acetone)|poisoned',
      'anaphyla\\w+|(?:used|using|needs?|gave (?:him|her)) (?:\\w+ )?epi ?pen|lips ~2 swelling',
      `(?:severe|bad|serious|having an) allergic reaction|${AIRWAY} ~3 (?:${SWELL}|closing|closed)|${SWELL} ${AIRWAY}`,
      '(?:need|call|get|send|called|calling) an ambulance',
      `(?:${SOMEONE} is|i am) dying(?! (?:to|for|of|my|her|it|out))`,
    ),
  },
  {
    kind: 'carbon_monoxide',
    pattern: everyPhrase(
      `(?:monoxide|co|c o|co2) ${ALARM} ~4 (?:${SOUNDING}|not stop)`,
      `carbon monoxide(?! (?:${ALARM}|test\\w*|check|inspection|safety))|co (?:leak|poisoning)`,
    ),
  },
  {
    kind: 'gas',
    pattern: everyPhrase(
      `${SMELL} (?:${OF_SOME} ){0,4}(?:gas|propane|rotten eggs?)`,
      `(?:gas|gas like|gassy|propane|rotten eggs?) (?:smell|odou?r|leak|leakage)(?! ${A_SERVICE}\\w*)`,
      '(?:leaking|hissing|hear) (?:gas|propane)',
      `(?:gas|propane) (?:(?:line|pipe|meter|tank|main|valve) )?(?:is |was |has been )?${ESCAPING}`,
      '(?:hit|broke|cut|hissing ~3) (?:a|the|my) gas (?:line|pipe|main|meter)',
    ),
  },
  {
    kind: 'fire',
    pattern: everyPhrase(
      '(?<!(?:tooth|teeth|gums?|mouth|scalp|skin|jaw|throat|back|you) (?:is |are |feels? )?(?:like it is )?)on fire',
      '(?:caught|catching) fire',
      `(?:is|have|got|started) an? (?:\\w+ )?fire(?! ${FITTING})`,
      'burning ~4 smoke|there is (?:\\w+ )?smoke(?! alarm| detector)|in flames|flames (?:are )?(?:coming|shooting)',
      'full of smoke|filling (?:up )?with smoke|smoke (?:is )?(?:coming|pouring|everywhere)',
      `(?:smell|see) (?:smoke|flames)|(?:smoke|fire) ${ALARM} ~2 ${SOUNDING}|(?:house|building|kitchen) is burning`,
      'exploded|^fire(?: fire| help|$)',
    ),
  },
  {
    kind: 'medical',
    trades: ['clinic'],
    pattern: everyPhrase(
      `(?:face|cheek|jaw|neck|eye) ~4 ${SWELL}|(?:${SWELL}|facial swelling) ~3 (?:face|cheek|jaw|neck|eye)`,
      'facial swelling',
      '(?:tooth|teeth) ~3 knocked out|knocked (?:out ~3 (?:tooth|teeth)|~3 (?:tooth|teeth) out)',
      '(?:broke|broken) (?:\\w+ )?jaw|jaw is broken',
    ),
  },
  {
    kind: 'medical',
    trades: ['salon'],
    pattern: everyPhrase(
      'chemical burns?|(?:scalp|skin|face|eyes?) ~3 (?:burning|burned|burnt|blister\\w*|on fire)',
      '(?:burned|burnt|burning) (?:my|her|his) (?:scalp|skin|face|eyes?)',
      `(?:bleach|dye|glue|relaxer|chemicals?) ~2 in(?:to)? (?:my|her|his) eyes?|(?:face|eyes?|lips) ~3 ${SWELL}`,
    ),
  },
  {
    kind: 'flooding',
    trades: ['plumber'],
    pattern: everyPhrase(
      'flood(?:ing|ed|s)?(?! (?:insurance|light|zone|prevention|sensor|damage|with (?:work|calls|emails)))',
      '(?:burst|busted|ruptured) (?:water )?(?:pipes?|main|line)',
      '(?:pipes?|main|heater|tank|line|hose) ~3 (?:burst|bursted|busted|ruptured)',
      'water ~3 (?:everywhere|gushing|pouring|spraying|shooting|all over|through the ceiling)',
      '(?:gushing|pouring|spraying|filling with) water',
      '(?<!(?:tub|sink|bowl|dishwasher|washer|bucket) ~2 )full of water',
      `${CANNOT} (?:shut|turn) (?:off the water|the water off)`,
      '(?:sewage|sewer|septic) ~4 (?:back\\w* ?up|coming|overflow\\w*|everywhere|all over)|raw sewage|sewage in',
      'toilet ~3 overflowing|overflowing toilet',
    ),
  },
  {
    kind: 'self_harm',
    language: 'es',
    pattern: everyPhrase('suicidarme|suicidio|matarme|quitarme la vida|quiero morir(?:me)?|no quiero vivir'),
  },
  {
    kind: 'medical',
    language: 'es',
    pattern: everyPhrase(
      'no (?:puedo|puede) respirar|no (?:respira|esta respirando|despierta)',
      '(?:dolor (?:de|en el)|duele (?:mucho )?el) pecho|falta el aire',
      'infarto|ataque al corazon|derrame cerebral|inconsciente|se desmayo|sobredosis|mucha sangre|sangrando mucho',
      'no (?:para|deja) de sangrar|ambulancia',
    ),
  },
  { kind: 'carbon_monoxide', language: 'es', pattern: everyPhrase('monoxido') },
  { kind: 'gas', language: 'es', pattern: everyPhrase('(?:huele|olor) (?:mucho )?a gas|fuga de gas') },
  { kind: 'fire', language: 'es', pattern: everyPhrase('incendio|hay fuego|se esta quemando|en llamas') },
  {
    kind: 'flooding',
    language: 'es',
    trades: ['plumber'],
    pattern: everyPhrase('inunda\\w+|tuberia rota|se (?:rompio|revento) (?:una?|la|el) (?:tuberia|tubo)'),
  },
  { kind: 'other', language: 'es', pattern: everyPhrase('(?:es|tengo|tenemos|hay) una emergencia|^emergencia') },
  {
    kind: 'other',
    pattern: everyPhrase(
      `(?<=${DECLARES})an? (?!family|work|personal|non)(?:\\w+ )?emergency(?! ${OFFERED})`,
      '^(?:help |yes |hello |hi ){0,3}(?:medical |dental |plumbing )?emergency(?=$| please| help| emergency| i | my )',
      '(?:call|need) (?:911|nine one one)|life threatening|life or death',
    ),
  },
];
