import { expect, test } from 'vitest';
import { startTestServer, type TestServer } from '../support/server.js';
import type { PhoneCall } from '../support/twilio-voice.js';
import { clinicsWith, greeted } from './fixtures.js';

/** Everything is known but for the name, whose answer brings the read-back. */
async function beforeReadBack(): Promise<TestServer & { call: PhoneCall; bookings(): Promise<string[]> }> {
  const context = await startTestServer({ env: clinicsWith({ intake: ['name'], optional: [] }) });
  const call = await greeted(context.twilio);
  call.say("I'd like to book a cleaning on Thursday at 9 am");
  await call.hears(/name/);
  const bookings = async (): Promise<string[]> =>
    (await context.desk.store.ledger.ofCall(call.sid))
      .map(({ state }) => state)
      .filter((state) => state === 'confirmed');
  return { ...context, call, bookings };
}

test("the recogniser is given the business's own words", async () => {
  const call = await greeted((await startTestServer()).twilio);
  expect(call.relay.noun.attributes.hints?.split(',')).toEqual(expect.arrayContaining(['whitening', 'Dr. Rivera']));
});

test('a yes after the read-back books', async () => {
  const { call, bookings } = await beforeReadBack();
  call.say('Dana Whitfield');
  await call.hears(/Shall I book/);
  call.say('Yes please');
  await call.hears(/is booked/);
  expect(await bookings()).toHaveLength(1);
});

test('W3: an interim yes whose final words are empty books nothing', async () => {
  const { call, bookings } = await beforeReadBack();
  call.say('Dana Whitfield');
  await call.hears(/Shall I book/);
  call.relay.prompt('yes', false);
  call.relay.prompt('', true);
  await call.hangUp();
  expect(await bookings()).toEqual([]);
});

test('T1: a yes that began over the read-back is not consent, though its words arrive after it', async () => {
  const { call, bookings } = await beforeReadBack();
  call.relay.pauseDuring(/So that's/);
  call.say('Dana Whitfield');
  await call.until(() => /So that's/.test(call.relay.nowPlaying ?? ''));
  call.relay.startSpeaking();
  call.relay.resume();
  await call.until(() => !call.relay.playing);
  call.relay.prompt('Yes', true);
  await call.hears(/Shall I book/);
  await call.hangUp();
  expect(await bookings()).toEqual([]);
});
