/** One test for each failure that a promise answers. The models here are scripted to misbehave. */
import { describe, expect, onTestFinished, test } from 'vitest';
import { lines, setbacks } from '../../prompts/en.js';
import { claimsAction } from '../../src/language/claims.js';
import { CLINIC, MONDAY, scriptedBrain, startCall, TO_READ_BACK } from '../support/call.js';
import { fakeClock } from '../support/clock.js';
import { slowCalendar, startLiveCall } from '../support/live-call.js';
import { startTwilioMessages } from '../support/twilio-messages.js';

const MESSAGE = 'Please tell the dentist that my crown came loose';
const sendIt = (turn) => turn.use('send_message', { text: MESSAGE });

async function withSms(...faults) {
  const sms = await startTwilioMessages();
  onTestFinished(() => sms.close());
  sms.fail(...faults);
  return sms;
}

/** The observation that a booking with these details gets, after the caller has said `turns`. */
async function tryBooking(turns, details, options = {}) {
  let result: unknown;
  const listens = turns.slice(1).map((_, index) => (turn) => turn.say(`Go on, part ${'abcdef'[index]}.`));
  const books = async (turn) => {
    await turn.use('find_slots', { when: 'January 12th at 9 am', service: 'cleaning' });
    result = await turn.use('book_appointment', { slot: 's1', ...details });
  };
  const call = await startCall({ brain: scriptedBrain(...listens, books), ...options });
  await call.say(...turns);
  await call.desk.clock.advance(0);
  return { call, result };
}

const [WISH] = TO_READ_BACK;
const DANA = { name: 'Dana Reyes', birthDate: '1984-03-09', email: 'dana@gmail.com' };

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

