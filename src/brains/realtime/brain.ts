import { situation } from '../../../prompts/instructions.js';
import type { Clock } from '../../actions/clock.js';
import type { Business } from '../../business/business.js';
import type { Brain, BrainTurn } from '../../call/brain.js';
import type { Call } from '../../call/voice.js';
import type { Link } from './link.js';
import { readReply, type Stage } from './read-reply.js';
import type { Reply } from './reply.js';
import type { Session } from './session.js';

/** The call's own limits trip long before this. It bounds a server that never lets a response start. */
const MAX_RESPONSES_A_TURN = 32;

function parseArguments(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** The model as a brain. It shares its session with the voice, which plays what the gate clears. */
export class RealtimeBrain implements Brain {
  private retired = false;
  /** While a tool runs, the history may hold its entry before the conversation has been told that it is the model's. */
  private toolsRunning = 0;

  constructor(
    private readonly link: Link,
    private readonly stage: Stage,
    private readonly business: Business,
    private readonly clock: Clock,
    readonly stallMs: number,
  ) {}

  async respond(turn: BrainTurn): Promise<void> {
    const turnStart = turn.record.history.length;
    const session = await this.link.whenReady();
    if (!session) throw new Error('There is no Realtime session.');
    if (turn.signal.aborted) return;
    const { conversation } = session;
    this.follow(session, turn);
    let held = turn.cue.kind === 'caller' ? session.adopt() : undefined;
    if (!held) {
      session.discardHeld();
      conversation.describe(situation(turn.record, turn.business, turn.nowMs));
    }

    for (let responses = 0; responses < MAX_RESPONSES_A_TURN; responses++) {
      const reply = held ?? (await this.create(session, turn));
      held = undefined;
      if (!reply) return;
      const refusal = await readReply(reply, turn, session, this.stage);
      await this.useTools(reply, session, turn);
      if (turn.signal.aborted) return;
      if (reply.ending === 'unstarted') continue;
      if (reply.ending !== 'completed' && !(refusal && reply.ending === 'cancelled')) {
        throw new Error(`The Realtime response ended as ${reply.ending}: ${reply.detail}`);
      }
      // A refusal reaches the model as a notice in the history.
      if (refusal || reply.toolCalls.length > 0) continue;
      if (turn.record.history.slice(turnStart).some(({ role }) => role === 'agent')) return;
      const lacking = turn.business.speech === 'strict' ? 'no tool call' : 'no words and no tool call';
      turn.malformed(`The response had ${lacking}.`);
    }
    throw new Error(`The turn did not end within ${MAX_RESPONSES_A_TURN} responses.`);
  }

  retire(): void {
    this.retired = true;
    this.link.session?.stopAnswering();
  }

  /** Brings a new session to where the call stands. */
  brief(session: Session, call: Call): void {
    if (this.retired) session.stopAnswering();
    else this.prepare(call);
  }

  /** The server answers the caller before the call asks it to, so it must be told of each change as it happens. */
  keepUp(call: Call, playing?: string): void {
    const { session } = this.link;
    if (!session || this.retired) return;
    this.follow(session, call);
    if (playing) session.conversation.playing(playing);
    session.discardStale();
  }

  /** The call waits for the caller, and nothing that they have said is still to be judged. */
  prepare(call: Call): void {
    this.keepUp(call);
    const { session } = this.link;
    if (!session || this.retired) return;
    session.discardHeld();
    session.conversation.forgetIgnored();
    session.conversation.describe(situation(call.record, this.business, this.clock.nowMs()));
  }

  private follow({ conversation }: Session, source: Pick<BrainTurn, 'record' | 'tools'>): void {
    if (this.toolsRunning === 0) conversation.follow(source.record.history);
    conversation.offer(source.tools());
  }

  /** Waits its turn: the server rejects a response that overlaps another. */
  private async create(session: Session, turn: BrainTurn): Promise<Reply | undefined> {
    const { replies } = session;
    while (!turn.signal.aborted) {
      session.discardHeld();
      const [active] = replies.turns;
      if (!active) {
        this.follow(session, turn);
        return replies.create('turn');
      }
      replies.cancel(active);
      await active.ended();
    }
    return undefined;
  }

  /** Every call gets its output, even once the turn is over: a model left without one calls the tool again. */
  private async useTools({ toolCalls }: Reply, { conversation }: Session, turn: BrainTurn): Promise<void> {
    for (const { name, arguments: input, call_id: callId = '' } of toolCalls) {
      const before = turn.record.history.length;
      this.toolsRunning++;
      const observation = await turn.use(name, parseArguments(input), toolCalls);
      this.toolsRunning--;
      conversation.alreadyHolds(turn.record.history.slice(before).filter(({ role }) => role === 'tool'));
      conversation.answer(callId, observation);
    }
  }
}
