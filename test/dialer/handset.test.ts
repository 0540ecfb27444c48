import { expect, test } from 'vitest';
import { Handset } from '../../src/dialer/handset.js';
import { transcribe } from '../../src/dialer/transcribe.js';
import { joinSamples } from '../../src/speech/audio.js';
import { silence, tone } from '../speech/sounds.js';

function connected() {
  const handset = new Handset();
  const sent: string[] = [];
  handset.connect({ audio: () => {}, key: (digit) => sent.push(digit), mark: (name) => sent.push(name) });
  const wait = async (durationMs: number): Promise<void> => {
    for (let ms = 0; ms < durationMs; ms += 20) handset.tick();
    await Promise.resolve();
  };
  return { handset, sent, wait };
}

test('a mark is echoed when the audio before it has played, whatever the sizes of its pieces', async () => {
  const { handset, sent, wait } = connected();
  const audio = tone(100);
  for (const item of [audio.subarray(0, 333), audio.subarray(333), { mark: 'a' }]) handset.queue(item);
  await wait(80);
  expect(sent).toEqual([]);
  await wait(40);
  expect(sent).toEqual(['a']);
  expect(handset.heard().samples).toEqual(joinSamples([audio, silence(20)]));
});

test('clear drops the audio and echoes its marks', async () => {
  const { handset, sent, wait } = connected();
  for (const item of [tone(1000), { mark: 'a' }]) handset.queue(item);
  await wait(20);
  handset.clear();
  await wait(20);
  expect(sent).toEqual(['a']);
  expect(handset.heard().samples).toEqual(joinSamples([tone(20), silence(20)]));
});

test.each([
  ['a whole reply', [tone(3000), { mark: 'a' }], 3000 + 1200],
  ['a holding line', [tone(1000), { mark: 'a' }], 1000 + 3500],
  ['an utterance with no mark yet', [tone(3000)], 3000 + 3500],
  ['nothing', [], 20_000],
])('the caller waits as long as it should after %s', async (_, items, dueMs) => {
  const { handset, wait } = connected();
  for (const item of items) handset.queue(item);
  let finished = false;
  void handset.agentFinished().then(() => {
    finished = true;
  });
  await wait(dueMs - 20);
  expect(finished).toBe(false);
  await wait(20);
  expect(finished).toBe(true);
});

test('long audio is recognised in pieces that are cut where it is quiet', async () => {
  const samples = joinSamples([tone(12_000), silence(400), tone(12_000), silence(400), tone(9000)]);
  const recognize = async (piece: { samples: Int16Array }) => ({ text: `${piece.samples.length / 8000}`, sure: true });
  expect(await transcribe({ recognize }, { samples, sampleRate: 8000 })).toBe('12.3 12.4 9.1');
});
