import { BYTES_PER_MS, QUIET_BITS } from '../../brains/realtime/gathered-audio.js';

const BATCH_BYTES = 200 * BYTES_PER_MS;
const PAIR_BYTES = 40 * BYTES_PER_MS;
/** Longer than the server takes to report that a sound was speech. */
const AFTER_SOUND_BYTES = 1000 * BYTES_PER_MS;
/** Shorter than the 500 ms of silence at which the server ends a turn. */
const MID_TURN_BYTES = 400 * BYTES_PER_MS;
/** A quiet this long is taken for a gap between words. */
const WORD_GAP_BYTES = 60 * BYTES_PER_MS;

/**
 * Passes on all of the caller's audio, in order and in as few messages as keep nobody waiting. The frames by which the
 * server finds the start and the end of a turn go at once. Those between go in pairs, and a quiet line's in tens.
 */
export class QuietAudio {
  /** With room for a frame beyond a batch. */
  private readonly held = Buffer.alloc(2 * BATCH_BYTES);
  private heldBytes = 0;
  private sinceSoundBytes = AFTER_SOUND_BYTES;
  private speaking = false;

  /** A batch is quiet, or is speech that the server already knows of. */
  constructor(private readonly pass: (payload: string, isBatch?: boolean) => void) {}

  get betweenWords(): boolean {
    return this.sinceSoundBytes >= WORD_GAP_BYTES;
  }

  add(payload: string): void {
    const { held, heldBytes } = this;
    const end = heldBytes + held.write(payload, heldBytes, 'base64');
    let bits = QUIET_BITS;
    for (let at = heldBytes; at < end; at++) bits &= held[at] as number;
    // One that filled the buffer may not have fitted, so it is not known to be quiet.
    const overflows = end === held.length;
    this.sinceSoundBytes = bits !== QUIET_BITS || overflows ? 0 : this.sinceSoundBytes + end - heldBytes;
    const batchBytes = overflows ? 0 : this.batchBytes();
    if (batchBytes === 0) {
      this.flush();
      return this.pass(payload);
    }
    this.heldBytes = end;
    if (end >= batchBytes) this.flush();
  }

  /** Audio that is not the line's goes at once, after all that has come. */
  insert(payload: string): void {
    this.flush();
    this.pass(payload);
  }

  /** The server may hear a voice that is fainter than a sound. */
  speechStarted(): void {
    this.speaking = true;
    this.flush();
  }

  speechStopped(): void {
    this.speaking = false;
    this.sinceSoundBytes = AFTER_SOUND_BYTES;
  }

  private batchBytes(): number {
    if (this.speaking) return this.sinceSoundBytes < MID_TURN_BYTES ? PAIR_BYTES : 0;
    return this.sinceSoundBytes > AFTER_SOUND_BYTES ? BATCH_BYTES : 0;
  }

  private flush(): void {
    if (this.heldBytes === 0) return;
    const payload = this.held.toString('base64', 0, this.heldBytes);
    this.heldBytes = 0;
    this.pass(payload, true);
  }
}
