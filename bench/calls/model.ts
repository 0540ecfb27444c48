/** A lean stand-in for one OpenAI Realtime session. It sends every event that a real response has, and checks nothing. */
import { BYTES_PER_MS, callOf, FRAME_BYTES, FRAME_MS, isVoiced, LINE_AUDIO, numberOf, spoken } from './audio.js';
import type { Phone } from './phone.js';
import type { RawSocket } from './raw-socket.js';
import type { Rig } from './rig.js';
import type { Response } from './script.js';

/** The API's default for server VAD. */
export const END_OF_TURN_FRAMES = 500 / FRAME_MS;
const DELTA_MS = 100;
const USAGE = {
  total_tokens: 960,
  input_tokens: 900,
  output_tokens: 60,
  input_token_details: { text_tokens: 800, audio_tokens: 100, cached_tokens: 0 },
  output_token_details: { text_tokens: 15, audio_tokens: 45 },
};

interface ClientEvent {
  type: string;
  audio: string;
  session: object;
  item: { id?: string; type: string };
  item_id: string;
  audio_end_ms: number;
  response_id?: string;
  response?: { conversation?: string; instructions?: string; metadata?: object };
}

interface Running {
  id: string;
  metadata: object | null;
  timer?: NodeJS.Timeout;
}

export class ModelSession {
  private phone: Phone | undefined;
  private readonly items = new Map<string, object>();
  private readonly running = new Set<Running>();
  private speech: { itemId: string; quietFrames: number } | undefined;
  private responses: Response[] = [];
  private turns = 0;
  private ids = 0;

  constructor(
    private readonly socket: RawSocket,
    private readonly rig: Rig,
  ) {
    socket.onText = (text) => this.take(JSON.parse(text));
    this.send('session.created', { session: { type: 'realtime', tracing: null } });
  }

  private send(type: string, fields: object): void {
    this.socket.send(JSON.stringify({ type, event_id: `event_${++this.ids}`, ...fields }));
  }

  private take(event: ClientEvent): void {
    const { type, item_id } = event;
    if (type === 'input_audio_buffer.append') this.hear(Buffer.from(event.audio, 'base64'));
    else if (type === 'session.update') this.send('session.updated', { session: event.session });
    else if (type === 'conversation.item.create') {
      if (event.item.type === 'function_call_output') this.responses.shift();
      this.add({ id: `item_${++this.ids}`, ...event.item });
    } else if (type === 'conversation.item.delete') this.send('conversation.item.deleted', { item_id });
    else if (type === 'conversation.item.retrieve') {
      this.send('conversation.item.retrieved', { item: this.items.get(item_id) });
    } else if (type === 'conversation.item.truncate') {
      this.send('conversation.item.truncated', { item_id, content_index: 0, audio_end_ms: event.audio_end_ms });
    } else if (type === 'response.cancel') {
      for (const each of this.running) if (each.id === (event.response_id ?? each.id)) this.end(each, 'cancelled', []);
    } else if (type === 'response.create') {
      const { conversation, instructions = '', metadata } = event.response ?? {};
      const line = conversation === 'none' ? instructions.split('"').at(-2) : undefined;
      this.respond(line ? { say: [line], ms: this.rig.pace.lineMs } : this.responses[0], metadata, Boolean(line));
    }
  }

  private add(item: { id: string; [field: string]: unknown }): void {
    this.items.set(item.id, item);
    this.send('conversation.item.added', { item });
    this.send('conversation.item.done', { item });
  }

  private hear(audio: Buffer): void {
    for (let at = 0; at + FRAME_BYTES <= audio.length; at += FRAME_BYTES) {
      this.phone ??= this.rig.phones.get(callOf(audio, at))?.reached(this.socket);
      const voiced = isVoiced(audio, at);
      this.phone?.frameArrived(numberOf(audio, at), voiced || this.speech !== undefined);
      if (voiced && !this.speech) {
        this.speech = { itemId: `item_${++this.ids}`, quietFrames: 0 };
        this.send('input_audio_buffer.speech_started', { item_id: this.speech.itemId, audio_start_ms: 0 });
      } else if (this.speech) {
        this.speech.quietFrames = voiced ? 0 : this.speech.quietFrames + 1;
        if (this.speech.quietFrames === END_OF_TURN_FRAMES) this.endTurn(this.speech.itemId);
      }
    }
  }

