/** Carries a call whose caller really speaks: through a telephone line, into the `local` path. */
import type { Departure, Utterance } from '../../call/voice.js';
import type { Connection as Resumption } from '../../desk/types.js';
import type { Synthesizer } from '../../speech/types.js';
import { type Agent, type AgentCall, coreAgent } from '../agent.js';
import type { Move, SimulatedCaller } from '../caller/caller.js';
import type { Line } from '../line.js';
import { seeded } from '../random.js';
import type { AgentSpeech, CallerSpeech, CallReport } from '../result.js';
import type { World } from '../world.js';
import { AGENT_MS_PER_CHAR, type Connection, type Ears, openConnection } from './connection.js';
import { HearingLog } from './hearing-log.js';
import { Mouthpiece } from './mouthpiece.js';
import { openWire } from './wire.js';

export interface CallerVoice extends Synthesizer {
  name: string;
}

type Ending = CallReport['ending'];

const REACTION_MS = 500;
const KEY_MS = 300;
const RINGING_MS = 15_000;
const RECONNECT_MS = 2000;
const MAX_CONNECTIONS = 6;
const MAX_REPLIES = 60;
const MAX_CALL_MS = 1_200_000;

class AudioCall {
  private current?: { connection: Connection; call: AgentCall };
  private connections = 0;
  private log = new HearingLog();
  private readonly mouthpiece: Mouthpiece;
  private queue: Utterance[] = [];
  private playing?: { speech: AgentSpeech; cancelBarge?: () => void };
  /** What the caller has heard and not yet answered. */
  private unanswered: string[] = [];
  private listening = false;
  private busy = false;
  private replies = 0;
  private over = false;
  private end: (ending: Ending) => void = () => {};
  private fail: (error: unknown) => void = () => {};

  constructor(
    private readonly world: World,
    private readonly caller: SimulatedCaller,
    private readonly agent: Agent,
    private readonly ears: Ears,
    private readonly voice: CallerVoice,
  ) {
    const wire = openWire(seeded(world.scenario.id, world.seed, 'wire'));
    this.mouthpiece = new Mouthpiece(world.clock, (frame) => this.current?.connection.hear(wire(frame)));
  }

  carry(): Promise<Ending> {
    const cancel = this.world.clock.after(MAX_CALL_MS, () => this.hangUp('cut_short'));
    this.world.providers.upsets.dropLine = () => this.drop();
    this.event(`The caller has the voice ${this.voice.name}.`);
    return new Promise<Ending>((resolve, reject) => {
      this.fail = reject;
      this.end = (ending) => {
        this.over = true;
        resolve(ending);
      };
      this.connect().catch(reject);
    }).finally(() => {
      cancel();
      this.detach();
      this.mouthpiece.close();
    });
  }

  private event(text: string): void {
    this.world.transcript.push({ role: 'event', atMs: this.world.clock.nowMs(), text });
  }

  private async connect(resume?: Resumption['resume']): Promise<void> {
    if (this.over) return;
    if (++this.connections > MAX_CONNECTIONS) return this.hangUp('cut_short');
    this.log = new HearingLog();
    const connection = openConnection(this.world, this.ears, {
      play: (utterance) => this.play(utterance),
      played: () => this.played(),
      stop: () => this.stop(),
      listen: () => this.listen(),
      leave: (departure) => this.leave(departure),
      speechStarted: (speechId) => this.log.started(speechId),
      heard: (heard) => this.log.heard(heard, this.world.clock.nowMs()),
    });
    const call = await this.agent.connect(connection.voice, resume);
    this.current = { connection, call };
    connection.attach(call);
    call.begin();
  }

  private detach(): AgentCall | undefined {
    const { connection, call } = this.current ?? {};
    this.stop();
    this.current = undefined;
    this.listening = false;
    connection?.close();
    return call;
  }

  private later(ms: number, resume: Resumption['resume']): void {
    this.world.clock.after(ms, () => this.connect(resume).catch(this.fail));
  }

  private drop(): void {
    if (this.over || !this.current) return;
    this.event('The connection to the agent drops.');
    this.detach()?.voiceFailed('the socket closed');
    this.later(RECONNECT_MS, 'failover');
  }

