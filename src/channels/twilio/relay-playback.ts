import type { Clock } from '../../actions/clock.js';
import type { Utterance } from '../../call/voice.js';
import type { Wire } from './protocol.js';

/** Synthesis before the first word, and recognition's lag behind a word spoken over the last. */
const LAG_MS = 1200;
/** About 125 words a minute, which is slower than any stock voice. */
const CHARACTER_MS = 80;
/** A digit, a spelled letter or a sign is a whole word when spoken. */
const SYMBOL_MS = 350;
const SYMBOLS = /[\d@$%&]|\b[A-Z]\b/g;
/** Twilio may report that speech has ended just before it reports that the caller cut it short. */
const SETTLE_MS = 250;

/** Errs long, because a read-back that is counted as heard too early could turn a stray "yes" into consent. */
export function longestSpeechMs(text: string): number {
  return LAG_MS + text.length * CHARACTER_MS + (text.match(SYMBOLS)?.length ?? 0) * SYMBOL_MS;
}

const letters = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

interface Playing {
  utterance: Utterance;
  speaker: 'unreported' | 'on' | 'off';
  /** The letters that Twilio says it has played since this was sent. */
  reported: string;
}

/**
 * What ConversationRelay is saying. It has no marks and no `clear`: the only way to stop speech is to send more, over
 * speech that was sent as preemptible. So Twilio holds one utterance at a time, and the rest wait here.
 */
export class RelayPlayback {
  private waiting: Utterance[] = [];
  private playing?: Playing;
  private cancelTimer?: () => void;
  private whenQuiet?: () => void;

  constructor(
    private readonly wire: Wire,
    private readonly clock: Clock,
    private readonly played: (utteranceId: number) => void,
  ) {}

  play(utterance: Utterance): void {
    this.waiting.push(utterance);
    this.advance();
  }

  stop(): void {
    if (this.playing) this.wire.send({ type: 'text', token: ' ', last: true, interruptible: true, preemptible: true });
    this.forget();
  }

  /** Drops everything without telling Twilio, which has already stopped or gone. */
  forget(): void {
    this.cancelTimer?.();
    this.playing = undefined;
    this.waiting = [];
    this.advance();
  }

  afterSpeech(then: () => void): void {
    this.whenQuiet = then;
    this.advance();
  }

  speaker(on: boolean): void {
    const { playing } = this;
    if (!playing) return;
    if (on) {
      playing.speaker = 'on';
      // Events are arriving, so the timer only has to outlast a lost one.
      this.finishIn(2 * longestSpeechMs(playing.utterance.text));
    } else if (playing.speaker === 'on') {
      playing.speaker = 'off';
      if (allReported(playing)) this.finish();
      else this.finishIn(SETTLE_MS);
    }
  }

  tokensPlayed(text: string): void {
    const { playing } = this;
    if (!playing) return;
    playing.reported = (playing.reported + letters(text)).slice(-playing.utterance.text.length);
    if (!allReported(playing)) return;
    if (playing.speaker === 'off') this.finish();
    else if (playing.speaker === 'unreported') this.finishIn(SETTLE_MS);
  }

  private advance(): void {
    if (this.playing) return;
    const utterance = this.waiting.shift();
    if (!utterance) {
      const then = this.whenQuiet;
      this.whenQuiet = undefined;
      then?.();
      return;
    }
    this.playing = { utterance, speaker: 'unreported', reported: '' };
    const interruptible = utterance.interrupt === 'voice';
    this.wire.send({ type: 'text', token: utterance.text, last: true, interruptible, preemptible: true });
    this.finishIn(longestSpeechMs(utterance.text));
  }

  private finishIn(delayMs: number): void {
    this.cancelTimer?.();
    this.cancelTimer = this.clock.after(delayMs, () => this.finish());
  }

  private finish(): void {
    const { playing } = this;
    this.cancelTimer?.();
    this.playing = undefined;
    if (playing) this.played(playing.utterance.id);
    this.advance();
  }
}

function allReported({ reported, utterance }: Playing): boolean {
  return reported.endsWith(letters(utterance.text));
}
