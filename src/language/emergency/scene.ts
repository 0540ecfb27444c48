import type { EmergencyKind, Trade } from '../emergency.js';
import { either, everyPhrase } from '../words.js';

/** An emergency that is told by its parts: every cue must be in the turn, in any order, and none of them denied. */
export interface Scene {
  kind: EmergencyKind;
  cues: RegExp[];
  /** How many of the cues are enough, if not all. */
  atLeast?: number;
  /** The everyday reading of the same cues, anywhere in the turn. */
  unless?: RegExp;
  /** Every trade, when absent. */
  trades?: Trade[];
}

/** Like `everyPhrase`, but a gap takes in no negation, so a "not" in a match is one that the cue asked for. */
export function cue(...alternatives: string[]): RegExp {
  return everyPhrase(either(...alternatives).replace(/ ~(\d)/g, '(?: (?!not|never|no)[^ ]+){0,$1}?'));
}

export const THEIR = either('my|his|her|their|your|the|our|(?:my|his|her|our) \\w+s');
export const CANNOT = either(
  'can not|could not|unable to|not able to|can (?:barely|hardly)|(?:struggling|fighting) to',
);
export const CHILD = either(
  'baby|toddler|kids?|child|son|daughter|grand(?:son|daughter|child)|little (?:one|boy|girl)|(?:year|month) old',
);
export const UNSTOPPED = either(
  'not (?:\\w+ )?(?:stop|stopped|stopping|quit|slow\\w*|let up|letting up|clot\\w*)',
  `${CANNOT} (?:get|make) ~2 stop`,
  '(?:keeps?|still) (?:on |just )?(?:coming|going(?! (?:out|up|off|down|cold))|pouring|flowing|gushing)|non ?stop',
);
export const UNWELL = either(
  'sleepy|spinning|drowsy|groggy|foggy|dizzy|woozy|light ?headed|faint|confused|out of it|throwing up|threw up',
  'vomit\\w*|puking',
  `${CANNOT} keep ${THEIR} eyes open|nodding off|hard to wake|(?:barely|hardly) awake|not (?:feel|look) (?:right|good)`,
  'not (?:stay awake|making (?:any )?sense|acting right)|pale|grey|gray|clammy',
);
export const PUFFED = either(
  'swollen|swell\\w*|puff\\w+|blow(?:n|ing) up|blew up|balloon\\w*|huge',
  '(?:getting|feels?|all|gone) (?:\\w+ )?(?:big\\w*|thick|fat)',
);
export const LIMB = either('arms?|legs?|hands?|face|mouth|smile|body');

export function medical(...cues: RegExp[]): Scene {
  return { kind: 'medical', cues };
}
