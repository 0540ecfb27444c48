import { either, phrases } from '../words.js';
import { CANNOT, cue, type Scene, UNSTOPPED } from './scene.js';

const BURNER = either(
  'furnace|boiler|heater|heating|heat|stove|oven|range|fireplace|generator|flue|chimney|pilot|grill|gas|propane',
);
const ALARM = either('alarms?|detectors?|monitor|sensor');
const SOUNDING = either(
  'is (?:reading|showing|flashing)|reads',
  '(?:going|went|gone|goes) off|going(?= by| in| near|$)|beeping|screaming|screeching|shrieking|blaring|started',
  'sounding',
  'not stop',
);
const POISONED = either(
  `(?:${CANNOT}|none of us can|no one can) stay awake`,
  '(?<!(?:such|what|is|been|giving me) an? (?:\\w+ )?)headaches?|(?:splitting|pounding|sore) heads?',
  'heads? ~2 (?:pounding|hurts?|splitting|throbbing|spinning)',
  'dizzy|dizziness|light ?headed|woozy|nause\\w+|queasy|drowsy|(?<!makes me )sleepy|keeps? falling asleep',
  'feel(?:s|ing)? (?:funny|weird|strange)|groggy|confused and|throwing up|vomiting',
  '(?:feel|feels|feeling|getting|are|all) (?:\\w+ )?(?:sick(?! of| and tired)|ill|faint|foggy)',
);
const SMELL = either('smell\\w*|smelt|stinks?|stinking|stench|odou?r|reeks?|whiff');
const WIRING = either(
  'outlets?|sockets?|plugs?|wires?|wiring|panel|breakers?|fuse ?box|switch|cord|electric\\w*|lights?|fixture',
);
const APPLIANCE = either(`${WIRING}|${BURNER}|dryer|pump|motor|unit|disposal|tank|wall`);
const FLAMMABLE = either(
  'cabinets?|curtains?|walls?|roof|garage|shed|couch|attic|ceiling|towels?|room|trash|insulation',
);

const CARBON_MONOXIDE: Scene[] = [
  {
    kind: 'carbon_monoxide',
    cues: [cue('carbon(?! filter| steel)|monoxide|co|c o'), cue(SOUNDING, POISONED)],
    unless: phrases('co ?(?:pay|worker)'),
  },
  {
    kind: 'carbon_monoxide',
    cues: [cue(`(?:exhaust|fumes) ~4 (?:house|inside|basement|room|vents?)`)],
    unless: phrases('fan'),
  },
  {
    kind: 'carbon_monoxide',
    cues: [cue(BURNER, ALARM), cue(POISONED)],
    unless: phrases('my alarm'),
  },
  {
    kind: 'carbon_monoxide',
    cues: [cue(`${ALARM} ~3 (?:by|near|next to|above|over|beside) ~2 ${BURNER} ~3 ${SOUNDING}`)],
    unless: phrases('battery|batteries|(?:water|leak|smoke) (?:alarm|sensor|detector)'),
  },
];

const GAS: Scene[] = [
  { kind: 'gas', cues: [cue('stove|oven|range|furnace|fireplace|gas'), cue('leak\\w*'), cue(SMELL)] },
  {
    kind: 'gas',
    cues: [
      cue(SMELL),
      cue('(?:rotten|bad|rotting|old) (?:eggs?|cabbage)|eggy|(?:like|of) ~3 eggs?|skunky?|sulfur|sulphur|gassy'),
    ],
  },
  {
    kind: 'gas',
    cues: [cue(`${SMELL} ~6 (?:gas|propane)`, `(?:gas|propane) ~5 ${SMELL}`)],
    unless: phrases('laughing gas'),
  },
  {
    kind: 'gas',
    cues: [
      cue('hiss\\w*|(?:gas|propane) ~2 (?:rushing|blowing|pouring|spewing|whistling)'),
      cue('gas|propane|(?<!water )meter|stove|oven|yellow (?:pipe|line|hose)'),
    ],
  },
  {
    kind: 'gas',
    cues: [
      cue(
        '(?:hit|nicked|broke|cut|cracked|snapped|drilled|dug|punctured) ~3 (?:gas|propane) (?:line|pipe|main|hose)',
        '(?:full of|filling (?:up )?with) (?:gas|propane)',
        '(?:gas|burner) ~3 (?:on|open) ~2 (?:with no|without a|but no|and no) flame',
        '(?:left|leaving) the gas on|gas (?:has been|was) (?:left )?on all',
      ),
    ],
  },
];

const FIRE: Scene[] = [
  {
    kind: 'fire',
    cues: [
      cue(
        'spark(?:s|ing|ed)|arcing|flashes|flashing and|smells? hot|hot to the touch|red hot|melt(?:ing|ed)|sizzling',
        'smoking',
        'crackling|scorch\\w+|glowing|charred|smoke(?! alarm| detector)|(?:turned|gone|going) black',
      ),
      cue(WIRING),
    ],
    unless: phrases('igniter|ignitor|pilot|not light'),
  },
  {
    kind: 'fire',
    cues: [
      cue(
        `${SMELL} ~3 burning(?! hair)|(?:burning|burnt|burned|electrical|hot plastic) ~2 ${SMELL}`,
        `${SMELL} ~2 (?:burnt|smoke)|something (?:is )?burning(?! (?:on|in) my)`,
        'sparks ~2 (?:fl[ye]\\w*|shoot\\w*|shot|coming|came|everywhere)',
        `${APPLIANCE} ~3 (?:is|started|keeps|are) (?:\\w+ )?smoking`,
        `${FLAMMABLE} ~2 (?:burning|smou?ldering|alight|ablaze|smoking)`,
        '(?:grease|electrical|kitchen|house|chimney) fire',
        '(?<!gas |electric )fire (?:is )?(?:spreading|in (?:the|my|our))|(?:can not|could not) put (?:it|the fire) out',
        'smoke ~2 (?:out of|from|billowing|filling|rolling)|(?:black|thick) smoke|(?:getting|all|really) smoky',
        'flames? ~3 (?:out of|out the|up the|licking|rolling)|(?:there are|into|throwing|shooting|spitting) flames',
        'blew up and',
        '(?:an|loud) explosion',
      ),
    ],
  },
];

