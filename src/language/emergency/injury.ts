import { either, phrases } from '../words.js';
import { CANNOT, CHILD, cue, LIMB, medical, PUFFED, type Scene, THEIR, UNSTOPPED, UNWELL } from './scene.js';

const DRUG = either(
  'pills?|tablets?|capsules|pain ?killers|meds|medications?|medicine|prescription|tylenol|advil|ibuprofen|aspirin',
  'paracetamol|acetaminophen|aleve|motrin|benadryl|vicodin|percocets?|oxy\\w*|hydrocodone|norco|codeine|tramadol',
  'prescribed|xanax|valium|ambien|fentanyl|heroin|insulin|antidepressants|vitamins',
);
const SWALLOWED = either(
  'took|taken|swallowed|ate|eaten|popped|popping|swallowing|downed|drank|drunk|had|gave (?:him|her)|chewed',
);
const MANY = either(
  '(?:eight|nine|ten|eleven|twelve|\\w{3,5}teen|twenty|thirty|forty|fifty|sixty|dozen|[89]|[1-9]\\d)',
  'whole|entire|half (?:a|the|of)|handfuls?|bunch|lot of|all (?:of|the|my|his|her)|the rest of|too (?:many|much)|loads',
);
const A_MEASURE = either(
  'days?|weeks?|months?|years?|hours?|minutes?|mg|milligrams?|am|pm|o ?clock|hundred|thirty|teeth',
);
const POISON = either(
  'bleach|poison|cleaner|drano|drain opener|ammonia|chemicals?|peroxide|acetone|antifreeze|detergent',
  '(?:laundry|dishwasher|tide) pods?',
  '(?:stuff|something|bottle) (?:from )?(?:under the sink|in the garage)|batter(?:y|ies)|magnets?',
  '(?:polish|paint) (?:remover|thinner)|developer|lye|gasoline|kerosene|hair dye',
);
const CAUSTIC = either(
  POISON,
  'acid|dye|glue|relaxer|perm|solution|toner|tint|remover|flux|solvent|primer|(?:drain|cleaning|lash) stuff',
);
const BLOOD = cue('blood(?! (?:test|work|pressure|draw|sugar|thinners?|type|results?))|bleed|bleeds|bleeding|bled');
const WOUND = either('sliced|slashed|gash\\w*|cut|wound|stitches|pulled|extract\\w+|surgery|socket|nosebleed');
const SOAKING = either(
  '(?:soak\\w*|bled|bleeding|seep\\w*|gone|went|been|going) (?:right |straight )?through',
  'soaked|soaking|drenched|saturated',
);
const DRESSING = either('gauzes?|towels?|bandages?|dressings?|rags?|cloths?|pads?|shirt|pillow');
const BLOW = either(
  '(?:ran|walked|rode|bumped) into',
  '(?:fell|fall|fallen)(?! out| asleep)|hit|knocked|smacked|punched|kicked|elbow\\w*|crash\\w*|accident|tripped',
  'slipped|collided',
  'banged|smashed|whacked|face ?plant\\w*|fight|\\w*ball|bat|puck|hockey|bike|handlebars|swing|stairs|practice|game',
  'playground|scooter|skateboard\\w*|trampoline',
);
const A_BODY = either(`him\\w*|herself|${THEIR} (?:\\w+ )?(?:${LIMB}|chest|lap|feet|foot|${CHILD})`);
const SPILLED = either('spill\\w*|spilt|tipped|splash\\w*|sprayed|poured|pulled|went|came|shot|dumped');
const TOOTH = either('tooth|teeth');

const POISONING: Scene[] = [
  {
    ...medical(
      cue(
        `${SWALLOWED} ~4 ${MANY}(?! ${A_MEASURE})(?: (?:of|or|so|\\w+ of|${THEIR}|those|these|them)){0,4} ~2 ${DRUG}`,
      ),
    ),
    unless: phrases('as (?:prescribed|directed)|finished the course|(?:all|rest) ~3 (?:refill|like you said)|refill'),
  },
  medical(cue(DRUG), cue(`${SWALLOWED} ~2 (?:too (?:many|much)|(?:whole|entire|half the) (?:bottle|pack\\w*|box))`)),
  medical(
    cue(DRUG),
    cue('bottle is (?:\\w+ )?empty|empty ~2 bottles?|lost (?:count|track)|more than i \\w+'),
    cue(UNWELL),
  ),
  medical(
    cue(DRUG),
    cue(`${SWALLOWED} ~2 ${MANY}(?! ${A_MEASURE})|kept taking|been popping|${MANY} of them|double dose`),
    cue(UNWELL),
  ),
  medical(cue(`(?:took|taken|swallowed|popped) ~2 ${MANY} of (?:them|(?:the|those|these|my) ~2 ones)`)),
  medical(cue(DRUG), cue('alcohol|vodka|whiske?y|wine|beers|drinking'), cue(UNWELL)),
  medical(
    cue(CHILD),
    cue(DRUG, POISON),
    cue(
      '(?:are|is) (?:\\w+ )?(?:missing|gone|empty)|(?:cap|lid) off|in (?:his|her) mouth',
      '(?:ate|swallowed|drank) (?:some|one|it|them|a few)',
    ),
  ),
  medical(cue(CHILD), cue(`(?:got into|got hold of|ate|eaten|swallowed|chew\\w+) ~5 (?:${DRUG}|${POISON})`)),
  medical(cue(`(?:swallowed|drank|drunk|ate|sip of|mouthful of) ~4 ${POISON}`)),
  medical(cue('fumes|mixed ~3 (?:bleach|ammonia|cleaners|chemicals)'), cue(UNWELL, 'coughing|wheez\\w+|burning')),
];

