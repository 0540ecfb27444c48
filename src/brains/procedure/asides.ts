/** Questions that the caller asks along the way. */
import { findService } from '../../business/lookup.js';
import { answerFor } from '../../call/answers.js';
import { lastBooked } from '../../call/search/resolve.js';
import { readWishes } from '../../call/wish.js';
import * as cue from '../../language/cues.js';
import { asksForStatus, readIntent, splitQuestions } from '../../language/intent.js';
import { normalise } from '../../language/words.js';
import { use, type Work } from './plan.js';

export async function giveAnswer(work: Work, id: string, why: string): Promise<void> {
  const given = await use(work, 'answer', { id }, why);
  if (given.ok) Object.assign(work, { understood: true, replied: true });
  if (id === 'hours') work.plan.hoursGivenAt = work.turn.record.turns.length;
}

/** "Are you open on Friday?", in answer to "What day?", also proposes Friday. */
const proposesDay = ({ turn }: Work, id: string): boolean => id === 'hours' && turn.record.question?.key === 'when';

/** "What about Friday?", straight after the hours of another day. */
function followsOn(work: Work, text: string): string | undefined {
  const { plan, turn } = work;
  const afterHours = !plan.goal && plan.hoursGivenAt === turn.record.turns.length - 1;
  return afterHours && cue.WHAT_ABOUT.test(normalise(text)) && readWishes(text, turn).length > 0 ? 'hours' : undefined;
}

/** Answers what can be answered, and returns the turn without the question, whose words are not the caller's wishes. */
export async function takeQuestion(work: Work, text: string): Promise<string> {
  const { plan, turn } = work;
  const words = normalise(text);
  const recaps = !plan.goal && cue.RECAPS.test(words) && lastBooked(turn.record) && !readIntent(text);
  if (recaps || (asksForStatus(text) && (turn.record.actions.length > 0 || plan.goal))) {
    turn.tellState();
    Object.assign(work, { understood: true, replied: true });
    return '';
  }
  const matched = (parts: string[]): { part: string; id?: string }[] =>
    parts.map((part) => ({ part, id: answerFor(turn, part) ?? followsOn(work, part) }));
  const split = matched(splitQuestions(text));
  const parts = split.some(({ id }) => id) ? split : matched([text]);
  for (const id of new Set(parts.map((each) => each.id))) if (id) await giveAnswer(work, id, 'The caller asked');
  const [askedAbout] = parts.flatMap(({ part, id }) => (id ? findService(turn.business, part) : []));
  plan.lastService = askedAbout?.name ?? plan.lastService;
  const rest = parts.filter(({ part, id }) => !id || readIntent(part) || proposesDay(work, id));
  return rest.length === parts.length ? text : rest.map(({ part }) => part).join(' ');
}
