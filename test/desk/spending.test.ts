import { expect, onTestFinished, test, vi } from 'vitest';
import type { Business } from '../../src/business/business.js';
import { loadBusinesses } from '../../src/business/load.js';
import { admissionRefused } from '../../src/call/guards.js';
import { newRecord } from '../../src/call/record.js';
import { packageFile } from '../../src/desk/settings.js';
import { watchSpending } from '../../src/desk/spending.js';
import { openStore } from '../../src/store/store.js';
import { fakeClock } from '../support/clock.js';

const business = loadBusinesses(packageFile('scenarios/businesses/clinic.yaml'))[0] as Business;

async function desk(now = '2027-01-11T15:00:00Z', day = {}) {
  const clock = fakeClock(Date.parse(now));
  const store = await openStore(':memory:', clock);
  onTestFinished(() => store.close());
  const { calls } = store.forBusiness(business.id);
  const limits = { ...business.limits, day: { ...business.limits.day, ...day } };
  const spending = watchSpending({ business: { ...business, limits }, clock, calls });
  async function connect(id: string, from = '+13125550142') {
    const startedAtMs = clock.nowMs();
    const record = newRecord({ id, businessId: business.id, channel: 'test', from, spoofed: false, startedAtMs });
    await calls.save(record);
    const spent = await spending.before(record);
    const own = spending.recounting(record, spent);
    function spend(cost: number) {
      record.usage.cost += cost;
      return own.save(record);
    }
    return { spent, spend, refusal: admissionRefused(limits, spent) };
  }
  let callers = 0;
  async function arrive(count: number) {
    const arrived = [];
    for (const end = callers + count; callers < end; callers++) {
      arrived.push(await connect(`CB${callers}`, `+1312${5_000_000 + callers}`));
    }
    return arrived;
  }
  return { clock, calls, connect, arrive };
}

test('calls at the same time count what the others spend, and never their own', async () => {
  const { clock, connect } = await desk();
  const [one, two, three] = [await connect('CA1'), await connect('CA2'), await connect('CA3', '+13125550143')];
  await one.spend(1);
  await two.spend(10);
  await clock.advance(4600);
  await three.spend(100);
  await clock.advance(400);
  await one.spend(2);
  expect(one.spent).toMatchObject({ day: { calls: 2, cost: 110 }, caller: { calls: 1, cost: 10 } });
  await two.spend(20);
  expect(two.spent).toMatchObject({ day: { calls: 2, cost: 103 }, caller: { calls: 1, cost: 3 } });
  await clock.advance(1000);
  await three.spend(200);
  expect(three.spent).toMatchObject({ day: { calls: 2, cost: 33 }, caller: { calls: 0, cost: 0 } });
});

test('the day is summed once for the calls that take a turn in the same second', async () => {
  const { clock, calls, connect } = await desk();
  const live = await Promise.all(['CA1', 'CA2', 'CA3'].map((id) => connect(id)));
  const totals = vi.spyOn(calls, 'totals');
  await clock.advance(5000);
  for (const call of live) await call.spend(1);
  expect(totals.mock.calls.filter(([{ from }]) => from === undefined)).toHaveLength(1);
});

test("a call that began before midnight takes nothing out of the new day's sum", async () => {
  const { clock, connect } = await desk('2027-01-12T05:59:58Z');
  const late = await connect('CA1');
  await clock.advance(5000);
  await (await connect('CA2')).spend(4);
  await late.spend(1);
  expect(late.spent.day).toMatchObject({ calls: 1, cost: 4 });
});

test('on a busy day, the calls that arrive in the same second share one sum', async () => {
  const { clock, calls, arrive } = await desk(undefined, { calls: 5000 });
  await arrive(1001);
  await clock.advance(1000);
  const totals = vi.spyOn(calls, 'totals');
  const arrived = await arrive(20);
  expect(totals.mock.calls.filter(([{ from }]) => from === undefined)).toHaveLength(1);
  expect(arrived.map(({ spent }) => spent.day.calls)).toEqual(Array(20).fill(1001));
});

test('a flood is let in up to the ceiling exactly, and then refused without a sum for each call', async () => {
  const { clock, calls, arrive } = await desk(undefined, { calls: 1230 });
  const arrived = await arrive(1300);
  expect(arrived.map(({ refusal }) => Boolean(refusal))).toEqual(arrived.map((_, index) => index >= 1230));
  await clock.advance(1000);
  const totals = vi.spyOn(calls, 'totals');
  await arrive(10);
  expect(totals.mock.calls.filter(([{ from }]) => from === undefined)).toHaveLength(1);
});

test("a busy day's ceiling does not turn away the first call after midnight", async () => {
  const { clock, arrive } = await desk('2027-01-12T05:59:59.500Z');
  expect((await arrive(1010)).at(-1).refusal).toContain('1000 calls');
  await clock.advance(600);
  expect((await arrive(2)).map(({ spent }) => spent.day.calls)).toEqual([0, 1]);
});
