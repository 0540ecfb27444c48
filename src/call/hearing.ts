/** What the caller's sounds amount to: nothing, words that wait for the floor, or a turn. */
import { lines, questions } from '../../prompts/en.js';
import { readPhone } from '../language/digits.js';
import { isOffTopic } from '../language/topics.js';
import {
  asksToHold,
  asksToRepeat,
  isBackchannel,
  isEcho,
  isFiller,
  saysGoodbye,
  soundsUnfinished,
} from '../language/turn-taking.js';
import { MAX_TURN_CHARS, normalise } from '../language/words.js';
import { answerReadBack, askAgain, consentTo, readBack } from './consent.js';
import { ask, cut, drop, isProtected, line, onset, play, say } from './floor.js';
import { close, enter, handOff, think } from './moves.js';
import { answerOwn } from './own-questions.js';
import type { Handoff } from './record.js';
import { emergencyIn, isDictating, ruleFor } from './rules.js';
import { awaitsCaller, silence } from './silence.js';
import type { CallEvent, Onset, Step, Words } from './state.js';
import { UNBROKEN_MS } from './voice.js';

type HeardEvent = Extract<CallEvent, { type: 'heard' }>;

/** This many sounds without words count as one silence. */
const NOISES_PER_SILENCE = 3;
/** More than the longest frame from Twilio, and about two hours of speech. */
const MAX_CHECKED_CHARS = 100_000;
/** Far more than a sign of an emergency takes, so that none is lost at a cut. */
const OVERLAP_CHARS = 300;

export function speechStarted(step: Step, id: string): void {
  const { state } = step;
  state.speaking = [...state.speaking.filter((other) => other.id !== id), onset(step, id)];
  if (state.playing[0]?.interrupt === 'voice' && !state.echoing && !isProtected(step)) cut(step);
}

export function heard(step: Step, event: HeardEvent): void {
  const { state } = step;
  const overdue = state.overdue.find(({ id }) => id === event.id);
  const began = overdue ?? state.speaking.find(({ id }) => id === (event.id ?? '')) ?? onset(step, '');
  state.overdue = state.overdue.filter((other) => other !== began);
  state.speaking = state.speaking.filter((other) => other !== began);
  const text = partToKeep(step, gravestReading(step, event, began)).trim();
  const reason = reasonToIgnore(step, text, began);
  if (!reason) {
    // A cut turn may have lost its "but", and so may one that was talked over.
    const sure = event.sure && !overdue && event.text.length <= MAX_TURN_CHARS;
    const unbroken = step.nowMs - began.atMs >= UNBROKEN_MS;
    offer(step, { text, sure, afterDetailsOf: began.afterDetailsOf, ...(unbroken && { unbroken }) });
    return;
  }
  step.effects.push({ type: 'trace', event: { type: 'ignored', text, reason } });
  if (reason === 'echo') state.echoing = true;
  if (reason === 'noise' && !event.sure) doubtTheYes(step);
  if (!awaitsCaller(step)) return;
  if (reason === 'backchannel' && state.phase.name === 'consent') askAgain(step, state.phase);
  if (reason !== 'noise') return;
  // A channel that reports lost words with no start has kept the caller waiting already.
  const lost = !event.sure && event.id === undefined;
  if (step.typed || ++state.noises >= NOISES_PER_SILENCE || lost) silence(step);
}

/** Words that will get no answer still go on record, so that a request in them leaves a task. */
export function recordPending({ state, effects }: Step): void {
  for (const words of state.pending) effects.push({ type: 'take_turn', words });
  state.pending = [];
}

function gravestReading(step: Step, { text, alternatives = [] }: HeardEvent, { over }: Onset): string {
  const grave = alternatives.find((each) => emergencyIn(step, each));
  return grave && !emergencyIn(step, text) && !(over && isEcho(text, over)) ? grave : text;
}

/** A turn that is too long to read is cut to its start, or to the part that tells of an emergency. */
function partToKeep(step: Step, text: string): string {
  if (text.length <= MAX_TURN_CHARS) return text;
  const lastStart = Math.min(text.length, MAX_CHECKED_CHARS) - OVERLAP_CHARS;
  for (let start = 0; start < lastStart; start += MAX_TURN_CHARS - OVERLAP_CHARS) {
    const part = text.slice(start, start + MAX_TURN_CHARS);
    if (emergencyIn(step, part)) return part;
  }
  return text.slice(0, MAX_TURN_CHARS);
}

/** Speech that followed a yes was lost, and it may have been "no, wait". */
export function doubtTheYes({ state }: Step): void {
  state.pending = state.pending.map((words) => ({ ...words, sure: false }));
  if (state.phase.name === 'consent' && state.phase.agreed !== undefined) {
    state.pending = [{ text: state.phase.agreed, sure: false }, ...state.pending];
    state.phase = { ...state.phase, agreed: undefined };
  }
}

