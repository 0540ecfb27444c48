import { expect, test } from 'vitest';
import { startCall, TO_READ_BACK } from '../support/call.js';

test('P7: the trace holds the words, the proposal and its reason, the decision, the attempt, the receipt and the line', async () => {
  const call = await startCall();
  await call.say(...TO_READ_BACK, 'yes');
  await call.hangUp();
  const events = await call.events();
  const from = events.findIndex(({ type, tool }) => type === 'proposal' && tool === 'book_appointment');
  const steps = events.slice(from).map(({ type, state }) => state ?? type);
  expect(steps.filter((step) => step !== 'decision')).toEqual([
    ...['proposal', 'proposed', 'authorized', 'said', 'said'],
    ...['heard', 'consent', 'attempted', 'confirmed', 'said', 'said', 'ended'],
  ]);
  expect(steps).toContain('decision');
  expect(events[from].input.why).toMatch(/caller/);
  expect(events.find(({ state }) => state === 'confirmed').providerId).toBe((await call.desk.appointments())[0].id);
});