const BLEEDING: Scene[] = [
  medical(
    cue(`(?:cut|sliced|gashed|slashed) ${THEIR} (?:${LIMB}|wrist|finger|thumb|foot)`),
    cue('pumping|spurting|pouring|gushing|squirting', UNSTOPPED),
  ),
  medical(
    cue('gauzes?|bandages?|dressings?'),
    cue('bright red|every (?:\\w+ )?minutes|keep changing|ran out|dripping|filling'),
  ),
  {
    ...medical(
      BLOOD,
      cue(
        UNSTOPPED,
        SOAKING,
        'like crazy|like mad|a ton|pretty good|pouring|gushing|spurting|(?:tons?|loads|lots?|so much) of blood',
        'squirting|pool|puddle|all over|mouthfuls?',
      ),
    ),
    unless: phrases(
      'bleed\\w* (?:the |a |my )?(?:radiators?|valve|lines?)|(?:colou?r|dye) ~2 (?:bleed\\w*|bled)',
      'when i (?:brush|floss)',
    ),
  },
  {
    ...medical(cue(WOUND), cue(`${SOAKING} ~4 ${DRESSING}`, `${DRESSING} ~3 ${SOAKING}`)),
    unless: phrases('water|leak\\w*'),
  },
  medical(
    cue('(?<!gums (?:\\w+ ){0,2})bleeding'),
    cue('blood thinners?|warfarin|coumadin|eliquis|xarelto|ha?emophili\\w+'),
  ),
  medical(
    cue('pregnant'),
    cue('bleeding(?! gums)(?<!gums (?:\\w+ ){1,2}bleeding)|(?:bad|terrible|severe) (?:cramps|pain)'),
  ),
  medical(
    BLOOD,
    cue(WOUND),
    cue(UNWELL, '(?:for|been) ~2 hours|all (?:day|night)|since (?:this morning|last night)|clots'),
  ),
  medical(
    cue(`${SOAKING} ~4 gauzes?`, 'see (?:the )?bone|bone (?:is )?(?:sticking|poking) out of (?:\\w+ )?(?:arm|leg)'),
  ),
  medical(cue(`(?:cut|sliced|chopped|sawed|took) ~3 (?:fingers?|thumb|toe) (?:\\w+ )?off|deep (?:cut|gash|wound)`)),
  medical(
    cue(`(?:cut|sliced|gashed|split) ~2 (?:hand|arm|leg|wrist|head|neck|foot|finger) ~2 (?:open|deep|bad|badly)`),
  ),
];

const BURNS: Scene[] = [
  medical(
    cue('kettle|boiling|scalding|(?:hot|pot of|pan of) (?:water|oil|wax|grease|coffee|tea|soup)|fryer'),
    cue(`${SPILLED} ~7 (?:on|onto|over|in|down) ${A_BODY}`),
  ),
  medical(cue(`${CAUSTIC} ~6 in(?:to)? (?:both |one )?(?:of )?(?:${THEIR} )?(?:\\w+ )?eyes?`)),
  medical(cue(CAUSTIC), cue(`eyes? ~3 (?:burning|burns|on fire)|splash\\w* ~4 (?:eyes?|face)|${CANNOT} open ~2 eyes?`)),
  medical(
    cue('boiling|scald\\w+|steam|hot (?:water|tap|oil|wax|grease)|burn(?:ed|t)?'),
    cue('skin ~5 (?:peel\\w+|coming off|came off|white|bubbl\\w+)|blister\\w*'),
  ),
  medical(
    cue(
      '(?:got|been|was|is) (?:\\w+ )?scalded|scalded (?:my|his|her|him|me)\\w*|(?:badly|severely) burn(?:ed|t)',
      `(?:boiling|scalding) ~4 (?:on|over) (?:him|her|me|himself|herself|myself|${THEIR} (?:${CHILD}|${LIMB}))`,
      'electric(?:al)? shock(?! (?:feeling|pain|when|in))|got zapped',
    ),
  ),
  medical(cue('shock|shocked|jolt'), cue('touch\\w+|wires?|outlet|plug|pump|panel|socket|live')),
];

const TEETH: Scene[] = [
  medical(
    cue(BLOW),
    cue(
      `${TOOTH} ~4 (?:came|come|fell|popped|flew|is|are) (?:\\w+ )?out`,
      `${TOOTH} ~3 (?:gone|missing|hanging|pushed|dangling|sideways)`,
      `${TOOTH} ~2 (?:on the ~1 (?:floor|ground|sidewalk|grass)|in (?:my hand|a (?:bag|cup|napkin|tissue)))`,
      `(?:lost|holding|found|spat out|spit out) ~3 ${TOOTH}`,
    ),
  ),
  medical(cue(`${TOOTH} ~5 in (?:a \\w+ of |some )?milk|${TOOTH} ~3 out ~2 root and all`)),
  medical(cue(PUFFED), cue('(?:eye|eyes) ~3 (?:shut|closing)|fever', `${CANNOT} open ${THEIR} mouth`)),
];

export const INJURY: Scene[] = [
  ...POISONING,
  ...BLEEDING,
  ...BURNS,
  ...TEETH.map((scene): Scene => ({ ...scene, trades: ['clinic'] })),
];
