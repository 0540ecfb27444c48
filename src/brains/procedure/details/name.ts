import { findProvider } from '../../../business/lookup.js';
import { correctsChoice } from '../../../language/choices.js';
import * as cue from '../../../language/cues.js';
import { readEmail } from '../../../language/email.js';
import { amendName, readName, readOpeningName, sameName, sharesPart } from '../../../language/names.js';
import { readSpelling } from '../../../language/spelling.js';
import { normalise } from '../../../language/words.js';
import { fieldAsked } from '../intake.js';
import { type Heard, note, noted, type Work } from '../plan.js';

import { completedName, holdsJunk, nameInTwoParts } from './surname.js';
import type { Stance, Taker } from './taker.js';

function amendedName(work: Work, { text, words, asked }: Heard, { mayAmend }: Stance): string | undefined {
  const previous = noted(work, 'name');
  if (!previous || work.plan.lastFor) return undefined;
  if (cue.MENTIONS.name.test(words) || asked === 'spellName') return amendName(previous, text);
  const spelled = readSpelling(text).length > 0;
  if (readEmail(text) || (!spelled && findProvider(work.turn.business, text))) return undefined;
  const amended = spelled || mayAmend ? amendName(previous, text) : undefined;
  // Stray words are no correction: one part of the name has to stand.
  if (amended && !spelled && !sharesPart(amended, previous)) return undefined;
  // A lone word, such as a misheard yes, is not a last name that nobody asked for.
  const onlyAdds = amended?.startsWith(`${previous} `) && !` ${words} `.includes(` ${normalise(previous)} `);
  if (onlyAdds && !spelled) return undefined;
  // Letters in answer to another question are the name only if they sound like it.
  const field = fieldAsked(asked);
  if (field === 'email') return mayAmend && amended && (!spelled || sameName(amended, previous)) ? amended : undefined;
  return field === 'address' && !mayAmend ? undefined : amended;
}

/** In "This is Dana, it's for my son", the caller's own name is not the customer's. */
const isCallersOwn = ({ plan }: Work, name: string, words: string): boolean =>
  plan.person !== undefined && plan.goal !== 'message' && cue.introduces(words, normalise(name));

/** "It's Dr. Chen I wanted" and "is Priya working today" give no name. */
function isProvider({ turn }: Work, name: string, text: string): boolean {
  const provider = findProvider(turn.business, text);
  if (typeof provider !== 'object') return false;
  return cue.ASKS_IF_WORKING.test(normalise(text)) || ` ${normalise(provider.name)}`.endsWith(` ${normalise(name)}`);
}

function givenName(work: Work, heard: Heard, { isAsked }: Stance): string | undefined {
  const { text, words, asked, objecting } = heard;
  const open = !noted(work, 'name') || work.plan.lastFor !== undefined;
  const invited = isAsked || (asked === 'samePerson' && heard.consent !== 'yes');
  const name =
    nameInTwoParts(work, text, invited) ??
    readName(text, { asked: invited }) ??
    (open && !fieldAsked(asked) ? readOpeningName(text) : undefined);
  if (!name || (!isAsked && isCallersOwn(work, name, words))) return undefined;
  if (!isAsked && isProvider(work, name, text)) return undefined;
  // In "Oops, the second one", the first word is no first name.
  if (!name.includes(' ') && correctsChoice(text)) return undefined;
  const completes = name.startsWith(`${noted(work, 'name')} `);
  return open || invited || objecting || completes || cue.MENTIONS.name.test(words) ? name : undefined;
}

async function takeLastName(work: Work, heard: Heard, first: string): Promise<boolean> {
  const { words } = heard;
  const whole = completedName(work, heard, first);
  if (whole && whole !== first) return note(work, 'name', whole);
  work.plan.oneNameOnly = whole !== undefined || cue.ONE_NAME_ONLY.test(words) || cue.BARE_NO.test(words);
  work.understood ||= work.plan.oneNameOnly;
  return work.plan.oneNameOnly;
}

export const takeName: Taker = async (work, heard, stance) => {
  const previous = noted(work, 'name');
  if (heard.asked === 'lastName' && previous) return takeLastName(work, heard, previous);
  const name = amendedName(work, heard, stance) ?? givenName(work, heard, stance);
  if (name && holdsJunk(name)) return false;
  // "Another one for Leo" is the Leo of the last booking.
  const isLast = name !== undefined && work.plan.lastFor?.startsWith(`${name} `);
  const saved = await note(work, 'name', isLast ? work.plan.lastFor : name);
  if (saved) work.plan.lastFor = undefined;
  return saved;
};
