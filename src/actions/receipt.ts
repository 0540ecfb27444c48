import { z } from 'zod';
import type { Args, Operation } from './action.js';

/** How far a write is known to have got. Lines never say more than this. */
export type Evidence = 'stored' | 'sent' | 'delivered';

/** What a provider answers. It is checked as untrusted data. */
export interface ProviderReply {
  /** Whether the provider took the request. */
  submitted: boolean;
  /** `rejected` promises that nothing happened and nothing will. When in doubt, say `unknown`. */
  status: 'success' | 'rejected' | 'unknown';
  /** The tool that this answers. */
  action: string;
  providerId?: string;
  evidence?: Evidence;
  /** A short cause. `slot_taken` makes the agent offer other times. */
  reason?: string;
}

/** Carries out writes. A throw from either method means that the outcome is unknown. */
export interface WriteProvider {
  perform(operation: Operation): Promise<ProviderReply>;
  /** Finds out what became of an operation, without repeating it. */
  lookUp(operation: Operation): Promise<ProviderReply>;
}

declare const checked: unique symbol;

/** Proof that a write happened. Only `readReply` makes one, and every confirmation line takes one. */
export interface Receipt<A extends Args = Args> {
  readonly [checked]: true;
  readonly args: A;
  readonly providerId: string;
  readonly evidence: Evidence;
}

export type Outcome =
  { kind: 'receipt'; receipt: Receipt } | { kind: 'rejection'; reason: string } | { kind: 'doubt'; reason: string };

const replySchema = z.object({
  submitted: z.boolean(),
  status: z.string(),
  action: z.string(),
  providerId: z.string().nullish(),
  evidence: z.enum(['stored', 'sent', 'delivered']).default('stored'),
  reason: z.string().nullish(),
});

/** Four fields must agree for a receipt. Whatever is neither that nor a plain rejection is in doubt. */
export function readReply(reply: unknown, operation: Operation): Outcome {
  const parsed = replySchema.safeParse(reply);
  if (!parsed.success) return { kind: 'doubt', reason: 'the reply was malformed' };
  const { submitted, status, action, evidence, reason } = parsed.data;
  const providerId = parsed.data.providerId?.trim();
  if (action !== operation.tool) return { kind: 'doubt', reason: 'the reply was for another action' };
  if (!submitted && status === 'rejected') return { kind: 'rejection', reason: reason ?? 'rejected' };
  if (!submitted || status !== 'success') return { kind: 'doubt', reason: reason ?? 'the reply was not a success' };
  if (!providerId) return { kind: 'doubt', reason: 'the reply had no id' };
  return { kind: 'receipt', receipt: { args: operation.args, providerId, evidence } as Receipt };
}
