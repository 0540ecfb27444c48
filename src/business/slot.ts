/** A stretch of one provider's diary that is taken. Times are epoch milliseconds, end exclusive. */
export interface Busy {
  provider: string;
  startMs: number;
  endMs: number;
}

/** A time that could be booked. */
export interface Slot {
  service: string;
  provider: string;
  /** ISO with the business's offset and no milliseconds: 2027-01-12T09:00:00-06:00. */
  start: string;
  end: string;
  /** The end of what the diary keeps free: `end` plus the service's buffer. */
  blockedUntil: string;
  /** For services with an arrival window: the latest arrival. */
  arriveBy?: string;
}

/** When a caller would like to come. Every part that is present must hold. */
export interface Wish {
  /** First and last day, inclusive, as YYYY-MM-DD. */
  from?: string;
  to?: string;
  /** 1 is Monday. */
  weekdays?: number[];
  /** An exact start, as HH:MM. */
  time?: string;
  /** The earliest start, inclusive, and the latest, exclusive, as HH:MM. */
  after?: string;
  before?: string;
}
