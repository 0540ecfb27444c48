import { describe, expect, test } from 'vitest';
import { setbacks } from '../../prompts/en.js';
import { scriptedBrain, startCall, TO_READ_BACK } from '../support/call.js';
import { startLiveCall } from '../support/live-call.js';
import { DANA } from './fixtures.js';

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
