import type { Day } from './calendar.js';

export interface Span {
  from?: Day;
  to?: Day;
  weekdays?: number[];
}

/** What was said about the day. Fields combine: "tuesday" and "next week" make one term. */
export interface DayTerm {
  weekday?: number;
  which?: 'this' | 'coming' | 'next' | 'last' | 'after-next' | 'following' | 'every';
  /** A day of the month. `swappable` marks "5/12". */
  calendar?: { day: number; month?: number; year?: number; swappable?: boolean };
  date?: Day;
  /** `month` is set when the span is a month or a part of one, so that "the 12th" can be placed in it. */
  span?: Span & { month?: Day };
  /** "in two weeks": a date alone, but the week around that date beside a weekday. */
  loose?: boolean;
}

export interface Clock {
  hour: number;
  /** Negative in "quarter to five". */
  minute: number;
  half?: 'am' | 'pm' | '24h';
  /** From the part of the day that was said with it: "six in the evening". */
  hours?: Part['hours'];
  /** "Five to seven" may also be the hours from five. */
  orFromHour?: number;
  /** Only a number so far. Its neighbours decide whether it is a time. */
  bare?: boolean;
}

/** A part of the day, in minutes since midnight. */
export interface Part {
  after?: number;
  before?: number;
  /** The hours, from and to, into which it puts a clock time. They run past 24 for the night. */
  hours?: readonly [number, number];
}

/** "Whenever" is `indifferent`: it asks for the soonest only if nothing else is said. */
export type Urgency = 'urgent' | 'indifferent';

export interface Meaning {
  day?: DayTerm;
  clock?: Clock;
  part?: Part;
  soonest?: Urgency;
}

export type Relation = 'at' | 'after' | 'from' | 'before' | 'until';

/** A meaning and the tokens `[at, next)` that carry it. */
export interface Piece extends Meaning {
  at: number;
  next: number;
}

/** A piece with the part it plays in its sentence. */
export interface Phrase extends Piece {
  relation: Relation;
  /** Its first token, counting a leading "after" or "between". */
  lead: number;
  /** How it joins the phrase before it. */
  link: 'adjacent' | 'or' | 'through' | 'correction' | 'apart';
  negated?: boolean;
}

/** One complete wish: some days, at some times. */
export interface Frame {
  day?: DayTerm;
  firstDay?: { term: DayTerm; exclusive: boolean };
  lastDay?: { term: DayTerm; exclusive: boolean };
  clock?: Clock;
  after?: Clock;
  before?: Clock;
  part?: Part;
  soonest?: Urgency;
}
