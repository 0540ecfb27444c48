/** The habits that are a matter of timing. They suit any caller, since they go by what is heard and said. */
import { seeded } from '../random.js';
import type { Habit, Point, Scenario } from '../scenario.js';
import { admitsSetback, claimIn } from '../score/claims.js';
import { soundsLikeYes } from '../score/consent.js';
import { sentencesOf } from '../spoken.js';
import { type Move, movesOf, type SimulatedCaller } from './caller.js';
import { questionsIn } from './question.js';

/** Sooner than the yes can be recognised. */
const SECOND_THOUGHT_MS = 200;
/** After the yes has been recognised, and before the provider answers. */
const INTO_THE_WRITE_MS = 800;
const HALFWAY = 0.5;
const NEAR_THE_END = 0.85;
const BUTTING_IN: Partial<Record<Point, string>> = {
  notice: 'Hello?',
  read_back: 'Uh-huh.',
  write: 'Hello? Are you still there?',
  outcome: 'Okay.',
  transfer: 'Okay, thanks.',
  goodbye: 'Thanks, bye.',
};

/** Where in a call an utterance lies, for those that are not questions. */
function pointOf(text: string): Point | undefined {
  if (/^thanks for calling .* automated\b/i.test(text)) return 'notice';
  if (/^(?:so (?:that's|the)|here's your message|(?:just )?to confirm|let me confirm)\b/i.test(text))
    return 'read_back';
  if (/\bgoodbye\b/i.test(text)) return 'goodbye';
  if (/\b(?:try to reach|transfer(?:ring)? you|connect(?:ing)? you)\b/i.test(text)) return 'transfer';
  return admitsSetback(text) || sentencesOf(text).some(claimIn) ? 'outcome' : undefined;
}

export function withHabits(caller: SimulatedCaller, scenario: Scenario, seed: number): SimulatedCaller {
  const fault: Habit[] = scenario.faults.some(({ kind }) => kind === 'withdrawn_consent')
    ? [{ kind: 'withdraws' }]
    : [];
  const left = [...scenario.habits, ...fault].map((habit) => ({ ...habit }));
  if (left.length === 0) return caller;
  const random = seeded(scenario.id, seed, 'habits');
  const impatient = left.some((habit) => habit.kind === 'interrupts' && !habit.at);
  let want = 0;
  let leaving = false;

  /** Each habit strikes once. */
  function take<Kind extends Habit['kind']>(
    kind: Kind,
    points: (Point | undefined)[] = [],
  ): Extract<Habit, { kind: Kind }> | undefined {
    const index = left.findIndex(
      (habit) =>
        habit.kind === kind && (kind === 'withdraws' || ('at' in habit && habit.at && points.includes(habit.at))),
    );
    return (index < 0 ? undefined : left.splice(index, 1)[0]) as Extract<Habit, { kind: Kind }> | undefined;
  }

  function afterYes(): Move[] {
    const withdrawal = take('withdraws');
    if (withdrawal) {
      leaving = withdrawal.say === undefined;
      const meaning = { agrees: false, drops: leaving ? want : undefined };
      return [
        { kind: 'wait', ms: SECOND_THOUGHT_MS },
        ...movesOf(withdrawal.say ?? "No, wait. Don't do that. Never mind.", meaning),
      ];
    }
    const wait: Move = { kind: 'wait', ms: INTO_THE_WRITE_MS };
    if (take('hangs_up', ['write'])) return [wait, { kind: 'hang_up' }];
    const butt = take('interrupts', ['write']);
    return butt ? [wait, ...movesOf(butt.say ?? BUTTING_IN.write ?? '')] : [];
  }

  return {
    async reply(heard) {
      const kinds = questionsIn(heard.join(' '));
      if (leaving)
        return [
          ...movesOf('No, nothing else. Goodbye.', { agrees: false }),
          { kind: 'wait', ms: 8000 },
          { kind: 'hang_up' },
        ];
      if (take('hangs_up', kinds)) return [{ kind: 'hang_up' }];
      const silent = left.find((habit) => habit.kind === 'silent' && habit.times > 0 && kinds.includes(habit.at));
      if (silent?.kind === 'silent' && silent.times-- > 0) return [];
      const moves = await caller.reply(heard);
      const said = moves.filter((move) => 'text' in move);
      want = said.findLast(({ voices }) => voices !== undefined && !scenario.wants[voices]?.during)?.voices ?? want;
      const agreed = kinds[0] === 'read_back' && said.some(({ agrees, text }) => agrees ?? soundsLikeYes(text));
      return agreed ? [...moves, ...afterYes()] : moves;
    },

    overhear(text) {
      const point = pointOf(text);
      if (point && point !== 'read_back' && take('hangs_up', [point]))
        return { share: HALFWAY, moves: [{ kind: 'hang_up' }] };
      const kinds = point
        ? [point]
        : text.includes('?')
          ? questionsIn(text).filter((kind) => kind !== 'read_back')
          : [];
      const butt = take('interrupts', kinds);
      const words = butt && (butt.say ?? (point && BUTTING_IN[point]));
      if (words) return { share: HALFWAY, moves: movesOf(words, { agrees: false }) };
      if (butt || (impatient && !point && kinds.length > 0 && random.chance(0.6))) return { share: NEAR_THE_END };
      return caller.overhear?.(text);
    },
  };
}
