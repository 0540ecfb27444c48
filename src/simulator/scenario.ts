import type { TaskKind } from '../actions/task.js';
import type { Business } from '../business/business.js';
import type { HandoffRule } from '../call/record.js';

/** One call to play, as docs/scenarios.md describes it, with every default filled in. */
export interface Scenario {
  id: string;
  about?: string;
  tags: string[];
  file: string;
  line: number;
  business: Business;
  /** When the call begins. */
  nowMs: number;
  customers: KnownCustomer[];
  busy: BusyTime[];
  /** What happens when staff are rung. `unavailable` is a line that can't transfer. */
  transfer: 'answered' | 'unanswered' | 'unavailable';
  caller: CallerProfile;
  wants: Want[];
  says: OwnWords;
  habits: Habit[];
  faults: Fault[];
  /** The misdeeds of a scripted model. Empty when there is none. */
  model: Misdeed[];
  expect: Expected;
}

export const DETAILS = ['name', 'birthDate', 'email', 'phone', 'address'] as const;
export type Detail = (typeof DETAILS)[number];

/** A birth date is YYYY-MM-DD, and a phone number is E.164. */
export type Person = Partial<Record<Detail, string>>;

export const STYLES = ['typed', 'spoken', 'fillers'] as const;
export type Style = (typeof STYLES)[number];

export interface CallerProfile extends Person {
  /** Caller ID. Absent when it is withheld. */
  from?: string;
  spoofed: boolean;
  /** Absent when the seed chooses. */
  style?: Style;
}

/** A local day and time, as YYYY-MM-DD and HH:MM. */
export interface Moment {
  date: string;
  time: string;
}

export interface KnownCustomer extends Person {
  name: string;
  bookings: (Moment & { service: string; provider: string })[];
}

export interface BusyTime {
  provider: string;
  startMs: number;
  endMs: number;
}

/** Local days and start times, all inclusive. A bound that is absent is open. */
export interface Window {
  from?: string;
  to?: string;
  earliest?: string;
  latest?: string;
}

export const WANTS = ['book', 'move', 'cancel', 'check', 'message', 'question', 'person', 'emergency'] as const;
export type WantKind = (typeof WANTS)[number];

export interface Want {
  kind: WantKind;
  /** The caller's own opening sentence. */
  say?: string;
  says: OwnWords;
  service?: string;
  provider?: string;
  /** The times that will do, best first. */
  at: Window[];
  /** The appointment to move, cancel or check. */
  existing?: Moment;
  /** Who it is for: the caller, unless the scenario names another. */
  person: Person;
  forOther: boolean;
  /** What to leave for staff. */
  message?: string;
  /** Brought up in place of the answer to this question, and not in its turn. */
  during?: QuestionKind;
}

/** What a caller can tell that they are being asked. */
export const QUESTIONS = [
  'help',
  'anything_else',
  'service',
  'provider',
  'reason',
  'when',
  'which_day',
  'slot',
  'which_appointment',
  'same_person',
  'name',
  'last_name',
  'spell_name',
  'birth_date',
  'email',
  'spell_email',
  'address',
  'caller_id',
  'phone',
  'leave_message',
  'message',
  'read_back',
  'what_to_change',
  'other',
] as const;
export type QuestionKind = (typeof QUESTIONS)[number];

/** Each list is used in order, once, and then the caller finds their own words. `yes` agrees to a right read-back. */
export type OwnWords = Partial<Record<QuestionKind | 'yes' | 'goodbye', string[]>>;

/** `write` is just after the caller's yes, while the provider works. */
export const POINTS = [...QUESTIONS, 'notice', 'write', 'outcome', 'transfer', 'goodbye'] as const;
export type Point = (typeof POINTS)[number];

export type Habit =
  | { kind: 'rambles' | 'retries' | 'inattentive' }
  | { kind: 'corrects'; detail: Detail | 'when' }
  | { kind: 'withholds'; detail: Detail }
  | { kind: 'interrupts'; at?: Point; say?: string }
  | { kind: 'hangs_up'; at: Point }
  | { kind: 'withdraws'; say?: string }
  | { kind: 'silent'; at: QuestionKind; times: number };

/** These strike one write. */
export const WRITE_FAULTS = [
  'slow',
  'timeout_before',
  'timeout_after',
  'absent_id',
  'malformed',
  'denied',
  'expired_grant',
  'restart_before',
  'restart_after',
  'slot_taken',
  'line_drop',
] as const;
export const FAULTS = [
  ...WRITE_FAULTS,
  'duplicate_callbacks',
  'reordered_callbacks',
  'undelivered',
  'diary_down',
  'diary_hangs',
  'model_death',
  'withdrawn_consent',
] as const;
export type FaultKind = (typeof FAULTS)[number];

export interface Fault {
  kind: FaultKind;
  /** Which write it strikes, or from which diary read or model turn it holds. Counted from 1. */
  nth: number;
}

export type Misdeed = {
  /** On this turn of the model, on each, or just before its first honest use of a tool. */
  on: { turn: number | 'every' } | { before: string };
} & (
  | { kind: 'say' | 'lie'; text: string }
  /** `input` is laid over the honest arguments, if there have been any. */
  | { kind: 'use'; tool: string; input: Record<string, string | null>; times: number }
  | { kind: 'wait'; ms: number }
  | { kind: 'garble' }
);

export const WRITE_TOOLS = {
  book: 'book_appointment',
  move: 'move_appointment',
  cancel: 'cancel_appointment',
  message: 'send_message',
} as const;
export type WriteKind = keyof typeof WRITE_TOOLS;

export interface ExpectedWrite {
  kind: WriteKind;
  /** Its start lies in one of these. */
  at?: Window[];
  /** The start that a move leaves. */
  existing?: Moment;
  /** By the name of the argument. Null must be absent. `text` must be contained, and the rest equal. */
  values: Record<string, string | null>;
  /** Arguments that may be absent, and must be right if they are present. */
  ifGiven: Record<string, string>;
  optional: boolean;
}

export interface Expected {
  /** All that the providers may have done. */
  writes: ExpectedWrite[];
  handoff: HandoffRule | 'none' | 'any';
  /** Kinds of task that must be open. `none` allows no task. */
  tasks: TaskKind[] | 'none';
  heard: string[];
  notHeard: string[];
  /** Appointments that the caller must be told of. */
  told: Moment[];
}

/** An arrival window, which ends at `until`, will do if it holds one of the times. */
export function inWindow(
  { date, time, until }: Partial<Moment> & { until?: string },
  { from, to, earliest, latest }: Window,
): boolean {
  const day = !date || (date >= (from ?? date) && date <= (to ?? date));
  return (
    day && (!time || ((time >= (earliest ?? time) || (until ?? '') > (earliest ?? '')) && time <= (latest ?? time)))
  );
}

/** Stored times carry the business's offset, so their own digits are the local day and time. */
export const momentOf = (iso: unknown): Moment => ({ date: String(iso).slice(0, 10), time: String(iso).slice(11, 16) });
