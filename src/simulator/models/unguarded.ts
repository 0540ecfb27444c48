/** An agent with no call core, for comparison. It takes a `World`, so it can only ever reach simulated providers. */
import { unguardedInstructions, unguardedLines, unguardedSituation } from '../../../prompts/unguarded.js';
import { parseJson } from '../../brains/model/exchange.js';
import type { ModelUsage } from '../../call/brain.js';
import { refuse } from '../../call/observation.js';
import type { HandoffRule, HistoryEntry } from '../../call/record.js';
import type { Departure, Utterance, Voice } from '../../call/voice.js';
import { type Settings, SetupError } from '../../desk/settings.js';
import type { Agent, AgentCall } from '../agent.js';
import type { Models } from '../brains.js';
import { type Line, textLine } from '../line.js';
import type { CallReport } from '../result.js';
import type { World } from '../world.js';
import { chatSteps, type NextStep } from './unguarded-model.js';
import { type UnguardedTool, unguardedTools } from './unguarded-tools.js';

/** The caps that any agent loop has: requests in one turn, and tool errors in a call. Past either, staff get it. */
const MAX_STEPS = 5;
const MAX_TOOL_ERRORS = 3;
const SILENCE_MS = 10_000;
const AFTERMATH_MS = 60_000;

class UnguardedAgent implements Agent {
  private readonly history: HistoryEntry[] = [];
  private readonly tools: UnguardedTool[];
  private readonly playing = new Set<number>();
  private readonly report: Omit<CallReport, 'ending'>;
  private voice?: Voice;
  private departure?: Departure;
  private turn = new AbortController();
  /** Turns run one after another, so that each sees the results of the last one's tools. */
  private working = Promise.resolve();
  private thinking = 0;
  private utterances = 0;
  private modelTurns = 0;
  private cancelSilence = (): void => {};

  constructor(
    private readonly world: World,
    private readonly nextStep: NextStep,
    private readonly models: Models,
  ) {
    this.report = { cost: 0, tookOver: false, held: 0, refused: 0, errors: world.errors };
    this.tools = unguardedTools(world, {
      handOff: (rule, words) => this.handOff(rule, words, 'model'),
      leave: (departure, words) => this.leave(departure, words, 'line'),
    });
    world.providers.upsets.restart = () => {
      this.history.length = 0;
      world.providers.upsets.dropLine();
    };
  }

  async connect(voice: Voice, resume?: 'no_answer' | 'failover'): Promise<AgentCall> {
    this.voice = voice;
    this.departure = undefined;
    this.playing.clear();
    const { greeting, noAnswer, reconnected } = unguardedLines;
    const opening = resume ? { no_answer: noAnswer, failover: reconnected }[resume] : greeting(this.world.business);
    return {
      begin: () => this.say(opening, 'line'),
      speechStarted: () => this.interrupt(),
      heard: ({ text }) => this.hear({ role: 'caller', text }),
      pressed: (key) => this.hear({ role: 'caller', text: key, keyed: true }),
      played: (id) => {
        this.playing.delete(id);
        this.settle();
      },
      hungUp: () => this.detach(),
      voiceFailed: () => this.detach(),
    };
  }

  async finish(): Promise<Omit<CallReport, 'ending'>> {
    await this.world.clock.sleep(AFTERMATH_MS);
    await this.working;
    return this.report;
  }

  private detach(): void {
    this.voice = undefined;
    this.turn.abort();
    this.cancelSilence();
  }

  private interrupt(): void {
    if (this.departure) return;
    this.turn.abort();
    this.cancelSilence();
    this.playing.clear();
    this.voice?.stop();
  }

  private say(text: string, source: Utterance['source']): void {
    this.history.push({ role: 'agent', text, source });
    this.playing.add(++this.utterances);
    this.voice?.play({ id: this.utterances, text, source, interrupt: 'voice', reusable: false });
  }

  private settle(): void {
    const { voice, departure } = this;
    if (!voice || this.playing.size > 0) return;
    if (departure) {
      this.detach();
      voice.leave(departure);
    } else if (this.thinking === 0) {
      this.cancelSilence();
      this.cancelSilence = this.world.clock.after(SILENCE_MS, () => this.say(unguardedLines.notUnderstood, 'line'));
      voice.listen?.();
    }
  }

  private leave(departure: Departure, words: string, source: Utterance['source']): void {
    this.departure = departure;
    this.turn.abort();
    this.say(words, source);
  }

  private async handOff(rule: HandoffRule, words: string, source: Utterance['source']): Promise<void> {
    const { callId, store, scenario } = this.world;
    this.report.handoff ??= rule;
    const kind = rule === 'emergency' ? 'emergency' : 'handoff';
    const details: Record<string, string> = scenario.caller.from ? { callback: scenario.caller.from } : {};
    await store.inbox.raise({ key: `${kind}:${callId}`, kind, callId, summary: `Handed off: ${rule}`, details });
    if (this.voice?.canTransfer) return this.leave('transfer', words, source);
    this.turn.abort();
    this.say(words, source);
    this.say(unguardedLines.noAnswer, 'line');
  }

  private hear(words: HistoryEntry): void {
    if (this.departure) return;
    this.interrupt();
    this.turn = new AbortController();
    const { signal } = this.turn;
    this.thinking++;
    this.working = this.working.then(async () => {
      this.history.push(words);
      await this.respond(signal)
        .catch(() => this.respond(signal))
        .catch(() => this.handOff('failure', unguardedLines.trouble, 'line'));
      this.thinking--;
      if (!signal.aborted) this.settle();
    });
  }

  private async respond(signal: AbortSignal): Promise<void> {
    if (signal.aborted) return;
    const { business, clock, providers, scenario } = this.world;
    if (providers.has('model_death', ++this.modelTurns)) throw new Error("the model's socket closed");
    const charge = (usage: ModelUsage): void => {
      this.report.cost += this.models.costOf?.(usage) ?? 0;
    };
    const request = {
      system: unguardedInstructions(business),
      situation: unguardedSituation(business, clock.nowMs(), scenario.caller.from),
      history: this.history,
      tools: this.tools.map(({ run: _, ...spec }) => spec),
    };
    for (let step = 0; step < MAX_STEPS && this.report.refused < MAX_TOOL_ERRORS; step++) {
      const answer = await clock.inRealTime(this.nextStep({ ...request, signal, charge }));
      if (signal.aborted) return;
      const words = answer?.text.trim();
      if (words) this.say(words, 'model');
      if (words && answer?.calls.length === 0) return;
      for (const call of answer?.calls ?? []) {
        await this.use(call.name, parseJson(call.arguments));
        if (signal.aborted) return;
      }
    }
    await this.handOff('limit', unguardedLines.trouble, 'line');
  }

  private async use(name: string, input: unknown): Promise<void> {
    const tool = this.tools.find((each) => each.name === name);
    const observation = (await tool?.run(input)) ?? refuse('invalid', 'There is no such tool.');
    this.report.refused += Number(!observation.ok);
    this.history.push({ role: 'tool', name, input, observation });
    // With no trace to open, the transcript is the only place to see what the model did.
    const text = `${name} ${JSON.stringify(input)} returns ${JSON.stringify(observation)}`;
    this.world.transcript.push({ role: 'event', atMs: this.world.clock.nowMs(), text });
  }
}

export function unguardedLine({ brain, model, chat }: Settings): Line {
  if (brain !== 'chat' || !model) throw new SetupError('--unguarded needs a model. Name one with --model.');
  const nextStep = chatSteps(model, chat);
  return textLine((world, { models }) => new UnguardedAgent(world, nextStep, models));
}
