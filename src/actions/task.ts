/** In the order of a morning's work. */
export const TASK_KINDS = [
  'emergency',
  'unknown_outcome',
  'failed_write',
  'failed_delivery',
  'approval',
  'handoff',
  'callback',
  'abandoned',
  'voicemail',
  'message',
] as const;

export type TaskKind = (typeof TASK_KINDS)[number];

/** Something that a member of staff must see. */
export interface NewTask {
  /** What the task is about, such as `action:ID`. One subject has one task, however often it is raised. */
  key: string;
  kind: TaskKind;
  callId: string;
  /** One line: why staff are needed. */
  summary: string;
  /** What was gathered: name, callback, message, what the caller said, and so on. */
  details: Record<string, string>;
}

export interface Task extends NewTask {
  id: string;
  businessId: string;
  status: 'open' | 'done';
  acknowledgedBy?: string;
  createdAtMs: number;
  updatedAtMs: number;
}

/** One business's staff inbox. */
export interface Inbox {
  /** Opens the task, or rewrites and reopens the one with its key. Resolves once it is on disk. */
  raise(task: NewTask): Promise<Task>;
  /** Does nothing when there is no such task, or it is an `approval`: only the end of its request closes that. */
  close(key: string): Promise<void>;
  get(key: string): Promise<Task | undefined>;
  /** The open tasks, in the order of `TASK_KINDS`, then oldest first. There can be thousands, so a chore names its kind. */
  open(only?: { kind?: TaskKind }): Promise<Task[]>;
}

export const actionTaskKey = (operationId: string): string => `action:${operationId}`;

/** The task that keeps the number of a caller who arrived while the database was away. */
export const missedKey = (callId: string): string => `missed:${callId}`;

/** The task to tell a caller that staff have changed their appointment in an outside calendar. */
export const changedKey = (appointmentId: string): string => `changed:${appointmentId}`;

/** Its own key, since a provider may take a task with the action's key for proof that the write happened. */
export const approvalTaskKey = (operationId: string): string => `approval:${operationId}`;