function reasonToIgnore(step: Step, text: string, began: Onset): 'noise' | 'echo' | 'backchannel' | undefined {
  const { phase } = step.state;
  const listening = isBackchannel(text);
  if (isFiller(text) && !listening) return 'noise';
  if (began.over && isEcho(text, began.over)) return 'echo';
  if (phase.name === 'consent') {
    const yes = consentTo(step, phase, text) === 'yes';
    // However short, our own words coming back must never be the yes.
    if (yes && ` ${normalise(began.over)} `.includes(` ${normalise(text)} `)) return 'echo';
    const early = began.overlapped && began.afterDetailsOf === undefined;
    return (early && (yes || listening)) || (listening && phase.agreed !== undefined) ? 'backchannel' : undefined;
  }
  if (!listening) return undefined;
  if (phase.name !== 'listening' && phase.name !== 'callback') return 'backchannel';
  const { expect, key } = step.record.question ?? {};
  const answers = began.atQuestion && (expect === 'yes_no' || key?.startsWith('leaveMessage'));
  return began.overlapped && !answers ? 'backchannel' : undefined;
}

/** Words wait for the floor, except for an emergency. */
export function offer(step: Step, words: Words): void {
  const { state } = step;
  state.pending = [...state.pending, words];
  state.lingering = !step.typed && !words.keyed && soundsUnfinished(words.text);
  // Pieces can add up to more than is read at once. The earlier ones were checked as they came.
  const emergency = emergencyIn(step, merged(state.pending).text.slice(-MAX_TURN_CHARS));
  if (emergency && isNews(step, emergency)) {
    beginTurn(step);
    handOff(step, emergency);
  } else if (!isProtected(step)) {
    cut(step);
  }
}

/** While the ladder is about to ring or a number is being taken, more of the same emergency must not delay it. */
function isNews({ state: { phase }, record }: Step, { emergency }: Handoff): boolean {
  const underWay = phase.name === 'handing' ? phase.handoff : record.handoffs.at(-1);
  return !['handing', 'announcing', 'callback'].includes(phase.name) || underWay?.emergency !== emergency;
}

function merged(pending: Words[]): Words {
  return {
    ...pending[0],
    text: pending.map(({ text }) => text).join(' '),
    sure: pending.every(({ sure }) => sure),
  };
}

function beginTurn({ state, effects }: Step): Words {
  const words = merged(state.pending);
  Object.assign(state, { pending: [], lingering: false, silences: 0, noises: 0, overruns: 0, onHold: false });
  effects.push({ type: 'take_turn', words });
  return words;
}

/** Takes the pending words as a turn, once the caller has finished and has heard what they must. */
export function takeTurnIfFree(step: Step): void {
  const { state } = step;
  const busy = state.phase.name === 'writing' || state.phase.name === 'handing';
  if (state.pending.length === 0 || busy || state.speaking.length > 0 || state.lingering || isProtected(step)) return;
  const mustHear = drop(step, ({ interrupt }) => interrupt === 'never');
  if (mustHear.length > 0) {
    for (const speech of mustHear) play(step, speech);
    return;
  }
  const { reply } = state;
  state.reply = [];
  respondTo(step, beginTurn(step), reply);
}

function respondTo(step: Step, words: Words, lastReply: string[]): void {
  const { state, record } = step;
  const { phase } = state;
  const { text } = words;
  if (phase.name === 'announcing') return;
  if (phase.name === 'closing' && (phase.status === 'stopped' || saysGoodbye(text))) return;
  if (phase.name === 'callback') {
    takeCallbackNumber(step, text, phase.misses);
    return;
  }
  const handoff = ruleFor(step, words);
  if (handoff) {
    handOff(step, handoff);
  } else if (asksToHold(text)) {
    if (phase.name === 'consent') state.phase = { ...phase, agreed: undefined, paused: true };
    else enter(step, { name: 'listening' });
    // The "okay" with which they come back answers no question.
    Object.assign(state, { onHold: true, heardQuestion: undefined });
    say(step, line(lines.takeYourTime));
  } else if (phase.name === 'consent') {
    if (asksToRepeat(text)) readBack(step, { ...phase, agreed: undefined });
    else answerReadBack(step, phase, words);
  } else if (asksToRepeat(text) && phase.name === 'listening' && lastReply.length > 0) {
    for (const again of lastReply) say(step, line(again));
  } else if (isOffTopic(text) && !isDictating(record)) {
    enter(step, { name: 'listening' });
    say(step, line(lines.offTopic));
    ask(step, record.question ?? questions.help);
  } else if (!answerOwn(step, words)) {
    think(step, { kind: 'caller', text });
  }
}

/** An emergency callback needs a number and nothing else. */
function takeCallbackNumber(step: Step, text: string, misses: number): void {
  const handoff = step.record.handoffs.findLast(({ rule }) => rule === 'emergency');
  const callback = readPhone(text, step.business.country);
  if (handoff && callback) {
    enter(step, { name: 'handing', handoff });
    step.effects.push({ type: 'hand_over', handoff, fired: false, callback });
  } else if (misses < 2) {
    step.state.phase = { name: 'callback', misses: misses + 1 };
    ask(step, questions.phoneByKeypad);
  } else {
    close(step, 'stopped', [lines.urgentWithoutNumber, lines.goodbye]);
  }
}
