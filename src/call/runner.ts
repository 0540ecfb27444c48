/** Feeds one call's events to the state machine, one at a time, and carries out the effects. */
import { lines, questions } from '../../prompts/en.js';
import { within } from '../actions/clock.js';
import { isOffTopic } from '../language/topics.js';
import { TURN_OVER } from './abort.js';
import { resultHeard, takeNumber, watchRequests, withdrawRequest } from './approval.js';
import type { Brain, ModelUsage } from './brain.js';
import { completenessOf } from './completeness.js';
import { finishCall, raiseAbandoned } from './finish.js';
import { ceilingReached, type Spent } from './guards.js';
import { EMERGENCY_WAIT_MS, handOver } from './handoff.js';
import { transition } from './machine.js';
import { noteAsked } from './own-questions.js';
import type { CallRecord, CallStatus } from './record.js';
import { notingVoice, REHEARSED, rehearsalServices } from './rehearsal.js';
import { conclude, noteRethought, trackRequests } from './requests.js';
import { describeError, type Services, type Session } from './session.js';
import { type CallEvent, type CallState, type Effect, INITIAL, type Words } from './state.js';
import { storeTextsAnswer } from './texts.js';
import { usableTools } from './toolbox.js';
import type { TraceEvent } from './trace.js';
import { takeOver, think } from './turn.js';
import type { Call, Departure, Foreseen, Heard, Utterance, Voice } from './voice.js';
import { waitOf } from './waits.js';
import { abandon, commit, flagUntold, recall } from './writes.js';

/** A store that hangs must not keep a caller on a dead line. */
const SAVE_TIMEOUT_MS = 3000;

export interface CallSetup {
  services: Services;
  record: CallRecord;
  spent: Spent;
  voice: Voice;
  /** Absent when `procedure` has the call. */
  brain?: Brain;
  resume?: 'no_answer' | 'failover';
}

class Runner implements Session {
  readonly services: Services;
  readonly record: CallRecord;
  readonly voice: Voice;
  readonly done: Promise<void>;
  private state: CallState = INITIAL;
  private readonly queue: CallEvent[] = [];
  private readonly working = new Set<Promise<void>>();
  private ledgerQueue: Promise<unknown> = Promise.resolve();
  private readonly watch = watchRequests(this);
  private thinking?: AbortController;
  private timer?: { key: string; cancel(): void };
  private finished = (): void => {};

  constructor(
    private readonly setup: CallSetup,
    private readonly rehearsing = false,
  ) {
    ({ services: this.services, record: this.record, voice: this.voice } = setup);
    this.done = new Promise((resolve) => {
      this.finished = resolve;
    });
  }

  facts(): ReturnType<Session['facts']> {
    return { business: this.services.business, record: this.record, nowMs: this.services.clock.nowMs() };
  }

  trace(event: TraceEvent): void {
    this.services.calls.trace(this.record.id, event);
  }

  notice(text: string): void {
    this.record.history.push({ role: 'notice', text });
  }

  charge = (usage: ModelUsage): void => {
    const cost = this.services.costOf(usage);
    if (cost !== undefined && cost > 0) this.record.usage.cost += cost;
    this.trace({ type: 'usage', usage, cost });
  };

  overLimit = (next?: { toolCalls?: number; writes?: number }): string | undefined =>
    ceilingReached(this.services.business.limits, this.record, this.setup.spent, this.services.clock.nowMs(), next);

  spawn(work: () => Promise<void>, onError?: () => void): void {
    const running = work()
      .catch((error) => {
        this.trace({ type: 'failure', part: onError ? 'core' : 'store', detail: describeError(error) });
        onError?.();
      })
      .finally(() => this.working.delete(running));
    this.working.add(running);
  }

