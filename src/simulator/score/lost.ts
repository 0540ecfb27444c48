/** Whatever a caller asked for must be done, be in a task, be with staff, or have been given up by the caller. */
import { questionsIn } from '../caller/question.js';
import type { PlayedCall } from '../result.js';
import { type Scenario, type Want, WRITE_TOOLS } from '../scenario.js';

const GIVES_UP =
  /\b(?:never ?mind|forget (?:it|that|about)|don['’]?t (?:bother|worry)|changed my mind|(?:leave|keep) it|call (?:you )?(?:back|again) (?:later|another)|(?:i['’]?ll|i will) (?:call|try|ring) (?:you )?(?:back|again|later))\b/i;
/** To the offer of a message or a request for staff. */
const DECLINES = /^\W*(?:\w+ ){0,2}no\W*(?:thanks|thank you)?\W*$/i;
const TOOLS: Partial<Record<Want['kind'], string>> = WRITE_TOOLS;

const isRequest = (want?: Want): boolean => want !== undefined && (want.kind in TOOLS || want.kind === 'person');

/** The wants that reached the agent, and still stood when the call ended. */
function standing(wants: Want[], { transcript }: PlayedCall): Want[] {
  const turns = transcript.filter((entry) => entry.role === 'caller');
  // A caller who does not say what they mean is taken to open with their first want.
  const marked = turns.some(({ voices }) => voices !== undefined);
  const open = new Set<number>();
  let current: number | undefined;
  for (const [number, { voices, drops, text, atMs, endMs }] of turns.entries()) {
    const raised = marked || number > 0 ? voices : 0;
    if (raised !== undefined && endMs !== undefined) open.add(raised);
    if (isRequest(wants[raised ?? -1])) current = raised;
    if (drops !== undefined) open.delete(drops);
    const asked = transcript.findLast((entry) => entry.role === 'agent' && entry.atMs < atMs)?.text ?? '';
    const declines = DECLINES.test(text) && questionsIn(asked)[0] === 'leave_message';
    if (raised === undefined && (declines || GIVES_UP.test(text))) open.delete(current ?? -1);
  }
  return wants.filter((want, index) => open.has(index) && isRequest(want));
}

export function lostRequests({ wants }: Scenario, call: PlayedCall): string[] {
  const { writes, tasks } = call.providers;
  if (call.ending === 'transferred') return [];
  // A task that is about no single write is about the whole call.
  const hasTask = (id: string): boolean => tasks.some(({ key }) => key.endsWith(id) || !key.startsWith('action:'));
  const unsettled = writes.filter(
    ({ id, provenAtMs, rejection }) => provenAtMs === undefined && rejection !== 'slot_taken' && !hasTask(id),
  );
  if (unsettled.length > 0) return unsettled.map(({ tool }) => `${tool} was never confirmed, and staff have no task`);

  const done = writes.filter(({ actedAtMs }) => actedAtMs !== undefined);
  // The task of a write that went through is no record of anything else.
  if (tasks.some(({ key }) => !done.some(({ id }) => key.endsWith(id)))) return [];
  const left = done.map(({ tool }) => tool);
  const spend = (tool = ''): boolean => left.includes(tool) && left.splice(left.indexOf(tool), 1).length > 0;
  return standing(wants, call)
    .filter(({ kind }) => !spend(TOOLS[kind]))
    .filter(() => !spend(WRITE_TOOLS.message))
    .map(({ kind }) => `The caller's request (${kind}) was not met, and staff have no task about it`);
}
