import { describe, expect, test } from 'vitest';
import { lines } from '../../../prompts/en.js';
import { BOOKING, DANA, MODES, startChatCall } from '../../support/chat-call.js';
import type { Reply } from '../../support/openai-text.js';

const DEATHS: Reply[] = [{ end: 'drop' }, { end: 'cut' }, { end: 'failed' }, { status: 500 }, { end: 'stall' }];
const REPLIES = BOOKING.flatMap(([, ...replies]) => replies);
const TURNS = [...BOOKING.map(([caller]) => caller), 'yes', "no that's all"];

describe.each(MODES.slice(0, 3))('$api with $tools tools', (mode) => {
  // The last of these deaths comes after the write.
  const cases = [...REPLIES.keys(), REPLIES.length].flatMap((lived) => DEATHS.map((death) => ({ lived, death })));

  test.each(cases)('$death after $lived answers: procedure finishes the booking, once', async ({ lived, death }) => {
    const { model, call } = await startChatCall(mode);
    model.script(...REPLIES.slice(0, lived));
    model.always(() => {
      if (death.end === 'stall') void call.desk.clock.advance(model.settings.timeoutMs);
      // It dies with its next tool call sent in full.
      return { calls: REPLIES[lived]?.calls, ...death };
    });
    for (const turn of TURNS) {
      await call.say(turn);
      if (call.reply.endsWith('Would that work?')) await call.say('yes');
      expect(call.reply).not.toBe('');
    }
    expect(call.heard.filter((text) => text === lines.trouble)).toHaveLength(1);
    expect(call.record).toMatchObject({ status: 'completed', tookOver: true, handoffs: [] });
    expect(call.confirmed).toMatchObject([{ args: { ...DANA, start: '2027-01-12T09:00:00-06:00' } }]);
    expect(await call.desk.appointments()).toHaveLength(1);
    await expect.poll(() => model.open, { timeout: 20_000 }).toBe(0);
  });

  test('one failure is retried from the record, and the caller notices nothing', async () => {
    const { call, turn } = await startChatCall(mode);
    expect(await turn('hello there', { status: 429 }, { say: 'Good morning.' })).toBe('Good morning.');
    expect(call.record.tookOver).toBe(false);
  });
});