  private endTurn(item_id: string): void {
    const { caller: transcript = '', model = [] } = this.phone?.script[this.turns++] ?? {};
    this.speech = undefined;
    this.send('input_audio_buffer.speech_stopped', { item_id, audio_end_ms: 0 });
    this.send('input_audio_buffer.committed', { item_id });
    const item = { id: item_id, type: 'message', role: 'user', status: 'completed' };
    this.add({ ...item, content: [{ type: 'input_audio', transcript: null }] });
    this.items.set(item_id, { ...item, content: [{ type: 'input_audio', transcript }] });
    const transcribed = { item_id, content_index: 0, transcript, usage: { type: 'duration', seconds: 1.3 } };
    const report = (): void => this.send('conversation.item.input_audio_transcription.completed', transcribed);
    setTimeout(report, this.rig.pace.transcriptMs);
    this.responses = [...model];
    this.respond(this.responses[0]);
  }

  private respond(response: Response | undefined, metadata: object | null = null, isLine = false): void {
    const running: Running = { id: `resp_${++this.ids}`, metadata };
    this.running.add(running);
    this.send('response.created', { response: { ...running, status: 'in_progress', output: [] } });
    running.timer = setTimeout(() => {
      if (!response) this.end(running, 'completed', []);
      else if ('tool' in response) this.callTool(running, response.tool, JSON.stringify(response.input));
      else this.speak(running, response.say, response.ms, isLine);
    }, this.rig.pace.modelMs);
  }

  private callTool(running: Running, name: string, input: string): void {
    const call = { id: `item_${++this.ids}`, type: 'function_call', name, call_id: `call_${this.ids}` };
    const place = { response_id: running.id, output_index: 0 };
    const item = { ...call, status: 'completed', arguments: input };
    this.send('response.output_item.added', { ...place, item: { ...call, status: 'in_progress', arguments: '' } });
    const done = { ...place, item_id: call.id, call_id: call.call_id, name, arguments: input };
    this.send('response.function_call_arguments.done', done);
    this.add(item);
    this.send('response.output_item.done', { ...place, item });
    this.end(running, 'completed', [item]);
  }

  /** Each word goes out with the audio in which it begins, and a closing mark with the audio in which its word ends. */
  private speak(running: Running, sentences: string[], ms: number, isLine: boolean): void {
    const { speed, wordsLead, pauseMs } = this.rig.pace;
    const transcript = sentences.join(' ');
    const { audio, words } = spoken(sentences, ms, pauseMs);
    const leading = wordsLead ? (sentences[0]?.split(' ').length ?? 0) + 2 : 0;
    const message = { id: `item_${++this.ids}`, type: 'message', role: 'assistant' };
    const output = { response_id: running.id, output_index: 0 };
    const place = { ...output, item_id: message.id, content_index: 0 };
    const begun = { ...message, status: 'in_progress', content: [] };
    this.send('response.output_item.added', { ...output, item: begun });
    if (!isLine) this.send('conversation.item.added', { item: begun });
    this.send('response.content_part.added', { ...place, part: { type: 'audio', transcript: '' } });

    const startMs = performance.now();
    let [sentMs, sentWords] = [0, 0];
    const step = (): void => {
      while (sentMs < ms && sentMs / speed <= performance.now() - startMs + 0.5) {
        const upToMs = Math.min(ms, sentMs + DELTA_MS);
        for (
          let word = words[sentWords];
          word && (sentWords < leading || word.atMs < upToMs);
          word = words[++sentWords]
        ) {
          this.send('response.output_audio_transcript.delta', { ...place, delta: word.text });
        }
        if (sentMs === 0 && !isLine) this.phone?.replyBegan(audio, this.turns);
        const delta = (isLine ? LINE_AUDIO : audio).toString('base64', sentMs * BYTES_PER_MS, upToMs * BYTES_PER_MS);
        this.send('response.output_audio.delta', { ...place, delta });
        sentMs = upToMs;
      }
      if (sentMs < ms) {
        running.timer = setTimeout(step, Math.max(1, startMs + sentMs / speed - performance.now()));
        return;
      }
      const item = { ...message, status: 'completed', content: [{ type: 'output_audio', transcript }] };
      this.items.set(item.id, item);
      this.send('response.output_audio.done', place);
      this.send('response.output_audio_transcript.done', { ...place, transcript });
      this.send('response.content_part.done', { ...place, part: { type: 'audio', transcript } });
      if (!isLine) this.send('conversation.item.done', { item });
      this.send('response.output_item.done', { ...output, item });
      this.end(running, 'completed', [item]);
    };
    step();
  }

  private end(running: Running, status: string, output: object[]): void {
    clearTimeout(running.timer);
    this.running.delete(running);
    const { id, metadata } = running;
    this.send('response.done', { response: { id, metadata, status, output, usage: USAGE } });
  }
}