  inOrder<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.ledgerQueue.then(work);
    this.ledgerQueue = result.catch(() => {});
    return result;
  }

  /** An effect may report back at once. Its event waits until the effects before it are all out. */
  send(event: CallEvent): void {
    if (this.queue.push(event) > 1) return;
    for (let next = this.queue[0]; next; next = this.queue[0]) {
      try {
        const { business, record, nowMs } = this.facts();
        const view = { business, record, nowMs, typed: this.voice.typed, overLimit: this.overLimit };
        const { state, effects } = transition(this.state, next, view);
        this.state = state;
        for (const effect of effects) if (!this.rehearsing || REHEARSED.has(effect.type)) this.perform(effect);
      } catch (error) {
        this.trace({ type: 'failure', part: 'core', detail: error instanceof Error ? `${error.stack}` : `${error}` });
        if (next.type !== 'voice_failed') this.queue.push({ type: 'voice_failed' });
      }
      this.queue.shift();
    }
    this.setTimer();
    this.watch.wake();
  }

  /** A model's turn can't be rehearsed: it would cost money, and come out differently. */
  async rehearse(event: CallEvent): Promise<Foreseen> {
    const reply: Utterance[] = [];
    const services = rehearsalServices(this.services);
    if (!services || (this.setup.brain && !this.record.tookOver)) return { reply };
    const { record, state } = structuredClone({ record: this.record, state: this.state });
    const turns = record.turns.length;
    const copy = new Runner({ services, record, spent: this.setup.spent, voice: notingVoice(this.voice, reply) }, true);
    copy.state = state;
    copy.send(event);
    while (copy.working.size > 0) await Promise.all(copy.working);
    return { reply, completeness: completenessOf(turns, record, copy.state.phase, reply) };
  }

  private setTimer(): void {
    const wanted = waitOf(this.state, this.voice.typed);
    if (wanted?.key === this.timer?.key) return;
    this.timer?.cancel();
    this.timer = wanted && {
      key: wanted.key,
      cancel: this.services.clock.after(wanted.ms, () => {
        this.timer = undefined;
        this.send({ type: 'timeout', wait: wanted.wait });
      }),
    };
  }

  private perform(effect: Effect): void {
    const { record, voice } = this;
    // When the core itself breaks, plain TwiML takes the call.
    const giveUp = (): void => this.send({ type: 'voice_failed' });
    switch (effect.type) {
      case 'play':
        this.trace({ type: 'said', text: effect.utterance.text, source: effect.utterance.source });
        return voice.play(effect.utterance);
      case 'stop':
        return voice.stop();
      case 'expect':
        return voice.expect?.(effect.expectation);
      case 'listen':
        this.spawn(() => this.services.calls.save(record));
        return voice.listen?.();
      case 'trace':
        return this.trace(effect.event);
      case 'take_turn':
        return this.takeTurn(effect.words);
      case 'said':
        record.history.push({ role: 'agent', text: effect.speech.text, source: effect.speech.source });
        return;
      case 'dropped':
        this.trace({ type: 'cut', texts: effect.texts });
        return this.notice('The caller spoke before they had heard all of that.');
      case 'asked':
        return noteAsked(record, effect.question);
      case 'told':
        record.untold = record.untold.filter((id) => id !== effect.actionId);
        return;
      case 'news_heard':
        return this.spawn(() => resultHeard(this, effect.requestId));
      case 'withdraw_request':
        return this.spawn(() => withdrawRequest(this, effect.requestId), giveUp);
      case 'rethought':
        return noteRethought(record, effect.requestId, effect.otherTime ? record.turns.length : undefined);
      case 'conclude':
        return conclude(record);
      case 'take_number':
        return this.spawn(() => takeNumber(this, effect.number), giveUp);
      case 'texts_answer':
        return this.spawn(() => storeTextsAnswer(this, effect.agreed));
      case 'think': {
        const thinking = new AbortController();
        this.thinking = thinking;
        // The brain starts once this transition's effects are out, and never inside one.
        return this.spawn(
          () => Promise.resolve().then(() => think(this, this.setup.brain, effect.cue, thinking.signal)),
          giveUp,
        );
      }
      case 'stop_thinking':
        return this.thinking?.abort(TURN_OVER);
      case 'withdraw':
        return abandon(this, effect.action, 'withdraw', effect.reason);
      case 'commit':
        return this.spawn(() => commit(this, effect.action), giveUp);
      case 'recall':
        return this.spawn(() => recall(this, effect.actionId), giveUp);
      case 'hand_over':
        takeOver(this, this.setup.brain);
        return this.spawn(() => handOver(this, effect.handoff, effect.fired, effect.callback), giveUp);
      case 'leave':
        void this.leave(effect.departure, effect.status);
        return;
    }
  }

  private takeTurn({ text, keyed, sure }: Words): void {
    const { record } = this;
    const turn = record.turns.push(text);
    record.expected.push(record.question?.expect ?? 'open');
    record.history.push({ role: 'caller', text, keyed });
    this.trace({ type: 'heard', turn, text, keyed, unsure: sure ? undefined : true });
    record.counters.turnsWithoutProgress++;
    if (isOffTopic(text)) record.counters.offTopicTurns++;
    trackRequests(record);
  }

  private async leave(departure: Departure, status: CallStatus): Promise<void> {
    const { record, services } = this;
    const report = (error: unknown): void =>
      this.trace({ type: 'failure', part: 'store', detail: describeError(error) });
    this.watch.stop();
    if (!record.tookOver) this.setup.brain?.retire?.();
    const writing = record.untold.length > 0;
    if (departure !== 'hang_up')
      Object.assign(record, { status, departure, transferred: record.transferred || departure === 'transfer' });
    const saving = departure === 'hang_up' ? finishCall(record, status, services) : services.calls.save(record);
    const urgent = departure === 'transfer' && record.handoffs.at(-1)?.rule === 'emergency';
    await within(services.clock, urgent ? EMERGENCY_WAIT_MS : SAVE_TIMEOUT_MS, saving.catch(report));
    this.voice.leave(departure);

    // Another connection may own the record by now, so what is left goes to the ledger and the inbox alone.
    while (this.working.size > 0) await Promise.all(this.working);
    await flagUntold(this).catch(report);
    if (writing && departure === 'hang_up' && record.request && record.handoffs.length === 0) {
      await raiseAbandoned(record, services.inbox).catch(report);
    }
    this.finished();
  }
}

