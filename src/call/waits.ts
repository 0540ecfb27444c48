import type { CallState, Wait } from './state.js';

const KEY_MS = 3500;
/** For sound that has brought no words. Longer than the piece that a channel cuts speech into, and its recognition. */
const SPEECH_MS = 40_000;
/** For the rest of it, once some words have come. Not over a goodbye, where it may well be a television. */
const LONG_SPEECH_MS = 120_000;
/** For a channel's own interruption, whose words may never come, and for speech that can't keep the call. */
const BRIEF_SPEECH_MS = 6000;
const LINGER_MS = 1500;
const SLOWEST_MS_PER_CHAR = 110;
const RENDERING_MS = 20_000;
const LEAVING_MS = 4000;
const FIRST_HOLDING_MS = 1500;
const NEXT_HOLDING_MS = 6000;
const SILENCE_MS = 7000;
const AFTER_NOISE_MS = 2500;
const ON_HOLD_MS = 60_000;

/**
 * What the call is waiting for, and for how long. Every live state waits for something, so none can be silent for
 * ever. `key` changes when the wait should start afresh.
 */
export function waitOf(state: CallState, typed: boolean): { wait: Wait; ms: number; key: string } | undefined {
  const { phase, playing, speaking } = state;
  const of = (wait: Wait, ms: number, key: unknown = ''): ReturnType<typeof waitOf> => ({
    wait,
    ms,
    key: `${wait} ${ms} ${key}`,
  });
  if (phase.name === 'left') return undefined;
  const leaving = phase.name === 'closing' || phase.name === 'announcing';
  if (state.keys) return of('keys', KEY_MS, state.keys);
  if (speaking[0]) {
    const settled = phase.name === 'announcing' || (phase.name === 'closing' && phase.status === 'stopped');
    if (settled || !speaking[0].id) return of('speech', BRIEF_SPEECH_MS, speaking[0].id);
    const hasWords = state.pending.length > 0 || speaking[0].hasWords;
    // It does not start afresh with each piece, or steady noise would hold the floor for ever.
    return of('speech', hasWords && !leaving ? LONG_SPEECH_MS : SPEECH_MS);
  }
  if (state.lingering) return of('linger', LINGER_MS, state.pending.length);
  if (playing[0]) {
    const chars = playing.reduce((sum, { text }) => sum + text.length, 0);
    return of('playback', chars * SLOWEST_MS_PER_CHAR + (leaving ? LEAVING_MS : RENDERING_MS), playing[0].id);
  }
  const working =
    phase.name === 'consent' ? phase.agreed !== undefined : !['listening', 'callback'].includes(phase.name);
  if (working && state.holdingLines > 0) return of('holding', NEXT_HOLDING_MS, state.nextId);
  // A holding line would keep a reply that has begun waiting behind it, so that wait starts afresh, once.
  if (working) return of('holding', FIRST_HOLDING_MS, `${state.nextId} ${state.drafting}`);
  if (typed) return undefined;
  if (state.overdue.length > 0) return of('silence', SPEECH_MS, state.nextId);
  return of('silence', state.onHold ? ON_HOLD_MS : state.noises > 0 ? AFTER_NOISE_MS : SILENCE_MS, state.nextId);
}
