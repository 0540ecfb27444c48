/** A task that the database refuses is the only trace of a caller, so it is kept in memory until it can be stored. */
import type { Inbox, NewTask, Task } from '../actions/task.js';
import type { Scope } from './database.js';
import { findTask, raiseTask } from './inbox.js';

const RETRY_MS = 2000;
const MAX_KEPT = 10_000;

export interface KeptTasks {
  /** The same inbox. Its `raise` still rejects, since nobody may be told that a task in memory is on the list. */
  around(inbox: Inbox, scope: Scope): Inbox;
  /** Runs `then` if a task that is being kept is later stored from here, and is open. */
  afterStoring(scope: Scope, key: string, then: (task: Task) => void): void;
  count(): number;
  /** Tries once more, and reports those that are then lost. */
  close(): Promise<void>;
}

interface Kept {
  scope: Scope;
  task: NewTask;
  atMs: number;
  afterwards?(task: Task): void;
}

const idOf = ({ businessId }: Scope, key: string): string => `${businessId} ${key}`;

/** A task that was worded without the database may lack what another wording has, such as a number to call. */
const filledFrom = (older: NewTask | undefined, task: NewTask): NewTask => ({
  ...task,
  details: { ...older?.details, ...task.details },
});

/** A task that has changed since is newer than this one. That includes this one, if only its commit's answer was lost. */
function store({ scope, task, atMs }: Kept): Promise<Task | undefined> {
  return scope.database.write(async (queries) => {
    const stored = await findTask(queries, scope, task.key);
    if (!stored || stored.updatedAtMs < atMs) return raiseTask(queries, scope, filledFrom(stored, task));
    return stored.status === 'open' ? raiseTask(queries, scope, filledFrom(task, stored)) : undefined;
  });
}

export function keptTasks(onError: (error: unknown) => void): KeptTasks {
  const kept = new Map<string, Kept>();
  // A real timer: it waits for the database, whatever time the desk's clock keeps.
  let timer: NodeJS.Timeout | undefined;
  let closed = false;

  /** One that fails goes to the back, so that a task which can never be stored holds no other up. */
  async function storeAll(): Promise<void> {
    for (const [id, each] of [...kept]) {
      if (kept.get(id) !== each) continue;
      try {
        const task = await store(each);
        if (kept.get(id) === each) kept.delete(id);
        if (task) each.afterwards?.(task);
      } catch {
        if (kept.get(id) === each && kept.delete(id)) kept.set(id, each);
        return;
      }
    }
  }

  function retryLater(): void {
    if (timer || closed || kept.size === 0) return;
    timer = setTimeout(async () => {
      await storeAll();
      timer = undefined;
      retryLater();
    }, RETRY_MS).unref();
  }

  return {
    around(inbox, scope) {
      return {
        ...inbox,
        async raise(wording) {
          const [id, atMs] = [idOf(scope, wording.key), scope.clock.nowMs()];
          const before = kept.get(id);
          const task = before ? filledFrom(before.task, wording) : wording;
          try {
            const raised = await inbox.raise(task);
            if (kept.get(id) === before) kept.delete(id);
            return raised;
          } catch (error) {
            if (kept.has(id) || kept.size < MAX_KEPT)
              kept.set(id, { scope, task: filledFrom(kept.get(id)?.task, task), atMs });
            retryLater();
            throw error;
          }
        },
        close(key) {
          kept.delete(idOf(scope, key));
          return inbox.close(key);
        },
      };
    },
    afterStoring(scope, key, then) {
      const each = kept.get(idOf(scope, key));
      if (each) each.afterwards = then;
    },
    count: () => kept.size,
    async close() {
      closed = true;
      clearTimeout(timer);
      await storeAll();
      const lost = [...kept.values()].map(({ task }) => `${task.kind} of call ${task.callId}`);
      if (lost.length > 0)
        onError(new Error(`The database never took these tasks, which are lost: ${lost.join(', ')}`));
    },
  };
}
