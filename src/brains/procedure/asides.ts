/** Questions that the caller asks along the way. */
import { lines } from '../../../prompts/en.js';
import { hoursOn, sayDayHours, sayHours } from '../../business/hours.js';
import { findProvider, findService } from '../../business/lookup.js';
import { answerFor, ownersAnswer } from '../../call/answers.js';
import { lastBooked } from '../../call/search/resolve.js';
import { readWishes } from '../../call/wish.js';
import * as cue from '../../language/cues.js';
import { asksForStatus, readIntent, splitQuestions } from '../../language/intent.js';
import { normalise } from '../../language/words.js';
import { speak, use, type Work } from './plan.js';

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

/** "Is Priya in on Tuesday?" is answered from her own hours. It says nothing of whether she is free. */
function tellWorkingHours(work: Work, text: string): boolean {
  const { turn } = work;
  const provider = cue.ASKS_IF_WORKING.test(normalise(text)) ? findProvider(turn.business, text) : undefined;
  if (typeof provider !== 'object' || readIntent(text) || ownersAnswer(turn, text)) return false;
  const theirs = { ...turn.business, hours: provider.hours, closed: [...turn.business.closed, ...provider.off] };
  const [wish, rival] = readWishes(text, turn);
  const date = !rival && wish?.from === wish?.to ? wish?.from : undefined;
  const hours = date && hoursOn(theirs, date).length > 0 ? sayDayHours(theirs, date) : undefined;
  if (date) speak(work, lines.worksOn(provider.name, date, hours));
  if (!hours) speak(work, lines.worksHours(provider.name, sayHours(theirs)));
  work.understood = true;
  // In the middle of a booking, the question also proposes that day with that person.
  return !(hours && (work.plan.goal === 'book' || work.plan.goal === 'move'));
}

/** Answers what can be answered, and returns the turn without the question, whose words are not the caller's wishes. */
export async function takeQuestion(work: Work, whole: string): Promise<string> {
  const { plan, turn } = work;
  const all = splitQuestions(whole);
  const unanswered = all.filter((part) => !tellWorkingHours(work, part));
  const text = unanswered.length === all.length ? whole : unanswered.join(' ');
  if (!text) return '';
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
