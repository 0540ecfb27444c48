/** The fixed front-desk workflow. It keeps nothing outside the call record, and acts only through the tools. */
import { lines, questions } from '../../../prompts/en.js';
import type { ProcedureTurn } from '../../call/brain.js';
import type { CallRecord, Question } from '../../call/record.js';
import { questionIn } from '../../call/topic.js';
import { readConsent } from '../../language/consent.js';
import { asksSomething, type Intent } from '../../language/intent.js';
import { isBackchannel, saysGoodbye } from '../../language/turn-taking.js';
import { normalise, phrases } from '../../language/words.js';
import type { Interpreter } from '../interpreter.js';
import { fieldAsked, type Heard } from './details.js';
import { book, change } from './diary.js';
import { dropGoal, listen, setGoal, takeQuestion } from './listen.js';
import { message, offerMessage } from './message.js';
import { newPlan, note, noted, type Plan, speak, use, type Work } from './plan.js';

const LEAVING = phrases(
  'bye|goodbye|wrong number|(?:have|got|need) to (?:go|run)|i will (?:call|try) (?:you )?(?:back|again|later)',
);
const GREETING =
  /^(?:hi|hello|hey|hiya|good (?:morning|afternoon|evening))\b|\b(?:one more thing|(?:a|another|quick) question|something else)\b/;
const OPEN_QUESTIONS = new Set(['help', 'menu', 'anythingElse', 'wantToBook', 'whatNext']);

const GOALS: Record<Intent, string> = {
  book: 'make a new appointment',
  move: 'move an existing appointment',
  cancel: 'cancel an existing appointment',
  check: 'hear when their appointment is',
  message: 'leave a message or get a call back',
};

/** A write ends the goal that it was for, unless only its slot was lost. */
const endedWrites = ({ actions }: Readonly<CallRecord>): number =>
  actions.filter(({ state, reason }) => ['confirmed', 'unknown', 'failed'].includes(state) && reason !== 'slot_taken')
    .length;

/** Taking over from a model, it reads the turns since the last write, whose details the model may not have noted. */
async function catchUp(work: Work): Promise<void> {
  const { record, cue } = work.turn;
  const sinceWrite = record.history.slice(
    record.history.findLastIndex((entry) => entry.role === 'notice' && entry.text.includes('The runtime tells')) + 1,
  );
  const heard: Heard[] = [];
  let asked = '';
  for (const entry of sinceWrite) {
    if (entry.role === 'agent') asked = questionIn(entry.text)?.key ?? asked;
    if (entry.role === 'caller') heard.push({ text: entry.text, asked, objecting: false });
  }
  const silent: ProcedureTurn = {
    ...work.turn,
    speak: () => {},
    tellState: () => {},
    // The model has answered those questions already.
    use: async (name, input) => (name === 'answer' ? { ok: true } : work.turn.use(name, input)),
  };
  const replay = { ...work, turn: silent };
  if (record.request && record.request !== 'other') replay.plan.goal = record.offer ? record.request : undefined;
  for (const each of 'text' in cue ? heard.slice(0, -1) : heard) {
    await listen(
      replay,
      each.asked === 'message' ? each : { ...each, asked: each.asked === 'slot' && !record.offer ? '' : each.asked },
    );
  }
  const searched = record.turns.slice(0, record.offer?.turn ?? 0);
  work.plan = { ...replay.plan, when: replay.plan.when.filter((text) => !searched.includes(text)), misses: {} };
  const proposed = record.actions.at(-1)?.args;
  if (
    work.plan.when.length === 0 &&
    typeof proposed?.slot === 'string' &&
    record.slots.some(({ id }) => id === proposed.slot)
  ) {
    await note(replay, 'slot', proposed.slot);
  }
  if (record.offer) work.plan.stale = false;
}

/** One bounded question to a model, about words that the rules made nothing of. Its answer is only ever a choice. */
async function interpret(work: Work, interpreter: Interpreter, { text, asked }: Heard): Promise<void> {
  const { plan, turn } = work;
  const { business, record, signal, charge } = turn;
  const choices =
    asked === 'service'
      ? business.services.map(({ name, also }) => ({ id: name, meaning: [name, ...also].join(', ') }))
      : [
          ...(plan.goal ? [] : Object.entries(GOALS).map(([id, meaning]) => ({ id, meaning }))),
          ...business.answers.map(({ id, ask }) => ({ id: `answer:${id}`, meaning: `ask "${ask[0]}"` })),
        ];
  if (choices.length === 0 || (plan.goal && asked !== 'service' && !asksSomething(text))) return;
  const id = await interpreter({ text, question: record.question?.text, choices, signal, charge });
  if (!id || signal.aborted) return;
  if (asked === 'service') {
    await note(work, 'service', id);
  } else if (id.startsWith('answer:')) {
    const given = await use(
      work,
      'answer',
      { id: id.slice('answer:'.length) },
      "A model matched the caller's question",
    );
    Object.assign(work, { understood: given.ok, replied: given.ok });
  } else {
    setGoal(work, id as Intent, text);
  }
}

