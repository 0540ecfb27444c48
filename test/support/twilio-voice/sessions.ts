import type { WebSocket } from 'ws';
import { z } from 'zod';
import { ACCOUNT_SID, type Account, type Fields, newSid } from './account.js';
import type { Element } from './twiml.js';

const BYTES_PER_MS = 8;
const FRAME_BYTES = 160;
const CHARACTER_MS = 60;

/** What a session needs of its call. */
export interface Listener {
  sid: string;
  fields(): Fields;
  heardAudio(audio: Buffer): void;
  heardText(text: string, whole: boolean): void;
  changed(): void;
  fail(error: unknown): void;
}

/** One socket to the server, under `<Connect>`. */
export abstract class Session {
  readonly socket: WebSocket;
  readonly parameters: Fields;
  /** Every frame that the server sent. */
  readonly received: Record<string, unknown>[] = [];
  /** Resolves with the close code. */
  readonly closed: Promise<number>;
  started = false;
  protected timer?: NodeJS.Timeout;

  constructor(
    protected readonly account: Account,
    protected readonly call: Listener,
    readonly noun: Element,
  ) {
    this.parameters = Object.fromEntries(noun.children.map(({ attributes }) => [attributes.name, attributes.value]));
    this.socket = account.socket(noun.attributes.url ?? '');
    this.socket.on('error', () => this.socket.terminate());
    this.socket.on('open', () => {
      this.start();
      this.started = true;
      call.changed();
    });
    this.socket.on('message', (data, binary) => {
      try {
        if (binary) throw new Error('Twilio takes no binary frames');
        const frame = JSON.parse(data.toString());
        this.received.push(frame);
        this.receive(frame);
        call.changed();
      } catch (error) {
        call.fail(error);
      }
    });
    this.closed = new Promise((resolve) => {
      this.socket.on('close', (code) => {
        this.silence();
        resolve(code);
      });
    });
  }

  send(frame: object): void {
    if (this.socket.readyState === this.socket.OPEN) this.socket.send(JSON.stringify(frame));
  }

  abstract get playing(): boolean;
  abstract press(digit: string): void;
  abstract hangUp(): void;
  /** What the action URL is told, beside the call's own fields. */
  abstract outcome(callerGone: boolean): Fields;
  protected abstract start(): void;
  protected abstract receive(frame: unknown): void;
  protected abstract silence(): void;
}

const streamFrame = z.discriminatedUnion('event', [
  z.strictObject({
    event: z.literal('media'),
    streamSid: z.string(),
    media: z.strictObject({ payload: z.base64().min(1) }),
  }),
  z.strictObject({ event: z.literal('mark'), streamSid: z.string(), mark: z.strictObject({ name: z.string() }) }),
  z.strictObject({ event: z.literal('clear'), streamSid: z.string() }),
]);

export class StreamSession extends Session {
  private readonly streamSid = newSid('MZ');
  /** Audio, and the names of marks. */
  private queue: (Buffer | string)[] = [];
  private current?: { audio: Buffer; sinceMs: number };
  private sequence = 0;
  private chunks = 0;
  private sentBytes = 0;
  private paused = false;

  get playing(): boolean {
    return this.current !== undefined;
  }

  /** Audio that is sent from now on waits until `resume`, so that a test can talk over it. */
  pause(): void {
    this.paused = true;
  }

  resume(): void {
    this.paused = false;
    this.advance();
  }

  sendAudio(audio: Uint8Array): void {
    for (let at = 0; at < audio.length; at += FRAME_BYTES) {
      const frame = Buffer.from(audio.subarray(at, at + FRAME_BYTES));
      const timestamp = String(Math.floor(this.sentBytes / BYTES_PER_MS));
      this.emit('media', {
        track: 'inbound',
        chunk: String(++this.chunks),
        timestamp,
        payload: frame.toString('base64'),
      });
      this.sentBytes += frame.length;
    }
  }

  press(digit: string): void {
    this.emit('dtmf', { track: 'inbound_track', digit });
  }

  hangUp(): void {
    this.emit('stop', { accountSid: ACCOUNT_SID, callSid: this.call.sid });
    this.socket.close();
  }

  outcome(): Fields {
    return {};
  }

  protected start(): void {
    this.send({ event: 'connected', protocol: 'Call', version: '1.0.0' });
    this.emit('start', {
      accountSid: ACCOUNT_SID,
      callSid: this.call.sid,
      streamSid: this.streamSid,
      tracks: ['inbound'],
      customParameters: this.parameters,
      mediaFormat: { encoding: 'audio/x-mulaw', sampleRate: 8000, channels: 1 },
    });
  }

  protected receive(json: unknown): void {
    const frame = streamFrame.parse(json);
    if (frame.streamSid !== this.streamSid) throw new Error(`A frame names another stream: ${frame.streamSid}`);
    if (frame.event === 'clear') {
      const marks = this.queue.filter((item) => typeof item === 'string');
      this.silence();
      this.queue = marks;
    } else this.queue.push(frame.event === 'mark' ? frame.mark.name : Buffer.from(frame.media.payload, 'base64'));
    this.advance();
  }

  protected silence(): void {
    clearTimeout(this.timer);
    const { current } = this;
    if (current) {
      const playedMs = (performance.now() - current.sinceMs) / this.account.scaled(1);
      this.call.heardAudio(current.audio.subarray(0, Math.floor(playedMs * BYTES_PER_MS)));
    }
    this.current = undefined;
    this.queue = [];
  }

