export type RefusalCode =
  /** The tool doesn't exist, or the arguments don't fit its schema. */
  | 'invalid'
  /** The tool is not usable at this step. */
  | 'not_now'
  /** A value doesn't trace to the caller, to caller ID or to their record. */
  | 'ungrounded'
  /** Something needed has not been given. */
  | 'missing'
  /** The caller's words have two readings. */
  | 'ambiguous'
  /** A rule says no. */
  | 'denied'
  /** A check or a provider could not be reached. */
  | 'unavailable'
  /** It has been done already, or may have been. */
  | 'duplicate'
  /** The speech gate did not play a sentence. */
  | 'held';

/** Goes back to the brain in place of a result, and says how to mend the call. */
export class Refusal {
  readonly ok = false;

  constructor(
    readonly code: RefusalCode,
    readonly mend: string,
    /** The argument or note at fault. */
    readonly field?: string,
  ) {}
}

export type Observation = { ok: true; [key: string]: unknown } | Refusal;

export const refuse = (code: RefusalCode, mend: string, field?: string): Refusal => new Refusal(code, mend, field);
