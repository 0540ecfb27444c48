import type {
  RealtimeError,
  RealtimeResponse,
  RealtimeResponseCreateParams,
  RealtimeServerEvent,
} from 'openai/resources/realtime/realtime';
import type { Clock } from '../../actions/clock.js';
import { Reply } from './reply.js';
import type { RealtimeSocket } from './socket.js';

/** The server starts its own response straight after it commits the caller's audio, or not at all. */
const AUTOMATIC_START_MS = 700;
/** For the server to acknowledge a request, or to go on with a line. Thinking time is the call's to limit. */
const ANSWER_MS = 3000;

/** The responses under way on one socket. */
export class Replies {
  /** Each with the function that cancels its deadline. */
  private readonly active = new Map<Reply, () => void>();
  private created = 0;
  private closed = false;

  constructor(
    private readonly socket: RealtimeSocket,
    private readonly clock: Clock,
    private readonly onUnexpected: (reply: Reply) => void,
  ) {}

  /** The responses that write to the conversation. The server allows one at a time. */
  get turns(): Reply[] {
    return [...this.active.keys()].filter(({ kind }) => kind === 'turn');
  }

  create(kind: Reply['kind'], params: RealtimeResponseCreateParams = {}): Reply {
    const key = `${kind}_${++this.created}`;
    const reply = this.track(new Reply(kind, key));
    this.socket.send({ type: 'response.create', event_id: key, response: { ...params, metadata: { key } } });
    this.expectAnswer(reply);
    return reply;
  }

  /** Stands for the response that the server is about to start by itself. */
  expectAutomatic(): Reply {
    const reply = this.track(new Reply('turn'));
    this.deadline(reply, AUTOMATIC_START_MS, () => reply.end('unstarted'));
    return reply;
  }

  cancel(reply: Reply): void {
    if (reply.cancelled || reply.ending) return;
    reply.cancelled = true;
    if (reply.id) this.sendCancel(reply);
  }

  take(event: RealtimeServerEvent): void {
    if (event.type === 'response.created') this.begin(event.response);
    else if (event.type === 'response.done') this.find(event.response.id)?.finish(event.response);
    else if ('response_id' in event) {
      const reply = this.find(event.response_id);
      if (reply?.kind === 'line') this.expectAnswer(reply);
      reply?.take(event);
    }
  }

  /** True when the error was the answer to a request for a response. */
  takeError({ event_id: key, code, message }: RealtimeError): boolean {
    const overlapped = code === 'conversation_already_has_active_response';
    const unanswered = [...this.active.keys()].filter(({ id }) => !id);
    const reply = unanswered.find((each) => (key ? each.key === key : overlapped && each.kind === 'turn'));
    reply?.end(overlapped ? 'unstarted' : 'failed', code ?? message);
    return overlapped || reply !== undefined;
  }

  close(reason: string): void {
    this.closed = true;
    for (const reply of [...this.active.keys()]) reply.end('lost', reason);
  }

  private begin({ id, metadata }: RealtimeResponse): void {
    const expected = [...this.active.keys()].find((reply) => !reply.id && reply.key === metadata?.key);
    const reply = expected ?? this.track(new Reply('turn'));
    reply.id = id;
    if (reply.kind === 'turn') this.active.get(reply)?.();
    if (reply.cancelled) this.sendCancel(reply);
    if (!expected) this.onUnexpected(reply);
  }

  private find(id: string | undefined): Reply | undefined {
    for (const reply of this.active.keys()) if (id && reply.id === id) return reply;
    return undefined;
  }

  private track(reply: Reply): Reply {
    this.active.set(reply, () => {});
    reply.whenEnded(() => {
      this.active.get(reply)?.();
      this.active.delete(reply);
    });
    if (this.closed) reply.end('lost', 'the socket had closed');
    return reply;
  }

  private sendCancel(reply: Reply): void {
    this.socket.send({ type: 'response.cancel', response_id: reply.id });
    this.expectAnswer(reply);
  }

  private expectAnswer(reply: Reply): void {
    this.deadline(reply, ANSWER_MS, () => this.socket.drop({ reason: 'the server left a request unanswered' }));
  }

  private deadline(reply: Reply, delayMs: number, then: () => void): void {
    if (reply.ending) return;
    this.active.get(reply)?.();
    this.active.set(reply, this.clock.after(delayMs, then));
  }
}
