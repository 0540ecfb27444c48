import { expect, test } from 'vitest';
import { AFTER_HOURS, startTestServer, type TestServer } from '../support/server.js';
import type { PhoneCall, StaffScript, TwilioOptions } from '../support/twilio-voice.js';
import {
  askedForPerson,
  CALLER,
  clinicsWith,
  FRONT_DESK,
  greeted,
  MANAGER,
  ON_CALL,
  statusOf,
  THREE_STAFF,
  telephonyOf,
} from './fixtures.js';

const office = (staff: Record<string, StaffScript>, more: Partial<TwilioOptions> = {}): Promise<TestServer> =>
  startTestServer({ env: clinicsWith({ staff: THREE_STAFF }), twilio: { staff, ...more } });
const rung = (call: PhoneCall): string[] => call.rings.map(({ phone }) => phone);

test.each([false, true])(
  'E3: when staff are busy or do not answer, the caller is back with the agent (falls through: %s)',
  async (fallsThrough) => {
    const { twilio, desk } = await office({ [FRONT_DESK]: 'busy', [MANAGER]: 'no_answer' }, { fallsThrough });
    const call = await askedForPerson(twilio);
    await call.hears(/nobody could pick up/);
    await call.hears(/message/);

    expect(rung(call)).toEqual([FRONT_DESK, MANAGER]);
    expect(call.rings[0]?.timeoutSeconds).toBe(desk.business.handoff.ringSeconds);
    expect(call.heard.filter((text) => /automated assistant/.test(text))).toHaveLength(1);
    await call.hangUp();
    expect(await desk.store.calls.load(call.sid)).toMatchObject({
      turns: ['Can I speak to a person please'],
      handoffs: [{ rule: 'requested' }],
    });
    expect(await telephonyOf(desk, call)).toEqual([
      'Ringing Front desk.',
      'The call was not taken by Front desk: busy.',
      'Ringing Office manager.',
      'The call was not taken by Office manager: no-answer.',
      'Nobody accepted, so the caller goes back to the agent.',
    ]);
  },
);

test.each<StaffScript>(['voicemail', { presses: '2' }])(
  'E4: a pick-up without a 1 (%j) is not put through, and the next number rings',
  async (script) => {
    const { twilio, desk } = await office({ [FRONT_DESK]: script, [MANAGER]: 'accepts' });
    const call = await askedForPerson(twilio);
    await call.ended;
    expect(call.rings).toMatchObject([
      { phone: FRONT_DESK, status: 'completed', bridged: false },
      { phone: MANAGER, bridged: true },
    ]);
    expect(await statusOf(desk, call)).toBe('transferred');
  },
);

test('E5: "okay, thanks" over the announcement does not stop the transfer', async () => {
  const { twilio } = await office({ [FRONT_DESK]: 'accepts' });
  const call = await greeted(twilio);
  call.relay.pauseDuring(/Please hold/);
  call.press('0');
  await call.until(() => /Please hold/.test(call.relay.nowPlaying ?? ''));
  call.say('Okay, thanks');
  call.relay.resume();
  await call.ended;
  expect(call.heard.at(-1)).toMatch(/Please hold/);
  expect(call.rings).toMatchObject([{ phone: FRONT_DESK, bridged: true }]);
});

test('E6: staff hear who is calling and why, and nobody else rings after the conversation', async () => {
  const { twilio, desk } = await office({ [FRONT_DESK]: 'accepts', [MANAGER]: 'accepts' });
  const call = await askedForPerson(twilio);
  await call.ended;

  const record = await desk.store.calls.load(call.sid);
  expect(record?.status).toBe('transferred');
  expect(call.rings).toMatchObject([{ heard: [`${record && desk.brief(record)} Press 1 to take the call.`] }]);
  expect(await telephonyOf(desk, call)).toContain('Front desk pressed 1 and took the call.');
  expect(await desk.store.inbox.open()).toEqual([]);
});

