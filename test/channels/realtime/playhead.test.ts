import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { AudioLine } from '../../../src/channels/audio-line.js';
import { Playhead } from '../../../src/channels/realtime/playhead.js';
import { fakeClock } from '../../support/clock.js';

const AUDIO = Buffer.from(Array.from({ length: 24_000 }, (_, at) => at % 251));

/** Streams 100 ms of audio after each of these waits. No mark comes back. */
async function stream(waitsMs: number[], allowedMs: number) {
  const clock = fakeClock(0);
  const sent: Buffer[] = [];
  const writesAtMs = new Set<number>();
  let [bytes, endsAtMs, soonestEndMs] = [0, 0, 0];
  const send = (payload: string): void => {
    sent.push(Buffer.from(payload, 'base64'));
    writesAtMs.add(clock.nowMs());
    endsAtMs = Math.max(endsAtMs, clock.nowMs()) + sent.at(-1).length / 8;
  };
  const pump = (): void => {
    if (playhead.sentBytes < allowedMs * 8) playhead.stream(AUDIO.subarray(0, bytes), allowedMs * 8);
  };
  const playhead = new Playhead({ send, mark() {} } as unknown as AudioLine, clock, pump);
  for (const waitMs of waitsMs) {
    await clock.advance(waitMs);
    if (bytes < allowedMs * 8)
      soonestEndMs = Math.max(soonestEndMs, clock.nowMs()) + Math.min(100, allowedMs - bytes / 8);
    bytes += 800;
    pump();
  }
  await clock.advance(5000);
  return { audio: Buffer.concat(sent), writes: writesAtMs.size, lateMs: endsAtMs - soonestEndMs, clock };
}

test('audio that comes at four times real time goes in half as many writes', async () => {
  const { audio, writes } = await stream(new Array(15).fill(25), 1200);
  expect(audio.equals(AUDIO.subarray(0, 9600))).toBe(true);
  expect(writes).toBeLessThanOrEqual(6);
});

test('however the model stalls, all that is allowed is sent, and is heard no later for having waited', async () => {
  const waits = fc.array(fc.constantFrom(0, 10, 25, 25, 60, 100, 400, 1500), { minLength: 1, maxLength: 25 });
  const property = fc.asyncProperty(waits, fc.integer({ min: 1, max: 3000 }), async (waitsMs, allowedMs) => {
    const { audio, lateMs, clock } = await stream(waitsMs, allowedMs);
    expect(audio.equals(AUDIO.subarray(0, 8 * Math.min(allowedMs, 100 * waitsMs.length)))).toBe(true);
    expect([lateMs, clock.pending()]).toEqual([0, 0]);
  });
  await fc.assert(property, { seed: 8, numRuns: 200 });
});
