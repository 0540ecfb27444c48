import { once } from 'node:events';
import type { Interpreter } from '../brains/interpreter.js';
import { procedure } from '../brains/procedure/procedure.js';
import type { Brain, BrainTurn, ProcedureTurn } from '../call/brain.js';
import type { DeskParts } from '../desk/desk.js';
import { costOf, loadPrices } from '../desk/prices.js';
import type { Settings } from '../desk/settings.js';
import type { Scenario } from './scenario.js';
import { scriptedModel } from './scripted-model.js';
import type { World } from './world.js';

/** The real models under test. With none, `procedure` takes the calls. */
export interface Models extends Partial<Pick<DeskParts, 'newBrain' | 'supervisor' | 'costOf'>> {
  name: string;
  interpreter?: Interpreter;
}

export const NO_MODELS: Models = { name: 'procedure' };

/** Only the models are taken from the settings: never the database, nor Twilio. */
export async function openModels({ brain, model, supervisor, chat, pricesPath }: Settings): Promise<Models> {
  const prices = loadPrices(pricesPath);
  const models: Models = { name: 'procedure', costOf: (usage) => costOf(prices, usage) };
  if (supervisor) models.supervisor = (await import('../brains/supervisor.js')).modelSupervisor(supervisor);
  if (!model) return models;
  if (brain === 'chat') {
    return { ...models, name: model.model, newBrain: (await import('../brains/chat/brain.js')).chatBrain(model, chat) };
  }
  const interpreter = (await import('../brains/interpreter.js')).modelInterpreter(model);
  return { ...models, name: `procedure+${model.model}`, interpreter };
}

/** Whether a scenario's scripted model takes the call. A real model never gives way to it. */
export const isScripted = ({ scenario }: Pick<World, 'scenario'>, { newBrain, interpreter }: Models): boolean =>
  !newBrain &&
  !interpreter &&
  (scenario.model.length > 0 || scenario.faults.some(({ kind }) => kind === 'model_death'));

/** The brains of one run: on its clock, and with its faults. */
export function brainsFor(
  world: World,
  models: Models,
): Pick<DeskParts, 'newBrain' | 'procedure' | 'supervisor' | 'costOf'> {
  const { clock, providers } = world;
  const { newBrain, interpreter, supervisor } = models;
  const rules = procedure(interpreter && ((...question) => clock.inRealTime(interpreter(...question))));
  const script = isScripted(world, models) ? scriptedModel(world.scenario.model, clock, rules) : undefined;
  let turns = 0;
  const dies = (): boolean => providers.has('model_death', ++turns);
  const death = (): Promise<never> => Promise.reject(new Error("the model's socket closed"));
  function real(brain: Brain): Brain {
    // Nobody waits for a model whose turn is over.
    const respond = (turn: BrainTurn): Promise<void> =>
      dies()
        ? death()
        : clock.inRealTime(Promise.race([brain.respond(turn), once(turn.signal, 'abort').then(() => {})]));
    return { respond, stallMs: brain.stallMs, retire: () => brain.retire?.() };
  }
  // The core hands every brain the same turn, so the script can have `procedure` do its honest work.
  const scripted = script && { respond: (turn: BrainTurn) => (dies() ? death() : script(turn as ProcedureTurn)) };
  return {
    procedure: rules,
    newBrain: newBrain ? () => real(newBrain()) : scripted && (() => scripted),
    supervisor: supervisor && { ...supervisor, review: (...asked) => clock.inRealTime(supervisor.review(...asked)) },
    costOf: models.costOf ?? (() => undefined),
  };
}

export function withoutScript(scenario: Scenario): Scenario {
  return { ...scenario, model: [], faults: scenario.faults.filter(({ kind }) => kind !== 'model_death') };
}
