/** Taking over from a model, whose conversation may hold details that it never noted. */
import type { ProcedureTurn } from '../../call/brain.js';
import type { CallRecord, HistoryEntry } from '../../call/record.js';
import { questionIn } from '../../call/topic.js';
import { listen } from './listen.js';
import { type Heard, heardAs, note, noted, type Work } from './plan.js';
import { exactSlot } from './slots.js';

const endsWrite = (entry: HistoryEntry): boolean => entry.role === 'notice' && entry.text.includes('The runtime tells');
const endsReadBack = (entry: HistoryEntry): boolean => entry.role === 'notice' && entry.text.includes('was withdrawn');

/** The caller's turns since the last write, each with the question that it answered. */
function turnsSinceWrite({ history, offer }: Readonly<CallRecord>): Heard[] {
  const entries = history.slice(history.findLastIndex(endsWrite) + 1);
  let asked = '';
  return entries.flatMap((entry, at) => {
    if (entry.role === 'agent') asked = questionIn(entry.text)?.key ?? asked;
    if (entry.role !== 'caller') return [];
    const next = entries[at + 1];
    return heardAs(entry.text, asked === 'slot' && !offer ? 'when' : asked, next !== undefined && endsReadBack(next));
  });
}

/** The model has said what there was to say about those turns, and answered their questions. */
function silenced(turn: ProcedureTurn): ProcedureTurn {
  return {
    ...turn,
    speak: () => {},
    tellState: () => {},
    use: async (name, input) => (name === 'answer' ? { ok: true } : turn.use(name, input)),
  };
}

export async function catchUp(work: Work): Promise<void> {
  const { record, cue } = work.turn;
  const replay = { ...work, turn: silenced(work.turn) };
  const wasStale = (): boolean =>
    record.offer?.slots.some(({ service }) => service !== noted(work, 'service')) ?? false;
  const earlier = turnsSinceWrite(record).slice(0, 'text' in cue && cue.kind !== 'follow_up' ? -1 : undefined);
  for (const heard of earlier) {
    Object.assign(replay, { understood: false, replied: false });
    replay.plan.stale = false;
    await listen(replay, heard);
  }
  const searched = record.turns.slice(0, record.offer?.turn ?? 0);
  const when = replay.plan.when.filter((text) => !searched.some((turn) => turn.includes(text)));
  const goal = replay.plan.goal ?? (record.offer && record.request !== 'other' ? record.request : undefined);
  work.plan = { ...replay.plan, goal, when, misses: {}, stale: goal === 'book' && wasStale() };

  const { slot, appointmentId } = record.actions.findLast(({ state }) => state === 'withdrawn')?.args ?? {};
  if (record.offer?.slots.some(({ id }) => id === slot)) await note(replay, 'slot', String(slot));
  if (record.offer && !noted(work, 'slot')) await note(replay, 'slot', exactSlot(record.offer)?.id);
  const moving = record.offer?.slots[0]?.movingId ?? appointmentId;
  if (typeof moving === 'string' && goal !== 'book') work.plan.appointment = moving;
}
