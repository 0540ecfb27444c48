/** Carries a call in text, with the timing of speech, so that interruptions and hang-ups land in mid-sentence. */
import type { Departure, Utterance, Voice } from '../call/voice.js';
import type { Connection } from '../desk/types.js';
import { type Agent, type AgentCall, type AgentSetup, coreAgent } from './agent.js';
import type { Move, SimulatedCaller } from './caller/caller.js';
import type { AgentSpeech, CallerSpeech, CallReport } from './result.js';
import type { World } from './world.js';

/**
 * Carries one call between a caller and an agent, and writes `world.transcript`. It runs on `world.clock`, so any
 * real waiting goes through `inRealTime` or `stopped`.
 */
export type Line = (world: World, caller: SimulatedCaller, setup: AgentSetup) => Promise<CallReport>;

const MS_PER_CHAR = 60;
const SHORTEST_SPEECH_MS = 300;
const REACTION_MS = 500;
/** From the end of speech to its final transcript. */
const RECOGNITION_MS = 500;
const RINGING_MS = 15_000;
const RECONNECT_MS = 2000;
const MAX_CONNECTIONS = 6;
const MAX_REPLIES = 60;
const MAX_CALL_MS = 3_600_000;

const lengthMs = (text: string): number => Math.min(Math.max(SHORTEST_SPEECH_MS, text.length * MS_PER_CHAR), 30_000);

class TextCall {
  private call?: AgentCall;
  private connections = 0;
  private queue: Utterance[] = [];
  private playing?: { speech: AgentSpeech; cancel(): void };
  /** What the caller has heard and not yet answered. */
  private unanswered: string[] = [];
  private listening = false;
  private busy = false;
  private replies = 0;
  private over = false;
  private end: (ending: CallReport['ending']) => void = () => {};
  private fail: (error: unknown) => void = () => {};

  constructor(
    private readonly world: World,
    private readonly caller: SimulatedCaller,
    private readonly agent: Agent,
  ) {}

  carry(): Promise<CallReport['ending']> {
    const cancel = this.world.clock.after(MAX_CALL_MS, () => this.hangUp('cut_short'));
    this.world.providers.upsets.dropLine = () => this.drop();
    return new Promise<CallReport['ending']>((resolve, reject) => {
      this.fail = reject;
      this.end = (ending) => {
        this.stop();
        this.over = true;
        resolve(ending);
      };
      this.connect().catch(reject);
    }).finally(cancel);
  }

  private event(text: string): void {
    this.world.transcript.push({ role: 'event', atMs: this.world.clock.nowMs(), text });
  }

  private async connect(resume?: Connection['resume']): Promise<void> {
    if (this.over) return;
    const connection = ++this.connections;
    if (connection > MAX_CONNECTIONS) return this.hangUp('cut_short');
    const live = (): boolean => connection === this.connections && this.call !== undefined && !this.over;
    const voice: Voice = {
      typed: false,
      canTransfer: this.world.scenario.transfer !== 'unavailable',
      play: (utterance) => live() && this.play(utterance),
      stop: () => live() && this.stop(),
      listen: () => live() && this.listen(),
      leave: (departure) => live() && this.leave(departure),
    };
    this.call = await this.agent.connect(voice, resume);
    this.call.begin();
  }

  private detach(): AgentCall | undefined {
    const { call } = this;
    this.stop();
    this.call = undefined;
    this.listening = false;
    return call;
  }

  private later(ms: number, resume: Connection['resume']): void {
    this.world.clock.after(ms, () => this.connect(resume).catch(this.fail));
  }

  private drop(): void {
    if (this.over || !this.call) return;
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

  private hangUp(ending: CallReport['ending']): void {
    if (this.over) return;
    this.event(ending === 'cut_short' ? 'The simulator ends a call that goes on too long.' : 'The caller hangs up.');
    this.end(ending);
    this.call?.hungUp();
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
    const { id, text, source } = utterance;
    const ms = text.length * MS_PER_CHAR;
    const speech: AgentSpeech = { role: 'agent', atMs: clock.nowMs(), endMs: clock.nowMs() + ms, text, source };
    transcript.push(speech);
    const cancelEnd = clock.after(ms, () => {
      this.playing = undefined;
      this.unanswered.push(text);
      this.call?.played(id);
      this.playNext();
    });
    const barge = this.caller.overhear?.(text);
    const cancelBarge =
      barge && clock.after(ms * barge.share, () => this.act(async () => barge.moves ?? this.reply(text)));
    this.playing = {
      speech,
      cancel() {
        cancelEnd();
        cancelBarge?.();
      },
    };
  }

  private stop(): void {
    this.queue = [];
    if (!this.playing) return;
    const { speech, cancel } = this.playing;
    cancel();
    this.playing = undefined;
    speech.endMs = this.world.clock.nowMs();
    speech.heard = speech.text.slice(0, (speech.endMs - speech.atMs) / MS_PER_CHAR).replace(/\s*\S*$/, '');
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
      await this.world.clock.sleep(RECOGNITION_MS);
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
    const speechId = `speech-${transcript.push(speech)}`;
    const { call } = this;
    this.listening = false;
    if (kind === 'press') {
      Object.assign(speech, { keyed: true, endMs: call && clock.nowMs() });
      for (const key of move.text) call?.pressed(key);
      return;
    }
    call?.speechStarted(speechId);
    await clock.sleep(lengthMs(move.text));
    clock.after(RECOGNITION_MS, () => {
      if (this.over || !call || call !== this.call) return;
      speech.endMs = clock.nowMs();
      call.heard({ text: move.text, speechId });
    });
  }
}

export function textLine(newAgent: (world: World, setup: AgentSetup) => Agent = coreAgent): Line {
  return async (world, caller, setup) => {
    const agent = newAgent(world, setup);
    const ending = await new TextCall(world, caller, agent).carry();
    return { ending, ...(await agent.finish(ending)) };
  };
}
