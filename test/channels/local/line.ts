import type { Departure } from '../../../src/call/voice.js';
import type { AudioLine, AudioVoice } from '../../../src/channels/audio-line.js';
import { decodeMulaw, encodeMulaw, joinSamples } from '../../../src/speech/audio.js';
import { FRAME_MS, FRAME_SAMPLES } from '../../../src/speech/voice-detector.js';
import type { FakeClock } from '../../support/clock.js';
import { spoken, wordsIn } from './fake-speech.js';

const SILENCE = new Int16Array(FRAME_SAMPLES);

/** A phone line on a fake clock, played a frame at a time. */
export class TestLine implements AudioLine {
  readonly canTransfer = true;
  ears!: AudioVoice;
  departure?: Departure;
  clears = 0;
  /** A speakerphone: what is played comes back. */
  echoes = false;
  losesMarks = false;
  private queue: (Int16Array | (() => void))[] = [];
  private readonly played: Int16Array[] = [];

  constructor(private readonly clock: FakeClock) {}

  /** The words that have reached the caller. */
  get heard(): string {
    return wordsIn(joinSamples(this.played));
  }

  get queuedMs(): number {
    return this.queue.filter((item) => item instanceof Int16Array).length * FRAME_MS;
  }

  send(payload: string): void {
    this.queue.push(...framesOf(decodeMulaw(Buffer.from(payload, 'base64'))));
  }

  mark(played: () => void): void {
    if (!this.losesMarks) this.queue.push(played);
  }

  clear(): void {
    this.clears++;
    this.queue = [];
  }

  leave(departure: Departure): void {
    this.departure = departure;
    this.queue = [];
    this.ears.close();
  }

  async make(sound: Int16Array): Promise<void> {
    for (const frame of framesOf(sound)) await this.tick(frame);
  }

  say(text: string): Promise<void> {
    return this.make(spoken(text));
  }

  async wait(durationMs: number): Promise<void> {
    for (let ms = 0; ms < durationMs; ms += FRAME_MS) await this.tick();
  }

  /** Stays silent until these words have newly begun to play, and throws if they don't within a minute. */
  async until(words: string): Promise<void> {
    const from = this.played.length;
    for (let ms = 0; ms < 60_000; ms += FRAME_MS) {
      if ((await this.tick()) && wordsIn(joinSamples(this.played.slice(from))).endsWith(words)) return;
    }
    throw new Error(`"${words}" was never played. The caller heard: ${this.heard}`);
  }

  /** Lets the question that ends in these words finish, and answers it. */
  async answer(words: string, text: string): Promise<void> {
    await this.until(words);
    await this.wait(700);
    await this.say(text);
  }

  /** True if a word began to play. */
  private async tick(said?: Int16Array): Promise<boolean> {
    while (typeof this.queue[0] === 'function') (this.queue.shift() as () => void)();
    const frame = this.queue.shift() as Int16Array | undefined;
    const startsWord = frame !== undefined && wordsIn(frame) !== '';
    if (startsWord) this.played.push(frame);
    const returned = this.echoes ? frame : undefined;
    this.ears.hear(encodeMulaw(said ?? returned ?? SILENCE).toString('base64'));
    await this.clock.advance(FRAME_MS);
    return startsWord;
  }
}

function framesOf(samples: Int16Array): Int16Array[] {
  const starts = Array.from({ length: samples.length / FRAME_SAMPLES }, (_, index) => index * FRAME_SAMPLES);
  return starts.map((at) => samples.subarray(at, at + FRAME_SAMPLES));
}
