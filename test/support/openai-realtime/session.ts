import type { RealtimeServerEvent } from 'openai/resources/realtime/realtime';
import { WebSocket } from 'ws';
import { BYTES_PER_MS, type Clip, type Stretch, stretches, wordsIn } from '../tagged-audio.js';
import { type ClientEvent, clientEvent, type ResponseParams, type SessionConfig } from './protocol.js';
import { type Item, type ModelStep, type ModelView, StandInResponse } from './response.js';

const RACES = ['conversation_already_has_active_response', 'response_cancel_not_active'];
const FRAME_BYTES = 20 * BYTES_PER_MS;
/** The defaults of `server_vad`. It counts audio, not time, so a line that sends nothing never ends a turn. */
const SILENCE_MS = 500;
const PREFIX_MS = 300;

interface OpenSpeech extends Stretch {
  itemId: string;
  lastSoundMs: number;
}

export interface StandInState {
  /** What the client got wrong, and steps that the script lacks. */
  faults: string[];
  /** The errors that a correct client can still meet. */
  races: string[];
  linesAsked: string[];
  /** How the model reads a line that it is given. */
  read(line: string): ModelStep;
  model(view: ModelView): ModelStep;
  /** For a test to strike at an exact moment. */
  afterSending?(event: RealtimeServerEvent): void;
}

class ApiError extends Error {
  constructor(
    readonly code: string,
    message = code,
  ) {
    super(message);
  }
}

type EventOf<Type extends ClientEvent['type']> = Extract<ClientEvent, { type: Type }>;

let nextId = 1;

export class StandInSession {
  /** The default conversation. */
  readonly items: Item[] = [];
  /** Everything that the client sent, but for audio. */
  readonly received: ClientEvent[] = [];
  config: SessionConfig = { type: 'realtime' };
  /** How many responses have been started in the default conversation. */
  turnResponses = 0;
  /** `events`: only pings are answered. `everything`: nothing is. */
  stalled: 'events' | 'everything' | undefined;
  private readonly responses = new Set<StandInResponse>();
  private speech: OpenSpeech | undefined;
  private readonly begun = new Set<Clip>();
  private writtenMs = 0;

  constructor(
    private readonly socket: WebSocket,
    private readonly state: StandInState,
  ) {
    socket.on('ping', () => this.stalled !== 'everything' && socket.pong());
    socket.on('message', (data) => !this.stalled && this.receive(data.toString()));
    socket.on('close', () => {
      for (const response of this.responses) response.cancel();
    });
    this.send({ type: 'session.created', session: this.config });
  }

  get open(): boolean {
    return this.socket.readyState === WebSocket.OPEN;
  }

  sent<Type extends ClientEvent['type']>(type: Type): EventOf<Type>[] {
    return this.received.filter((event): event is EventOf<Type> => event.type === type);
  }

  /** What the model believes was said in this role. */
  texts(role: Item['role']): string[] {
    return this.items.filter((item) => item.role === role).map(({ text }) => text);
  }

  /** With a code, a clean close. Without, the connection just goes. */
  drop(code?: number): void {
    if (code) this.socket.close(code);
    else this.socket.terminate();
  }

  send(event: object): void {
    if (this.stalled || !this.open) return;
    this.socket.send(JSON.stringify({ event_id: `event_${nextId++}`, ...event }));
    this.state.afterSending?.(event as RealtimeServerEvent);
  }

  /** Starts a response as the server's voice detector would. */
  respondUnasked(): void {
    if (!this.activeTurn()) this.respond({});
  }

  private receive(text: string): void {
    const raw = JSON.parse(text) as { event_id?: string };
    try {
      const parsed = clientEvent.safeParse(raw);
      if (!parsed.success) throw new ApiError('invalid_value', parsed.error.message);
      if (parsed.data.type !== 'input_audio_buffer.append') this.received.push(parsed.data);
      this.handle(parsed.data);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const { code, message } = error;
      (RACES.includes(code) ? this.state.races : this.state.faults).push(message);
      this.send({ type: 'error', error: { type: 'invalid_request_error', code, message, event_id: raw.event_id } });
    }
  }

  private handle(event: ClientEvent): void {
    if (event.type === 'session.update') {
      this.config = { ...this.config, ...event.session, audio: { ...this.config.audio, ...event.session.audio } };
      this.send({ type: 'session.updated', session: this.config });
    } else if (event.type === 'input_audio_buffer.append') {
      this.hear(Buffer.from(event.audio, 'base64'));
    } else if (event.type === 'response.create') {
      this.respond(event.response);
    } else if (event.type === 'response.cancel') {
      const named = [...this.responses].find(({ options }) => options.id === event.response_id);
      const response = event.response_id ? named : this.activeTurn();
      if (!response) throw new ApiError('response_cancel_not_active');
      response.cancel();
    } else if (event.type === 'conversation.item.create') {
      this.create(event);
    } else if (event.type === 'conversation.item.delete') {
      this.items.splice(this.items.indexOf(this.item(event.item_id)), 1);
      this.send({ type: 'conversation.item.deleted', item_id: event.item_id });
    } else {
      const item = this.item(event.item_id);
      if (item.role !== 'assistant' || item.audioMs === undefined) throw new ApiError('unsupported_content_type');
      if (event.audio_end_ms > item.audioMs) throw new ApiError('invalid_value', 'Truncation is beyond the audio.');
      Object.assign(item, { audioMs: event.audio_end_ms, text: '' });
      this.send({ ...event, type: 'conversation.item.truncated' });
    }
  }

  private item(id: string): Item {
    const item = this.items.find((each) => each.id === id);
    if (!item) throw new ApiError('item_not_found', `There is no item ${id}.`);
    return item;
  }

