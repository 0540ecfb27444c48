/** The next step toward a new booking. */
import { lines, questions, setbacks } from '../../../prompts/en.js';
import type { IntakeField } from '../../business/business.js';
import type { Question } from '../../call/record.js';
import { intake, questionFor } from './intake.js';
import { offerRequest } from './message.js';
import { askMoveOrAdd } from './move-or-add.js';
import { breakNews, isRefused, noted, speak, use, type Work } from './plan.js';
import { chooseService } from './service.js';
import { chooseSlot } from './slots.js';

/** Starts a read-back, which ends the turn. Any refusal that another time can't mend is one for staff. */
export async function propose(work: Work, tool: string, input: object, why: string): Promise<Question | undefined> {
  const { plan, turn } = work;
  if (isRefused(work)) return questions.whatToChange;
  const result = await use(work, tool, input, why);
  if (result.ok || turn.signal.aborted) return undefined;
  const doubted = turn.business.intake.find((field) => field === result.field && !plan.rechecked.includes(field));
  if (doubted) return askAnew(work, doubted);
  if ((result.code === 'denied' || result.code === 'duplicate') && plan.goal !== 'cancel' && !isInDoubt(work)) {
    breakNews(work, 'cannotDoThatTime');
    plan.wantsOtherTime = true;
    return questions.otherWhen;
  }
  breakNews(work, 'needsStaff');
  // The request itself goes to staff. A message dictated afresh would leave out which visit it is about.
  return offerRequest(work, plan.goal === 'book' ? null : plan.stated);
}

/** The tool has found that a detail no longer stands, such as one that a later turn may have corrected. */
function askAnew(work: Work, field: IntakeField): Question | undefined {
  work.plan.rechecked.push(field);
  work.plan.without = work.plan.without.filter((each) => each !== field);
  work.turn.forget(field);
  speak(work, setbacks.checkAgain);
  return questionFor(work, field);
}

const isInDoubt = ({ turn }: Work): boolean => turn.record.actions.some(({ state }) => state === 'unknown');

function lacksNeededDetail(work: Work): boolean {
  const { business, record } = work.turn;
  const isNeeded = (field: IntakeField): boolean =>
    business.intake.includes(field) && !business.optional.includes(field);
  return !record.verified && work.plan.without.some((field) => isNeeded(field) && !noted(work, field));
}

export async function book(work: Work): Promise<Question | undefined> {
  const { plan, turn } = work;
  const choosing = (await chooseService(work)) ?? (await chooseSlot(work));
  if (choosing || turn.signal.aborted) return choosing;

  const asking = plan.lastFor ? questions.samePerson(plan.lastFor) : await intake(work);
  const doubt = plan.lastFor ? undefined : askMoveOrAdd(work);
  if (doubt) return doubt;
  const { settled } = work;
  if (asking && settled) speak(work, (settled.picked ? lines.chosen : lines.free)(settled.slot));
  if (asking) return asking;
  if (lacksNeededDetail(work)) {
    speak(work, lines.cannotBookWithout);
    return offerRequest(work, null);
  }
  return propose(
    work,
    'book_appointment',
    { slot: noted(work, 'slot') },
    'The caller chose this slot and gave each detail',
  );
}