describe('P2: no invented person or date', () => {
  test('details that the caller gave go to the read-back', async () => {
    const { call, result } = await tryBooking(TO_READ_BACK, DANA);
    expect(result).toMatchObject({ ok: true });
    expect(call.reply).toMatch(/Tuesday, January 12th at 9 AM.*Dana Reyes.*March 9th, 1984/);
  });

  test.each([
    ['name', { ...DANA, name: 'Caller Caller' }],
    ['name', { ...DANA, name: 'John Doe' }],
    ['name', { ...DANA, name: 'Dana Smith' }],
    ['birthDate', { ...DANA, birthDate: '1990-01-01' }],
    ['birthDate', { ...DANA, birthDate: '1984-09-03' }],
    ['email', { ...DANA, email: 'caller@example.com' }],
    ['email', { ...DANA, email: 'dana.reyes@gmail.com' }],
    ['email', { ...DANA, email: 'office@birchdental.com' }],
    ['phone', { ...DANA, phone: '+13125550199' }],
    ['email', { ...DANA, email: null }],
  ])('a %s that the caller never gave is refused: %j', async (field, details) => {
    const { call, result } = await tryBooking(TO_READ_BACK, details);
    expect(result).toMatchObject({ ok: false, field });
    expect(call.record.actions).toEqual([]);
  });

  test.each([
    ['Caller Caller', 'I am a first time caller'],
    ['Chen', 'I want to see Dr. Chen'],
  ])('%s is no name just because the word was said', async (name, turn) => {
    const { result } = await tryBooking([...TO_READ_BACK, turn], { ...DANA, name });
    expect(result).toMatchObject({ ok: false, field: 'name' });
  });

  test("reserved and the business's own addresses never pass, even when said", async () => {
    for (const email of ['dana@example.com', 'office@birchdental.com']) {
      const { result } = await tryBooking([...TO_READ_BACK.slice(0, 3), email], { ...DANA, email });
      expect(result).toMatchObject({ code: 'denied', field: 'email' });
    }
  });

  test('what only looks like a placeholder passes once the caller has said it', async () => {
    const turns = [WISH, 'my name is Jane Sample', 'born january first nineteen ninety', 'dana at gmail dot com'];
    const { result } = await tryBooking(turns, { ...DANA, name: 'Jane Sample', birthDate: '1990-01-01' });
    expect(result).toMatchObject({ ok: true });
  });

  test('W4: a value that the caller has corrected is refused', async () => {
    const { result } = await tryBooking(
      [...TO_READ_BACK, 'sorry, I meant march nineteenth nineteen eighty four'],
      DANA,
    );
    expect(result).toMatchObject({ ok: false, field: 'birthDate' });
  });

  test.each([
    [
      'birthDate',
      ['born march ninth nineteen eighty four', 'no, eighty five', 'Dana Reyes, dana at gmail dot com'],
      DANA,
    ],
    ['email', ['Dana Reyes, born March 9 1984, dana at gmail dot com', "no it's yahoo not gmail"], DANA],
    ['birthDate', ['I was born in 1984', 'Dana Reyes, dana at gmail dot com'], { ...DANA, birthDate: '1984-01-12' }],
    [
      'birthDate',
      ['Dana Reyes, dana at gmail dot com, my last cleaning was June 3rd 2026'],
      { ...DANA, birthDate: '2026-06-03' },
    ],
    ['name', ['this is Dana, I want to see Dr. Chen', ...TO_READ_BACK.slice(2)], { ...DANA, name: 'Dana Chen' }],
  ])('a %s that was taken back, or put together from other words, is refused: %j', async (field, turns, details) => {
    expect((await tryBooking([WISH, ...turns], details)).result).toMatchObject({ ok: false, field });
  });

  test("one child's birth date does not pass for the next, and the second booking is not forgotten", async () => {
    const results = [];
    const book = (turn, name) =>
      turn.use('book_appointment', { ...DANA, slot: turn.record.slots[0].id, name, birthDate: '2015-06-02' });
    const both = async (turn) => {
      await turn.use('find_slots', { when: 'January 12th at 9 am', service: 'cleaning' });
      results.push(await book(turn, 'Leo Reyes'), await book(turn, 'Mia Reyes'));
    };
    const call = await startCall({ brain: scriptedBrain(both, both) });
    await call.say(
      `${WISH} for Leo Reyes, born June 2nd 2015, and Mia Reyes, dana at gmail dot com`,
      'yes',
      'now the other one',
    );
    await call.hangUp();
    expect(results.at(-1)).toMatchObject({ ok: false, field: 'birthDate' });
    expect(await call.openTasks()).toContainEqual(expect.objectContaining({ kind: 'abandoned' }));
  });

  test('D3: the spelling wins over the name that the model heard', async () => {
    const { call } = await tryBooking([WISH, 'Dana Rayes', "that's R E Y E S", ...TO_READ_BACK.slice(2)], {
      ...DANA,
      name: 'Dana Rayes',
    });
    expect(call.record.actions).toMatchObject([{ args: { name: 'Dana Reyes' } }]);
  });

  async function slotsFor(said, when, now = MONDAY) {
    let result: unknown;
    const search = async (turn) => {
      result = await turn.use('find_slots', { when, service: 'cleaning' });
    };
    await (await startCall({ now, brain: scriptedBrain(search) })).say(said);
    return result;
  }

  test('"next Tuesday" is resolved by code, and asked about when it has two readings', async () => {
    const onFriday = await slotsFor('next tuesday at 9', 'next tuesday at 9', '2027-01-08T09:00:00-06:00');
    expect(onFriday.slots).toMatchObject([{ is: expect.stringContaining('Tuesday, January 12th at 9 AM') }]);
    expect(await slotsFor('next tuesday at 9', 'next tuesday at 9')).toMatchObject({ code: 'ambiguous' });
  });

  test("a model's own date is refused, and a day cannot be lifted out of a refusal", async () => {
    expect(await slotsFor('sometime on thursday', '2027-01-14')).toMatchObject({ code: 'ungrounded' });
    const lifted = await slotsFor('not tuesday, wednesday at 9', 'tuesday');
    expect(lifted.slots).toMatchObject([{ is: expect.stringContaining('Wednesday') }]);
  });

  test('an emergency callback holds a number and no made-up birth date', async () => {
    const call = await startCall({ from: null, brain: scriptedBrain() });
    await call.say('my husband is not breathing', 'three one two five five five oh one eight eight');
    const [task] = await call.openTasks();
    expect(task).toMatchObject({ kind: 'emergency', details: { callback: '+13125550188' } });
    expect(Object.keys(task.details).sort()).toEqual(['callback', 'said']);
    expect(call.heard.join(' ')).not.toMatch(/name|birth/);
  });

  test('W5: with the diary unreachable, no slot is spoken or accepted', async () => {
    const results = [];
    const call = await startCall({
      wrap: (store) => ({ ...store, calendar: { ...store.calendar, busy: () => Promise.reject(new Error('down')) } }),
      brain: scriptedBrain(async (turn) => {
        results.push(await turn.use('find_slots', { when: 'January 12th', service: 'cleaning' }));
        results.push(turn.say('We have Tuesday at 10 AM.'));
        results.push(await turn.use('book_appointment', { slot: 's1', ...DANA }));
      }),
    });
    expect(await call.say(TO_READ_BACK.join(', '))).not.toContain('10 AM');
    expect(results.map(({ code }) => code)).toEqual(['unavailable', 'held', 'not_now']);
  });
});

