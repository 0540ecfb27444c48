import type { IntakeField } from '../../business/business.js';
import type { Slot } from '../../business/slot.js';
import type { ProcedureTurn } from '../../call/brain.js';
import type { Observation } from '../../call/observation.js';
import type { NoteField } from '../../call/record.js';
import type { Intent } from '../../language/intent.js';

/** What `procedure` remembers besides the notes. It lives in the call record, so it survives a reconnection. */
export interface Plan {
  goal?: Intent;
  /** The turn that stated the goal. It is the message, if the agent turns out to be unable to help. */
  stated?: string;
  /** How many of the call's writes had ended when this plan began. */
  ended: number;
  /** The caller's words for when, not yet searched. */
  when: string[];
  /** The service or provider has changed since the last search. */
  stale?: boolean;
  /** The caller turned down the times on offer without naming another. */
  wantsOtherTime?: boolean;
  /** The caller's words for which of their appointments, and then its id. */
  which?: string;
  appointment?: string;
  forOther?: boolean;
  /** The person of the last write, until the caller says whether this one is for them too. */
  lastFor?: string;
  /** The details that the caller has none of, or won't give. */
  without: IntakeField[];
  /** The details that the caller said were wrong, or that could not be read, and how often. */
  misses: Partial<Record<NoteField, number>>;
  /** The first part of a number, a birth date or an email address. */
  partial?: string;
  birthDates?: string[];
  /** The name is wrong, and is to be spelled. */
  respell?: boolean;
  oneNameOnly?: boolean;
  lookedUp?: boolean;
  /** Null passes on the booking request. */
  message?: string | null;
  to?: string;
  /** The caller has been offered a message and has not yet said. */
  offering?: boolean;
  /** The caller said no to a read-back without saying what is wrong. */
  objected?: boolean;
}

/** One turn's work. */
export interface Work {
  turn: ProcedureTurn;
  plan: Plan;
  /** Something in the caller's words was of use. */
  understood: boolean;
  /** Something has been said already, so no "sorry" or "thank you" is needed. */
  replied: boolean;
  /** The exact time that the caller asked for in this turn, which turned out to be free. */
  found?: Slot;
}

export const newPlan = (ended: number): Plan => ({ ended, when: [], without: [], misses: {} });

export function use({ turn }: Work, name: string, input: object, why: string): Promise<Observation> {
  return turn.use(name, { ...input, why });
}

export function speak(work: Work, line: string): void {
  work.replied = true;
  work.turn.speak(line);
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
