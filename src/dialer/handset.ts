import { EventEmitter } from 'node:events';
import { joinSamples, PHONE_RATE, toSamples } from '../speech/audio.js';
import type { Audio } from '../speech/types.js';
import { FRAME_MS, FRAME_SAMPLES } from '../speech/voice-detector.js';

/** Where a handset's own sounds go while it is connected. */
export interface Uplink {
  audio(frame: Int16Array): void;
  key(digit: string): void;
  mark(name: string): void;
}

/** The quiet that means the agent has finished. A brief reply may be "One moment, please", with the rest to come. */
const FINISHED_AFTER_MS = { reply: 1200, briefReply: 3500, noReply: 20_000 };
const BRIEF_REPLY_MS = 2000;
const PASSAGE_GAP_MS = 600;
const KEY_MS = 160;

/** The caller's ear and mouth. Time passes for it only in `tick`, and it outlasts each of the call's streams. */
export class Handset extends EventEmitter<{ passage: [Audio]; change: [] }> {
  #uplink?: Uplink;
  #ended = false;
  #unplayed: (Int16Array | { mark: string })[] = [];
  #unsaid: (Int16Array | { key: string })[] = [];
  readonly #heard: Int16Array[] = [];
  readonly #said: Int16Array[] = [];
  /** The agent's unbroken speech so far. */
  #passage: Int16Array[] = [];
  #replyMs = 0;
  #quietMs = 0;
  /** Audio has played that no mark has followed, so more of it is on the way. */
  #midUtterance = false;

  get ended(): boolean {
    return this.#ended;
  }

  /** Resolves when the last sample has been sent, or the call has ended. */
  say(samples: Int16Array): Promise<void> {
    this.#unsaid.push(samples);
    return this.#until(() => this.#unsaid.length === 0);
  }

  press(keys: string): Promise<void> {
    for (const key of keys) this.#unsaid.push({ key }, new Int16Array((PHONE_RATE * KEY_MS) / 1000));
    return this.#until(() => this.#unsaid.length === 0);
  }

  /** Judged by ear alone, as a caller must. It also resolves when the call has ended. */
  agentFinished(): Promise<void> {
    return this.#until(() => {
      const brief = this.#replyMs < BRIEF_REPLY_MS || this.#midUtterance;
      const kind = this.#replyMs === 0 ? 'noReply' : brief ? 'briefReply' : 'reply';
      return this.#uplink !== undefined && this.#quietMs >= FINISHED_AFTER_MS[kind];
    });
  }

  /** What the caller heard, silences included. */
  heard(): Audio {
    return { samples: joinSamples(this.#heard), sampleRate: PHONE_RATE };
  }

  /** Both voices, mixed. */
  conversation(): Audio {
    const said = joinSamples(this.#said);
    const mixed = Float32Array.from(joinSamples(this.#heard), (sample, at) => sample + (said[at] ?? 0));
    return { samples: toSamples(mixed), sampleRate: PHONE_RATE };
  }

  connect(uplink: Uplink): void {
    this.#uplink = uplink;
    this.#awaitReply();
  }

  disconnect(): void {
    this.#uplink = undefined;
    this.#unplayed = [];
    this.#endPassage();
  }

  end(): void {
    this.#ended = true;
    this.emit('change');
  }

  queue(item: Int16Array | { mark: string }): void {
    this.#unplayed.push(item);
  }

  /** As Twilio does, it echoes the marks of the audio that it drops. */
  clear(): void {
    for (const item of this.#unplayed.splice(0)) if ('mark' in item) this.#uplink?.mark(item.mark);
  }

  /** Plays one frame and sends one. */
  tick(): void {
    const ear = takeFrame(this.#unplayed, ({ mark }) => this.#uplink?.mark(mark));
    if (ear.sounded || ear.endsInSignal) this.#midUtterance = !ear.endsInSignal;
    this.#heard.push(ear.frame);
    if (ear.sounded) {
      this.#replyMs += FRAME_MS;
      this.#quietMs = 0;
    } else {
      this.#quietMs += FRAME_MS;
    }
    if (ear.sounded || this.#passage.length > 0) this.#passage.push(ear.frame);
    if (this.#quietMs >= PASSAGE_GAP_MS) this.#endPassage();

    const mouth = takeFrame(this.#unsaid, ({ key }) => this.#uplink?.key(key));
    this.#said.push(mouth.frame);
    this.#uplink?.audio(mouth.frame);
    if (mouth.sounded) this.#awaitReply();
    this.emit('change');
  }

  #awaitReply(): void {
    this.#replyMs = 0;
    this.#quietMs = 0;
  }

  #endPassage(): void {
    const samples = joinSamples(this.#passage.splice(0));
    if (samples.length > 0) this.emit('passage', { samples, sampleRate: PHONE_RATE });
  }

  #until(holds: () => boolean): Promise<void> {
    return new Promise((resolve) => {
      const check = (): void => {
        if (!this.#ended && !holds()) return;
        this.off('change', check);
        resolve();
      };
      this.on('change', check);
      check();
    });
  }
}

/** Takes a frame off the front of a queue, padded with silence, and passes on each signal that it reaches. */
function takeFrame<Signal>(
  queue: (Int16Array | Signal)[],
  reached: (signal: Signal) => void,
): { frame: Int16Array; sounded: boolean; endsInSignal: boolean } {
  const frame = new Int16Array(FRAME_SAMPLES);
  let filled = 0;
  let endsInSignal = false;
  for (let next = queue[0]; next; next = queue[0]) {
    endsInSignal = !(next instanceof Int16Array);
    if (next instanceof Int16Array) {
      const part = next.subarray(0, FRAME_SAMPLES - filled);
      frame.set(part, filled);
      filled += part.length;
      queue[0] = next.subarray(part.length);
      if (part.length < next.length) break;
    } else {
      reached(next);
    }
    queue.shift();
  }
  return { frame, sounded: filled > 0, endsInSignal };
}
