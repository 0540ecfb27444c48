import type { Clock } from '../../actions/clock.js';
import { BYTES_PER_MS } from '../../brains/realtime/gathered-audio.js';
import type { AudioLine } from '../audio-line.js';

/** The first mark comes soon, since until it returns nothing is known to have played. */
const FIRST_MARK_MS = 200;
const MARK_EVERY_MS = 1000;

/** Sends one stretch of speech, and knows how much of it has played: by the line's marks, and the clock between. */
export class Playhead {
  sentBytes = 0;
  private nextMarkBytes = FIRST_MARK_MS * BYTES_PER_MS;
  /** A place that playback is known to have reached, and when it went on from there. */
  private known: { bytes: number; atMs: number } | undefined;
  private markedBytes = 0;

  constructor(
    private readonly line: AudioLine,
    private readonly clock: Clock,
    /** More is known to have played. */
    private readonly onMark = (): void => {},
  ) {}

  /** Never past what was sent, nor past a mark that has not returned. */
  get heardMs(): number {
    if (!this.known) return 0;
    const byClock = this.known.bytes + Math.max(0, this.clock.nowMs() - this.known.atMs) * BYTES_PER_MS;
    const limit = Math.min(this.sentBytes, this.markedBytes + MARK_EVERY_MS * BYTES_PER_MS);
    return Math.floor(Math.min(byClock, limit) / BYTES_PER_MS);
  }

  /** Sends what is new in `audio`, up to `allowedBytes` from its start. */
  send(audio: Buffer, allowedBytes: number): void {
    const end = Math.min(allowedBytes, audio.length);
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
        this.onMark();
      });
    }
  }

  private reached(bytes: number): void {
    this.known = { bytes, atMs: this.clock.nowMs() };
  }
}
