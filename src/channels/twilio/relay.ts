import { z } from 'zod';
import type { Call, Departure, Utterance, Voice } from '../../call/voice.js';
import type { Channel, Protocol, Setting } from './protocol.js';
import { RelayPlayback } from './relay-playback.js';

/** How long final words may trail the caller's voice, or their last interim words. */
const WORDS_WAIT_MS = 3000;
/** Nothing makes Twilio finish a turn. From here on, an emergency does not wait for it to. */
const LONG_SPEECH_MS = 20_000;
/** Twilio closes the socket after `end`. Closing it first would be reported as a failed session. */
const END_WAIT_MS = 2000;

const envelope = z.object({ type: z.string() });
const frame = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('setup'),
    callSid: z.string(),
    customParameters: z.object({ token: z.string().optional() }).optional(),
  }),
  z.object({ type: z.literal('prompt'), voicePrompt: z.string(), last: z.boolean().optional() }),
  z.object({ type: z.literal('interrupt') }),
  z.object({ type: z.literal('dtmf'), digit: z.string().length(1) }),
  z.object({ type: z.literal('info'), name: z.string().optional(), value: z.unknown().optional() }),
  z.object({ type: z.literal('error'), description: z.string().optional() }),
]);
const TYPES = new Set<string>(frame.options.map(({ shape }) => shape.type.value));
/** Twilio quotes a message that it skips. Losing the blank that stops playback loses no speech. */
const QUOTES_BLANK_TOKEN = /token\\?" ?: ?\\?" \\?"/;

type Frame = z.infer<typeof frame>;

/** Twilio ConversationRelay: Twilio recognises and speaks, and the socket carries text. */
export const relay: Protocol<Frame> = {
  read: (json) => (TYPES.has(envelope.parse(json).type) ? frame.parse(json) : undefined),
  opening(first) {
    if (first.type !== 'setup') return undefined;
    const token = first.customParameters?.token ?? '';
    return { callId: first.callSid, token, open: (setting) => new RelayChannel(setting) };
  },
};

class RelayChannel implements Channel<Frame>, Voice {
  readonly voice: Voice = this;
  readonly typed = false;
  readonly canTransfer: boolean;
  private readonly playback: RelayPlayback;
  private call?: Call;
  private state: 'open' | 'leaving' | 'closed' = 'open';
  /** The speech whose final words are awaited. */
  private speechId?: string;
  private speechIsLong = false;
  private interim = '';
  private speeches = 0;
  private callerAudible = false;
  private cancelWordsWait?: () => void;
  private cancelLongWait?: () => void;
  private cancelEndWait?: () => void;

  constructor(private readonly setting: Setting) {
    this.canTransfer = setting.business.staff.length > 0;
    this.playback = new RelayPlayback(setting.wire, setting.clock, (id) => this.call?.played(id));
  }

  attach(call: Call): void {
    this.call = call;
  }

  play(utterance: Utterance): void {
    if (this.state === 'open') this.playback.play(utterance);
  }

  stop(): void {
    this.playback.stop();
  }

  interimWords(): string {
    return this.interim;
  }

  leave(departure: Departure): void {
    if (this.state !== 'open') return;
    this.state = 'leaving';
    const { wire, clock } = this.setting;
    this.playback.afterSpeech(() => {
      if (this.state === 'closed') return;
      wire.send({ type: 'end', handoffData: JSON.stringify({ departure }) });
      this.cancelEndWait = clock.after(END_WAIT_MS, () => wire.close());
    });
  }

  receive(received: Frame): void {
    switch (received.type) {
      case 'prompt':
        if (received.last) this.finalWords(received.voicePrompt);
        else this.moreWords(received.voicePrompt);
        break;
      case 'interrupt':
        this.playback.forget();
        this.awaitWords();
        this.call?.interrupted();
        break;
      case 'dtmf':
        this.call?.pressed(received.digit);
        break;
      case 'info':
        this.inform(received.name, received.value);
        break;
      case 'error':
        this.failed(received.description ?? '');
        break;
    }
  }

  close(): void {
    this.state = 'closed';
    this.playback.forget();
    this.cancelWordsWait?.();
    this.cancelLongWait?.();
    this.cancelEndWait?.();
  }

  private inform(name: string | undefined, value: unknown): void {
    if (name === 'tokensPlayed' && typeof value === 'string') this.playback.tokensPlayed(value);
    if (value !== 'on' && value !== 'off') return;
    if (name === 'agentSpeaking') this.playback.speaker(value === 'on');
    if (name !== 'clientSpeaking') return;
    this.callerAudible = value === 'on';
    if (this.callerAudible || this.speechId) this.awaitWords();
  }

  /** Words arrive well after they are spoken. Telling the call when they began shows what they were spoken over. */
  private awaitWords(): void {
    this.cancelWordsWait?.();
    const { clock } = this.setting;
    // How long a caller who can still be heard keeps the floor is the call's to limit.
    if (!this.callerAudible) this.cancelWordsWait = clock.after(WORDS_WAIT_MS, () => this.noFinalWords());
    if (this.speechId) return;
    this.cancelLongWait = clock.after(LONG_SPEECH_MS, () => this.longSpeech());
    this.speechId = String(++this.speeches);
    this.call?.speechStarted(this.speechId);
  }

  private longSpeech(): void {
    this.speechIsLong = true;
    if (this.interim) this.call?.overheard?.(this.interim, { stale: true });
  }

  private moreWords(text: string): void {
    this.awaitWords();
    this.interim = text;
    if (this.speechIsLong) this.call?.overheard?.(text);
  }

  /** With interim words it was speech, and is lost. Without, it was only a sound. */
  private noFinalWords(): void {
    if (!this.interim) return this.finalWords('');
    this.call?.overheard?.(this.interim);
    this.finalWords('', { sure: false });
  }

  private finalWords(text: string, doubt?: { sure: false }): void {
    const { speechId } = this;
    this.cancelWordsWait?.();
    this.cancelLongWait?.();
    this.speechId = undefined;
    this.speechIsLong = false;
    this.interim = '';
    this.callerAudible = false;
    this.call?.heard({ text, speechId, ...doubt });
  }

  /** After a failure to speak, the estimate would count as heard a line that never played. */
  private failed(description: string): void {
    if (QUOTES_BLANK_TOKEN.test(description)) return;
    this.playback.forget();
    this.call?.voiceFailed(`ConversationRelay reported an error: ${description.slice(0, 200)}`);
  }
}
