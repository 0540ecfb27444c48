import { FRAME_MS, FRAME_SAMPLES } from '../../speech/voice-detector.js';
import type { SimulatedClock } from '../clock.js';

/** Sends a frame every 20 ms, as a carrier does, whether the caller speaks or not. */
export class Mouthpiece {
  #unsent: Int16Array = new Int16Array();
  #cancel: () => void;

  constructor(
    private readonly clock: SimulatedClock,
    private readonly send: (frame: Int16Array) => void,
  ) {
    this.#cancel = clock.after(FRAME_MS, () => this.#tick());
  }

  /** Resolves when the last of it has been sent. */
  speak(samples: Int16Array): Promise<void> {
    this.#unsent = samples;
    return this.clock.sleep(Math.ceil(samples.length / FRAME_SAMPLES) * FRAME_MS);
  }

  close(): void {
    this.#cancel();
  }

  #tick(): void {
    const frame = new Int16Array(FRAME_SAMPLES);
    frame.set(this.#unsent.subarray(0, FRAME_SAMPLES));
    this.#unsent = this.#unsent.subarray(FRAME_SAMPLES);
    this.#cancel = this.clock.after(FRAME_MS, () => this.#tick());
    this.send(frame);
  }
}
