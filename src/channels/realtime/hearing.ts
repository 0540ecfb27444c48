import type { RealtimeServerEvent } from 'openai/resources/realtime/realtime';
import type { Clock } from '../../actions/clock.js';
import type { Heard } from '../../call/voice.js';

const TRANSCRIPT_MS = 4000;
/** Longer speech takes longer to transcribe. */
const TRANSCRIPT_MS_PER_SPOKEN_MS = 0.2;
/** For a server that never reports the end of speech, even once it has been cut. */
const SPEECH_MS = 120_000;

interface OpenSpeech {
  itemId: string;
  sinceMs: number;
  doubted?: true;
  result?: Pick<Heard, 'text' | 'sure'>;
  cancelDeadline(): void;
}

const LOST = { text: '', sure: false };

export interface HearingListener {
  started(speechId: string): void;
  heard(heard: Heard & { speechId: string }): void;
}

/** Answers each stretch of the caller's speech exactly once, with its final words, in the order it was spoken. */
export class Hearing {
  private open: OpenSpeech[] = [];
  private readonly seen = new Set<string>();

  constructor(
    private readonly clock: Clock,
    private readonly listener: HearingListener,
  ) {}

  get waiting(): boolean {
    return this.open.length > 0;
  }

  take(event: RealtimeServerEvent): void {
    switch (event.type) {
      case 'input_audio_buffer.speech_started':
        this.expect(event.item_id, SPEECH_MS);
        break;
      case 'input_audio_buffer.speech_stopped':
      case 'input_audio_buffer.committed':
        this.expect(event.item_id, TRANSCRIPT_MS);
        break;
      case 'conversation.item.input_audio_transcription.completed':
        this.settle(event.item_id, { text: event.transcript.trim() });
        break;
      case 'conversation.item.input_audio_transcription.failed':
        this.settle(event.item_id, LOST);
        break;
    }
  }

  /** Its words will be reported as unsure, so they can't be a yes. */
  doubt(itemId: string): void {
    const speech = this.open.find((each) => each.itemId === itemId);
    if (speech) speech.doubted = true;
  }

  /** The session has gone, and with it every transcript that had not arrived. */
  abandon(): void {
    this.seen.clear();
    for (const { itemId } of [...this.open]) this.settle(itemId, LOST);
  }

  close(): void {
    for (const speech of this.open.splice(0)) speech.cancelDeadline();
  }

  private expect(itemId: string, withinMs: number): void {
    const isNew = !this.seen.has(itemId);
    this.seen.add(itemId);
    if (isNew) this.open.push({ itemId, sinceMs: this.clock.nowMs(), cancelDeadline: () => {} });
    const speech = this.open.find((each) => each.itemId === itemId);
    if (!speech || speech.result) return;
    speech.cancelDeadline();
    const extraMs = (this.clock.nowMs() - speech.sinceMs) * TRANSCRIPT_MS_PER_SPOKEN_MS;
    speech.cancelDeadline = this.clock.after(withinMs + extraMs, () => this.settle(itemId, LOST));
    if (isNew) this.listener.started(itemId);
  }

  private settle(itemId: string, result: OpenSpeech['result']): void {
    const speech = this.open.find((each) => each.itemId === itemId);
    if (!speech || speech.result) return;
    speech.cancelDeadline();
    speech.result = result;
    for (let first = this.open[0]; first?.result; first = this.open[0]) {
      this.open.shift();
      this.listener.heard({ ...first.result, ...(first.doubted && { sure: false }), speechId: first.itemId });
    }
  }
}
