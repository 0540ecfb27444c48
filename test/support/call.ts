import { procedure } from '../../src/brains/procedure/procedure.js';
import { parseBusiness } from '../../src/business/parse.js';
import { startTypedCall } from '../../src/channels/terminal.js';
import { openApprovals } from '../../src/desk/approvals/approvals.js';
import { openBackOffice } from '../../src/desk/back-office.js';
import { assembleDesk } from '../../src/desk/desk.js';
import { openStore } from '../../src/store/store.js';
import { builtInTools } from '../../tools/index.js';
import { fakeClock } from './clock.js';
import { testDatabase } from './postgres.js';

/** Monday 4 January 2027, 9 AM in Chicago. */
export const MONDAY = '2027-01-04T09:00:00-06:00';
export const CALLER = '+13125550147';

export const CLINIC = `
name: Birch Dental
timezone: America/Chicago
phone: "+13125550100"
email: office@birchdental.com
address: 12 Birch Road, Chicago
hours:
  mon-thu: 08:00-12:00, 13:00-17:00
  fri: 08:00-14:00
closed: [2027-01-01, 2027-01-18]
services:
  cleaning: { minutes: 45, also: [check-up] }
  consultation: { minutes: 30 }
  whitening: { minutes: 60, with: [Dr. Okafor] }
providers: [Dr. Okafor, Dr. Chen]
booking: { notice: 2h, horizon: 180d, every: 15m }
intake: [name, birthDate, email]
staff:
  - { name: Front desk, phone: "+13125550101" }
  - { name: On-call dentist, phone: "+13125550102", onCall: true }
answers:
  - { id: parking, ask: "Where can I park?", say: "Parking is free, behind the building." }
  - { id: price, ask: "How much is a cleaning?", say: A cleaning is ninety dollars. }
`;

/** The turns that take `procedure` to the read-back of a cleaning on Tuesday 12 January at 9 AM. */
export const TO_READ_BACK = [
  'I would like a cleaning on January 12th at 9 am',
  'Dana Reyes',
  'march ninth nineteen eighty four',
  'dana at gmail dot com',
];

const clinic = parseBusiness(CLINIC, 'clinic.yaml');
let calls = 0;

/**
 * A real desk on a fake clock and a database in memory. `wrap` can put faults into the store's parts, and
 * `brain` makes a model's brain for each call. `texts` stands in for the back office's own.
 */
export async function openDesk({
  business = clinic,
  now = MONDAY,
  clock = fakeClock(Date.parse(now)),
  database = ':memory:',
  twilio = {},
  tools = builtInTools,
  brain,
  supervisor,
  interpreter,
  rehearsal,
  messenger,
  modelMayNotWrite,
  texts,
  wrap = (store) => store,
  costOf = () => undefined,
} = {}) {
  const parsed = typeof business === 'string' ? parseBusiness(business, 'business.yaml') : business;
  const whole = await openStore(await testDatabase(database), clock);
  const store = wrap(whole.forBusiness(parsed.id));
  const errors = [];
  const office = openBackOffice({
    ...{ business: parsed, store, clock, twilio },
    chores: [() => approvals.tick()],
    providerFor: (name) => tools.find((tool) => tool.name === name && typeof tool.provider === 'object')?.provider,
    onError: (error) => errors.push(error),
  });
  const backOffice = messenger ? { ...office, messenger } : office;
  const shared = { business: parsed, clock, store, tools, supervisor, texts: texts ?? office.texts };
  const approvals = openApprovals({ ...shared, providerFor: office.providerFor });
  const desk = assembleDesk({
    ...{ ...shared, backOffice, approvals, costOf, modelMayNotWrite },
    procedure: procedure(interpreter),
    rehearsal,
    newBrain: brain,
    textsStaff: Boolean(twilio.accountSid),
  });
  return Object.assign(desk, {
    clock,
    errors,
    appointments: () => whole.bookings(),
    async close() {
      await office.stop();
      await whole.close();
    },
  });
}

/** A typed call on the real core. `from: null` withholds the number. */
export async function startCall({ desk, from = CALLER, spoofed, ...options } = {}) {
  const own = desk ?? (await openDesk(options));
  const heard = [];
  let replyAt = 0;
  const caller = { id: `call-${++calls}`, channel: 'terminal', from: from ?? undefined, spoofed };
  const typed = await startTypedCall(own, caller, (text) => heard.push(text));
  return {
    desk: own,
    record: typed.call.record,
    heard,
    /** All that was said since the caller's last turn. */
    get reply() {
      return heard.slice(replyAt).join(' ');
    },
    get ended() {
      return typed.ended;
    },
    get handoff() {
      return typed.call.record.handoffs[0]?.rule ?? null;
    },
    get confirmed() {
      return typed.call.record.actions.filter(({ state }) => state === 'confirmed');
    },
    async say(...turns) {
      for (const turn of turns) {
        replyAt = heard.length;
        await typed.say(turn);
      }
      return this.reply;
    },
    hangUp: () => typed.hangUp(),
    openTasks: () => own.store.inbox.open(),
    events: () => own.store.calls.events(caller.id),
  };
}

/** A model that takes one scripted step a turn. An unexpected turn throws. */
export function scriptedBrain(...steps) {
  return () => {
    const left = [...steps];
    return {
      async respond(turn) {
        const step = left.shift();
        if (!step) throw new Error(`The script has no step for ${JSON.stringify(turn.cue)}`);
        await step({ ...turn, use: (name, input) => turn.use(name, { why: 'scripted', ...input }) });
      },
    };
  };
}
