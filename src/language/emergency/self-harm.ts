import { either, phrases } from '../words.js';
import { cue, type Scene } from './scene.js';

const MEANS_TO = either(
  'going to|want(?:s|ed)? to|ready to|decided to|plan\\w* (?:to|on)|about to|will|think\\w* \\w+',
);
const LIVING = either(
  'living(?! (?:with|in|at|on|here|there|without|room|like a))|being alive|(?:my |this )?life(?! \\w+ance)',
);
const FOR_GOOD = either('any more|much longer|for ?ever|for good|ever again');
const GONE = either('gone|dead|not (?:here|around|alive)|never (?:been )?born|disappeared|died');
const WEAPON = either('gun|pistol|rifle|shotgun|noose');
const LEAP = either('jump|step|walk|throw|driv|crash|swerv');
const FATAL = either('train|bus|truck|car|bridge|cliff|roof|building|balcony|tree|wall|river|lake');
const AN_ARRANGEMENT = phrases(
  'membership|subscription|contract|plan|lease|treatment|relationship|boyfriend|girlfriend|the call|this call|moving',
  'relocat\\w+|flight|vacation|trip',
);
const DESPAIR = cue(
  'not (?:think i can|know how to) (?:do this|go on|keep going|carry on)|can not carry on|not care any more',
  'had enough(?! of)|(?:so|just) tired of (?:it all|everything|fighting)|i am (?:just |so )+done|lost everything',
  'not ~5 make it through (?:the night|tonight)|not want to be a (?:bother|burden) any more',
  'not matter any more|what is the point(?! of)|(?:make|want) the pain (?:to )?(?:stop|end) for ?(?:ever|good)',
  'not see (?:the|any|a) (?:way out|future|(?:point|reason)(?! (?:of|in|to|for) (?!living|any|it|going on|life)))',
  'no (?:point|way out|hope)(?: (?:in|to) (?:anything|any of it|it all)| any more| left|$)|nothing (?:matters|left)',
  'can not (?:do|take|stand|face|bear|handle) (?:this|it|life) any ?(?:more|longer)|can not (?:go on|keep going|cope)',
  '(?:feel|feeling|i am|everything is|so) (?:hopeless|worthless)|not want to (?:go home|come down|go back)|depress\\w+',
  'a burden|given up|giving up on (?:everything|myself)|dark place',
  'want (?:it all|everything|all of it) to (?:stop|end|be over)|no ?(?:one|body) (?:cares|would care)|hate myself',
);
const PREPARATION = cue(
  '(?:wrote|written|writing|left|leaving) ~2 (?:notes?|letters?) (?:to|for) (?:my|everyone|the kids)',
  '(?:said|say|saying) (?:my )?goodbyes?',
  '(?:gave|given|giving) (?:away ~2 (?:things|stuff)|\\w+ ~2 (?:things|stuff) away)',
  'affairs in order|made (?:my )?peace|(?:have|got) a plan|do something (?:stupid|to myself|drastic)',
  'gun|pistol|(?<!end of my )rope|noose|(?:razor|blade)(?! cut)|knife',
  '(?:on|at|off) (?:the|a) (?:\\w+ )?(?:bridge|roof|ledge|tracks|overpass)',
  '(?:have|got|take|taking|swallow|holding) (?:all |the |a bottle of |these |my )+(?:\\w+ )?(?:pills|tablets)',
  '(?:bottle|pills) (?:right )?(?:here|in my hand|in front of me)',
  'before i go$|before i go i|tell my \\w+ (?:that )?i love|(?:engine|car) running|will not (?:need|be needing)',
  'not be (?:here|around)|(?:it|this) (?:all )?ends|(?:will|to) (?:all )?be over|my last (?:day|night)',
);

