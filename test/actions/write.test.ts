import { describe, expect, test } from 'vitest';
import { advance, hashArgs, propose } from '../../src/actions/action.js';
import { allow, atMost, checkGrant, decide } from '../../src/actions/authorize.js';
import { readReply } from '../../src/actions/receipt.js';
import { WRITE_TIMEOUT_MS, write } from '../../src/actions/write.js';
import { openDesk } from '../support/call.js';

const proposal = {
  businessId: 'birch-dental',
  callId: 'c1',
  tool: 'waive',
  args: { dollars: 20 },
  why: 'x',
  summary: 'Waive',
};
const good = { submitted: true, status: 'success', providerId: 'p1', action: 'waive' };

async function authorized(wrap) {
  const desk = await openDesk({ wrap });
  const { ledger, inbox } = desk.store;
  const action = advance(propose(proposal, 0), 'authorize', 0);
  await ledger.add(action);
  const attempt = (perform) => write(action, action.argsHash, { perform }, { clock: desk.clock, ledger, inbox });
  return { desk, ledger, inbox, action, attempt };
}

describe('a receipt', () => {
  const action = propose(proposal, 0);

  test('needs all four fields to agree', () => {
    expect(readReply(good, action)).toMatchObject({ kind: 'receipt', receipt: { providerId: 'p1' } });
  });

  test.each([
    ['not submitted', { ...good, submitted: false }],
    ['submitted as text', { ...good, submitted: 'true' }],
    ['another status', { ...good, status: 'pending' }],
    ['a rejection that was submitted', { ...good, status: 'rejected' }],
    ['an absent id', { ...good, providerId: undefined }],
    ['a null id', { ...good, providerId: null }],
    ['a blank id', { ...good, providerId: '  ' }],
    ['another action', { ...good, action: 'book_appointment' }],
    ['no object', 'ok'],
    ['nothing', undefined],
  ])('is in doubt with %s', (_, reply) => {
    expect(readReply(reply, action).kind).toBe('doubt');
  });
});

describe('an action', () => {
  test('has an id that is stable, and bound to its arguments', () => {
    expect(propose(proposal, 1).id).toBe(propose(proposal, 2).id);
    expect(propose({ ...proposal, args: { dollars: 21 } }, 1).id).not.toBe(propose(proposal, 1).id);
    expect(hashArgs('t', { a: 1, b: 2, c: undefined })).toBe(hashArgs('t', { b: 2, a: 1 }));
  });

  test('throws on a move that the lifecycle does not list', () => {
    expect(() => advance(propose(proposal, 0), 'attempt', 0)).toThrow('cannot attempt while proposed');
  });
});

describe('a write', () => {
  test('is on disk as attempted before the provider is called', async () => {
    const { ledger, action, attempt } = await authorized();
    let seen: unknown;
    const result = await attempt(async () => {
      seen = (await ledger.get(action.id)).state;
      return good;
    });
    expect([seen, result.action.state, (await ledger.get(action.id)).state]).toEqual([
      'attempted',
      'confirmed',
      'confirmed',
    ]);
  });

  test('calls the provider once, however many try', async () => {
    const { attempt } = await authorized();
    let performed = 0;
    const perform = async () => ({ ...good, providerId: `p${++performed}` });
    await Promise.all([attempt(perform), attempt(perform)]);
    expect(performed).toBe(1);
  });

  test('is unknown after a timeout, never failed, and leaves a task', async () => {
    const { desk, inbox, attempt } = await authorized();
    const writing = attempt(() => new Promise(() => {}));
    await desk.clock.advance(WRITE_TIMEOUT_MS);
    expect((await writing).action.state).toBe('unknown');
    expect(await inbox.open()).toMatchObject([{ kind: 'unknown_outcome' }]);
  });

  test('refuses arguments other than those agreed to', async () => {
    const { desk, action } = await authorized();
    const altered = { ...action, args: { dollars: 2000 } };
    await expect(write(altered, action.argsHash, {}, { ...desk.store, clock: desk.clock })).rejects.toThrow('agreed');
  });

  const failingAt = (state) => (store) => ({
    ...store,
    ledger: {
      ...store.ledger,
      move: (action, ...rest) =>
        action.state === state ? Promise.reject(new Error('disk full')) : store.ledger.move(action, ...rest),
    },
  });

  test('never reaches the provider when its attempt cannot be recorded', async () => {
    const { attempt } = await authorized(failingAt('attempted'));
    let performed = false;
    const result = await attempt(async () => {
      performed = true;
    });
    expect([performed, result.outcome.kind]).toEqual([false, 'rejection']);
  });

  test('gives no receipt when its result cannot be recorded', async () => {
    const { attempt } = await authorized(failingAt('confirmed'));
    expect((await attempt(async () => good)).outcome.kind).toBe('doubt');
  });
});

describe('authorization', () => {
  test('tells a denial from a check that is unavailable', async () => {
    expect((await decide(() => atMost('A waiver', 50, 25))).kind).toBe('deny');
    expect((await decide(() => atMost('A waiver', Number.NaN, 25))).kind).toBe('deny');
    expect((await decide(() => Promise.reject(new Error('down')))).kind).toBe('unavailable');
    expect((await decide(() => undefined)).kind).toBe('unavailable');
    expect(await decide(allow)).toEqual({ kind: 'allow' });
  });

  test('by grant covers one operation, until it expires or is revoked', () => {
    const request = { businessId: 'b', operationId: 'op1', purpose: 'reconcile' };
    const grant = { ...request, expiresAtMs: 100, revoked: false };
    const kinds = [
      checkGrant(grant, request, 99),
      checkGrant(grant, request, 100),
      checkGrant({ ...grant, revoked: true }, request, 0),
      checkGrant(grant, { ...request, operationId: 'op2' }, 0),
      checkGrant(undefined, request, 0),
    ].map(({ kind }) => kind);
    expect(kinds).toEqual(['allow', 'deny', 'deny', 'deny', 'deny']);
  });
});