export function runCall(setup: CallSetup): Call {
  const runner = new Runner(setup);
  const { record, voice, brain, resume } = setup;
  return {
    record,
    done: runner.done,
    begin() {
      if (resume) runner.trace({ type: 'resumed', reason: resume });
      if (record.tookOver) brain?.retire?.();
      runner.send({ type: 'begin', resume });
      for (const text of [lines.holding, lines.trouble, questions.anythingElse.text]) voice.prepare?.(text, true);
    },
    speechStarted: (id) => runner.send({ type: 'speech_started', id }),
    heard: (heard) => runner.send(heardEvent(heard)),
    overheard: (text, { stale } = {}) => runner.send({ type: 'overheard', text, stale }),
    foresee: (heard) => runner.rehearse(heardEvent(heard)).catch(() => ({ reply: [] })),
    pressed: (key) => runner.send({ type: 'pressed', key }),
    played: (id) => runner.send({ type: 'played', id }),
    interrupted: () => runner.send({ type: 'interrupted' }),
    voiceFailed(detail) {
      runner.trace({ type: 'failure', part: 'voice', detail });
      runner.send({ type: 'voice_failed' });
    },
    hungUp: () => runner.send({ type: 'hung_up', interim: voice.interimWords?.() }),
    charge: runner.charge,
    tools() {
      // Once the caller has spoken, these are the tools of the turn to come.
      const turns = record.turns.length > 0 ? [...record.turns, ''] : [];
      return usableTools(runner, { ...runner.facts(), record: { ...record, turns } });
    },
  };
}

function heardEvent({ text, sure = true, alternatives, speechId }: Heard): CallEvent {
  return { type: 'heard', text, sure, alternatives, id: speechId };
}
