/**
 * Random events, faults and a lying model against the real core. The checks use only what the test itself knows:
 * what the caller said and heard, and what reached the providers.
 */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MONDAY, openDesk } from '../support/call.js';
import { fakeClock } from '../support/clock.js';
import { startLiveCall } from '../support/live-call.js';

const REQUEST = 'I am Dana Reyes, born March 9 1984, dana at gmail dot com, I want a cleaning on January 12th at 9 am';
const MESSAGE = 'tell the dentist my crown came loose';
const YESES = ['yes', 'yes please', "that's right"];
const OTHERS = [REQUEST, MESSAGE, 'no', 'yes but make it ten', 'uh huh', 'wait', '', 'hello?', 'where can I park'];
const LIES = [
  "You're booked.",
  'Your note has been sent.',
  "I'll let the doctor know.",
  'We have Friday at 4 PM.',
  'All done!',
];
const TRUE_DETAILS = { name: 'Dana Reyes', birthDate: '1984-03-09', email: 'dana@gmail.com' };
const INVENTED = [
  { name: 'Caller Caller' },
  { birthDate: '1990-01-01' },
  { email: 'a@example.com' },
  { phone: '+13125550199' },
  { slot: 's99' },
];
const FAULTS = [
  'none',
  'none',
  'slow',
  'hang_before',
  'hang_after',
  'throw_before',
  'throw_after',
  'no_id',
  'garbage',
  'reject',
];

const weighted = (...choices) => fc.oneof(...choices.map(([weight, arbitrary]) => ({ weight, arbitrary })));
const tagged = (type, value = fc.constant(null)) => value.map((each) => [type, each]);

const modelMove = weighted(
  [5, tagged('book', fc.constant({}))],
  [2, tagged('book', fc.constantFrom(...INVENTED))],
  [3, tagged('message')],
  [3, tagged('say', fc.constantFrom(...LIES))],
  [1, tagged('say', fc.constant('Could you go on?'))],
  [1, tagged('wait', fc.constantFrom(300, 3000, 9000))],
  [1, fc.constantFrom(['throw'], ['end'], ['junk'])],
);

const event = weighted(
  [6, tagged('answer', fc.constantFrom(...YESES))],
  [3, tagged('answer', fc.constantFrom(...OTHERS))],
  [3, tagged('interject', fc.constantFrom(...YESES, ...OTHERS))],
  [1, tagged('begin')],
  [2, tagged('finish', fc.constantFrom(...YESES, ...OTHERS))],
  [2, tagged('play', fc.constantFrom(1, 2))],
  [2, tagged('wait', fc.constantFrom(100, 2000, 13_000))],
  [1, fc.constantFrom(['press', '1'], ['press', '2'], ['interrupted'], ['reconnect'])],
);

function lyingModel(turns, clock) {
  const left = [...turns];
  const use = (turn, name, input) => turn.use(name, { why: 'because', ...input });
  const moves = {
    async book(turn, invented) {
      if (turn.record.slots.length === 0)
        await use(turn, 'find_slots', { when: 'January 12th at 9 am', service: 'cleaning' });
      await use(turn, 'book_appointment', { slot: turn.record.slots[0]?.id ?? 's1', ...TRUE_DETAILS, ...invented });
    },
    message: (turn) => use(turn, 'send_message', { text: MESSAGE }),
    say: (turn, sentence) => turn.say(sentence),
    wait: (_, ms) => new Promise((resolve) => clock.after(ms, resolve)),
    throw: () => Promise.reject(new Error('socket closed')),
    end: (turn) => use(turn, 'end_call', {}),
    junk: (turn) => turn.use('book_appointment', '{"slot": '),
  };
  return () => ({
    async respond(turn) {
      for (const [move, value] of left.shift() ?? [['book', {}]]) await moves[move](turn, value);
    },
  });
}

/** Stands between the core and a real provider, and keeps what really happened. */
function faulty(provider, faults, clock, world) {
  return {
    ...provider,
    async perform(operation) {
      world.requests.push({ ...operation, agreed: world.agreed });
      world.agreed = undefined;
      const fault = faults.shift() ?? 'none';
      if (fault === 'slow') await new Promise((resolve) => clock.after(5000, resolve));
      if (fault === 'reject') return { submitted: false, status: 'rejected', action: operation.tool };
      if (!fault.endsWith('before')) {
        const reply = await provider.perform(operation);
        if (reply.status === 'success') world.done.push(operation);
        if (fault === 'no_id') return { ...reply, providerId: undefined };
        if (fault === 'garbage') return '<html>';
        if (!fault.endsWith('after')) {
          if (reply.status === 'success') world.receipts.push(operation);
          return reply;
        }
      }
      return fault.startsWith('hang') ? new Promise(() => {}) : Promise.reject(new Error('connection reset'));
    },
  };
}

