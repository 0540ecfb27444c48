import { either, phrases } from '../words.js';
import { CANNOT, cue, LIMB, medical, PUFFED, type Scene, THEIR, UNWELL } from './scene.js';

const SOMEONE = either('he|she|mom|dad|mother|father|husband|wife|grand\\w+|someone');
const AIRWAY: Scene[] = [
  medical(cue('(?:grabbing|holding|clutching) (?:at )?(?:his|her) (?:throat|neck)')),
  medical(
    cue('eating|ate|swallowed|chewing|in (?:his|her) mouth|gagging'),
    cue(
      `(?:turning|going) ~2 (?:colou?r|red|purple|grey|gray)|${CANNOT} (?:cough|cry|make a sound)`,
      'not making (?:a|any) (?:sound|noise)',
      '(?:grabbing|holding|clutching) ~1 (?:his|her) throat',
    ),
  ),
  medical(
    cue('asthma|wheez\\w+|inhaler'),
    cue(`${CANNOT} (?:talk|speak|finish)|getting worse|not (?:help|work)\\w*|ribs|really bad`),
  ),
  medical(
    cue(
      `(?:throat|tongue|lips) ~4 ${PUFFED}|${PUFFED} ~2 (?:throat|tongue)`,
      'swelling ~5 (?:throat|tongue|neck|under my jaw)',
      `(?:stuck|lodged|caught) in ${THEIR} (?:throat|windpipe|airway)|choked on|gurgling (?:when|as) (?:he|she)`,
      '(?:lips|face|he|she) (?:is|are|looks?|went|has gone) (?:\\w+ ){0,2}(?:blue|bluish|purple)(?! (?:hair|dye))',
      `not (?:get|getting) (?:any |enough |much |a (?:full |good )?)(?:air|breath)(?! (?:from|out of|through) the)`,
      'inhaler ~2 not (?:work|help)\\w*|breathing through a straw|suffocating|(?:pulled|found) (?:him|her) ~3 pool',
      'breathing ~3 (?:slow|slowly|strange|raspy|noisy|wrong)|(?:went|gone|going|is) (?:all )?(?:floppy|lifeless)',
      '(?:he|she|baby|mom|dad) ~3 limp',
      'throat ~5 (?:smaller|narrow\\w*|shut\\w*|clos(?:ing|ed)|constrict\\w+)',
    ),
  ),
  medical(
    cue('hives|welts|rash|stung|sting|allergic|reaction', PUFFED),
    cue(
      'wheez\\w+|hoarse|dizzy|faint|drooling',
      '(?:throat|tongue|voice|breathing) ~3 (?:funny|weird|itchy|scratchy|tingl\\w+|strange|numb|smaller)',
    ),
  ),
];

