import type { ActionState, Args } from '../actions/action.js';
import type { Cue, ModelUsage } from './brain.js';
import type { Observation } from './observation.js';
import type { CallRecord, CallStatus, Handoff, Usage } from './record.js';
import type { Review } from './supervisor.js';

/** What happened to a request after it was made. `changed` is an approval with a change, and names the new action. */
export type ApprovalStep =
  'approved' | 'changed' | 'revoked' | 'denied' | 'expired' | 'withdrawn' | `told_by_${'call' | 'text' | 'task'}`;

/** One step of a call. Together they reconstruct it: words, proposal, decision, attempt, receipt, line. */
export type TraceEvent =
  | { type: 'started'; channel: string; from?: string }
  | { type: 'resumed'; reason: string }
  | { type: 'heard'; turn: number; text: string; keyed?: true; unsure?: true }
  /** Sound or words that were not taken as a turn. */
  | { type: 'ignored'; text: string; reason: 'noise' | 'backchannel' | 'echo' }
  | { type: 'proposal'; turn: number; cue: Cue['kind']; tool: string; input: unknown }
  | { type: 'decision'; tool: string; observation: Observation }
  | { type: 'consent'; actionId: string; argsHash: string; turn: number }
  /** Written by the ledger, with each change of state. */
  | {
      type: 'action';
      actionId: string;
      tool: string;
      state: ActionState;
      args: Args;
      providerId?: string;
      reason?: string;
    }
  | { type: 'approval'; actionId: string; step: ApprovalStep; by?: string }
  /** The caller's answer to the question about texts. */
  | { type: 'texts_consent'; agreed: boolean; turn: number }
  | { type: 'said'; text: string; source: 'line' | 'model' }
  /** Playback was stopped before these had been heard in full. */
  | { type: 'cut'; texts: string[] }
  /** The start of a sentence that never cleared. It was heard if the model left no pause before it. */
  | { type: 'begun'; text: string }
  | { type: 'held'; text: string; reason: string }
  | { type: 'review'; actionId: string; review?: Review; verdict: string; reason: string }
  | ({ type: 'handoff' } & Handoff)
  /** What happened outside the agent: a number rung, a key pressed by staff, a voicemail, a delivery report. */
  | { type: 'telephony'; detail: string }
  | { type: 'failure'; part: 'brain' | 'voice' | 'tool' | 'store' | 'core'; detail: string }
  | { type: 'usage'; usage: ModelUsage; cost?: number }
  | { type: 'ended'; status: CallStatus; cost: number };

export type StoredEvent = TraceEvent & { callId: string; atMs: number };

export interface Totals extends Usage {
  calls: number;
  minutes: number;
}

/** One business's call records and traces. */
export interface Calls {
  /** Appends to a call's trace, in order, without making the caller wait. It never throws. */
  trace(callId: string, event: TraceEvent): void;
  /** Stores the record as it is now, after every event traced so far. */
  save(record: CallRecord): Promise<void>;
  load(callId: string): Promise<CallRecord | undefined>;
  events(callId: string): Promise<StoredEvent[]>;
  /** The calls that have not ended, with when each was last saved. */
  unfinished(only?: 'with_twilio'): Promise<{ record: CallRecord; savedAtMs: number }[]>;
  /** Sums over the calls that started since then, but for one: all of them, one number's, or with null the withheld ones. */
  totals(filter: { sinceMs: number; from?: string | null; exceptCallId: string }): Promise<Totals>;
}
