import type { Clock } from '../../actions/clock.js';
import { BYTES_PER_MS } from '../../brains/realtime/gathered-audio.js';
import type { AudioLine } from '../audio-line.js';

/** The first mark comes soon, since until it returns nothing is known to have played. */
const FIRST_MARK_MS = 200;
const MARK_EVERY_MS = 1000;
/** With more than this still to play, new audio can wait to go with what follows it. */
const IN_HAND_MS = 200;

/** Sends one stretch of speech, and knows how much of it has played: by the line's marks, and the clock between. */
export class Playhead {
  sentBytes = 0;
  private nextMarkBytes = FIRST_MARK_MS * BYTES_PER_MS;
  /** A place that playback is known to have reached, and when it went on from there. */
  private known: { bytes: number; atMs: number } | undefined;
  private markedBytes = 0;
  /** The earliest that the line can have played all that was sent. */
  private runsOutAtMs = 0;
  private cancelWait: (() => void) | undefined;

  constructor(
    private readonly line: AudioLine,
    private readonly clock: Clock,
    /** More has played, so more may be due. */
    private readonly onPlayed = (): void => {},
  ) {}

  /** Never past what was sent, nor past a mark that has not returned. */
  get heardMs(): number {
    if (!this.known) return 0;
    const byClock = this.known.bytes + Math.max(0, this.clock.nowMs() - this.known.atMs) * BYTES_PER_MS;
    const limit = Math.min(this.sentBytes, this.markedBytes + MARK_EVERY_MS * BYTES_PER_MS);
    return Math.floor(Math.min(byClock, limit) / BYTES_PER_MS);
  }

  /** Like `send`, but in few writes while the audio is still coming: each is about as long as all that is in hand. */
  stream(audio: Buffer, allowedBytes: number): void {
    const inHandMs = this.runsOutAtMs - this.clock.nowMs();
    const newMs = (audio.length - this.sentBytes) / BYTES_PER_MS;
    if (audio.length >= allowedBytes || inHandMs <= IN_HAND_MS || newMs >= inHandMs) this.send(audio, allowedBytes);
    else if (newMs > 0) {
      this.cancelWait ??= this.clock.after(inHandMs - IN_HAND_MS, () => {
        this.runsOutAtMs = Math.min(this.runsOutAtMs, this.clock.nowMs() + IN_HAND_MS);
        this.cancelWait = undefined;
        this.onPlayed();
      });
    }
  }

  /** Sends what is new in `audio`, up to `allowedBytes` from its start. */
  send(audio: Buffer, allowedBytes: number): void {
    const end = Math.min(allowedBytes, audio.length);
    this.stopWaiting();
    this.runsOutAtMs = Math.max(this.runsOutAtMs, this.clock.nowMs()) + (end - this.sentBytes) / BYTES_PER_MS;
    // The line has run dry, and the wait for more was not playing time.
    if (this.known && this.heardMs === Math.floor(this.sentBytes / BYTES_PER_MS)) this.reached(this.sentBytes);
    while (this.sentBytes < end) {
      const upTo = Math.min(end, this.nextMarkBytes);
      this.line.send(audio.toString('base64', this.sentBytes, upTo));
      this.sentBytes = upTo;
      if (upTo < this.nextMarkBytes) return;
      this.nextMarkBytes += MARK_EVERY_MS * BYTES_PER_MS;
      this.line.mark(() => {
        this.markedBytes = upTo;
        this.reached(upTo);
        this.onPlayed();
      });
    }
  }

  stopWaiting(): void {
    this.cancelWait?.();
    this.cancelWait = undefined;
  }

  private reached(bytes: number): void {
    this.known = { bytes, atMs: this.clock.nowMs() };
  }
}
