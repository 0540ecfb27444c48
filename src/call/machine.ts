/**
 * The call, as a pure function from a state and an event to the next state and its effects.
 *
 * Invariants: a write is committed only from `consent`, on a yes that began after its details had played; a
 * handoff rule is checked before any brain sees a turn; and the outcome of a write is never dropped unheard.
 */
import { lines, questions } from '../../prompts/en.js';
import { stands } from '../actions/action.js';
import { applyVerdict, commitIfReady, readBack } from './consent.js';
import { ask, cut, line, play, resume, say } from './floor.js';
import { heard, recordPending, speechStarted, takeTurnIfFree } from './hearing.js';
import { finishKeys, pressed } from './keypad.js';
import { overheard, overheardAtHangUp, stopWaiting } from './long-speech.js';
import { close, enter, handOff, leave, think } from './moves.js';
import { isLull, tellNews, wrapUp } from './own-questions.js';
import { awaitsCaller, silence } from './silence.js';
import type { CallEvent, CallState, Effect, Step, View, Wait } from './state.js';

type EventOf<Type extends CallEvent['type']> = Extract<CallEvent, { type: Type }>;

/** What a brain does counts only while it has the floor. */
const FROM_THE_BRAIN = new Set<CallEvent['type']>(['say', 'ask', 'drafting', 'thought', 'read_back', 'close']);

export function transition(state: CallState, event: CallEvent, view: View): { state: CallState; effects: Effect[] } {
  const late = FROM_THE_BRAIN.has(event.type) && state.phase.name !== 'thinking';
  if (state.phase.name === 'left' || late) {
    const orphan = event.type === 'read_back' ? [event.action] : [];
    return { state, effects: orphan.map((action) => ({ type: 'withdraw', action, reason: 'the call moved on' })) };
  }
  const { business, record, nowMs, typed, overLimit } = view;
  const step: Step = { business, record, nowMs, typed, overLimit, state: { ...state }, effects: [] };
  apply(step, event);
  settle(step);
  if (awaitsCaller(step) && (event.type === 'heard' || !awaitsCaller({ state }))) step.effects.push({ type: 'listen' });
  return { state: step.state, effects: step.effects };
}

function apply(step: Step, event: CallEvent): void {
  const { phase } = step.state;
  switch (event.type) {
    case 'begin':
      return begin(step, event.resume);
    case 'speech_started':
      return speechStarted(step, event.id);
    case 'heard':
      return heard(step, event);
    case 'overheard':
      return overheard(step, event);
    case 'pressed':
      return pressed(step, event.key);
    case 'played':
      return played(step, event.id);
    case 'interrupted':
      return interrupted(step);
    case 'voice_failed':
      return voiceFailed(step);
    case 'hung_up':
      return hungUp(step, event.interim);
    case 'timeout':
      return timeout(step, event.wait);
    case 'say':
      return say(step, line(event.text, event.source === 'model' ? { source: 'model', reusable: false } : {}));
    case 'ask':
      enter(step, { name: 'listening' });
      return event.question.key === questions.anythingElse.key ? wrapUp(step) : ask(step, event.question);
    case 'drafting':
      step.state.drafting = true;
      return;
    case 'thought':
      enter(step, { name: 'listening' });
      if (step.record.toAsk && !step.record.question && isLull(step)) wrapUp(step);
      return;
    case 'news':
      step.state.news = [...step.state.news, event];
      return;
    case 'read_back': {
      const { action, details, question, supervised } = event;
      const consent = { name: 'consent', action, details, question, heard: false, misses: 0 } as const;
      enter(step, { name: 'listening' });
      return readBack(step, { ...consent, cleared: !supervised });
    }
    case 'hand_off':
      if (phase.name === 'thinking' || phase.name === 'listening') handOff(step, event.handoff);
      return;
    case 'close':
      tellNews(step);
      return close(step, 'completed', event.lines);
    case 'reviewed':
      if (phase.name === 'consent' && phase.action.id === event.actionId) applyVerdict(step, phase, event.verdict);
      return;
    case 'written':
      return written(step, event);
    case 'handed':
      if (phase.name === 'handing' && phase.handoff === event.handoff) handed(step, event);
      return;
  }
}

/** Whatever was waiting for the floor goes ahead. */
function settle(step: Step): void {
  const { state } = step;
  if (state.phase.name === 'left') return;
  takeTurnIfFree(step);
  commitIfReady(step);
  const { phase, speaking, pending, keys } = state;
  const callerIsDone = speaking.length === 0 && pending.length === 0 && keys === '';
  if (callerIsDone) resume(step);
  if (state.news.length > 0 && state.keys === '' && awaitsCaller(step) && isLull(step)) wrapUp(step);
  if (state.playing.length > 0) return;
  // An emergency's ladder does not wait for the caller to stop talking.
  const urgent = step.record.handoffs.at(-1)?.rule === 'emergency';
  if (phase.name === 'announcing' && (callerIsDone || urgent)) leave(step, phase.departure, 'with_twilio');
  if (phase.name === 'closing' && callerIsDone) leave(step, 'hang_up', phase.status);
}

