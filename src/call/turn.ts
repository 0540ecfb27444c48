/** One turn of the brain: its only way to speak or act, and what happens when it fails. */

import { lines, questions } from '../../prompts/en.js';
import { saysGoodbye } from '../language/turn-taking.js';
import { TURN_OVER } from './abort.js';
import type { Brain, Cue, ProcedureTurn } from './brain.js';
import { reasonToHold } from './gate.js';
import { keepsReturning } from './guards.js';
import { type Observation, type Refusal, refuse } from './observation.js';
import type { Handoff, HistoryEntry, Question } from './record.js';
import { owe } from './requests.js';
import { describeError, type Session } from './session.js';
import { type Floor, goodbye, usableTools, useTool } from './toolbox.js';
import { questionIn } from './topic.js';
import { trueState } from './writes.js';

const DEFAULT_STALL_MS = 8000;
const MAX_SENTENCES = 6;
const MAX_HELD_SENTENCES = 4;
const MAX_INPUT_CHARS = 4000;
const OVER = 'This turn is over. Wait for the caller.';

/** What a model gave can be of any size, and it is kept in the record. */
function bounded(input: unknown): unknown {
  const json = JSON.stringify(input) ?? 'null';
  return json.length <= MAX_INPUT_CHARS ? input : json.slice(0, MAX_INPUT_CHARS);
}

/** One try at a turn. Once its signal has aborted, nothing that the brain does reaches the call. */
class Attempt implements Floor {
  readonly signal: AbortSignal;
  yielded = false;
  private readonly stop = new AbortController();
  private sentences = 0;
  private spoke = false;
  private asked = false;
  private held = false;
  private owesTruth = false;
  /** The response of the tool call in hand, and the last one that missed the format. */
  private response: unknown;
  private missedIn: unknown;
  private proposed?: { tool: string; name: unknown };
  private toldTruth = false;
  private toolsRunning = 0;
  private cancelStall = (): void => {};
  private watch = (): void => {};

  constructor(
    private readonly session: Session,
    private readonly cue: Cue,
    private readonly outer: AbortSignal,
    private readonly mayWrite = true,
  ) {
    this.signal = this.stop.signal;
  }

  /** Throws if the brain does, or stalls. */
  async run(respond: (turn: ProcedureTurn) => Promise<void>, stallMs?: number): Promise<void> {
    const end = (): void => this.stop.abort(TURN_OVER);
    this.outer.addEventListener('abort', end);
    try {
      await new Promise<void>((resolve, reject) => {
        this.signal.addEventListener('abort', () => resolve());
        this.watch = () => {
          this.cancelStall();
          if (stallMs === undefined || this.toolsRunning > 0 || this.signal.aborted) return;
          this.cancelStall = this.session.services.clock.after(stallMs, () => reject(new Error('the model stalled')));
        };
        this.watch();
        respond(this.turn()).then(resolve, reject);
      });
      if (!this.signal.aborted) this.finish();
    } finally {
      this.cancelStall();
      this.outer.removeEventListener('abort', end);
      end();
    }
  }

  /** The caller is never left without something to answer. */
  private finish(): void {
    const { record } = this.session;
    const { request, question } = record;
    const said = this.cue.kind === 'caller' ? this.cue.text : '';
    // A model that doesn't hang up must not keep a caller who has said goodbye.
    if (saysGoodbye(said) && (/bye\b/i.test(said) || (!this.asked && !request))) {
      this.close(goodbye(record));
      return;
    }
    const interrupted = this.owesTruth || this.held;
    this.tellTruth();
    if (this.asked || (this.sentences > 0 && !interrupted)) {
      if (!this.asked) record.question = undefined;
      this.send({ type: 'thought' });
      return;
    }
    if (!this.spoke) this.speak(this.held ? lines.noAnswer : lines.missed);
    // The question of a read-back went with its action.
    const stands = question && question.key !== 'consent' && question.key !== 'help' && request;
    this.ask(stands ? question : request ? questions.whatNext : questions.anythingElse);
  }