const WATER = either(
  'water(?! (?:bill|pressure|rates?|company))|washing machine|dishwasher|leak|leaks|leaking|pipes?|wet|sump|heater',
  'tank|valve|hose|main|toilet|washer|faucet|tap',
);
const INDOORS = either('basement|cellar|floors?|crawl ?space|down there|downstairs|garage|kitchen|hall|hallway|carpet');
const A_LENGTH = either('inches|an inch|a foot|feet');
const PIPEWORK = either('pipes?|main|line|(?<!garden )hose|tank|heater|valve|fitting');
const DEPTH = either(
  `${A_LENGTH}(?: or \\w+)? (?:deep|of (?:\\w+ )?water|down there|already|on the|in (?:the|my|there|it|here))`,
  '(?:ankle|knee|shin|waist) (?:deep|high)',
  '(?:up to|over|past) (?:my|the|our) (?:\\w+ )?(?:ankles?|knees?|shins?|steps?|stairs?|baseboards?)',
  'up to the (?:outlets?|sockets?|furnace|windows?)',
  'standing in|wading|floating|under ?water|(?:a|an indoor) (?:lake|river|pond)|like a swimming pool',
  '(?<!tank |toilet )is filling',
  'filling up(?! the| a| my)|rising(?! and falling| damp)',
);
const A_BASIN = phrases(
  '(?:in|of) (?:the|my) (?:tub|bath|bathtub|sink|shower|bowl|dishwasher|pit)|drains? (?:is )?slow\\w*',
);
const A_TRICKLE = phrases('on and off|drip|drips|dripping|trickl\\w+|(?:keeps|stop) running|to (?:replace|install)');

function flooding(cues: RegExp[], unless?: RegExp): Scene {
  return { kind: 'flooding', trades: ['plumber'], cues, unless };
}

const FLOODING: Scene[] = [
  flooding([cue(WATER, INDOORS), cue(DEPTH)], A_BASIN),
  flooding([
    cue(
      `${PIPEWORK} ~4 (?:let go|gave way|blew|blown|split|snapped|popped off|gave out and)`,
      '(?:drilled|nailed|cut|screwed|sawed|put a (?:nail|screw)) (?:right )?(?:into|through) ~2 (?:pipe|water line)',
      '(?:water|it) ~3 (?:coming|running|raining|streaming|pouring|leaking) ~2 (?:through|from|out of|down) ~2 ' +
        '(?:ceiling|lights?|walls?|stairs|outlets?)',
      'ceiling ~6 (?:bulg\\w+|dripping|sagging|bowing|cav\\w+|(?:came|coming) down|pouring|fell)|raining (?:in|inside)',
      'gushing|geyser|waterfall(?! (?:faucet|tap|shower))|like a (?:fountain|fire ?hose)|spewing',
      '(?:spraying|shooting|pouring) (?:out |water )?(?:everywhere|all over|across)',
    ),
  ]),
  flooding(
    [
      cue(WATER),
      cue(
        UNSTOPPED,
        `(?:${CANNOT}|not) (?:get |shut |turn )(?:it |the water )?(?:to )?(?:shut |turn )?off`,
        `(?:main|shut ?off) ~1 will not (?:close|turn|budge)|${CANNOT} stop`,
        `(?:${CANNOT} find|not know (?:where|how)|no idea (?:where|how)) ~3 (?:shut|shutoff|turn|valve|main|stopcock)`,
      ),
    ],
    A_TRICKLE,
  ),
  flooding([
    cue('spraying|shooting|pouring|squirting|blasting|streaming|rushing|flowing'),
    cue(
      '(?:broke|snapped|came|popped|blew|fell) (?:right )?(?:off|apart|loose)|cracked|hole',
      UNSTOPPED,
      `${CANNOT} (?:turn|shut|close|reach)`,
      'hurry|ruin\\w+|soak\\w+|ceiling',
    ),
  ]),
  flooding([
    cue('sewage|sewer|poop|poo|feces|waste|(?:brown|black|dirty|toilet) (?:\\w+ )?(?:water|stuff|sludge|gunk)'),
    cue('(?:coming|came|bubbling|backing|backed) (?:back )?up|(?:onto|all over|across) the (?:\\w+ )?floor'),
  ]),
  flooding(
    [
      cue(WATER, 'tub|sink|bath'),
      cue(
        `(?:spilling|running|pouring|spreading|going|coming) ~3 (?:onto|across|into|all over) the ~1 ${INDOORS}`,
        '(?:going|getting|it is) everywhere|over the (?:rim|top|edge|side)|overflow(?:ing|ed)|pouring',
        '(?:coming|shooting) out ~2 (?:fast|hard)',
        'full blast|(?:out of|running out of|every) (?:towels?|buckets?)|buckets? ~4 (?:full|minutes)',
        '(?:whole|entire) ~3 soaked',
      ),
    ],
    phrases('(?:not|only) ~3 full blast'),
  ),
  flooding([
    cue('water|leak\\w*|dripping'),
    cue('(?:into|onto|near|on|in|reach\\w+) the (?:electric\\w*|breaker|fuse ?box|outlets?|light)'),
  ]),
];

export const BUILDING: Scene[] = [...CARBON_MONOXIDE, ...GAS, ...FIRE, ...FLOODING];
