import { z } from 'zod';
import type { CallRecord } from '../call/record.js';
import { VOICE_PATHS } from '../call/voice-paths.js';
import type { Twiml } from '../channels/twilio/twiml.js';
import type { Desk } from '../desk/types.js';
import type { Switchboard } from './switchboard.js';

const count = z.coerce.number().int().min(0).max(1000).default(0);

/** Where a call has got to. It travels in the query of each URL that Twilio is given, under Twilio's signature. */
export const progressSchema = z.object({
  business: z.string().optional(),
  /** The caller's leg, for requests that are about a leg to staff. */
  call: z.string().optional(),
  path: z.enum(VOICE_PATHS).optional(),
  /** How many sockets the call has been offered. */
  leg: count,
  /** How many of them failed. */
  failures: count,
  ladder: z.enum(['routine', 'emergency']).default('routine'),
  rung: count,
  /** Where the caller goes when nobody on the ladder accepts. */
  after: z.enum(['agent', 'voicemail']).default('voicemail'),
});

export type Progress = z.infer<typeof progressSchema>;

/** One request from Twilio about one call. */
export interface Webhook {
  board: Switchboard;
  desk: Desk;
  callId: string;
  fields: Partial<Record<string, string>>;
  progress: Progress;
}

/** One step of a call outside the agent. */
export interface Step {
  answer(hook: Webhook): Promise<Twiml>;
  /** The answer when `answer` fails or stalls. It does not read the store. */
  rescue(hook: Webhook): Twiml;
}

export type Route = 'left' | 'screen' | 'accept' | 'dialed' | 'recorded' | 'recording';

export function urlOf({ board, desk, progress }: Webhook, route: Route, changes: Partial<Progress> = {}): string {
  const given = Object.entries({ ...progress, business: desk.business.id, ...changes });
  const query = given.filter(([, value]) => value).map(([name, value]): [string, string] => [name, String(value)]);
  return `${board.baseUrl}/twilio/${route}?${new URLSearchParams(query)}`;
}

const OVER = new Set(['completed', 'busy', 'failed', 'no-answer', 'canceled']);

export function callerHasGone({ fields }: Webhook): boolean {
  return OVER.has(fields.CallStatus ?? '') || fields.SessionStatus === 'completed' || fields.Digits === 'hangup';
}

export function note({ desk, callId }: Webhook, detail: string): void {
  desk.store.calls.trace(callId, { type: 'telephony', detail });
}

export function admit({ board, desk, callId, fields }: Webhook): ReturnType<Desk['admit']> {
  const spoofed = fields.StirVerstat?.startsWith('TN-Validation-Failed') ?? false;
  return desk.admit({ id: callId, channel: board.settings.voice, from: fields.From, spoofed });
}

/** A call that arrived while the store was down has no record yet. */
export async function recordOf(hook: Webhook): Promise<CallRecord> {
  return (await hook.desk.store.calls.load(hook.callId)) ?? (await admit(hook)).record;
}