test('an emergency rings on-call staff first, and then everyone, even after hours', async () => {
  const { twilio } = await startTestServer({ env: clinicsWith({ staff: THREE_STAFF }), now: AFTER_HOURS });
  const call = await greeted(twilio);
  call.say("My husband has collapsed and he isn't breathing");
  await call.connected(2);
  expect(rung(call)).toEqual([ON_CALL, FRONT_DESK, MANAGER]);
});

test('on-call staff take a routine transfer when there is nobody else', async () => {
  const { twilio } = await startTestServer({ env: clinicsWith({ staff: [THREE_STAFF[1]] }) });
  const call = await askedForPerson(twilio);
  await call.connected(2);
  expect(rung(call)).toEqual([ON_CALL]);
});

test('a caller who withholds their number can be transferred', async () => {
  const { twilio, desk } = await office({ [FRONT_DESK]: 'accepts' });
  const call = await askedForPerson(twilio, { from: 'anonymous' });
  await call.ended;
  expect(call.rings).toMatchObject([{ callerId: desk.business.phone, bridged: true }]);
});

test.each([true, false])(
  'E7: a hang-up while staff ring stops the ladder and leaves a task (status callback: %s)',
  async (statusCallback) => {
    const { twilio, desk } = await office({ [FRONT_DESK]: 'keeps_ringing' }, { statusCallback });
    const call = await askedForPerson(twilio);
    await call.until(() => call.state === 'dialing');
    await call.hangUp();

    expect(rung(call)).toEqual([FRONT_DESK]);
    expect(await statusOf(desk, call)).toBe('hung_up');
    expect(await desk.store.inbox.open()).toMatchObject([{ callId: call.sid, details: { callback: CALLER } }]);
  },
);

test.each(['as_rung', 'as_caller', 'as_itself'] as const)(
  'E8: a staff number that forwards back (%s) is rejected, and the ladder moves on',
  async (forwardsBack) => {
    const { twilio, desk } = await office({ [FRONT_DESK]: { forwardsBack }, [MANAGER]: 'accepts' });
    const call = await askedForPerson(twilio);
    await call.ended;
    expect(call.rings).toMatchObject([{ status: 'busy' }, { phone: MANAGER, bridged: true }]);
    expect(await telephonyOf(desk, call)).toContainEqual(expect.stringMatching(/Front desk forwards back/));
    expect(await desk.store.calls.totals({ sinceMs: 0, exceptCallId: '' })).toMatchObject({ calls: 1 });
  },
);

test('E8: forwarded callers, and staff who phone in, reach the agent even while a transfer rings', async () => {
  const { twilio } = await office({ [FRONT_DESK]: 'keeps_ringing' });
  const first = await askedForPerson(twilio);
  await first.until(() => first.state === 'dialing');

  const forwarded = await greeted(twilio, { from: '+13125550177', fields: { ForwardedFrom: FRONT_DESK } });
  const manager = await greeted(twilio, { from: MANAGER });
  await first.hangUp();
  const redial = await greeted(twilio);
  const frontDesk = await greeted(twilio, { from: FRONT_DESK });
  expect([forwarded, manager, redial, frontDesk].map(({ state }) => state)).toEqual(Array(4).fill('agent'));
});

test('staff who accept but are never joined to the caller get a task, and the caller gets voicemail', async () => {
  const { twilio, desk } = await office({});
  const fields = { CallSid: 'CA1', From: CALLER, To: desk.business.phone, CallStatus: 'in-progress' };
  await twilio.post('/twilio/voice', fields);
  await twilio.post('/twilio/accept?call=CA1', { CallSid: 'CA2', Digits: '1' });
  const answer = await twilio.post('/twilio/dialed', { ...fields, DialCallStatus: 'completed', DialBridged: 'false' });
  expect(await answer.text()).toContain('<Record');
  expect(await desk.store.inbox.open()).toMatchObject([{ kind: 'callback', callId: 'CA1' }]);
});
