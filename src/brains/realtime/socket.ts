import type { RealtimeClientEvent, RealtimeServerEvent } from 'openai/resources/realtime/realtime';
import { WebSocket } from 'ws';
import type { Clock } from '../../actions/clock.js';
import type { ModelSettings } from '../../desk/settings.js';
import { readEvent } from './read-event.js';

const PING_EVERY_MS = 750;
/** Counted, not timed, so that a pause of our own process is not blamed on the server. */
const MAX_SILENT_PINGS = 3;
const MAX_EVENT_BYTES = 16 * 1024 * 1024;

/** Given bytes, `ws` frames a message in one piece, for one write. */
const AS_TEXT = { binary: false };

export interface Loss {
  reason: string;
  /** The server turned down the key or the settings, so another try is pointless. */
  refused?: boolean;
}

export interface SocketListener {
  opened(): void;
  event(event: RealtimeServerEvent): void;
  /** The server has had everything that was sent before the latest ping. */
  answeredPing(): void;
  /** Called at most once, and never after `close`. */
  lost(loss: Loss): void;
}

function realtimeUrl({ baseUrl = 'https://api.openai.com/v1', model }: ModelSettings): URL {
  const url = new URL(baseUrl.replace(/^http/i, 'ws'));
  url.pathname = `${url.pathname.replace(/\/$/, '')}/realtime`;
  url.searchParams.set('model', model);
  return url;
}

/** One WebSocket to the Realtime API, which notices when the other end has gone quiet. */
export class RealtimeSocket {
  private readonly socket: WebSocket;
  private silentPings = 0;
  private cancelPing = (): void => {};
  private closed = false;

  constructor(
    model: ModelSettings,
    private readonly clock: Clock,
    private readonly listener: SocketListener,
  ) {
    this.socket = new WebSocket(realtimeUrl(model), {
      headers: model.apiKey ? { authorization: `Bearer ${model.apiKey}` } : {},
      perMessageDeflate: false,
      skipUTF8Validation: true,
      maxPayload: MAX_EVENT_BYTES,
    });
    // Without being asked here for more, Node schedules a tick after every chunk to ask.
    this.socket.on('upgrade', ({ socket }) => socket.on('data', () => socket.read(0)));
    this.socket.on('open', () => {
      this.pingLater();
      listener.opened();
    });
    this.socket.on('message', (data) => this.receive(data.toString()));
    this.socket.on('pong', () => {
      this.silentPings = 0;
      listener.answeredPing();
    });
    this.socket.on('unexpected-response', (_request, { statusCode = 0 }) => {
      this.drop({ reason: `the server answered HTTP ${statusCode}`, refused: [401, 403, 404].includes(statusCode) });
    });
    this.socket.on('error', (error) => this.drop({ reason: error.message }));
    this.socket.on('close', (code) => this.drop({ reason: `the socket closed with code ${code}` }));
  }

  send(event: RealtimeClientEvent): void {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(Buffer.from(JSON.stringify(event)), AS_TEXT);
  }

  /** `audio` must be base64, which JSON does not escape. */
  sendAudio(audio: string): void {
    if (this.socket.readyState !== WebSocket.OPEN) return;
    this.socket.send(Buffer.from(`{"type":"input_audio_buffer.append","audio":"${audio}"}`, 'latin1'), AS_TEXT);
  }

  drop(loss: Loss): void {
    if (this.closed) return;
    this.close();
    this.listener.lost(loss);
  }

  close(): void {
    this.closed = true;
    this.cancelPing();
    // A closing handshake with a stalled server would hold the socket for half a minute.
    this.socket.close(1000);
    this.socket.terminate();
  }

  private receive(text: string): void {
    if (this.closed) return;
    this.silentPings = 0;
    try {
      this.listener.event(readEvent(text));
    } catch (error) {
      // A JSON error quotes the text, which may hold the caller's words.
      this.drop({ reason: `an event could not be read: ${error instanceof SyntaxError ? 'not JSON' : String(error)}` });
    }
  }

  private pingLater(): void {
    this.cancelPing = this.clock.after(PING_EVERY_MS, () => {
      if (this.silentPings++ >= MAX_SILENT_PINGS) return this.drop({ reason: 'the server stopped answering pings' });
      this.socket.ping();
      this.pingLater();
    });
  }
}