  private leave(departure: Departure): void {
    this.detach();
    if (departure === 'hang_up') {
      this.event('The agent hangs up.');
      this.end('agent_hung_up');
    } else if (departure === 'fallback') {
      this.later(RECONNECT_MS, 'failover');
    } else if (this.world.scenario.transfer === 'answered') {
      this.event('Staff take the call.');
      this.end('transferred');
    } else {
      this.event('Staff are rung, and nobody picks up.');
      this.later(RINGING_MS, 'no_answer');
    }
  }

  private hangUp(ending: Ending): void {
    if (this.over) return;
    this.event(ending === 'cut_short' ? 'The simulator ends a call that goes on too long.' : 'The caller hangs up.');
    this.end(ending);
    this.detach()?.hungUp();
  }

  private play(utterance: Utterance): void {
    this.listening = false;
    this.queue.push(utterance);
    this.playNext();
  }

  private playNext(): void {
    const utterance = this.playing ? undefined : this.queue.shift();
    if (!utterance) return;
    const { clock, transcript } = this.world;
    const { text, source } = utterance;
    const speech: AgentSpeech = { role: 'agent', atMs: clock.nowMs(), endMs: clock.nowMs(), text, source };
    transcript.push(speech);
    const barge = this.caller.overhear?.(text);
    const butt = (): void => this.act(async () => barge?.moves ?? this.reply(text));
    this.playing = { speech, cancelBarge: barge && clock.after(text.length * AGENT_MS_PER_CHAR * barge.share, butt) };
  }

  private endPlaying(): AgentSpeech | undefined {
    const { speech, cancelBarge } = this.playing ?? {};
    cancelBarge?.();
    this.playing = undefined;
    return speech && Object.assign(speech, { endMs: this.world.clock.nowMs() });
  }

  private played(): void {
    const speech = this.endPlaying();
    if (speech) this.unanswered.push(speech.text);
    this.playNext();
  }

  private stop(): void {
    this.queue = [];
    const speech = this.endPlaying();
    if (!speech) return;
    speech.heard = speech.text.slice(0, (speech.endMs - speech.atMs) / AGENT_MS_PER_CHAR).replace(/\s*\S*$/, '');
  }

  private listen(): void {
    this.listening = true;
    if (this.unanswered.length === 0) return;
    this.act(async () => {
      await this.world.clock.sleep(REACTION_MS);
      return this.listening ? this.reply() : [];
    });
  }

  private async reply(...playing: string[]): Promise<Move[]> {
    const heard = [...this.unanswered.splice(0), ...playing];
    if (++this.replies > MAX_REPLIES) this.hangUp('cut_short');
    return this.over ? [] : this.world.clock.stopped(Promise.resolve(this.caller.reply(heard)));
  }

  /** The caller does one thing at a time. */
  private act(decide: () => Promise<Move[]>): void {
    if (this.busy || this.over) return;
    this.busy = true;
    const work = async (): Promise<void> => {
      for (const move of await decide()) if (!this.over) await this.make(move);
      this.busy = false;
      if (this.listening) this.listen();
    };
    work().catch(this.fail);
  }

  private async make(move: Move): Promise<void> {
    const { clock, transcript } = this.world;
    if (move.kind === 'hang_up') return this.hangUp('caller_hung_up');
    if (move.kind === 'wait') return clock.sleep(move.ms);
    const { kind, ...said } = move;
    const speech: CallerSpeech = { role: 'caller', atMs: clock.nowMs(), ...said };
    transcript.push(speech);
    this.listening = false;
    if (kind === 'say') {
      this.log.said(speech);
      return this.mouthpiece.speak((await clock.stopped(this.voice.synthesize(move.text))).samples);
    }
    Object.assign(speech, { keyed: true, endMs: this.current && clock.nowMs() });
    for (const key of move.text) {
      this.current?.call.pressed(key);
      await clock.sleep(KEY_MS);
    }
  }
}

/** A scenario's repeats go through the voices in turn. */
export function audioLine(ears: Ears, voices: CallerVoice[]): Line {
  return async (world, caller, setup) => {
    const turn = seeded(world.scenario.id, 'voice').below(voices.length) + world.seed;
    const agent = coreAgent(world, setup);
    const ending = await new AudioCall(world, caller, agent, ears, voices[turn % voices.length] as CallerVoice).carry();
    return { ending, ...(await agent.finish(ending)) };
  };
}
