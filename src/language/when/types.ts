/** One day (`YYYY-MM-DD`), one wall-clock time (`HH:MM`), or both. */
export interface ResolvedWhen {
  kind: 'resolved';
  date?: string;
  time?: string;
}

/** A choice of days or times. Every field that is present narrows it. */
export interface RangeWhen {
  kind: 'range';
  /** First day, inclusive. */
  from?: string;
  /** Last day, inclusive. */
  to?: string;
  /** 1 is Monday. */
  weekdays?: number[];
  time?: string;
  /** Earliest time of day, inclusive. */
  after?: string;
  /** Latest time of day, exclusive. */
  before?: string;
  soonest?: true;
}

export type Ambiguity =
  'no-am-pm' | 'today-or-next' | 'weekday-mismatch' | 'day-month-order' | 'next-weekday' | 'no-such-date' | 'several';

/** Every plausible reading. A doubt about the day is named before a doubt about am or pm. */
export interface AmbiguousWhen {
  kind: 'ambiguous';
  why: Ambiguity;
  options: (ResolvedWhen | RangeWhen)[];
}

export type When = ResolvedWhen | RangeWhen | AmbiguousWhen | { kind: 'none' };

export interface WhenContext {
  /** ISO time: local to `zone`, or with an offset or `Z`. */
  now: string;
  /** IANA time zone. */
  zone: string;
  /** A time was just asked for, so a bare "three" is one. */
  expectTime?: boolean;
  /** The day under discussion (`YYYY-MM-DD`), which "thursday" and "the day after" are read against. */
  near?: string;
}
