import { FRAMING, instructions, situation } from '../../../prompts/instructions.js';
import type { Brain, BrainTurn } from '../../call/brain.js';
import type { HistoryEntry } from '../../call/record.js';
import type { ModelSettings, Settings } from '../../desk/settings.js';
import { streamCompletion } from '../model/completions.js';
import { type Answer, type Ask, parseJson } from '../model/exchange.js';
import { streamResponse } from '../model/responses.js';
import { ModelServer } from '../model/server.js';
import { nativeConversation, schemaConversation } from './conversation.js';
import { readStep, stepInstructions, stepSchema } from './schema-step.js';
import { Speaker } from './speaker.js';
import { ToolSupport } from './tool-support.js';

/** Requests in one turn. The call's own guards end a loop well before this. */
const MAX_STEPS = 16;
const MAX_OUTPUT_TOKENS = 800;

interface Model {
  ask(ask: Ask): Promise<Answer>;
  support: ToolSupport;
}

/** A text model as the brain. It keeps nothing between requests: each is rebuilt from the call record. */
export function chatBrain(settings: ModelSettings, options: Settings['chat']): () => Brain {
  const server = new ModelServer(settings);
  const stream = options.api === 'responses' ? streamResponse : streamCompletion;
  const model: Model = { ask: (ask) => stream(server, ask), support: new ToolSupport(server, options.tools) };
  return () => ({
    stallMs: settings.timeoutMs,
    async respond(turn) {
      try {
        await takeTurn(model, turn);
      } catch (error) {
        // The end of the turn cuts the stream, which is no failure.
        if (!turn.signal.aborted) throw error;
      }
    },
  });
}

const maySpeak = (turn: BrainTurn): boolean => turn.business.speech !== 'strict';

async function takeTurn(model: Model, turn: BrainTurn): Promise<void> {
  const start = turn.record.history.length;
  for (let step = 0; step < MAX_STEPS; step++) {
    if (turn.signal.aborted) return;
    const speaker = new Speaker(turn);
    const answer = await nextAnswer(model, turn, maySpeak(turn) ? speaker : undefined);
    if (answer?.complete) speaker.finish();
    if (turn.signal.aborted) return;

    if (!answer) turn.malformed('The answer was not one JSON step.');
    else if (!answer.complete) turn.malformed('The answer was cut off before its end. Be brief.');
    else if (answer.calls.length > 0) await useTools(turn, answer);
    else if (speaker.outcome === 'spoke') return;
    else if (speaker.outcome === 'unreadable') turn.malformed('The answer held markup, which cannot be spoken.');
    else if (speaker.outcome === 'silent') {
      if (callerHasFloor(turn.record.history.slice(start))) return;
      turn.malformed(maySpeak(turn) ? 'The answer was empty.' : 'The answer used no tool.');
    }
  }
  if (!turn.signal.aborted) throw new Error(`The model did not finish its turn in ${MAX_STEPS} requests.`);
}

/** After a fixed line or a question there is no more to say. After "Let me check." there is. */
function callerHasFloor(thisTurn: HistoryEntry[]): boolean {
  const heard = thisTurn.findLast((entry) => entry.role === 'agent');
  return heard !== undefined && (heard.source === 'line' || heard.text.endsWith('?'));
}

async function useTools(turn: BrainTurn, { calls }: Answer): Promise<void> {
  for (const call of calls) {
    // Once the turn is over, the rest are refused, and a second booking among them is remembered.
    await turn.use(call.name, parseJson(call.arguments) ?? call.arguments, calls);
  }
}

async function nextAnswer(model: Model, turn: BrainTurn, speaker?: Speaker): Promise<Answer | undefined> {
  const { business, record, signal } = turn;
  const system = `${instructions(business)}\n${FRAMING}`;
  const now = situation(record, business, turn.nowMs);
  const tools = turn.tools();
  const common: Omit<Ask, 'messages'> = { maxTokens: MAX_OUTPUT_TOKENS, signal, charge: (usage) => turn.charge(usage) };

  if (model.support.native) {
    try {
      return await model.ask({
        ...common,
        messages: nativeConversation(system, record.history, now),
        tools,
        requireTool: !speaker,
        onHeaders: (headers) => model.support.inspect(headers, signal),
        onText: (delta) => speaker?.add(delta),
      });
    } catch (error) {
      if (!model.support.explains(error)) throw error;
    }
  }

  const answer = await model.ask({
    ...common,
    messages: schemaConversation(`${system}\n${stepInstructions(tools, maySpeak(turn))}`, record.history, now),
    schema: stepSchema(tools, maySpeak(turn)),
  });
  if (!answer.complete) return answer;
  const step = readStep(answer.text);
  if (step) speaker?.add(step.text);
  return step;
}
