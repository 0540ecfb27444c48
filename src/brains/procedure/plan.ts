import { afterApology, apologises, type BadNews, lines } from '../../../prompts/en.js';
import type { IntakeField } from '../../business/business.js';
import type { Slot } from '../../business/slot.js';
import type { ProcedureTurn } from '../../call/brain.js';
import type { Observation } from '../../call/observation.js';
import type { NoteField } from '../../call/record.js';
import { type Consent, readConsent } from '../../language/consent.js';
import type { Intent } from '../../language/intent.js';
import { normalise } from '../../language/words.js';

/** A request that waits for the one in hand to end. */
export interface Queued {
  goal: Intent;
  /** The caller's words for it. Empty when it only repeats the last one for another person or service. */
  text: string;
  person?: string;
  service?: string;
}

/** The part of the plan that outlasts a goal. */
interface Lasting {
  /** How many of the call's writes had ended when this plan began. */
  ended: number;
  next: Queued[];
  /** Who the noted name belongs to, when it isn't the caller. */
  person?: string;
  /** The person of the last write, until the caller says whether this one is for them too. */
  lastFor?: string;
  oneNameOnly?: boolean;
  /** The service that was last asked about or booked, for "I'll book one" and "the same again". */
  lastService?: string;
}

/** What `procedure` remembers besides the notes. It lives in the call record, so it survives a reconnection. */
export interface Plan extends Lasting {
  goal?: Intent;
  /** The turn that stated the goal. It is the message, if the agent turns out to be unable to help. */
  stated?: string;
  /** It is one of several bookings that were asked for together. */
  inParty?: boolean;
  /** The caller wants this booking as well as one that they already have. */
  addsOne?: boolean;
  /** The services that the caller's words fit equally. */
  services?: string[];
  /** The caller has a problem, or wants something that isn't offered, and names no service. */
  needsAdvice?: boolean;
  advised?: boolean;
  /** The caller's words for when, not yet searched. */
  when: string[];
  /** It is to be near the booking just made, unless the caller says otherwise. */
  follows?: boolean;
  /** The service or provider has changed since the last search. */
  stale?: boolean;
  /** The caller turned down the times on offer without naming another. */
  wantsOtherTime?: boolean;
  /** The caller said yes to several times at once. */
  agreedToAll?: boolean;
  /** The caller's words for which of their appointments, and then its id. */
  which?: string;
  appointment?: string;
  /** The appointment that the caller said was the wrong one. */
  notAppointment?: string;
  /** The start of the appointment made in this call, when that is the one to change. */
  justMade?: string;
  /** The details that the caller has none of, or won't give. */
  without: IntakeField[];
  /** The details that the caller said were wrong, or that could not be read, and how often. */
  misses: Partial<Record<NoteField, number>>;
  /** The first part of a number, a birth date or an email address. */
  partial?: { field: IntakeField; parts: string[] };
  birthDates?: string[];
  /** The name is wrong, and is to be spelled. */
  respell?: boolean;
  lookedUp?: boolean;
  /** The turn in which the opening hours were last given. */
  hoursGivenAt?: number;
  /** The details that were asked for again, after a look-up failed or a tool doubted them. */
  rechecked: IntakeField[];
  /** Null passes on the booking request. */
  message?: string | null;
  to?: string;
  /** The caller's words for who the message is for, when that is nobody with an inbox. */
  addressee?: string;
  /** How often the caller has gone on with the message in place of answering. */
  continued?: number;
  /** The caller has been offered a message and has not yet said. */
  offering?: boolean;
  /** The details of a read-back that the caller turned down. They are not read again until they change. */
  refused?: string;
}

/** One turn's work. */
export interface Work {
  turn: ProcedureTurn;
  plan: Plan;
  /** Something in the caller's words was of use. */
  understood: boolean;
  /** Something has been said already, so no "sorry" or "sure" is needed. */
  replied: boolean;
  /** The slot that was settled in this turn: picked from an offer, or asked for and found free. */
  settled?: { slot: Slot; picked: boolean };
}

/** The caller's words, and what they were an answer to. */
export interface Heard {
  text: string;
  /** Normalised, for the patterns of `cues`. */
  words: string;
  consent: Consent;
  /** The key of the question. */
  asked: string;
  /** It follows a read-back that the caller did not accept. */
  objecting: boolean;
}

export function heardAs(text: string, asked = '', objecting = false): Heard {
  return { text, words: normalise(text), consent: readConsent(text), asked, objecting };
}

export const reworded = ({ asked, objecting }: Heard, text: string): Heard => heardAs(text, asked, objecting);

export function newPlan({ ended, next, person, lastFor, oneNameOnly, lastService }: Lasting): Plan {
  return { ended, next, person, lastFor, oneNameOnly, lastService, when: [], without: [], misses: {}, rechecked: [] };
}

export function use({ turn }: Work, name: string, input: object, why: string): Promise<Observation> {
  return turn.use(name, { ...input, why });
}

/** When a write did not go ahead, the runtime has apologised, and once is enough. */
export function hasApologised({ turn: { cue, record } }: Work): boolean {
  const last = cue.kind === 'resume' ? record.history.findLast(({ role }) => role === 'agent') : undefined;
  return last?.role === 'agent' && apologises(last.text);
}

export function speak(work: Work, line: string): void {
  work.replied = true;
  work.turn.speak(line);
}

export function breakNews(work: Work, news: BadNews): void {
  speak(work, hasApologised(work) ? afterApology.badNews(news) : lines[news]);
}

export const noted = ({ turn }: Work, field: NoteField): string | undefined => turn.record.notes[field]?.value;

/** True when the value is now in the record. */
export async function note(work: Work, field: NoteField, value: string | undefined): Promise<boolean> {
  if (!value) return false;
  const why = `The caller gave it by turn ${work.turn.record.turns.length}`;
  const saved = noted(work, field) === value || (await use(work, 'note', { field, value }, why)).ok;
  work.understood ||= saved;
  return saved;
}

export function miss({ plan }: Work, field: NoteField): void {
  plan.misses[field] = (plan.misses[field] ?? 0) + 1;
  plan.partial = undefined;
}

export const partsOf = ({ plan }: Work, field: IntakeField): string[] =>
  plan.partial?.field === field ? plan.partial.parts : [];

/** Everything that a read-back would say, as one comparable value. */
export function proposal({ plan, turn }: Work): string {
  const notes = Object.entries(turn.record.notes).map(([field, { value }]) => `${field} ${value}`);
  return JSON.stringify([plan.goal, plan.appointment, plan.message, plan.to, notes.sort()]);
}

export const isRefused = (work: Work): boolean => work.plan.refused === proposal(work);
