import { expect, onTestFinished, test, vi } from 'vitest';
import { procedure } from '../../src/brains/procedure/procedure.js';
import type { Voice } from '../../src/call/voice.js';
import { assembleDesk } from '../../src/desk/desk.js';
import { builtInTools } from '../../tools/index.js';
import { CALLER, openDesk, TO_READ_BACK } from '../support/call.js';

test('a rehearsal foresees each reply of a booking and changes nothing, even when it hears the yes', async () => {
  const opened = await openDesk();
  const { business, clock, store, backOffice } = opened;
  const brains = { procedure: procedure(), rehearsal: procedure(), tools: builtInTools };
  const desk = assembleDesk({ business, clock, store, backOffice, ...brains, textsStaff: false, costOf: () => 0 });
  let said: string[] = [];
  let listening = false;
  const voice: Voice = {
    ...{ typed: true, canTransfer: false, stop() {}, leave() {}, listen: () => (listening = true) },
    play({ id, text }) {
      said.push(text);
      call.played(id);
    },
  };
  await desk.admit({ id: 'call', channel: 'local', from: CALLER });
  const call = await desk.connect('call', { voice });
  onTestFinished(async () => {
    call.hungUp();
    await call.done;
    await opened.close();
  });
  call.begin();
  const everything = async (): Promise<string> =>
    JSON.stringify([call.record, said, await store.ledger.ofCall('call'), await store.calls.events('call')]);

  for (const text of [...TO_READ_BACK, 'Yes.']) {
    const before = await everything();
    const foreseen = (await call.foresee?.({ text }))?.reply ?? [];
    expect(await everything()).toBe(before);
    [said, listening] = [[], false];
    call.heard({ text });
    await vi.waitUntil(() => listening, { interval: 5 });
    expect(foreseen.map((utterance) => utterance.text)).toEqual(text === 'Yes.' ? [] : said);
  }
  expect(call.record.actions).toMatchObject([{ state: 'confirmed' }]);
});