  private advance(): void {
    if (this.current) return;
    while (typeof this.queue[0] === 'string') this.emit('mark', { name: this.queue.shift() });
    if (this.paused) return;
    // Played as one piece up to the next mark, so that the timer's lateness does not add up over small frames.
    const nextMark = this.queue.findIndex((item) => typeof item === 'string');
    const audio = Buffer.concat(this.queue.splice(0, nextMark < 0 ? this.queue.length : nextMark) as Buffer[]);
    if (audio.length === 0) return;
    this.current = { audio, sinceMs: performance.now() };
    this.timer = setTimeout(
      () => {
        this.current = undefined;
        this.call.heardAudio(audio);
        this.advance();
        this.call.changed();
      },
      this.account.scaled(audio.length / BYTES_PER_MS),
    );
  }

  private emit(event: string, body: object): void {
    this.send({ event, sequenceNumber: String(++this.sequence), streamSid: this.streamSid, [event]: body });
  }
}

const relayFrame = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.literal('text'),
    token: z.string(),
    last: z.boolean(),
    interruptible: z.boolean().optional(),
    preemptible: z.boolean().optional(),
  }),
  z.strictObject({ type: z.literal('end'), handoffData: z.string().optional() }),
]);

type Text = Extract<z.infer<typeof relayFrame>, { type: 'text' }>;

export class RelaySession extends Session {
  private queue: Text[] = [];
  private current?: Text;
  private ending?: { handoffData?: string };
  /** Speech that matches stays playing until `resume`, so that a test can talk over it. */
  private pauseOn?: RegExp;

  get playing(): boolean {
    return this.current !== undefined;
  }

  get nowPlaying(): string | undefined {
    return this.current?.token;
  }

  pauseDuring(speech: RegExp): void {
    this.pauseOn = speech;
  }

  resume(): void {
    this.pauseOn = undefined;
    if (this.current) this.finishIn(0);
  }

  /** The caller starts to speak, which stops speech that allows it. */
  startSpeaking(): void {
    this.inform('speaker-events', 'clientSpeaking', 'on');
    const { current } = this;
    if (!current || !(current.interruptible ?? !/none|dtmf|false/.test(this.noun.attributes.interruptible ?? '')))
      return;
    this.cut();
    const utteranceUntilInterrupt = current.token.slice(0, current.token.length / 2);
    this.send({ type: 'interrupt', utteranceUntilInterrupt, durationUntilInterruptMs: 460 });
  }

  prompt(voicePrompt: string, last: boolean): void {
    if (last) this.inform('speaker-events', 'clientSpeaking', 'off');
    if (!last && this.noun.attributes.partialPrompts !== 'true') return;
    if (this.reports('speech')) this.send({ type: 'prompt', voicePrompt, lang: 'en-US', last });
  }

  press(digit: string): void {
    if (this.noun.attributes.dtmfDetection === 'true' && this.reports('dtmf')) this.send({ type: 'dtmf', digit });
  }

  hangUp(): void {
    this.socket.close();
  }

  outcome(callerGone: boolean): Fields {
    if (callerGone) return { SessionStatus: 'completed' };
    if (!this.ending) return { SessionStatus: 'failed', ErrorCode: '64105' };
    return { SessionStatus: 'ended', HandoffData: this.ending.handoffData ?? '' };
  }

  protected start(): void {
    const { From: from, To: to } = this.call.fields();
    const ids = { sessionId: newSid('VX'), accountSid: ACCOUNT_SID, callSid: this.call.sid };
    this.send({ type: 'setup', ...ids, from, to, direction: 'inbound', customParameters: this.parameters });
  }

  protected receive(json: unknown): void {
    const frame = relayFrame.parse(json);
    if (frame.type === 'end') {
      this.ending = frame;
      this.silence();
      this.socket.close();
      return;
    }
    if (this.current && (this.current.preemptible ?? this.noun.attributes.preemptible === 'true')) this.cut();
    if (frame.token.trim()) this.queue.push(frame);
    this.advance();
  }

  protected silence(): void {
    clearTimeout(this.timer);
    if (this.current) this.call.heardText(this.current.token, false);
    this.current = undefined;
    this.queue = [];
  }

  /** Rudely, the end of speech is reported before its cause. */
  private cut(): void {
    this.silence();
    this.inform('speaker-events', 'agentSpeaking', 'off');
  }

  private advance(): void {
    if (this.current) return;
    this.current = this.queue.shift();
    if (!this.current) return;
    this.inform('speaker-events', 'agentSpeaking', 'on');
    const { token } = this.current;
    if (!this.pauseOn?.test(token)) this.finishIn(this.account.scaled(token.length * CHARACTER_MS));
  }

  private finishIn(delayMs: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      const token = this.current?.token ?? '';
      this.current = undefined;
      this.inform('tokens-played', 'tokensPlayed', token);
      this.inform('speaker-events', 'agentSpeaking', 'off');
      this.call.heardText(token, true);
      this.advance();
      this.call.changed();
    }, delayMs);
  }

  private reports(input: 'speech' | 'dtmf'): boolean {
    return !this.current || [input, 'any'].includes(this.noun.attributes.reportInputDuringAgentSpeech ?? 'none');
  }

  private inform(subscription: string, name: string, value: string): void {
    const subscribed = this.noun.attributes.events?.includes(subscription);
    if (subscribed && this.account.options.relayEvents !== false) this.send({ type: 'info', name, value });
  }
}
