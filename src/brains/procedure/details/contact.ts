/** Takes an email address, a phone number and a street address, each of which may come in parts. */
import { lines } from '../../../../prompts/en.js';
import { amendAddress, readAddress } from '../../../language/address.js';
import * as cue from '../../../language/cues.js';
import { readDigits, readPhone } from '../../../language/digits.js';
import { amendEmail, hasNoEmail, joinEmail, readEmail, startsEmail } from '../../../language/email.js';
import { normalise } from '../../../language/words.js';
import { type Heard, note, noted, partsOf, type Work } from '../plan.js';

import { keepPart, refuseValue, type Stance, type Taker } from './taker.js';

/** In "it's two N's and it's at Outlook", only one clause may be about the email. */
function amendedEmail(previous: string, text: string): string | undefined {
  const whole = amendEmail(previous, text);
  const clauses = text.split(/,? and (?=it'?s |it is )/i);
  if ((whole && whole !== previous) || clauses.length < 2) return whole;
  return clauses.map((clause) => amendEmail(previous, clause)).find((email) => email && email !== previous) ?? whole;
}

function dictatedEmail(work: Work, { text }: Heard, { isAsked, mayAmend }: Stance): string | undefined {
  const previous = noted(work, 'email');
  const parts = isAsked ? partsOf(work, 'email') : [];
  const alone = previous && mayAmend ? amendedEmail(previous, text) : readEmail(text);
  // A caller may start again from the beginning, or go on from "dot".
  const goesOn = parts.length > 0 && (!alone || cue.CONTINUES_EMAIL.test(normalise(text)));
  return (goesOn ? joinEmail([...parts, text]) : undefined) ?? alone;
}

const MAX_EMAIL_PARTS = 2;

export const takeEmail: Taker = async (work, heard, stance) => {
  const { text, words } = heard;
  const email = dictatedEmail(work, heard, stance);
  if (email) return (await note(work, 'email', email)) || refuseValue(work, 'email', lines.badEmail);
  const aboutEmail = stance.isAsked || (cue.MENTIONS.email.test(words) && !noted(work, 'email'));
  const offersPhone = stance.isAsked && cue.MENTIONS.phone.test(words) && cue.INSTEAD.test(words);
  if ((aboutEmail && hasNoEmail(text)) || offersPhone) {
    work.plan.without.push('email');
    work.understood = true;
    return stance.isAsked;
  }
  const begun = stance.isAsked && !cue.CORRECTS.test(words) && startsEmail(text);
  return begun && partsOf(work, 'email').length < MAX_EMAIL_PARTS && keepPart(work, 'email', text);
};

const MAX_PARTIAL_DIGITS = 9;
const MAX_GROUP_DIGITS = 6;

export const takePhone: Taker = async (work, { text, words, asked, consent }, { isAsked }) => {
  const { business, record } = work.turn;
  const digits = readDigits(text);
  const gathered = [...partsOf(work, 'phone'), digits].join('');
  const whole = readPhone(text, business.country) ?? (isAsked ? readPhone(gathered, business.country) : undefined);
  if (whole || !isAsked) return note(work, 'phone', whole);
  const offered = asked === 'useCallerId';
  const agrees = offered && (consent === 'yes' || cue.OPENS_WITH_YES.test(words));
  if (agrees || (cue.CALLER_ID.test(words) && consent !== 'no')) return note(work, 'phone', record.from);
  if (digits && !cue.isOnlyNumbers(words)) return false;
  if (offered && consent === 'no') {
    work.plan.misses.phone ??= 0;
    work.understood = true;
    if (!digits) return true;
  }
  const isGroup = digits.length >= 2 && digits.length <= MAX_GROUP_DIGITS && gathered.length <= MAX_PARTIAL_DIGITS;
  return isGroup && keepPart(work, 'phone', digits);
};

export const takeAddress: Taker = async (work, { text }, { isAsked, mayAmend }) => {
  if (!work.turn.business.intake.includes('address')) return false;
  const previous = noted(work, 'address');
  const whole = readAddress(text, { asked: isAsked });
  const amends = previous && mayAmend;
  return note(work, 'address', whole ?? (amends ? amendAddress(previous, text) : undefined));
};
