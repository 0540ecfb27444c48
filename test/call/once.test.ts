import { describe, expect, test } from 'vitest';
import { lines, setbacks } from '../../prompts/en.js';
import { MONDAY, scriptedBrain, startCall, TO_READ_BACK } from '../support/call.js';
import { fakeClock } from '../support/clock.js';
import { slowCalendar, startLiveCall } from '../support/live-call.js';
import { DANA, MESSAGE, sendIt, withSms } from './fixtures.js';

describe('P4: at most once, and never silently lost', () => {
  async function writing(options = {}) {
    const clock = fakeClock(Date.parse(MONDAY));
    const performed = [];
    const line = await startLiveCall({ clock, wrap: slowCalendar(clock, 8000, performed), ...options });
    return { line, performed };
  }
  const confirmations = (line) => line.heard.filter((text) => text.includes('is booked'));

  test('a model that retries a message of unknown outcome is refused, in any words', async () => {
    const sms = await withSms('cut');
    const results = [];
    const retries = async (turn) => {
      results.push(await sendIt(turn), await turn.use('send_message', { text: 'my crown came loose' }));
    };
    const call = await startCall({ twilio: sms.settings, brain: scriptedBrain(sendIt, retries) });
    await call.say(MESSAGE, 'yes', 'try again please');
    expect(results).toMatchObject([{ code: 'duplicate' }, { code: 'duplicate' }]);
    expect(sms.requests).toHaveLength(1);
  });

  test.each(['before', 'during', 'after'])(
    'W1: barge-in %s the write, and a second tool call, give one booking',
    async (moment) => {
      const books = async (turn) => {
        await turn.use('find_slots', { when: 'January 12th at 9 am', service: 'cleaning' });
        const result = await turn.use('book_appointment', { slot: turn.record.slots[0].id, ...DANA });
        if (!result.ok) turn.say('Is there anything else?');
      };
      const { line, performed } = await writing({ brain: scriptedBrain(books, books, books) });
      const bargeIn = (when) => moment === when && line.interject('hello, did you get all my details');
      await line.say(TO_READ_BACK.join(', '));
      await bargeIn('before');
      await line.say('yes');
      await line.wait(1000);
      await bargeIn('during');
      await line.play();
      await line.wait(7000);
      await bargeIn('after');
      await line.say('yes');
      await line.play();
      expect(performed).toHaveLength(1);
      expect(confirmations(line)).toHaveLength(1);
    },
  );

  test('T6: a provider that takes eight seconds gets a holding line within two, then the result unprompted', async () => {
    const { line } = await writing();
    await line.say(...TO_READ_BACK, 'yes');
    await line.wait(1999);
    expect(line.waiting).toBe(lines.holding);
    await line.play();
    await line.wait(6001);
    await line.play();
    expect(confirmations(line)).toHaveLength(1);
  });

  test('a hang-up does not cancel an attempt, and staff are asked to tell the caller', async () => {
    const { line } = await writing();
    await line.say(...TO_READ_BACK, 'yes');
    line.call.hungUp();
    await line.wait(8000);
    await line.call.done;
    expect(await line.desk.appointments()).toHaveLength(1);
    expect(await line.openTasks()).toMatchObject([{ kind: 'callback' }]);
  });

  test('a call that loses its voice in mid-write hears the outcome on the next one, with no second write', async () => {
    const { line, performed } = await writing();
    await line.say(...TO_READ_BACK, 'yes');
    line.call.voiceFailed('socket closed');
    await line.wait(100);
    expect(line.departure).toBe('fallback');
    const again = await startLiveCall({ desk: line.desk, id: line.id, resume: 'failover' });
    await again.wait(9000);
    await again.play();
    expect([performed.length, confirmations(again).length]).toEqual([1, 1]);
    expect(await again.openTasks()).toEqual([]);
  });

  test('a store that hangs in mid-write ends in the uncertainty line and a handoff', async () => {
    const hangs = (store) => ({
      ...store,
      ledger: {
        ...store.ledger,
        move: (action, ...rest) =>
          action.state === 'attempted' ? new Promise(() => {}) : store.ledger.move(action, ...rest),
      },
    });
    const line = await startLiveCall({ wrap: hangs });
    await line.say(...TO_READ_BACK, 'yes');
    for (let second = 0; second < 23; second++) await line.wait(1000).then(() => line.play());
    expect([line.heard.join(' '), line.call.record.handoffs]).toMatchObject([
      expect.stringContaining("can't confirm"),
      [{ rule: 'failure' }],
    ]);
  });

  test.each([
    [['I want to book a cleaning', 'never mind the email, my name is Dana Reyes'], ['abandoned']],
    [["please don't cancel my appointment, I am running twenty minutes late"], ['abandoned']],
    [['I need a cleaning appointment', 'oh never mind'], []],
    [['thanks for booking the appointment last time'], []],
    [['what if I need to cancel later?'], []],
  ])('whatever the model does, hanging up after %j leaves the tasks %j', async (turns, kinds) => {
    const call = await startCall({ brain: () => ({ respond: async (turn) => turn.say('Okay.') }) });
    await call.say(...turns);
    await call.hangUp();
    expect((await call.openTasks()).map(({ kind }) => kind)).toEqual(kinds);
  });

  test('a message that came with a booking is still owed after it', async () => {
    const books = async (turn) => {
      await turn.use('find_slots', { when: 'January 12th at 9 am', service: 'cleaning' });
      await turn.use('book_appointment', { slot: 's1', ...DANA });
    };
    const call = await startCall({ brain: scriptedBrain(books) });
    await call.say(`Book me in. ${TO_READ_BACK.join(', ')}, and also ${MESSAGE}`, 'yes');
    await call.hangUp();
    expect(await call.openTasks()).toMatchObject([
      { summary: expect.stringContaining('leave a message'), details: { done: expect.stringContaining('Book') } },
    ]);
  });

  test('W9: of two callers who want one slot, one gets it and the other is offered another', async () => {
    const first = await startCall();
    const second = await startCall({ desk: first.desk, from: '+13125550148' });
    const wish = 'a whitening on January 12th at 9 am';
    await first.say(wish, ...TO_READ_BACK.slice(1));
    await second.say(wish, 'Omar Haddad', 'may second nineteen seventy', 'omar at gmail dot com');
    await Promise.all([first.say('yes'), second.say('yes')]);
    expect(await first.desk.appointments()).toHaveLength(1);
    expect(second.reply).toContain(setbacks.slotTaken);
    expect(second.reply).toMatch(/I have/);
  });
});
