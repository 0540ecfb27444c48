import type { Duplex } from 'node:stream';
import type { RawData, WebSocket } from 'ws';
import { within } from '../actions/clock.js';
import type { Call } from '../call/voice.js';
import { gatherWrites } from '../channels/gather-writes.js';
import type { Channel, Opening, Protocol, Wire } from '../channels/twilio/protocol.js';
import type { Desk } from '../desk/types.js';
import { msLeftWithAgent, TOO_LONG } from './call-length.js';
import { countFailure } from './count-failure.js';
import { SAVE_WAIT_MS } from './live-calls.js';
import { keepOnLine } from './stored-call.js';
import type { Pass } from './stream-token.js';
import { deskById, type Switchboard } from './switchboard.js';

export const MAX_FRAME_BYTES = 64 * 1024;
const START_WAIT_MS = 10_000;
const MAX_MALFORMED_FRAMES = 20;
/** Half a minute of audio, heard while the call's record loads. */
const MAX_EARLY_FRAMES = 1500;
/** Over ten minutes of speech that Twilio has not taken. */
const MAX_UNSENT_BYTES = 8 * 2 ** 20;
const NORMAL_CLOSURE = 1000;
const POLICY_VIOLATION = 1008;
const INTERNAL_ERROR = 1011;

/** Carries one socket from its first frame to its call's last write. Whatever goes wrong ends this socket only. */
export class CallSocket<Frame> {
  private readonly cancelStartWait: () => void;
  private readonly closed: Promise<void>;
  private readonly gather?: () => void;
  private cancelOvertime = (): void => {};
  private markClosed = (): void => {};
  private isClosed = false;
  private callId?: string;
  private channel?: Channel<Frame>;
  private call?: Call;
  private early: Frame[] = [];
  private malformedFrames = 0;

  private readonly wire: Wire = {
    send: (frame) => {
      if (this.isClosed) return;
      this.gather?.();
      if (this.socket.bufferedAmount > MAX_UNSENT_BYTES) this.refuse('Twilio has stopped reading');
      else this.socket.send(typeof frame === 'string' ? frame : JSON.stringify(frame));
    },
    close: () => this.close(),
  };

  constructor(
    private readonly board: Switchboard,
    private readonly socket: WebSocket,
    private readonly protocol: Protocol<Frame>,
    /** The connection under the socket. */
    stream?: Duplex,
  ) {
    this.gather = stream && gatherWrites(stream);
    this.closed = new Promise((resolve) => {
      this.markClosed = resolve;
    });
    this.cancelStartWait = board.clock.after(START_WAIT_MS, () => this.refuse('the socket never started'));
    socket.on('message', (data) => {
      this.guarded(() => this.receive(data));
      // Without being asked here for more, Node schedules a tick after every frame to ask.
      stream?.read(0);
    });
    socket.on('close', () => this.close());
  }

  /** Whether it has shown a valid stream token. */
  get started(): boolean {
    return this.callId !== undefined;
  }

  private receive(data: RawData): void {
    const frame = this.isClosed ? undefined : this.read(data);
    if (frame === undefined) return;
    if (this.call) this.channel?.receive(frame);
    else if (this.callId === undefined) this.start(frame);
    else if (this.early.push(frame) > MAX_EARLY_FRAMES) this.refuse('too many frames before the call began');
  }

  private read(data: RawData): Frame | undefined {
    try {
      const text = data.toString();
      return this.protocol.recognise?.(text) ?? this.protocol.read(JSON.parse(text));
    } catch {
      // The parser's own message would quote the frame, and so the caller.
      if (++this.malformedFrames === 1) this.board.log.warn({ callId: this.callId }, 'Skipped a malformed frame');
      if (this.malformedFrames > MAX_MALFORMED_FRAMES) this.refuse('too many malformed frames');
      return undefined;
    }
  }

  private start(frame: Frame): void {
    const opening = this.protocol.opening(frame);
    if (!opening) return;
    this.cancelStartWait();
    const pass = this.board.tokens.read(opening.callId, opening.token);
    const desk = deskById(this.board, pass?.businessId);
    if (!pass || !desk) {
      this.refuse('the stream token is missing, forged or expired');
      return;
    }
    this.callId = opening.callId;
    this.claim(desk, opening, pass).catch((error) => this.fail(error));
  }

  private async claim(desk: Desk, opening: Opening<Frame>, pass: Pass & { expiresAtMs: number }): Promise<void> {
    const { live, clock } = this.board;
    if (!(await desk.store.spend(`stream:${opening.callId}:${pass.leg}`, pass.expiresAtMs))) {
      this.refuse('the stream token has been used');
      return;
    }
    const earlier = live.release(opening.callId);
    const done = within(clock, SAVE_WAIT_MS, earlier)
      .then(() => this.connect(desk, opening, pass))
      .catch((error) => this.fail(error))
      .then(() => Promise.all([earlier, this.closed]))
      .then(() => this.call?.done);
    const evict = (reason: string): void => (this.call ? this.call.voiceFailed(reason) : this.close());
    live.add(opening.callId, { drop: () => this.close(), evict, done });
    this.board.capacity.settle(opening.callId);
  }

  private async connect(desk: Desk, { callId, open }: Opening<Frame>, { path, resume }: Pass): Promise<void> {
    const record = await desk.store.calls.load(callId);
    if (!record || (!resume && record.status !== 'open')) {
      this.refuse('the call is not waiting for the agent');
      return;
    }
    if (this.isClosed) return;
    // A dropped socket's last save can land after the action URL has been answered.
    if (resume && record.status !== 'with_twilio') await keepOnLine(desk, record);
    if (this.isClosed) return;

    const audio = path === 'relay' ? undefined : this.board.paths[path];
    const channel = open({ wire: this.wire, business: desk.business, clock: desk.clock, audio });
    this.channel = channel;
    const call = await desk.connect(callId, { voice: channel.voice, brain: channel.brain, resume });
    this.call = call;
    if (this.isClosed) {
      call.hungUp();
      return;
    }
    this.board.log.info({ callId, business: desk.business.id, path, resume }, 'The agent is on the call');
    this.cancelOvertime = this.board.clock.after(msLeftWithAgent(desk, record), () => call.voiceFailed(TOO_LONG));
    channel.attach(call);
    call.begin();
    for (const frame of this.early.splice(0)) if (!this.isClosed) channel.receive(frame);
  }

  private guarded(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.fail(error);
    }
  }

  private fail(error: unknown): void {
    this.board.log.error({ err: error, callId: this.callId }, 'A call socket failed');
    countFailure(this.board, this.callId ?? '', 'core');
    this.close(INTERNAL_ERROR, 'the server failed');
  }

  private refuse(reason: string): void {
    this.board.log.warn({ callId: this.callId }, `Closed a socket: ${reason}`);
    this.close(POLICY_VIOLATION, reason);
  }

  /** `reason` says that this side gave up on the socket, and so that the caller has not hung up. */
  private close(code = NORMAL_CLOSURE, reason?: string): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.cancelStartWait();
    this.cancelOvertime();
    this.early = [];
    this.socket.close(code, reason);
    // Deferred, because a call that is leaving closes its own socket and must not be re-entered.
    queueMicrotask(() => {
      this.guarded(() => (reason ? this.call?.voiceFailed(`The socket was closed: ${reason}`) : this.call?.hungUp()));
      this.guarded(() => this.channel?.close());
      this.markClosed();
    });
  }
}
