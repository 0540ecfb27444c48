/** One bounded question to a model, about words that the rules made nothing of. Its answer is only ever a choice. */
import { asksSomething, type Intent } from '../../language/intent.js';
import type { Interpreter } from '../interpreter.js';
import { giveAnswer } from './asides.js';
import { setGoal } from './goal.js';
import { type Heard, note, type Work } from './plan.js';

const GOALS: Record<Intent, string> = {
  book: 'make a new appointment',
  move: 'move an existing appointment',
  cancel: 'cancel an existing appointment',
  check: 'hear when their appointment is',
  message: 'leave a message or get a call back',
};

interface Choice {
  id: string;
  meaning: string;
  take(): unknown;
}

function choicesFor(work: Work, { text, asked }: Heard): Choice[] {
  const { services, answers } = work.turn.business;
  if (asked === 'service') {
    return services.map(({ name, also }) => ({
      id: name,
      meaning: [name, ...also].join(', '),
      take: () => note(work, 'service', name),
    }));
  }
  const questions = answers.map(({ id, ask }) => ({
    id: `answer:${id}`,
    meaning: `ask "${ask[0]}"`,
    take: () => giveAnswer(work, id, "A model matched the caller's question"),
  }));
  if (work.plan.goal) return asksSomething(text) ? questions : [];
  const goals = Object.keys(GOALS) as Intent[];
  return [...goals.map((id) => ({ id, meaning: GOALS[id], take: () => setGoal(work, id, text) })), ...questions];
}

export async function interpret(work: Work, interpreter: Interpreter, heard: Heard): Promise<void> {
  const { record, signal, charge } = work.turn;
  const all = choicesFor(work, heard);
  if (all.length === 0) return;
  const choices = all.map(({ id, meaning }) => ({ id, meaning }));
  const chosen = await interpreter({ text: heard.text, question: record.question?.text, choices, signal, charge });
  if (!signal.aborted) await all.find(({ id }) => id === chosen)?.take();
}
