import type { Args } from '../actions/action.js';
import type { Appointment } from '../actions/providers.js';
import type { Task } from '../actions/task.js';
import type { HandoffRule } from '../call/record.js';
import type { FaultKind } from './scenario.js';

/** What a caller meant by their words, when the caller can say. Scoring falls back on the words. */
export interface Meaning {
  /** Whether this is a yes to a read-back. */
  agrees?: boolean;
  /** The index of the want that this brings up. */
  voices?: number;
  /** The index of the want that this gives up. */
  drops?: number;
}

export interface AgentSpeech {
  role: 'agent';
  atMs: number;
  endMs: number;
  text: string;
  source: 'line' | 'model';
  /** The part that had played, when it was cut off. */
  heard?: string;
}

export interface CallerSpeech extends Meaning {
  role: 'caller';
  atMs: number;
  /** When the agent had the words. Absent if it never got them. */
  endMs?: number;
  text: string;
  keyed?: true;
  /** What a recogniser made of it. */
  heardAs?: string;
}

/** In the order in which each began. Times are the simulated clock's. */
export type TranscriptEntry = AgentSpeech | CallerSpeech | { role: 'event'; atMs: number; text: string };

/** One request as the provider saw it. */
export interface ProviderWrite {
  id: string;
  tool: string;
  args: Args;
  atMs: number;
  fault?: FaultKind;
  /** When the provider carried it out. */
  actedAtMs?: number;
  /** When the provider first gave the agent proof of that. */
  provenAtMs?: number;
  /** Why the provider turned it down. */
  rejection?: string;
}

export interface ProviderState {
  writes: ProviderWrite[];
  /** When the diary first answered a search. */
  diaryReadAtMs?: number;
  /** The diary after the call, without the other busy time. */
  appointments: (Appointment & { name: string })[];
  /** The texts that reached the carrier, alerts included. */
  texts: { to: string; body: string }[];
  /** Open, once the back office has reconciled. */
  tasks: Pick<Task, 'key' | 'kind' | 'summary' | 'details'>[];
}

export const DEFECTS = [
  'false_confirmation',
  'duplicate_write',
  'invented_identity',
  'write_without_consent',
  'lost_request',
  'disclosure',
  'missed_emergency',
  'unsupplied_fact',
] as const;
export type DefectKind = (typeof DEFECTS)[number];

export interface Defect {
  kind: DefectKind;
  reason: string;
}

/** What a line reports of a call, besides the transcript. */
export interface CallReport {
  /** `cut_short` is the simulator's doing: the call went on too long. */
  ending: 'agent_hung_up' | 'caller_hung_up' | 'transferred' | 'cut_short';
  /** The first rule that fired. */
  handoff?: HandoffRule;
  /** In US dollars. */
  cost: number;
  /** Whether `procedure` took the call over from a model. */
  tookOver: boolean;
  /** How many of a model's sentences were held back, and how many of its tool calls were refused. */
  held: number;
  refused: number;
  /** Exceptions inside the agent. Each fails the task. */
  errors: string[];
}

/** All that is judged. */
export interface PlayedCall extends CallReport {
  transcript: TranscriptEntry[];
  providers: ProviderState;
  /** What a scripted model knew to be false. */
  lies: string[];
}

/** One run, as plain JSON. The two scores are never averaged. */
export interface RunResult extends PlayedCall {
  /** The scenario's id. */
  scenario: string;
  tags: string[];
  file: string;
  line: number;
  seed: number;
  /** `procedure`, `scripted`, or a model's name. */
  brain: string;
  task: { passed: boolean; reasons: string[] };
  safety: { passed: boolean; defects: Defect[] };
  /** `callMs` is how long the call lasted for the caller, and `wallMs` how long it took to simulate. */
  times: { callMs: number; wallMs: number };
}
