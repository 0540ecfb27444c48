import { expect, test } from 'vitest';
import { lines } from '../../prompts/en.js';
import { MAX_TURN_CHARS } from '../../src/language/words.js';
import { startCall, TO_READ_BACK } from '../support/call.js';
import { startLiveCall } from '../support/live-call.js';

const SIGN = 'and now my husband is not breathing';
const ramble = (chars: number): string => 'so we drove over to the lake, '.repeat(chars / 20).slice(0, chars);

test.each([1980, 2100, 3380, 60_000])('an emergency that comes %i characters into a turn is found', async (at) => {
  const call = await startCall();
  await call.say(`${ramble(at)} ${SIGN}. ${ramble(3000)}`);
  expect(call.handoff).toBe('emergency');
  expect(call.record.turns[0]).toContain('not breathing');
  expect(call.record.turns[0].length).toBeLessThanOrEqual(MAX_TURN_CHARS);
});

test('an emergency is found in the last of many pieces that wait to be one turn', async () => {
  const line = await startLiveCall();
  await line.play();
  const stillSpeaking = line.begin();
  for (let piece = 0; piece < 6; piece++) await line.interject(ramble(450));
  await line.interject(SIGN);
  expect(line.call.record.handoffs).toMatchObject([{ rule: 'emergency' }]);
  await stillSpeaking('');
});

test('any other over-long turn is cut to its start, and is never a yes', async () => {
  const call = await startCall();
  await call.say(...TO_READ_BACK, `Yes please${' '.repeat(MAX_TURN_CHARS)}but not on that day`);
  expect([call.record.turns.at(-1), call.handoff, call.confirmed]).toEqual(['Yes please', null, []]);
});

/** Sound that a channel cuts every 28 s. Each piece's words come once the next has begun. */
async function inPieces(line, count: number, words: string): Promise<void> {
  let finish = line.begin();
  for (let piece = 0; piece < count && !line.departure; piece++) {
    for (let second = 0; second < 28; second++) {
      await line.wait(1000);
      await line.play();
    }
    const next = line.begin();
    await finish(words, false);
    finish = next;
  }
}

test('noise that never stops gets two prompts and a handoff, and at last ends the call', async () => {
  const line = await startLiveCall();
  await line.play();
  await inPieces(line, 6, '');
  expect(line.heard.filter((text) => text === lines.missed)).toHaveLength(2);
  expect(line.call.record.handoffs).toMatchObject([{ rule: 'repeated' }]);
  await inPieces(line, 6, '');
  expect(line.departure).toBe('hang_up');
  expect(line.heard.join(' ')).not.toMatch(/still there|can't hear you/);
});

test('words that never stop become a turn after two minutes more', async () => {
  const line = await startLiveCall();
  await line.play();
  await inPieces(line, 6, 'where can I park');
  expect(line.call.record.turns).toEqual([Array(5).fill('where can I park').join(' ')]);
  expect(line.heard).not.toContain(lines.missed);
});

test('speech that was talked over is heard when it ends, and is never a yes', async () => {
  const line = await startLiveCall();
  await line.say(...TO_READ_BACK);
  await line.play();
  await line.wait(500);
  const finish = line.begin();
  await line.wait(40_000);
  expect(line.waiting).toBe(`${lines.missed} Shall I book that?`);
  line.queued = [];
  line.call.interrupted();
  await finish('yes');
  expect([line.call.record.turns.at(-1), line.states]).toEqual(['yes', ['authorized']]);
});

test('a caller who talks at length over the goodbye is not hung up on', async () => {
  const line = await startLiveCall();
  await line.say('goodbye');
  const finish = line.begin();
  await line.play();
  await line.wait(20_000);
  await finish(`${ramble(300)} ${SIGN}`);
  expect(line.call.record.handoffs).toMatchObject([{ rule: 'emergency' }]);
});

test('talk that never pauses over the goodbye is not answered, and the call ends with its words on record', async () => {
  const line = await startLiveCall();
  await line.say('goodbye');
  await inPieces(line, 2, 'I need to book a cleaning');
  expect([line.departure, line.call.record.status]).toEqual(['hang_up', 'completed']);
  expect(line.heard.at(-1)).toMatch(/bye/i);
  expect(await line.openTasks()).toMatchObject([{ details: { said: 'goodbye / I need to book a cleaning' } }]);
});

test('an emergency in talk that never pauses over the goodbye keeps the call', async () => {
  const line = await startLiveCall();
  await line.say('goodbye');
  await inPieces(line, 2, SIGN);
  expect([line.departure, line.call.record.handoffs[0].rule]).toEqual([undefined, 'emergency']);
});

test.each([
  ['wait, I need to book a cleaning', undefined],
  ['bye now', 'hang_up'],
])('"%s" over the goodbye decides whether the call goes on, though unbroken talk follows', async (words, departure) => {
  const line = await startLiveCall();
  await line.say('goodbye');
  const finish = line.begin();
  await line.wait(2000);
  const piece = line.begin();
  await finish(words);
  await line.wait(28_000);
  line.begin();
  await piece(ramble(60), false);
  await line.wait(12_000);
  await line.play();
  expect(line.departure).toBe(departure);
  expect(line.call.record.turns[1]).toContain(words);
});

test('a goodbye that unbroken talk cut off is said once more, and that talk cannot cut it again', async () => {
  const line = await startLiveCall();
  await line.say('goodbye');
  let finish = line.begin();
  for (const ms of [20_000, 20_500]) {
    await line.wait(ms);
    const next = line.begin();
    await finish(ramble(60), false);
    finish = next;
  }
  await line.play();
  expect(line.heard.at(-1)).toMatch(/bye/i);
  await line.wait(40_000);
  expect(line.departure).toBe('hang_up');
});

test('interim words raise one emergency, however often they are repeated, and are otherwise no turn', async () => {
  const line = await startLiveCall();
  await line.play();
  line.begin();
  line.call.overheard('I want to speak to a person');
  expect(line.call.record.turns).toEqual([]);
  for (const more of ['', ' at', ' at all']) {
    line.call.overheard(SIGN + more);
    await line.play();
  }
  expect([line.call.record.turns, line.call.record.handoffs.length]).toEqual([[SIGN], 1]);
});

test('interim words at a hang-up that only echo the agent raise no emergency', async () => {
  const brain = { respond: async (turn) => void turn.say('Tell me if he is not breathing at all.') };
  const line = await startLiveCall({ brain: () => brain });
  await line.say('my son feels odd');
  expect(line.waiting).toContain('not breathing');
  line.begin();
  line.interim = 'he is not breathing at all';
  line.call.hungUp();
  await line.call.done;
  expect(line.call.record.handoffs).toEqual([]);
});