function begin(step: Step, resumed: EventOf<'begin'>['resume']): void {
  const { record } = step;
  const handoff = record.handoffs.at(-1);
  const [untold] = record.untold;
  if (resumed === 'no_answer' && handoff) {
    enter(step, { name: 'handing', handoff });
    step.effects.push({ type: 'hand_over', handoff, fired: false });
  } else if (record.turns.length === 0) {
    say(step, line(lines.notice(step.business), { interrupt: 'never', reusable: true }));
    ask(step, questions.help);
  } else if (untold) {
    enter(step, { name: 'writing' });
    step.effects.push({ type: 'recall', actionId: untold });
  } else {
    say(step, line(lines.reconnected));
    think(step, { kind: 'resume' });
  }
}

/** Utterances play in order, so one that has been heard vouches for those before it. */
function played(step: Step, id: number): void {
  const { state } = step;
  const count = state.playing.findIndex((speech) => speech.id === id) + 1;
  for (const { text, details, tells, news, asks } of state.playing.slice(0, count)) {
    state.lastPlayed = { text, atMs: step.nowMs };
    if (details && state.phase.name === 'consent') state.phase = { ...state.phase, heard: true };
    if (tells) step.effects.push({ type: 'told', actionId: tells });
    if (news) step.effects.push({ type: 'news_heard', requestId: news });
    if (asks) state.heardQuestion = asks;
  }
  state.playing = state.playing.slice(count);
}

/** The channel heard the caller and stopped by itself. Their words follow, with no id. */
function interrupted(step: Step): void {
  if (step.state.speaking.length === 0 && step.state.overdue.length === 0) speechStarted(step, '');
  cut(step);
}

function voiceFailed(step: Step): void {
  const { phase } = step.state;
  if (phase.name === 'closing') leave(step, 'hang_up', phase.status);
  else leave(step, phase.name === 'announcing' ? phase.departure : 'fallback', 'with_twilio');
}

function hungUp(step: Step, interim?: string): void {
  const { phase, playing } = step.state;
  recordPending(step);
  if (interim) overheardAtHangUp(step, interim);
  // People hang up as soon as they have the gist of an outcome.
  if (playing[0]?.tells) step.effects.push({ type: 'told', actionId: playing[0].tells });
  leave(step, 'hang_up', phase.name === 'closing' ? phase.status : 'hung_up');
}

function timeout(step: Step, wait: Wait): void {
  const { state } = step;
  if (wait === 'keys') finishKeys(step);
  if (wait === 'linger') state.lingering = false;
  if (wait === 'speech') stopWaiting(step);
  if (wait === 'silence') silence(step);
  if (wait === 'holding') play(step, line(state.holdingLines++ === 0 ? lines.holding : lines.stillWorking));
  // With no word that anything was played, nothing counts as heard, and the voice can't be trusted.
  if (wait === 'playback') voiceFailed(step);
}

function written(step: Step, { actionId, line: text, next, news }: EventOf<'written'>): void {
  const { phase } = step.state;
  if (news) step.state.news = step.state.news.filter(({ requestId }) => requestId !== actionId);
  say(step, line(text, { interrupt: 'never', tells: actionId, news: news && actionId }));
  // An emergency took the call elsewhere while the provider was working.
  if (phase.name !== 'writing') return;
  if (typeof next === 'object') {
    handOff(step, next);
  } else if (next === 'resume' || phase.followUp) {
    think(
      step,
      phase.followUp && stands(step.record.actions.at(-1))
        ? { kind: 'follow_up', text: phase.followUp }
        : { kind: 'resume' },
    );
  } else {
    enter(step, { name: 'listening' });
    wrapUp(step);
  }
}

function handed(step: Step, { lines: texts, next }: EventOf<'handed'>): void {
  if (next === 'close') {
    close(step, 'stopped', texts);
    return;
  }
  const leaving = next === 'transfer' || next === 'voicemail';
  for (const text of texts) say(step, line(text, { interrupt: leaving ? 'never' : 'words' }));
  if (leaving) {
    enter(step, { name: 'announcing', departure: next === 'transfer' ? 'transfer' : 'fallback' });
  } else if (next === 'message') {
    think(step, { kind: 'take_message' });
  } else {
    enter(step, { name: 'callback', misses: 0 });
    ask(step, questions.phone);
  }
}
