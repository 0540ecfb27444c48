import type { IntakeField } from '../../business/business.js';
import { findService } from '../../business/lookup.js';
import * as cue from '../../language/cues.js';
import { takeBirthDate } from './details/birth-date.js';
import { takeAddress, takeEmail, takePhone } from './details/contact.js';
import { takeName } from './details/name.js';
import type { Taker } from './details/taker.js';
import { fieldAsked } from './intake.js';
import { type Heard, miss, noted, type Work } from './plan.js';

/** An unlabelled correction goes to the first of these that can make sense of it. */
const TAKERS: Record<IntakeField, Taker> = {
  phone: takePhone,
  address: takeAddress,
  birthDate: takeBirthDate,
  name: takeName,
  email: takeEmail,
};
const FIELDS = Object.keys(TAKERS) as IntakeField[];

export const fieldsNamed = (words: string): IntakeField[] => FIELDS.filter((field) => cue.MENTIONS[field].test(words));

/** The caller says that a detail is wrong without giving the right one. A name is kept, to be mended by its spelling. */
function reopen(work: Work, field: IntakeField): void {
  if (field === 'name') work.plan.respell = true;
  else work.turn.forget(field);
  miss(work, field);
  work.understood = true;
}

const findsFault = ({ words, asked, objecting, consent }: Heard): boolean =>
  cue.IS_WRONG.test(words) || asked === 'whatToChange' || (objecting && consent === 'no');

function objectsToVisit({ turn }: Work, { text, words }: Heard): boolean {
  const aspects = [cue.OBJECTS_TO_WHEN, cue.OBJECTS_TO_SERVICE, cue.OTHER_PROVIDER, cue.ABOUT_THE_VISIT];
  return aspects.some((pattern) => pattern.test(words)) || findService(turn.business, text).length > 0;
}

export interface Taken {
  /** The details that the turn spoke to. */
  spokenTo: IntakeField[];
  /** Those of them that had another value before. */
  corrected: IntakeField[];
}

export async function takeDetails(work: Work, heard: Heard): Promise<Taken> {
  const { words, objecting } = heard;
  const asked = fieldAsked(heard.asked);
  const named = fieldsNamed(words);
  const taken: Taken = { spokenTo: [], corrected: [] };
  let unclaimed = named.length === 0 && (objecting || cue.CORRECTS.test(words)) && !objectsToVisit(work, heard);
  for (const field of new Set([...(asked ? [asked] : []), ...FIELDS])) {
    const before = noted(work, field);
    const isNamed = named.includes(field);
    const took = await TAKERS[field](work, heard, { isAsked: field === asked, mayAmend: isNamed || unclaimed });
    const changed = before !== noted(work, field);
    const faulted = isNamed && !took && findsFault(heard);
    if (faulted && (before || objecting) && field !== asked) reopen(work, field);
    if (changed && work.plan.partial?.field === field) work.plan.partial = undefined;
    if (took || faulted) taken.spokenTo.push(field);
    if (changed && took && before) taken.corrected.push(field);
    unclaimed &&= !changed;
  }
  return taken;
}