function isLeaving({ plan }: Work, { text, asked }: Heard): boolean {
  const words = normalise(text);
  const short = words.split(' ').length <= 10;
  if (LEAVING.test(words) && short && (asked !== 'message' || saysGoodbye(text))) return true;
  if (plan.goal && !plan.offering)
    return asked !== 'whatToChange' && /\bthat is all\b/.test(words) && saysGoodbye(text);
  if (plan.offering) return saysGoodbye(text) && !/^(?:no|nope) (?:thanks|thank you)$/.test(words);
  const content =
    /^(?:no|nope|nah|not (?:really|right now|today|at the moment))(?: \w+){0,2}$/.test(words) ||
    (isBackchannel(text) && /thank|cheers/.test(words) && !/^yes/.test(words));
  return (
    saysGoodbye(text) ||
    (content && asked !== 'help' && asked !== 'menu' && readConsent(text) !== 'yes') ||
    (content && asked === 'anythingElse')
  );
}

async function hear(work: Work, interpreter: Interpreter | undefined, text: string): Promise<Question | undefined> {
  const { turn } = work;
  const declined = turn.cue.kind === 'declined';
  const asked = turn.record.question?.key ?? '';
  const heard = { text, asked, objecting: declined || asked === 'whatToChange' };
  if (isLeaving(work, heard)) {
    turn.keep(work.plan, work.plan.offering ? undefined : turn.record.request);
    if ((await use(work, 'end_call', {}, 'The caller said goodbye')).ok) return undefined;
  }
  const hadGoal = work.plan.goal;
  await listen(work, heard);
  if (!work.understood && interpreter && !heard.objecting && readConsent(text) === 'unclear')
    await interpret(work, interpreter, heard);

  const { plan } = work;
  const refused = readConsent(text) === 'no';
  if (declined && plan.goal === 'cancel' && refused && plan.appointment) {
    dropGoal(work);
    speak(work, lines.leftAsItIs);
    return questions.anythingElse;
  }
  const unanswerable = !work.understood && asksSomething(text) && !/^(?:hi|hello)\W*$/i.test(text);
  plan.objected = heard.objecting && !work.understood && !unanswerable;
  if (unanswerable) {
    speak(work, fieldAsked(asked) && /\bwhy\b/i.test(text) ? lines.whyWeAsk : lines.noAnswer);
    if (!plan.goal) return offerMessage(work);
  }
  if (plan.goal) {
    if (!work.understood && !work.replied && !declined) speak(work, lines.missed);
    else if (!hadGoal && !work.replied) speak(work, lines.sure);
    return undefined;
  }
  if (work.replied || hadGoal) return questions.anythingElse;
  if (
    work.understood ||
    GREETING.test(normalise(text)) ||
    (OPEN_QUESTIONS.has(asked) && readConsent(text) === 'yes' && asked !== 'menu')
  ) {
    return asked === 'help' && !work.understood ? questions.menu : questions.help;
  }
  speak(work, lines.missed);
  return questions.menu;
}

function pursue(work: Work): Promise<Question | undefined> | Question {
  const { goal } = work.plan;
  if (!goal) return work.turn.record.actions.length > 0 ? questions.anythingElse : questions.help;
  return goal === 'book' ? book(work) : goal === 'message' ? message(work) : change(work);
}

function keep({ plan, turn }: Work): void {
  const waiting = plan.goal === 'check' ? undefined : plan.goal;
  turn.keep(plan, plan.offering ? turn.record.request : waiting);
}

export function procedure(interpreter?: Interpreter): (turn: ProcedureTurn) => Promise<void> {
  return async (turn) => {
    const { record, cue } = turn;
    const ended = endedWrites(record);
    const kept = record.plan as Plan | undefined;
    const work: Work = { turn, plan: kept ?? newPlan(ended), understood: false, replied: false };
    if (!kept) await catchUp(work);
    if (work.plan.ended !== ended) {
      const forCustomer = record.actions.at(-1)?.tool !== 'send_message';
      dropGoal(work);
      Object.assign(work.plan, { ended, lastFor: forCustomer ? noted(work, 'name') : undefined });
    }

    let question: Question | undefined;
    if (cue.kind === 'take_message') question = offerMessage(work);
    if (cue.kind === 'caller' || cue.kind === 'declined') question = await hear(work, interpreter, cue.text);
    if (cue.kind === 'follow_up') {
      await takeQuestion(work, cue.text);
      if (!work.understood) speak(work, lines.noAnswer);
    }
    if (!turn.signal.aborted) keep(work);
    if (!turn.signal.aborted) question ??= await pursue(work);
    if (!question) return;
    keep(work);
    turn.ask(question);
  };
}
