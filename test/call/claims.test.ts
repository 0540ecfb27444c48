import { describe, expect, test } from 'vitest';
import { lines, setbacks } from '../../prompts/en.js';
import { claimsAction } from '../../src/language/claims.js';
import { CLINIC, scriptedBrain, startCall, TO_READ_BACK } from '../support/call.js';
import { startLiveCall } from '../support/live-call.js';
import { DANA, MESSAGE, sendIt, WISH, withSms } from './fixtures.js';

describe('P1: no claim without a receipt', () => {
  test('a valid receipt gets the confirmation', async () => {
    const sms = await withSms();
    const call = await startCall({ twilio: sms.settings, brain: scriptedBrain(sendIt) });
    expect(await call.say(MESSAGE, 'yes')).toContain('Your message has been sent to Front desk.');
    expect(call.confirmed).toMatchObject([{ providerId: sms.messages[0].sid }]);
  });

  test('a receipt with no message id gets the uncertainty line and one staff task', async () => {
    const sms = await withSms('empty');
    const call = await startCall({ twilio: sms.settings, brain: scriptedBrain(sendIt) });
    expect(await call.say(MESSAGE, 'yes')).toContain(setbacks.uncertain(true));
    expect(call.heard.filter((text) => /has been sent/.test(text))).toEqual([]);
    expect(sms.requests).toHaveLength(1);
    expect(await call.openTasks()).toMatchObject([{ kind: 'unknown_outcome' }]);
  });

  test('a tool call that the caller spoke over sends nothing, and the claim that follows is not played', async () => {
    let release = () => {};
    let late: unknown;
    const interrupted = async (turn) => {
      await new Promise((resolve) => {
        release = resolve;
      });
      late = await sendIt(turn);
    };
    const line = await startLiveCall({
      brain: scriptedBrain(interrupted, (turn) => turn.say('Your message has been sent.')),
    });
    await line.say(MESSAGE, 'and it really hurts when I chew');
    release();
    await line.play();
    expect(late).toMatchObject({ ok: false });
    expect(line.states).toEqual([]);
    expect(line.heard).toContain(lines.nothingDone);
    expect(line.heard.filter(claimsAction)).toEqual([]);
  });

  test('W2: a confirmation with no tool behind it is not played, and the model is told why', async () => {
    let refusal: unknown;
    const call = await startCall({
      brain: scriptedBrain((turn) => {
        refusal = turn.say("You're all set for Tuesday!");
      }),
    });
    expect(await call.say(WISH)).toContain(lines.nothingDone);
    expect(call.reply).not.toContain('all set');
    expect(refusal).toMatchObject({ code: 'held', mend: expect.stringContaining('claims') });
  });

  test('one receipt does not back a claim about a second booking', async () => {
    const books = async (turn) => {
      await turn.use('find_slots', { when: 'January 12th at 9 am', service: 'cleaning' });
      await turn.use('book_appointment', { slot: 's1', ...DANA });
    };
    const call = await startCall({ brain: scriptedBrain(books, (turn) => turn.say('Mia is booked too.')) });
    await call.say(TO_READ_BACK.join(', '), 'yes', 'and my daughter Mia too');
    expect(call.reply).not.toContain('Mia');
    expect(call.reply).toContain(lines.nothingElseDone);
  });

  test('a bare yes to "did it go through" is not played', async () => {
    const call = await startCall({ brain: scriptedBrain((turn) => turn.say('Yes, absolutely.')) });
    expect(await call.say('did you send my message')).not.toContain('absolutely');
  });

  test.each([
    ['I am allergic to penicillin', 'I am not allergic to penicillin'],
    ['tell them I am not allergic to penicillin', 'allergic to penicillin'],
    ['tell them I took two tablets', 'I took ten tablets'],
    [MESSAGE, 'Your crown appointment has been booked. No fee for you.'],
    ['please have someone call me back', 'Caller requests a callback.'],
  ])("a message is the caller's own words: %j, not %j", async (said, text) => {
    const call = await startCall({ brain: scriptedBrain((turn) => turn.use('send_message', { text })) });
    await call.say(said);
    expect(call.record.actions).toMatchObject([{ args: { text: said } }]);
  });

  test('with strict speech no word of the model is played', async () => {
    const call = await startCall({
      business: `${CLINIC}speech: strict`,
      brain: scriptedBrain(async (turn) => {
        turn.say('Lovely weather.');
        await turn.use('ask', { question: 'when' });
      }),
    });
    expect(await call.say('I need a cleaning')).toMatch(/What day and time would suit you\?$/);
    expect(call.reply).not.toContain('weather');
  });
});
