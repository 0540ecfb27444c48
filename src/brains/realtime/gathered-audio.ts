export const BYTES_PER_MS = 8;
/** A μ-law byte is inverted. With both of these bits set, a sample is under about -39 dBFS. */
export const QUIET_BITS = 0x60;

const FIRST_ROOM_BYTES = 4000 * BYTES_PER_MS;
/** Quiet that may be the start of a pause. */
const HUSH_BYTES = 40 * BYTES_PER_MS;

/** The μ-law deltas of one spoken item, joined as they arrive. */
export class GatheredAudio {
  private room = Buffer.alloc(0);
  /** The part of `room` that is in use. The rest is not blank, and must never be read. */
  bytes = this.room;

  get ms(): number {
    return this.bytes.length / BYTES_PER_MS;
  }

  /** Where it fell quiet, if it ends in what may be the start of a pause. */
  get hushMs(): number | undefined {
    const sounded = this.bytes.findLastIndex((byte) => (byte & QUIET_BITS) !== QUIET_BITS) + 1;
    return sounded > 0 && this.bytes.length - sounded >= HUSH_BYTES ? Math.floor(sounded / BYTES_PER_MS) : undefined;
  }

  /**
   * Empties it. By now its memory belongs to an old object, and such memory forces a full collection at every 64 MB.
   * Moved to a new object that nobody keeps, it is freed by the next small one.
   */
  release(): void {
    const { buffer } = this.room;
    this.bytes = this.room = Buffer.alloc(0);
    structuredClone(buffer, { transfer: [buffer] });
  }

  add(payload: string): void {
    const { length: used } = this.bytes;
    const needed = used + payload.length;
    if (needed > this.room.length) {
      this.room = Buffer.allocUnsafeSlow(Math.max(FIRST_ROOM_BYTES, 2 * needed));
      this.room.set(this.bytes);
    }
    this.bytes = this.room.subarray(0, used + this.room.write(payload, used, 'base64'));
  }
}