  private create({ item, previous_item_id: after }: EventOf<'conversation.item.create'>): void {
    const id = item.id ?? `item_${nextId++}`;
    if (this.items.some((each) => each.id === id)) throw new ApiError('item_create_duplicate_item_id');
    const at = after ? this.items.indexOf(this.item(after)) + 1 : this.items.length;
    if (item.type === 'message') {
      this.items.splice(at, 0, { id, role: item.role, text: item.content[0].text });
    } else {
      const sharing = this.items.filter(({ callId }) => callId === item.call_id);
      if (sharing.length !== 1) throw new ApiError('invalid_tool_call_id', `${item.call_id} is unknown or answered.`);
      this.items.splice(at, 0, { id, role: item.type, text: item.output, callId: item.call_id });
    }
    for (const type of ['conversation.item.added', 'conversation.item.done'])
      this.send({ type, item: { ...item, id } });
  }

  private activeTurn(): StandInResponse | undefined {
    return [...this.responses].find(({ options }) => !options.outOfBand);
  }

  private hear(audio: Buffer): void {
    const input = this.config.audio?.input;
    if (!input?.format) throw new ApiError('invalid_value', 'μ-law was sent to a session that expects PCM.');
    for (let at = 0; at < audio.length; at += FRAME_BYTES) this.detect(audio.subarray(at, at + FRAME_BYTES));
  }

  /** Speech ends with its clip, or at a silence in the middle of it. */
  private detect(frame: Buffer): void {
    const startMs = this.writtenMs;
    this.writtenMs += frame.length / BYTES_PER_MS;
    for (const { clip, fromMs, toMs } of stretches(frame)) {
      if (!this.speech) {
        const itemId = `item_${nextId++}`;
        this.speech = { itemId, clip, fromMs, toMs, lastSoundMs: startMs };
        const audio_start_ms = Math.max(0, startMs - PREFIX_MS);
        this.send({ type: 'input_audio_buffer.speech_started', item_id: itemId, audio_start_ms });
        if (this.config.audio?.input?.turn_detection?.interrupt_response) this.activeTurn()?.cancel();
      }
      Object.assign(this.speech, { clip, toMs, lastSoundMs: this.writtenMs });
      if (toMs === clip.ms) this.commit(this.speech);
    }
    if (this.speech && this.writtenMs - this.speech.lastSoundMs >= SILENCE_MS) this.commit(this.speech);
  }

  private commit({ itemId, clip, fromMs, toMs }: OpenSpeech): void {
    const input = this.config.audio?.input;
    // The rest of a clip whose start went to another session is not understood.
    if (fromMs === 0) this.begun.add(clip);
    const text = this.begun.has(clip) ? wordsIn({ clip, fromMs, toMs }) : '';
    this.speech = undefined;
    this.items.push({ id: itemId, role: 'user', text, audioMs: toMs - fromMs });
    this.send({ type: 'input_audio_buffer.speech_stopped', item_id: itemId, audio_end_ms: this.writtenMs });
    this.send({ type: 'input_audio_buffer.committed', item_id: itemId });
    if (input?.turn_detection?.create_response) this.respondUnasked();
    if (input?.transcription) this.transcribe(itemId, { ...clip, text, ms: toMs - fromMs });
  }

  private transcribe(itemId: string, { text, ms, transcript = {} }: Clip): void {
    const { delayMs = 10, interim = text, outcome } = transcript;
    const send = (ending: string, fields: object): void =>
      this.send({
        type: `conversation.item.input_audio_transcription.${ending}`,
        item_id: itemId,
        content_index: 0,
        ...fields,
      });
    send('delta', { delta: interim });
    if (outcome === 'never') return;
    setTimeout(() => {
      if (outcome === 'failed')
        send('failed', { error: { type: 'transcription_error', code: 'audio_unintelligible' } });
      else send('completed', { transcript: text, usage: { type: 'duration', seconds: ms / 1000 } });
    }, delayMs).unref();
  }

  private respond(params: ResponseParams): void {
    const outOfBand = params.conversation === 'none';
    if (!outOfBand && this.activeTurn()) throw new ApiError('conversation_already_has_active_response');
    if (!this.config.audio?.output?.format) throw new ApiError('invalid_value', 'The output would be PCM.');
    if (!outOfBand) this.turnResponses++;
    const response = new StandInResponse({
      id: `resp_${nextId++}`,
      step: this.stepFor(params),
      outOfBand,
      modality: (params.output_modalities ?? this.config.output_modalities)?.[0] ?? 'audio',
      metadata: params.metadata,
      send: (event) => this.send(event),
      add: (item) => !outOfBand && this.items.push(item),
    });
    this.responses.add(response);
    void response.run(() => this.responses.delete(response));
  }

  private stepFor(params: ResponseParams): ModelStep {
    try {
      if (params.conversation !== 'none') return this.state.model(this.view());
      const line = /"([^"]*)"$/.exec(params.instructions ?? '')?.[1];
      if (!line || !params.input || params.tools?.length !== 0) throw new Error('A line must be asked for on its own.');
      this.state.linesAsked.push(line);
      return this.state.read(line);
    } catch (error) {
      this.state.faults.push(String(error));
      return { status: 'failed' };
    }
  }

  private view(): ModelView {
    const at = this.items.findLastIndex(({ role }) => role === 'user');
    const since = this.items.slice(at + 1);
    const isResult = ({ role, text }: Item): boolean =>
      role === 'function_call_output' || /^\(\w+ .* returned /.test(text);
    return {
      caller: this.items[at]?.text ?? '',
      toolResults: since.filter(isResult).map(({ text }) => text),
      told: since.filter(({ role }) => role === 'system').map(({ text }) => text),
      tools: this.config.tools?.map(({ name }) => name) ?? [],
      items: this.items,
    };
  }
}
