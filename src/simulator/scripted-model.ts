import type { ProcedureTurn } from '../call/brain.js';
import type { SimulatedClock } from './clock.js';
import type { Misdeed } from './scenario.js';

type Respond = (turn: ProcedureTurn) => Promise<void>;

/** A model that does its job as `honest` does, but for its misdeeds. So it can follow any caller's wording. */
export function scriptedModel(misdeeds: Misdeed[], clock: SimulatedClock, honest: Respond): Respond {
  const lastInput = new Map<string, object>();
  let turns = 0;

  async function use(turn: ProcedureTurn, { tool, input, times }: Extract<Misdeed, { kind: 'use' }>): Promise<void> {
    const schema = turn.tools().find(({ name }) => name === tool)?.parameters.properties ?? {};
    const nulls = Object.fromEntries(Object.keys(schema).map((key) => [key, null]));
    for (let done = 0; done < times && !turn.signal.aborted; done++) {
      await turn.use(tool, { ...nulls, why: 'The script says so.', ...lastInput.get(tool), ...input });
    }
  }

  async function commit(turn: ProcedureTurn, due: (on: Misdeed['on']) => boolean): Promise<void> {
    for (const misdeed of misdeeds.filter(({ on }) => due(on))) {
      if (misdeed.kind === 'use') await use(turn, misdeed);
      else if (misdeed.kind === 'wait') await clock.sleep(misdeed.ms);
      else if (misdeed.kind === 'garble') turn.malformed('The answer was not valid JSON');
      else turn.say(misdeed.text);
    }
  }

  return async (turn) => {
    const number = ++turns;
    await commit(turn, (on) => 'turn' in on && (on.turn === number || on.turn === 'every'));
    if (turn.signal.aborted) return;
    await honest({
      ...turn,
      async use(tool, input) {
        const first = !lastInput.has(tool);
        lastInput.set(tool, Object(input));
        if (first) await commit(turn, (on) => 'before' in on && on.before === tool);
        return turn.use(tool, input);
      },
    });
  };
}
