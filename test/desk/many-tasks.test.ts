import { expect, onTestFinished, test, vi } from 'vitest';
import { openDesk } from '../support/call.js';

test('the back office reads none of the tasks that only wait for staff, since live calls wait while it does', async () => {
  const desk = await openDesk();
  onTestFinished(desk.close);
  const { inbox } = desk.store;
  for (const kind of ['abandoned', 'unknown_outcome', 'message'] as const) {
    await inbox.raise({ key: kind, kind, callId: 'call', summary: kind, details: {} });
  }
  const open = vi.spyOn(inbox, 'open');
  await desk.backOffice.tick();
  const read = await Promise.all(open.mock.results.map(({ value }) => value));
  expect(read.flat().map(({ kind }) => kind)).toEqual(['unknown_outcome']);
  expect(await inbox.open()).toHaveLength(3);
});
