import { describe, expect, test } from 'vitest';
import { lines, setbacks } from '../../../prompts/en.js';
import { procedure } from '../../../src/brains/procedure/procedure.js';
import { refuse } from '../../../src/call/observation.js';
import { MONDAY, startCall, TO_READ_BACK } from '../../support/call.js';

const RESUME = { kind: 'resume' };
const slots = [{ id: 's1', service: 'cleaning', provider: 'Dr. Chen', start: '2027-01-12T10:00:00-06:00' }];
const NEAREST = 'The nearest I have is Tuesday, January 12th at 10 AM. Would that work?';

/** All that `procedure` says in one turn after `last`, on a call that had got to a read-back. */
async function saidAfter(last: string, { plan = {}, record: changes = {}, refusal }, cue = RESUME): Promise<string[]> {
  const call = await startCall();
  await call.say(...TO_READ_BACK);
  const record = { ...structuredClone(call.record), ...changes };
  Object.assign(record.plan, plan);
  record.history.push({ role: 'agent', text: last, source: 'line' });
  const said: string[] = [];
  const speak = (text: string): void => {
    said.push(text);
    record.history.push({ role: 'agent', text, source: 'line' });
  };
  await procedure()({
    ...{ cue, record, business: call.desk.business, nowMs: Date.parse(MONDAY), signal: new AbortController().signal },
    ...{ speak, ask: ({ text }) => speak(text), keep: () => {}, forget: () => {} },
    use: async () => (refusal ? refuse(refusal, 'Refused for the test.') : { ok: true }),
  });
  return said;
}

const searching = (offer: object) => ({ plan: { when: ['January 12th'] }, record: { offer: { wish: {}, ...offer } } });

describe.each([
  [{ ...searching({ slots }), refusal: 'unavailable' }, "I can't see the diary right now.", lines.noDiary],
  [searching({ slots: [] }), "I can't find an opening near then.", lines.noSlots],
  [searching({ slots, miss: 'taken' }), NEAREST, `I'm sorry, that isn't available. ${NEAREST}`],
  [searching({ slots, miss: 'past' }), `That time has passed. ${NEAREST}`, `That time has passed. ${NEAREST}`],
  [{ refusal: 'denied' }, "I can't do that time after all.", lines.cannotDoThatTime],
  [{ refusal: 'invalid' }, 'That one needs a member of staff.', "I'm sorry, that one needs a member of staff."],
  [
    { plan: { goal: 'cancel' }, record: { from: undefined } },
    "I can't look up appointments without the number that you're calling from.",
    lines.noLookUp,
  ],
  [
    { plan: { goal: 'cancel' }, refusal: 'denied' },
    "I can't find an appointment with those details for the number you're calling from.",
    lines.noRecord,
  ],
  [{ plan: { goal: 'move' }, refusal: 'unavailable' }, "I can't see the diary right now.", lines.noDiary],
  [
    { plan: { goal: 'message', message: 'word '.repeat(300) } },
    "That's more than I can take down. Could you keep it to a few sentences?",
    "I'm sorry, that's more than I can take down. Could you keep it to a few sentences?",
  ],
])('bad news %#', (setting, plain, apologetic) => {
  test.each([setbacks.slotTaken, lines.reconnected])('has no apology of its own after "%s"', async (apology) => {
    expect((await saidAfter(apology, setting))[0]).toBe(plain);
  });

  test('has its apology after any other line', async () => {
    expect((await saidAfter(lines.okay, setting))[0]).toBe(apologetic);
  });
});

test('an apology from before the caller spoke does not count', async () => {
  const said = await saidAfter(lines.trouble, searching({ slots: [] }), { kind: 'caller', text: 'January 13th' });
  expect(said).toContain("I'm sorry, I can't find an opening near then.");
});

test('nor does one that another line has followed', async () => {
  const next = [{ goal: 'cancel', text: '' }];
  const said = await saidAfter(lines.reconnected, {
    plan: { goal: undefined, next },
    record: { from: undefined, request: undefined },
  });
  expect(said.slice(0, 2)).toEqual([lines.nextOne, lines.noLookUp]);
});
