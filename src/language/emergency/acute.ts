import { either, phrases } from '../words.js';
import { CANNOT, cue, type Scene, THEIR } from './scene.js';

const WRONG = either('funny|weird|strange|odd|wrong|off|not right');

/** Signs of sudden illness or injury, each too common to count alone. No word is in two of them. */
const ACUTE = {
  speech: [
    `(?:words|speech|talking|speaking) ~4 (?:${WRONG}|mixed up|muddled|mush\\w*|thick)|mumbling|babbling`,
    `${CANNOT} (?:speak|talk)(?! (?:to|with|long|now|right now|english))|making no sense|not making (?:any )?sense`,
  ],
  oneSide: [
    '(?:arm|leg|hand) ~3 (?:hanging|dead|limp|weak|numb|useless|dragging)|dragging ~2 (?:leg|foot)',
    `${CANNOT} (?:lift|raise|grip|stand|walk)|(?:face|smile) ~3 (?:crooked|uneven|${WRONG})`,
  ],
  fitting: ['jerking|twitching|thrashing|shaking (?:all over|uncontroll\\w+)|spasming'],
  rigid: ['(?:went|gone|going|is|all) (?:stiff|rigid)'],
  absent: [
    'not (?:respond\\w*|react\\w*|with it)|(?:barely|hardly) (?:respond\\w+|conscious|moving)|staring|glazed',
    'out of it|disoriented|delirious|not (?:know|remember) (?:where|what happened)',
  ],
  down: [
    '(?:lying|laying|found \\w+|woke up|ended up) (?:\\w+ )?(?:on|at the bottom of) the ~1 (?:floor|ground|stairs)',
  ],
  colour: ['(?:he|she|lips|skin|face) ~3 (?:grey|gray|ashen|purple|pale)|white as a|clammy|cold sweat'],
  breath: [
    'wheez\\w+|out of breath|breathless|panting|rattl\\w+ (?:when|breath\\w*)|breathing ~2 (?:fast|hard|heavy)',
    'hard to ~4 swallow|drooling',
  ],
  hives: ['hives|welts|(?:rash|blotch\\w+|spots) ~2 (?:all over|everywhere|spreading)|stung'],
  sight: [
    `${CANNOT} see(?! (?:the|you|a|it|my|any|why|how|what))|seeing double|(?:blurry|blurred|double|lost \\w+) vision`,
    'vision ~2 (?:blurr\\w+|gone)|everything ~1 (?:black|dark)',
  ],
  blood: ['blood(?! (?:test|work|pressure|draw|sugar|thinners?|type))|(?<!gums (?:\\w+ ){0,2})bleeding'],
  accident: [
    '(?:saw|knife|blade|grinder|scissors|drill) ~2 (?:slipped|caught|went)|hit by a|run over|car (?:crash|accident)',
    '(?:fell|fallen) (?:off|down|from|through|over|out of (?:the |a )?(?:chair|bed|tree|window))',
    `(?:had|took) a ~1 fall|(?:hit|banged|cracked) ${THEIR} head`,
  ],
};
const SIGNS = Object.values(ACUTE);
/** These make one acute sign an emergency, but two of them together are only a reason to cancel. */
const ALARMING = cue(
  'all of a sudden|suddenly|out of nowhere|scared|terrified|frightened|freaking out|hurry|help me$|please help',
  'not know what to do|screaming|agony|dizzy|spinning|throwing up|vomit\\w+|getting worse|swelling up',
);

export const ACUTE_SIGNS: Scene[] = [
  { kind: 'medical', cues: SIGNS.map((sign) => cue(...sign)), atLeast: 2 },
  {
    kind: 'medical',
    cues: [cue(...SIGNS.flat()), ALARMING],
    unless: phrases('(?:scared|terrified|frightened) of|sight of|when i (?:brush|floss)|(?:is|am) (?:fine|okay) now'),
  },
];