const HEART_AND_BRAIN: Scene[] = [
  {
    ...medical(
      cue('breast ?bone|sternum|chest(?! (?:wax\\w*|hair|freezer|cold|of|x ?ray|length))'),
      cue(
        'squeez\\w+|crush\\w+|pressure|tight\\w*|heav\\w+|vice|vise|elephant|band|sweat\\w*|clammy',
        '(?:down|into|up) ~2 (?:arm|jaw)',
        '(?:someone|something|like) ~5 on (?:my|his|her) chest|(?:grabb\\w+|holding|rubbing) (?:his|her) chest',
        'stabbing|ache|pain',
      ),
    ),
    unless: phrases('wax|waxed|waxing|(?:cut|hair|down|length) ~1 to my chest'),
  },
  medical(
    cue('(?:left arm|jaw) ~4 (?:hurt\\w*|ach\\w+|pain|tingl\\w+|heavy)|pain ~3 left arm'),
    cue('sweat\\w*|clammy'),
  ),
  medical(cue('heart ~4 (?:racing|pounding|jump\\w+|skipping|flutter\\w+|crazy)'), cue(UNWELL)),
  medical(
    cue(
      '(?:talking|speaking|speech|words) ~4 (?:garbled|jumbled|gibberish|nonsense|(?:coming|come) out (?:\\w+ )?wrong)',
      `${CANNOT} get (?:his|her|my|the) words out|(?:face|smile|mouth) ~4 (?:sagging|lopsided|fallen|dropped)`,
      `(?:side|half) of ${THEIR} (?:face|body|mouth) ~3 (?:wrong|funny|slack|sag\\w*|dead|frozen|not (?:mov|work)\\w+)`,
      `${CANNOT} (?:move|feel|use) ~2 (?:side|half) of ${THEIR} (?:body|face)`,
      'worst headache (?:of|i have|ever)|(?:suddenly|sudden) ~3 (?:can not (?:see|speak|talk)|blind)',
      'eyes (?:are |just |have |keep )?roll(?:ed|ing)|(?:foam|froth)\\w* ~3 mouth',
      '(?:he|she) is (?:having a fit|fitting$)|having (?:some|a) (?:kind|sort) of (?:fit|attack)',
      '(?:mouth|face|smile|lip) ~4 (?:to|on) (?:one|the left|the right) side ~1 (?:hanging|down)',
      '(?:mouth|face|smile) ~3 (?:pulling|pulled|twisted|sliding|hanging) ~2 side',
      '(?:he|she) ~2 not (?:know|recogni[sz]e) (?:who i am|me$|where (?:he|she) is)',
      `slumped|(?:${CANNOT}|not) get (?:him|her) (?:up off|to (?:answer|open (?:his|her) eyes))`,
      'not open (?:his|her) eyes',
      '(?:hard|impossible) to wake|(?:he|she) ~2 (?:dropped|went down) (?:like a|and)',
      '(?:is|went|gone) cold and (?:grey|gray|stiff)',
      '(?:everything|it all) went (?:black|dark) and i|(?:woke up|came to) on the (?:\\w+ )?floor',
      'keeled over|(?:in and out of|losing) consciousness|not (?:come|coming) (?:to$|round$|around$)',
      `${CANNOT} (?:get (?:him|her|my \\w+|the \\w+) to (?:wake|respond)|rouse|keep (?:him|her) awake)`,
      '(?:going|about) to (?:pass|black) out',
    ),
  ),
  medical(
    cue(
      `${LIMB} ~3 (?:went dead|gone dead|limp|weak|hanging|crooked|not (?:work|mov)\\w*)`,
      `${CANNOT} (?:lift|raise)`,
    ),
    cue('(?:talking|speaking|sounds?) (?:\\w+ )?(?:funny|weird|strange|drunk)|confused|not making (?:any )?sense'),
  ),
  medical(
    cue(`${SOMEONE} ~6 (?:on|to|hit) the (?!\\w+(?:st|nd|rd|th)|top|other)(?:\\w+ )?(?:floor|ground)`),
    cue(`shaking|jerking|twitching|stiff|not (?:answering|moving|responding|talking)|(?:${CANNOT}|not) get ~1 up`),
  ),
  medical(
    cue('(?:he|she|body|arms|legs) ~4 (?:jerking|twitching|shaking)'),
    cue('stiff|rigid|not (?:answer|respond)\\w*'),
  ),
  medical(cue(`(?:hit|banged|bumped|cracked|smacked|whacked|landed on) ${THEIR} head`), cue(UNWELL, 'blood|bleeding')),
  medical(
    cue('(?:fell|fallen) (?:down the stairs|off (?:a|the) (?:ladder|roof))'),
    cue(UNWELL, `${CANNOT} (?:move|stand|get)`),
  ),
  medical(
    cue('diabetic|(?:blood )?sugar (?:is|dropped|crashed)'),
    cue('confused|shaking|out of it|not making (?:any )?sense'),
  ),
  // The bare word is a cry for help, except in a longer turn such as a list of past illnesses.
  { ...medical(cue('^(?:help |please ){0,2}stroke$')), unless: /(?: \w+){3}/ },
];

export const ILLNESS: Scene[] = [...AIRWAY, ...HEART_AND_BRAIN];
