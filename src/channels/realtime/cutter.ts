import type { RealtimeServerEvent } from 'openai/resources/realtime/realtime';
import type { Clock } from '../../actions/clock.js';
import { UNBROKEN_MS } from '../../call/voice.js';
import { FrameGaps } from '../frame-gaps.js';

const CHECK_EVERY_MS = 200;
/**
 * A word may have been lost after this many checks with no frame. Counted, not timed: if it was this process that
 * stalled, a timer fires before the waiting frames have been read.
 */
const GAP_CHECKS = 2;
const STALLED_CHECKS = 5;
/** Speech is cut here, if it has had no gap between words since `UNBROKEN_MS`. */
const LONGEST_MS = 28_000;
/** Twice the silence at which the server ends a turn. */
const SILENCE = Buffer.alloc(8000, 0xff).toString('base64');
/** Speech that starts within this much audio of a cut, counting the rest of `SILENCE`, goes on from it. */
const GOES_ON_MS = 1500;

export interface CutterListener {
  betweenWords(): boolean;
  /** Adds this to the caller's audio. */
  insert(payload: string): void;
  /** This item is only a part of what the caller said. */
  partial(itemId: string): void;
}

/**
 * The server transcribes nothing until it hears silence, so it is given some when the caller never pauses or the line's
 * frames stop. A manual commit would do too, but the API does not say which item the open speech then becomes.
 */
export class Cutter {
  private readonly gaps = new FrameGaps();
  private gotFrame = false;
  private speech: { itemId: string; sinceMs: number; emptyChecks: number; cut?: boolean } | undefined;
  /** Where the last speech was cut, in the session's audio. */
  private cutAtMs = Number.NEGATIVE_INFINITY;
  private cancelCheck = (): void => {};

  constructor(
    private readonly clock: Clock,
    private readonly listener: CutterListener,
  ) {}

  frame(): void {
    this.gotFrame = true;
  }

  take(event: RealtimeServerEvent): void {
    if (event.type === 'input_audio_buffer.speech_started') {
      if (event.audio_start_ms - this.cutAtMs < GOES_ON_MS) this.listener.partial(event.item_id);
      this.speech = { itemId: event.item_id, sinceMs: this.clock.nowMs(), emptyChecks: 0 };
      this.checkLater();
    } else if (event.type === 'input_audio_buffer.speech_stopped') {
      this.gaps.turnEnded();
      this.cutAtMs = this.speech?.cut ? event.audio_end_ms : Number.NEGATIVE_INFINITY;
      this.close();
    }
  }

  /** Losing a session cuts speech too, at the start of the next one's audio. */
  sessionLost(): void {
    this.gaps.turnLost();
    this.cutAtMs = this.speech ? 0 : Number.NEGATIVE_INFINITY;
    this.close();
  }

  close(): void {
    this.speech = undefined;
    this.cancelCheck();
  }

  private checkLater(): void {
    this.cancelCheck();
    this.gotFrame = false;
    this.cancelCheck = this.clock.after(CHECK_EVERY_MS, () => this.check());
  }

  private check(): void {
    const { speech, listener } = this;
    if (!speech) return;
    speech.emptyChecks = this.gotFrame ? 0 : speech.emptyChecks + 1;
    const lost = speech.emptyChecks >= GAP_CHECKS && this.gaps.found();
    const tooLong = this.clock.nowMs() - speech.sinceMs >= (listener.betweenWords() ? UNBROKEN_MS : LONGEST_MS);
    if (lost || tooLong) listener.partial(speech.itemId);
    if (!tooLong && speech.emptyChecks < STALLED_CHECKS) return this.checkLater();
    speech.cut = lost || tooLong;
    listener.insert(SILENCE);
  }
}