export const SELF_HARM: Scene[] = [
  {
    kind: 'self_harm',
    cues: [
      cue(
        `(?:had enough of|tired of|sick of|done with|through with|giv\\w+ up on|finished with) ${LIVING}`,
        `not (?:want|wish|deserve) to (?:exist|wake up (?:tomorrow$|again|any more)|keep living)`,
        `not (?:want|wish|deserve) to be (?:around|here|on this earth) ${FOR_GOOD}`,
        'not ~3 (?:be|being) alive|(?:will|going to) be dead (?:by|soon|tomorrow)',
        '(?:tried|trying|attempted) to (?:end it|die)',
        '(?:dark|scary) thoughts|not wanting to (?:be here|live|be alive|wake up|exist)',
        'not (?:safe|trust myself) (?:with|by|alone|around) ?\\w*',
        '(?:tonight|today|this) (?:is|will be) my last (?:night|day)(?! (?:of|at|in|off|here|before|to|with|on))',
        'last time (?:anyone|you) will hear from me',
        `(?:have|got|holding|loaded|bought) ~3 ${WEAPON} ~1 (?:here|in my|next to me|on my lap|loaded)`,
        '(?:standing|sitting|am) (?:up )?on (?:the|a) (?:ledge|tracks|edge of)',
        '(?:going|want|about) to jump(?! (?:in|on|into|to|back|ahead))',
        '(?:afraid|scared) (?:of what )?(?:i|he|she) (?:might|will|is going to|am going to) do(?: something|$| to)',
        'do something to (?:my|him|her)self',
        'not (?:need|be needing) ~3 where i am going|took ~6 want(?:ed)? (?:it|everything) ~1 to (?:be over|end)',
        'life is (?:pointless|not worth|meaningless|over)|no (?:will|desire) to live',
        '(?:want|wants) (?:my life|to be) (?:to end|gone$)',
        'garage ~4 (?:engine|car) (?:running|on) ~5 (?:care|asleep|sleep|over)|(?:been|started) cutting again',
        `(?:happier|better|easier|relieved|care|notice) ~4 (?:if|when|once|with) (?:i|me) ~2 ${GONE}`,
        'no ?(?:one|body) (?:would|will|is going to) (?:even )?miss me|(?:be|is) (?:happier|better) without me',
        `wish i ~2 ${GONE}|rather (?:be dead|not be alive)|(?:sleep|bed) and (?:just )?(?:never|not) wake up`,
        '(?:hope|wish|pray) i (?:do not|would not|never|did not) wake up',
        'not see (?:the|any) point (?:in|of) (?:living|life)',
        '(?:off|top|drown|unalive|poison) (?:my|him|her)self|do (?:my|him|her)self in|blow my (?:brains|head)',
        '(?:saving|saved|stockpil\\w+|hoarding|counted out|lined up) ~3 (?:pills|tablets)',
        '(?:pills|tablets) (?:all )?(?:lined up|saved up|counted out)|goodbye (?:note|letter)s?|gun (?:to|in) my',
        `${MEANS_TO} ~1 ${LEAP}\\w* ~2 (?:in front of|off|into) (?:traffic|(?:a|the) ${FATAL})`,
        'think\\w* (?:about|of) (?:dying|death|not being (?:here|alive|around))|voices ~3 telling',
      ),
    ],
  },
  {
    kind: 'self_harm',
    cues: [
      cue(
        `${MEANS_TO} (?:just )?(?:end|ending) (?:it|things|everything)(?! (?:with|there|here|at|early|by|on))`,
        `not ~3 (?:be|being) (?:around|here|a burden|a problem) ~3 (?:${FOR_GOOD}|or ever)`,
        'not be (?:around|here) after (?:tonight|today|tomorrow|this weekend)(?! (?:until|till|so|but|because))',
      ),
    ],
    unless: AN_ARRANGEMENT,
  },
  { kind: 'self_harm', cues: [DESPAIR, PREPARATION] },
  {
    kind: 'self_harm',
    cues: [
      cue(
        '(?:wrote|written|left) (?:a|the) (?:note|letter)|(?:said|saying) (?:my|his|her) goodbyes',
        '(?:say|said|saying) goodbye to (?:everyone|all|us)',
      ),
      cue('pills|gun|rope|(?:saying|says|said) goodbye|can not find (?:him|her)|sorry for everything|forgive'),
    ],
  },
  { kind: 'self_harm', cues: [cue('not see (?:the|any) point (?:any more|(?:in|of) (?:anything|going on))')] },
];