  private send(event: Parameters<Session['send']>[0]): void {
    if (!this.signal.aborted) this.session.send(event);
  }

  private tellTruth(): void {
    const owed = this.owesTruth && !this.toldTruth;
    this.owesTruth = false;
    if (!owed) return;
    this.toldTruth = true;
    for (const line of trueState(this.session)) this.speak(line);
  }

  speak = (text: string): void => {
    this.spoke = true;
    this.send({ type: 'say', text, source: 'line' });
  };

  private returnsTo({ key }: Question): boolean {
    if (this.signal.aborted || !keepsReturning(this.session.record, key)) return false;
    this.handOff({
      rule: 'repeated',
      reason: `The conversation came back to the same question a second time (${key.slice(0, 60)})`,
    });
    return true;
  }

  ask = (question: Question): void => {
    this.tellTruth();
    if (!this.returnsTo(question)) this.send({ type: 'ask', question });
  };

  yieldsWrite = (): boolean => {
    this.yielded = !this.mayWrite && !this.signal.aborted;
    if (!this.mayWrite) this.stop.abort(TURN_OVER);
    return !this.mayWrite;
  };

  handOff = (handoff: Handoff): void => this.send({ type: 'hand_off', handoff });

  close = (texts: string[]): void => this.send({ type: 'close', lines: texts });

  malformed = (detail: string): Refusal => {
    if (this.signal.aborted) return refuse('not_now', OVER);
    // The model has seen no correction between the calls of one response.
    const again = this.response !== undefined && this.response === this.missedIn;
    this.missedIn = this.response;
    if (!again && ++this.session.record.counters.formatMisses >= 2) {
      this.handOff({ rule: 'format', reason: 'The model answered outside the allowed format, after a correction' });
    }
    return refuse('invalid', `${detail.replace(/\.$/, '')}.`);
  };

  private say(sentence: string): Refusal | undefined {
    const { session } = this;
    const { record } = session;
    if (this.signal.aborted) return refuse('not_now', OVER);
    this.watch();
    if (!/[\p{L}\p{N}]/u.test(sentence)) return undefined;
    const hold =
      this.sentences >= MAX_SENTENCES ? { reason: 'the reply is too long' } : reasonToHold(sentence, session.facts());
    if (hold) {
      const { reason } = hold;
      const refusal = refuse('held', `The caller did not hear ${JSON.stringify(sentence.slice(0, 200))}: ${reason}.`);
      session.trace({ type: 'held', text: sentence.slice(0, 1000), reason });
      session.notice(refusal.mend);
      this.held = true;
      this.owesTruth ||= 'aboutOutcome' in hold;
      if (++record.counters.heldSentences >= MAX_HELD_SENTENCES) {
        this.tellTruth();
        this.handOff({ rule: 'format', reason: 'The model kept saying things that could not be played' });
      }
      return refusal;
    }
    const question = questionIn(sentence);
    if (question && !(this.asked && record.question?.key === question.key) && this.returnsTo(question)) {
      return refuse('not_now', OVER);
    }
    this.tellTruth();
    record.counters.formatMisses = 0;
    this.sentences++;
    this.spoke = true;
    this.send({ type: 'say', text: sentence, source: 'model' });
    if (question) {
      this.asked = true;
      record.question = question;
      session.voice.expect?.(question.expect);
    }
    return undefined;
  }

  /** A second booking in the same breath as the first can't be read back yet, and must not be forgotten. */
  private oweLater(tool: string, name: unknown): void {
    if (tool === 'book_appointment' && this.proposed?.tool === tool && name && name !== this.proposed.name)
      owe(this.session.record, 'book', 1);
  }

