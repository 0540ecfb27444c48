/** Who has the floor: what is played, held while the caller speaks, cut off, resumed or dropped. */
import { isStatic } from '../../prompts/en.js';
import type { Question } from './record.js';
import type { Onset, Speech, Step } from './state.js';

/** A speakerphone returns our voice this long after it has played. */
const ECHO_TAIL_MS = 400;

export function line(text: string, options: Partial<Speech> = {}): Speech {
  return { text, source: 'line', interrupt: 'voice', reusable: isStatic(text), ...options };
}

export function play({ state, effects }: Step, speech: Speech): void {
  const id = state.nextId++;
  state.playing = [...state.playing, { ...speech, id }];
  const { text, source, interrupt, reusable } = speech;
  effects.push({ type: 'play', utterance: { id, text, source, interrupt, reusable } });
}

/** Never talks over the caller, unless the call is being handed off: that must not wait for a frightened caller. */
export function say(step: Step, speech: Speech): void {
  const { state } = step;
  state.reply = [...state.reply, speech.text];
  step.effects.push({ type: 'said', speech });
  const handingOff = state.phase.name === 'handing' || state.phase.name === 'announcing';
  if (!handingOff && (state.speaking.length > 0 || state.unspoken.length > 0)) {
    state.unspoken = [...state.unspoken, speech];
  } else {
    play(step, speech);
  }
}

export function ask(step: Step, question: Question, options: Partial<Speech> = {}): void {
  step.effects.push({ type: 'asked', question }, { type: 'expect', expectation: question.expect });
  step.state.heardQuestion = undefined;
  say(step, line(question.text, { ...options, asks: question.key }));
}

export function isProtected({ state }: Step): boolean {
  return state.playing.some(({ interrupt }) => interrupt === 'never');
}

/** Stops playback, keeping what was not heard. */
export function cut({ state, effects }: Step): void {
  if (state.playing.length === 0) return;
  effects.push({ type: 'stop' });
  state.unspoken = [...state.playing, ...state.unspoken];
  state.playing = [];
}

/** Plays what was held or cut. Sound alone can't stop it twice, or an echo would loop for ever. */
export function resume(step: Step): void {
  const { unspoken } = step.state;
  step.state.unspoken = [];
  for (const speech of unspoken) {
    play(step, { ...speech, source: 'line', interrupt: speech.interrupt === 'never' ? 'never' : 'words' });
  }
}

/** Gives up what the caller has not heard, but for the outcome of a write and the like, which is returned. */
export function drop(step: Step, keep: (speech: Speech) => boolean): Speech[] {
  cut(step);
  const { unspoken } = step.state;
  step.state.unspoken = [];
  const texts = unspoken.filter((speech) => !keep(speech)).map(({ text }) => text);
  if (texts.length > 0) step.effects.push({ type: 'dropped', texts });
  return unspoken.filter(keep);
}

export function onset({ state, nowMs, typed }: Step, id: string): Onset {
  const { phase, lastPlayed } = state;
  const unheard = [...state.playing, ...state.unspoken];
  const justPlayed = lastPlayed && !typed && nowMs - lastPlayed.atMs < ECHO_TAIL_MS ? [lastPlayed] : [];
  const question = phase.name === 'listening' ? state.heardQuestion : undefined;
  return {
    id,
    atMs: nowMs,
    over: [...justPlayed, ...unheard].map(({ text }) => text).join(' '),
    overlapped: unheard.length > 0,
    atQuestion: unheard.length <= 1,
    afterDetailsOf: phase.name === 'consent' && phase.heard ? phase.action.id : question,
  };
}
