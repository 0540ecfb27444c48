/** Questions that the caller asks along the way. */
import { findService } from '../../business/lookup.js';
import { answerFor } from '../../call/answers.js';
import { asksForStatus, readIntent, splitQuestions } from '../../language/intent.js';
import { use, type Work } from './plan.js';

export async function giveAnswer(work: Work, id: string, why: string): Promise<void> {
  const given = await use(work, 'answer', { id }, why);
  if (given.ok) Object.assign(work, { understood: true, replied: true });
}

/** "Are you open on Friday?", in answer to "What day?", also proposes Friday. */
const proposesDay = ({ turn }: Work, id: string): boolean => id === 'hours' && turn.record.question?.key === 'when';

/** Answers what can be answered, and returns the turn without the question, whose words are not the caller's wishes. */
export async function takeQuestion(work: Work, text: string): Promise<string> {
  const { plan, turn } = work;
  if (asksForStatus(text) && (turn.record.actions.length > 0 || plan.goal)) {
    turn.tellState();
    Object.assign(work, { understood: true, replied: true });
    return '';
  }
  const matched = (parts: string[]): { part: string; id?: string }[] =>
    parts.map((part) => ({ part, id: answerFor(turn, part) }));
  const split = matched(splitQuestions(text));
  const parts = split.some(({ id }) => id) ? split : matched([text]);
  for (const id of new Set(parts.map((each) => each.id))) if (id) await giveAnswer(work, id, 'The caller asked');
  const [askedAbout] = parts.flatMap(({ part, id }) => (id ? findService(turn.business, part) : []));
  plan.lastService = askedAbout?.name ?? plan.lastService;
  const rest = parts.filter(({ part, id }) => !id || readIntent(part) || proposesDay(work, id));
  return rest.length === parts.length ? text : rest.map(({ part }) => part).join(' ');
}