  private async use(name: string, given: unknown, response: unknown): Promise<Observation> {
    const { session } = this;
    const { record } = session;
    const person = typeof given === 'object' && given ? Reflect.get(given, 'name') : undefined;
    if (this.signal.aborted) {
      this.oweLater(name, person);
      return refuse('not_now', OVER);
    }
    this.response = response;
    const [tool, input] = [name.slice(0, 80), bounded(given)];
    session.trace({ type: 'proposal', turn: record.turns.length, cue: this.cue.kind, tool, input });
    // The entry goes in first, so that the lines which the tool speaks follow it.
    const kept: HistoryEntry = { role: 'tool', name: tool, input, observation: refuse('not_now', OVER) };
    record.history.push(kept);
    this.toolsRunning++;
    this.watch();
    kept.observation = await useTool(session, this, tool, input);
    this.toolsRunning--;
    this.response = undefined;
    if (kept.observation.ok) this.proposed = { tool, name: record.actions.at(-1)?.args.name };
    this.watch();
    session.trace({ type: 'decision', tool, observation: kept.observation });
    return kept.observation;
  }

  private turn(): ProcedureTurn {
    const { session, signal, cue } = this;
    const { record } = session;
    const { business, nowMs } = session.facts();
    let queue: Promise<unknown> = Promise.resolve();
    return {
      business,
      record,
      nowMs,
      cue,
      signal,
      tools: () => usableTools(session),
      // One at a time, so that the first write of a batch ends the turn for the rest.
      use: (name, input, response) => {
        const result = queue.then(() => this.use(name, input, response));
        queue = result;
        return result;
      },
      say: (sentence) => this.say(sentence),
      drafting: () => this.send({ type: 'drafting' }),
      mayBegin: (words) => !signal.aborted && !reasonToHold(words, session.facts()),
      begun: (text) => session.trace({ type: 'begun', text }),
      malformed: (detail) => {
        session.trace({ type: 'failure', part: 'brain', detail });
        const refusal = this.malformed(detail);
        session.notice(refusal.mend);
        return refusal;
      },
      charge: session.charge,
      speak: this.speak,
      ask: this.ask,
      tellState: () => {
        this.owesTruth = true;
        this.tellTruth();
      },
      keep: (plan, request, waiting) => {
        // After a takeover, `procedure` may not know of all that was owed before it.
        Object.assign(record, { plan, request }, waiting && !record.tookOver && { owed: {} });
        for (const [index, next] of (waiting ?? []).entries()) {
          owe(record, next, [request, ...(waiting ?? []).slice(0, index)].filter((kind) => kind === next).length);
        }
      },
      forget: (...parts) => {
        for (const part of parts) {
          if (part === 'offer') Object.assign(record, { offer: undefined, doubt: undefined, slots: [] });
          else delete record.notes[part];
        }
      },
    };
  }
}

/** Hands the call to `procedure` for good. */
export function takeOver(session: Session, brain: Brain | undefined): void {
  if (!brain || session.record.tookOver) return;
  session.record.tookOver = true;
  brain.retire?.();
}

/** A model that fails gets the turn once more, unless it stalled. Then `procedure` has the call. */
export async function think(session: Session, brain: Brain | undefined, cue: Cue, signal: AbortSignal): Promise<void> {
  const { record, services } = session;
  for (let tries = 1; brain && !record.tookOver && !signal.aborted; tries++) {
    try {
      const attempt = new Attempt(session, cue, signal, !services.modelMayNotWrite);
      await attempt.run((turn) => brain.respond(turn), brain.stallMs ?? DEFAULT_STALL_MS);
      if (!attempt.yielded) return;
      takeOver(session, brain);
    } catch (error) {
      const detail = describeError(error);
      session.trace({ type: 'failure', part: 'brain', detail });
      if (signal.aborted || (tries === 1 && !detail.includes('stalled'))) continue;
      takeOver(session, brain);
      session.send({ type: 'say', text: lines.trouble, source: 'line' });
    }
  }
  if (signal.aborted) return;
  try {
    await new Attempt(session, cue, signal).run(services.procedure);
  } catch (error) {
    const reason = `The procedure failed: ${describeError(error)}`;
    session.trace({ type: 'failure', part: 'core', detail: error instanceof Error ? (error.stack ?? reason) : reason });
    session.send({ type: 'hand_off', handoff: { rule: 'failure', reason } });
  }
}
