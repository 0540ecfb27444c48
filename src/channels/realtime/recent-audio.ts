import { BYTES_PER_MS } from '../../brains/realtime/gathered-audio.js';

const MAX_BASE64_CHARS = (10_000 * BYTES_PER_MS * 4) / 3;
/** A μ-law byte is inverted, and bits 4 to 6 are its exponent. From 3 up, a sample is above about -31 dBFS. */
const LOUD_EXPONENT = 3;
const SPEECH_LOUD_MS = 60;

/** The caller's last ten seconds at most, as base64 μ-law. */
export class RecentAudio {
  private payloads: string[] = [];
  private chars = 0;

  add(payload: string): void {
    this.payloads.push(payload);
    this.chars += payload.length;
    while (this.chars > MAX_BASE64_CHARS) this.chars -= this.payloads.shift()?.length ?? 0;
  }

  drain(): string[] {
    this.chars = 0;
    return this.payloads.splice(0);
  }
}

export function mayHoldSpeech(payloads: string[]): boolean {
  const audio = Buffer.concat(payloads.map((payload) => Buffer.from(payload, 'base64')));
  return audio.filter((byte) => ((~byte >> 4) & 7) >= LOUD_EXPONENT).length >= SPEECH_LOUD_MS * BYTES_PER_MS;
}