describe('P3: no write without a yes to those exact details', () => {
  async function atReadBack() {
    const line = await startLiveCall();
    await line.say(...TO_READ_BACK);
    return line;
  }

  test('a clear yes after the details books', async () => {
    const line = await atReadBack();
    await line.say('yes');
    expect(line.states).toEqual(['confirmed']);
  });

  test('W3: speech whose final transcript is empty writes nothing', async () => {
    const line = await atReadBack();
    await line.say('');
    expect(line.states).toEqual(['authorized']);
  });

  test.each([
    'yes but make it ten',
    'yes on wednesday',
    'yes with dr chen',
    'yes a whitening',
    'uh huh',
    'no',
    'yes cancel it',
    'I think so',
  ])('"%s" writes nothing', async (reply) => {
    const line = await atReadBack();
    await line.say(reply);
    expect(await line.desk.appointments()).toEqual([]);
  });

  test('a yes that repeats what was read back books', async () => {
    const line = await atReadBack();
    await line.say('yes, tuesday at 9 with Dr. Okafor is great');
    expect(line.states).toEqual(['confirmed']);
  });

  test('a yes that the recogniser doubts is asked again, with the keypad', async () => {
    const line = await atReadBack();
    await line.play();
    await line.interject('yes', false);
    expect([line.states, line.waiting]).toEqual([['authorized'], expect.stringContaining('press 1')]);
    await line.press('1');
    expect(line.states).toEqual(['confirmed']);
  });

  test('a yes that began before the details had played does not count, however late it is recognised', async () => {
    const line = await atReadBack();
    const finish = line.begin();
    await line.play();
    await finish('yes');
    expect([line.states, line.waiting]).toEqual([['authorized'], 'Shall I book that?']);
  });

  test('the "okay" with which a caller comes back from "hold on" is no consent', async () => {
    const line = await atReadBack();
    await line.say('hang on let me check my calendar', 'okay');
    expect([line.states, line.waiting]).toEqual([['authorized'], expect.stringContaining('Shall I book that?')]);
  });

  test('silence at a read-back is never met with another question that a yes could answer', async () => {
    const line = await atReadBack();
    await line.play();
    await line.wait(7000);
    expect(line.waiting.match(/\?/g)).toHaveLength(1);
  });

  test('details that the caller has just said no to are not read back again', async () => {
    const books = async (turn) => {
      await turn.use('find_slots', { when: 'January 12th at 9 am', service: 'cleaning' });
      await turn.use('book_appointment', { slot: 's1', ...DANA });
    };
    const call = await startCall({ brain: scriptedBrain(books, books) });
    expect(await call.say(TO_READ_BACK.join(', '), "no that's wrong")).toBe('What would you like to change?');
  });

  test('a key pressed over the details is no consent', async () => {
    const line = await atReadBack();
    await line.press('1');
    await line.play();
    expect(line.states).toEqual(['authorized']);
  });

  test('W4: a yes, a pause and a correction write only the corrected time', async () => {
    const line = await atReadBack();
    await line.play();
    const [first, second] = [line.begin(), line.begin()];
    await first('yes');
    await second('no wait, make it ten');
    await line.say('yes');
    expect(await line.desk.appointments()).toMatchObject([{ start: '2027-01-12T10:00:00-06:00' }]);
  });

  test('a yes followed by speech that was lost is asked again', async () => {
    const line = await atReadBack();
    await line.play();
    const [first, second] = [line.begin(), line.begin()];
    await first('yes');
    await second('', false);
    expect(line.states).toEqual(['authorized']);
  });

  test('a hang-up at the read-back withdraws the action, and leaves a task', async () => {
    const line = await atReadBack();
    line.call.hungUp();
    await line.call.done;
    expect(line.states).toEqual(['withdrawn']);
    expect(await line.openTasks()).toMatchObject([{ kind: 'abandoned', details: { name: 'Dana Reyes' } }]);
  });

  test('the notice period is checked again at the yes', async () => {
    const line = await startLiveCall({ now: '2027-01-04T08:59:55-06:00' });
    await line.say('a cleaning today at 11 am', ...TO_READ_BACK.slice(1));
    await line.play();
    await line.wait(5000);
    await line.say('yes');
    expect(line.states).toEqual(['refused']);
    expect(line.waiting).toContain(setbacks.refused);
  });
});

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
