import type { Clock } from '../../actions/clock.js';
import { BYTES_PER_MS } from '../../brains/realtime/gathered-audio.js';
import type { Stage } from '../../brains/realtime/read-reply.js';
import type { Speech } from '../../brains/realtime/speech.js';
import type { Utterance } from '../../call/voice.js';
import type { AudioLine } from '../audio-line.js';
import { HeadStart, type Span, spanOf } from './head-start.js';
import { Playhead } from './playhead.js';

const LINE_CHUNK_MS = 1000;

interface LinePart {
  utterance: Utterance;
  audio?: Buffer;
  sent: boolean;
}

interface SpeechPart {
  speech: Speech;
  utterances: Utterance[];
  playhead: Playhead;
  /** Of `utterances`. */
  span: Span;
  sent: boolean;
}

type Part = LinePart | SpeechPart;

export interface PlaybackListener {
  render(utterance: Utterance): Promise<Buffer | undefined>;
  played(utteranceId: number): void;
  unspeakable(): void;
}

/** Puts lines and the model's cleared speech on the audio line, in order. No other code sends audio. */
export class Playback implements Stage {
  /** Everything that the caller has not yet heard to its end. */
  private parts: Part[] = [];
  private offered: Speech[] = [];
  private readonly headStarts = new WeakMap<Speech, HeadStart>();

  constructor(
    private readonly line: AudioLine,
    private readonly clock: Clock,
    private readonly listener: PlaybackListener,
  ) {}

  offer(speech: Speech): void {
    this.offered.push(speech);
    const headStart = new HeadStart(speech, this.clock);
    this.headStarts.set(speech, headStart);
    speech.onChange = () => {
      headStart.watch();
      if (speech.state === 'spoiled') this.renderInstead(speech);
      this.pump();
    };
  }

  /** A sentence that waited for the caller to finish comes as a line, and its own audio is still good. */
  play(utterance: Utterance): void {
    const speech = this.offered.find((each) => isNext(each, utterance));
    const last = this.parts.at(-1);
    if (last && 'speech' in last && last.speech === speech) {
      last.utterances.push(utterance);
      last.span = spanOf(last.utterances.map(({ text }) => text).join(' '));
    } else {
      // Audio can't be split at a sentence, so nothing can be played in the middle of it.
      if (last && 'speech' in last && !isReleased(last.speech)) last.speech.become('spoiled');
      this.parts.push(speech ? this.begin(speech, utterance) : this.render(utterance));
    }
    if (speech) speech.queued++;
    this.pump();
  }

  stop(): void {
    this.line.clear();
    for (const part of this.parts) if ('speech' in part) part.speech.heardMs = part.playhead.heardMs;
    this.dropParts();
    for (const speech of this.offered.splice(0)) speech.become('cut');
  }

  /** The call has moved on from whatever it cleared and never asked to play. */
  dropUnplayed(): void {
    const unplayed = this.offered.filter(({ state, queued }) => state !== 'open' && queued === 0);
    this.offered = this.offered.filter((speech) => !unplayed.includes(speech));
    for (const speech of unplayed) speech.become('cut');
  }

  close(): void {
    this.dropParts();
    this.offered = [];
  }

  private dropParts(): void {
    for (const part of this.parts) if ('speech' in part) part.playhead.stopWaiting();
    this.parts = [];
  }

  private begin(speech: Speech, first: Utterance): SpeechPart {
    const playhead = new Playhead(this.line, this.clock, () => this.pump());
    return { speech, utterances: [first], playhead, span: spanOf(first.text), sent: false };
  }

  private render(utterance: Utterance): LinePart {
    const part: LinePart = { utterance, sent: false };
    void this.listener.render(utterance).then((audio) => {
      if (!this.parts.includes(part)) return;
      part.audio = audio;
      if (audio) this.pump();
      else this.listener.unspeakable();
    });
    return part;
  }

  private renderInstead(speech: Speech): void {
    this.offered = this.offered.filter((each) => each !== speech);
    this.parts = this.parts.flatMap((part): Part[] => {
      if (!('speech' in part) || part.speech !== speech) return [part];
      part.playhead.stopWaiting();
      if (part.playhead.sentBytes > 0) this.line.clear();
      return part.utterances.map((utterance) => this.render(utterance));
    });
  }

  private pump(): void {
    for (const part of [...this.parts]) {
      if (part.sent) continue;
      if ('speech' in part) this.sendSpeech(part);
      else this.sendLine(part);
      if (!part.sent) return;
      this.line.mark(() => this.finish(part));
    }
  }

  private sendLine(part: LinePart): void {
    const { audio } = part;
    if (!audio) return;
    const step = LINE_CHUNK_MS * BYTES_PER_MS;
    for (let at = 0; at < audio.length; at += step) this.line.send(audio.toString('base64', at, at + step));
    part.sent = true;
  }

  private sendSpeech(part: SpeechPart): void {
    const { speech, playhead } = part;
    part.sent = isReleased(speech);
    if (part.sent) return playhead.send(speech.audio, Number.POSITIVE_INFINITY);
    const allowedBytes = this.headStartMs(part) * BYTES_PER_MS;
    if (allowedBytes > playhead.sentBytes) playhead.stream(speech.audio, allowedBytes);
  }

  /** None behind another part, so that taking a head start back with `clear` takes nothing else with it. */
  private headStartMs(part: SpeechPart): number {
    if (part !== this.parts[0]) return 0;
    return this.headStarts.get(part.speech)?.allowedMs(part.span, part.playhead.heardMs) ?? 0;
  }

  private finish(part: Part): void {
    if (!this.parts.includes(part)) return;
    this.parts = this.parts.filter((each) => each !== part);
    if ('speech' in part) {
      this.offered = this.offered.filter((speech) => speech !== part.speech);
      part.speech.releaseAudio();
    }
    for (const { id } of 'speech' in part ? part.utterances : [part.utterance]) this.listener.played(id);
    this.pump();
  }
}

function isNext({ cleared, queued }: Speech, { text }: Utterance): boolean {
  return cleared[queued] === text;
}

function isReleased({ state, cleared, queued }: Speech): boolean {
  return state === 'whole' && queued === cleared.length;
}