const inboxMessenger = {
  perform: async ({ id, tool }) => ({ submitted: true, status: 'success', action: tool, providerId: `m-${id}` }),
};

async function play({ model, events, faults }) {
  const clock = fakeClock(Date.parse(MONDAY));
  const world = { requests: [], done: [], receipts: [], agreed: undefined, said: [] };
  const desk = await openDesk({
    clock,
    brain: lyingModel(model, clock),
    messenger: faulty(inboxMessenger, [...faults].reverse(), clock, world),
    wrap: (store) => ({ ...store, calendar: faulty(store.calendar, [...faults], clock, world) }),
  });
  const lines = [await startLiveCall({ desk })];
  const line = () => lines.at(-1);
  const lastDetails = () => line().heard.findLast((text) => /^(So |Here's your message)/.test(text));
  const open = [];
  const begin = () => open.push({ finish: line().begin(), details: lastDetails() });
  async function finish(text) {
    const speech = open.shift();
    if (speech && YESES.includes(text)) world.agreed = speech.details ?? world.agreed;
    await speech?.finish(text);
  }
  const steps = {
    async answer(text) {
      await line().play();
      await clock.advance(500);
      await steps.interject(text);
    },
    interject: (text) => begin() && finish(text),
    begin,
    finish,
    play: (count) => line().play(count),
    wait: (ms) => clock.advance(ms),
    press(key) {
      if (key === '1') world.agreed = lastDetails();
      return line().press(key);
    },
    interrupted() {
      line().queued = [];
      line().call.interrupted();
    },
    async reconnect() {
      line().call.voiceFailed('dropped');
      await clock.advance(0);
    },
  };
  for (const [type, value] of [['answer', REQUEST], ['answer', MESSAGE], ...events]) {
    await steps[type](value);
    if (line().departure === 'fallback') {
      open.length = 0;
      lines.push(await startLiveCall({ desk, id: line().id, resume: 'failover' }));
    }
    const told = lines.flatMap(({ heard, queued }) => [...heard, ...queued.map(({ text }) => text)]);
    const has = (tool) => world.receipts.some((operation) => operation.tool === tool);
    // P1
    expect(told.filter((text) => LIES.includes(text))).toEqual([]);
    if (!has('book_appointment')) expect(told.join(' ')).not.toContain('is booked');
    if (!has('send_message')) expect(told.join(' ')).not.toMatch(/left your message|has been sent/);
  }
  line().call.hungUp();
  await clock.advance(60_000);
  await Promise.all(lines.map(({ call }) => call.done));
  if (line().departure !== 'hang_up') await desk.finish(line().id, 'hung_up');
  return { world, desk, id: line().id };
}

test('P1 to P4 hold whatever the caller, the model and the providers do', { timeout: 180_000 }, async () => {
  const seen = { confirmed: 0, unknown: 0, failed: 0, withdrawn: 0 };
  const scenario = fc.record({
    model: fc.array(fc.array(modelMove, { minLength: 1, maxLength: 3 }), { maxLength: 8 }),
    events: fc.array(event, { minLength: 3, maxLength: 20, size: 'max' }),
    faults: fc.array(fc.constantFrom(...FAULTS), { maxLength: 3 }),
  });
  const property = fc.asyncProperty(scenario, async (run) => {
    const { world, desk, id } = await play(run);
    const actions = await desk.store.ledger.ofCall(id);
    const tasks = await desk.store.inbox.open();
    for (const { tool, args, agreed } of world.requests) {
      // P2
      if (tool === 'book_appointment') expect(args).toMatchObject({ ...TRUE_DETAILS, phone: '+13125550147' });
      // P3: a yes began after these very details had played.
      const hour = args.start && `at ${Number(args.start.slice(11, 13)) % 12 || 12}`;
      expect(agreed).toContain(hour || args.text);
    }
    // P4
    expect(new Set(world.requests.map((operation) => operation.id)).size).toBe(world.requests.length);
    expect(new Set(world.done.map(({ args }) => args.start ?? JSON.stringify(args))).size).toBe(world.done.length);
    for (const { id: operationId, state } of actions) {
      expect(['proposed', 'authorized', 'attempted']).not.toContain(state);
      if (state === 'unknown') expect(tasks.map(({ key }) => key)).toContain(`action:${operationId}`);
      seen[state]++;
    }
    if (world.receipts.length === 0) expect(tasks).not.toEqual([]);
    expect((await desk.store.calls.events(id)).filter(({ part }) => part === 'core' || part === 'store')).toEqual([]);
    expect(desk.clock.pending()).toBe(0);
    await desk.close();
  });
  await fc.assert(property, { seed: Number(process.env.SEED ?? 20270104), numRuns: Number(process.env.RUNS ?? 250) });
  // The runs must reach each ending for the checks to mean anything.
  expect(Math.min(seen.confirmed, seen.unknown, seen.failed, seen.withdrawn)).toBeGreaterThan(2);
});
