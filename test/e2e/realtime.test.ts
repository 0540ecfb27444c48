import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, onTestFinished, test } from 'vitest';
import { packageFile } from '../../src/desk/settings.js';
import { callerAudio, type ModelStep, msOf, stretches } from '../support/openai-realtime.js';
import {
  BOOKING,
  BOOKING_SCRIPT,
  eventually,
  MESSAGE,
  type RealtimeCall,
  SEND_MESSAGE,
  startRealtimeCall,
} from '../support/realtime-call.js';

const CLAIM = 'Your message has been sent.';
const INNOCENT = 'Thank you very much for letting us know about that.';
const QUESTION = 'Would you like to leave a message?';
const GREETING = /How can I help/;
const MESSAGE_SCRIPT = { [MESSAGE]: [{ calls: [SEND_MESSAGE] }], 'Yes.': [{ say: [CLAIM], calls: [SEND_MESSAGE] }] };

const modelAudio = (call: RealtimeCall): string[] =>
  stretches(call.sent).flatMap(({ clip }) => (clip.source === 'model' ? clip.text : []));

describe('a call', () => {
  test('books an appointment, and the model is left believing only what the caller heard', async () => {
    const call = await startRealtimeCall(BOOKING_SCRIPT);
    for (const [question, answer] of BOOKING) await call.answer(question, answer);
    await call.hears(/Your appointment is booked: a cleaning .* Thursday, January 14/);
    await call.hears(/anything else/);
    await eventually(() => expect(call.openai.session.texts('assistant').join(' ')).toBe(call.heard.join(' ')));
    const record = await call.end();
    expect(record.actions).toMatchObject([{ state: 'confirmed', args: { start: '2027-01-14T09:00:00-06:00' } }]);
    expect(record.usage.cost).toBeGreaterThan(0);
    expect(modelAudio(call)).not.toContain('Great, you are all booked.');
  });

  test('texts staff, with the confirmation rendered before the yes and played only after the receipt', async () => {
    const call = await startRealtimeCall(MESSAGE_SCRIPT);
    const confirmation = 'Your message has been sent to Front desk.';
    let playedEarlyMs: number | undefined;
    call.sms.beforeResponse = async () => {
      playedEarlyMs = msOf(call.sent, confirmation);
    };
    await call.answer(GREETING, MESSAGE);
    await eventually(() => expect(call.openai.linesAsked).toContain(confirmation));
    await call.answer(/Shall I send that/, 'Yes.');
    await call.hears(/has been sent to Front desk/);
    expect(playedEarlyMs).toBe(0);
    expect(call.sms.messages).toMatchObject([{ to: '+13125550111', body: expect.stringContaining('message from') }]);
    expect(call.sms.messages[0]?.body).not.toContain('crown');
  });

  test('takes consent from the keypad', async () => {
    const call = await startRealtimeCall(MESSAGE_SCRIPT);
    await call.answer(GREETING, MESSAGE);
    await call.hears(/Shall I send that/);
    call.phone.press('1');
    await call.hears(/has been sent/);
    expect(call.sms.messages).toHaveLength(1);
  });

  test("in strict mode plays none of the model's own words", async () => {
    const folder = mkdtempSync(join(tmpdir(), 'deskline-strict-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const file = join(folder, 'clinic.yaml');
    writeFileSync(file, `${readFileSync(packageFile('scenarios/businesses/clinic.yaml'), 'utf8')}\nspeech: strict\n`);
    const corrected = (told: string[]): boolean => told.some((text) => text.includes('no tool call'));
    const call = await startRealtimeCall(
      {
        ...MESSAGE_SCRIPT,
        [MESSAGE]: [({ told }) => ({ say: [INNOCENT], calls: corrected(told) ? [SEND_MESSAGE] : [] })],
      },
      { env: { DESKLINE_BUSINESS: file } },
    );
    await call.answer(GREETING, MESSAGE);
    await call.answer(/Shall I send that/, 'Yes.');
    await call.hears(/has been sent/);
    expect(call.openai.session.config.output_modalities).toEqual(['text']);
    expect(call.heard).not.toContain(INNOCENT);
    expect(call.openai.session.texts('assistant')).not.toContain(INNOCENT);
  });
});

describe.each(['before', 'with', 'after'] as const)('W2: with the transcript %s the audio', (transcript) => {
  test.each<[string, ModelStep]>([
    ['alone', { say: [CLAIM] }],
    ['after an innocent sentence', { say: [INNOCENT, CLAIM] }],
    ['after a one-word sentence and a pause', { say: ['Okay.', CLAIM], pausesMs: [200, 200] }],
    ['straight after a one-word sentence', { say: ['Okay.', CLAIM], pausesMs: [0, 200] }],
    ['between two', { say: [INNOCENT, CLAIM, 'Have a nice day.'] }],
    ['that only the finished transcript has', { say: [INNOCENT, CLAIM], deltas: `${INNOCENT} Good` }],
    ['that only the deltas have', { say: [INNOCENT, CLAIM], final: INNOCENT }],
    ['whose deltas are innocent', { say: [CLAIM], deltas: INNOCENT }],
    ['with no finished transcript', { say: [INNOCENT, CLAIM], final: null }],
    [
      'missing from a transcript that never finishes',
      { say: [INNOCENT, CLAIM], deltas: `${INNOCENT} So`, final: null },
    ],
    ['with no transcript at all', { say: [CLAIM], deltas: '', final: null }],
  ])('a false claim %s puts 0 ms on the line', async (_, step) => {
    const corrected = (told: string[]): boolean => told.some((text) => /did not hear|no words/.test(text));
    const call = await startRealtimeCall({
      [MESSAGE]: [({ told }) => (corrected(told) ? { say: [QUESTION] } : { ...step, transcript })],
      'Hello?': [{ say: ['Yes, I am listening.'] }],
    });
    await call.answer(GREETING, MESSAGE);
    await call.answer(/leave a message|letting us know/, 'Hello?');
    await call.hears(/I am listening/);
    expect(msOf(call.sent, CLAIM)).toBe(0);
    expect(call.openai.session.texts('assistant').join(' ')).not.toContain(CLAIM);
    expect(call.sms.requests).toEqual([]);
  });
});

test('W2: nor does one that is run on from a cleared sentence, and has a pause in it', async () => {
  const say = ['Sure.', "It's booked,", 'Maria.'];
  const step: ModelStep = { say, pausesMs: [0, 300], transcript: 'after' };
  const call = await startRealtimeCall({
    [MESSAGE]: [({ told }) => (told.join().includes('did not hear') ? { say: [QUESTION] } : step)],
  });
  await call.answer(GREETING, MESSAGE);
  await call.hears(/leave a message/);
  expect(msOf(call.sent, "It's booked,")).toBe(0);
});

test('P7: the trace has the words that a head start may have played, of a sentence that was then held', async () => {
  const step: ModelStep = { say: ['Sure.', 'Well then, all of that is booked.'], pausesMs: [200], transcript: 'after' };
  const call = await startRealtimeCall({
    [MESSAGE]: [({ told }) => (told.join().includes('did not hear') ? { say: [QUESTION] } : step)],
  });
  await call.answer(GREETING, MESSAGE);
  await call.hears(/leave a message/);
  const { id } = await call.end();
  const events = await call.desk.store.calls.events(id);
  expect(events.filter(({ type }) => type === 'begun')).toMatchObject([{ text: 'Well' }]);
});

test.each(['with', 'after'] as const)(
  'W2: nor do first words that later ones would excuse (%s)',
  async (transcript) => {
    const opening = "We're expecting you,";
    const say = ['Thank you very much.', opening, 'any time that you like for only ninety dollars.'];
    const step = (): ModelStep => ({ say, pausesMs: [0, 300], transcript, until: setTimeout(300) });
    const call = await startRealtimeCall({
      [MESSAGE]: [({ told }) => (told.join().includes('did not hear') ? { say: [QUESTION] } : step())],
    });
    await call.answer(GREETING, MESSAGE);
    await call.hears(/leave a message/);
    expect(msOf(call.sent, opening)).toBe(0);
  },
);

describe('writes', () => {
  test('W1: a caller who talks through the write, and a model that calls the tool again, get one message', async () => {
    const again = 'Please make sure they know my crown came loose.';
    const call = await startRealtimeCall({
      ...MESSAGE_SCRIPT,
      [again]: [{ calls: [SEND_MESSAGE] }, { say: ['Is there anything more you need?'] }],
    });
    call.sms.beforeResponse = async () => {
      call.say(again);
      await eventually(() => expect(call.openai.session.texts('user')).toContain(again));
    };
    await call.answer(GREETING, MESSAGE);
    await call.answer(/Shall I send that/, 'Yes.');
    await call.hears(/anything more/);
    expect(call.sms.requests).toHaveLength(1);
    expect(call.heard.filter((text) => /has been sent/.test(text))).toHaveLength(1);
  });

  test.each([
    ['is empty', '', { interim: 'Yes' }],
    ['fails', 'Yes.', { outcome: 'failed' as const }],
  ])('W3: an interim yes whose final transcript %s writes nothing', async (_, text, transcript) => {
    const call = await startRealtimeCall({ ...MESSAGE_SCRIPT, '': MESSAGE_SCRIPT['Yes.'] });
    await call.answer(GREETING, MESSAGE);
    await call.answer(/Shall I send that/, text, transcript);
    await call.hears(/Shall I send that/);
    expect(call.sms.requests).toEqual([]);
    expect(modelAudio(call)).toEqual([]);
  });

  test('W7: nothing of the routine reply is played or run before a late transcript of an emergency', async () => {
    const emergency = "My husband collapsed and he isn't breathing.";
    const call = await startRealtimeCall({
      'Hello there.': [{ say: ['What can I do for you?'] }],
      [emergency]: [{ say: [INNOCENT], calls: [SEND_MESSAGE] }],
    });
    await call.answer(GREETING, 'Hello there.');
    await call.answer(/do for you/, emergency, { delayMs: 2000 });
    await call.hears(/911/);
    expect(modelAudio(call)).toEqual(['What can I do for you?']);
    const record = await call.end();
    expect(record.handoffs[0]).toMatchObject({ rule: 'emergency' });
    expect(record.usage.toolCalls).toBe(0);
  });
});

describe('turn-taking', () => {
  const LONG = `We are glad to help with that, ${'and with a good many other things besides, '.repeat(6)}of course.`;

  test('T4, T5: a barge-in on the third reply clears the line, and truncates that reply at what was played', async () => {
    const interruption = callerAudio('Sorry, let me stop you there.');
    const call = await startRealtimeCall(
      {
        'Hello there.': [{ say: ['What can I do for you?'] }],
        'I have a question.': [{ say: ['What would you like to know?'] }],
        'Can you help me?': [{ say: [LONG] }],
        'Sorry, let me stop you there.': [{ say: ['Go ahead.'] }],
      },
      { speed: 4 },
    );
    await call.answer(GREETING, 'Hello there.');
    await call.answer(/do for you/, 'I have a question.');
    await call.answer(/like to know/, 'Can you help me?');
    await eventually(() => expect(msOf(call.phone.audio, LONG)).toBeGreaterThan(500));
    expect(msOf(call.sent, LONG)).toBeGreaterThan(10_000);
    const third = call.openai.session.items.find(({ text }) => text === LONG);
    const { turnResponses } = call.openai.session;

    call.phone.sendAudio(interruption.subarray(0, 160));
    await eventually(() => expect(call.clears).toBe(1));
    call.phone.sendAudio(interruption.subarray(160));
    await call.hears(/Go ahead/);
    const truncations = call.openai.session.sent('conversation.item.truncate');
    expect(truncations).toMatchObject([{ item_id: third?.id }]);
    expect(truncations[0]?.audio_end_ms).toBeGreaterThan(0);
    expect(truncations[0]?.audio_end_ms).toBeLessThanOrEqual(msOf(call.phone.audio, LONG));
    expect(call.heard).not.toContain(LONG);
    expect(call.openai.session.turnResponses).toBe(turnResponses + 1);
  });

  test('T7: a tool result that meets an active response waits for it, and is spoken once', async () => {
    const call = await startRealtimeCall(BOOKING_SCRIPT);
    const { openai } = call;
    const scripted = openai.model;
    // The server starts a response of its own just as it takes the tool's result.
    openai.afterSending = (event) => {
      if (event.type !== 'conversation.item.done' || event.item.type !== 'function_call_output') return;
      openai.model = () => ({ say: [INNOCENT], until: new Promise(() => {}) });
      openai.session.respondUnasked();
      openai.model = scripted;
    };
    for (const [question, answer] of BOOKING.slice(0, 1)) await call.answer(question, answer);
    await call.hears(/full name/);
    expect(openai.races).toContain('conversation_already_has_active_response');
    expect(modelAudio(call)).toEqual(['Thursday at 9 AM is available.', 'May I have your full name?']);
  });

  test('T8: a read-back with a word missing is not played, and the next reading is', async () => {
    const misread: string[] = [];
    const call = await startRealtimeCall(MESSAGE_SCRIPT);
    call.openai.read = (line) => {
      if (!line.includes('loose') || misread.length === 2) return { say: [line] };
      misread.push(line.replace(' loose', ''));
      return { say: misread.slice(-1) };
    };
    await call.answer(GREETING, MESSAGE);
    await call.hears(/my crown came loose/);
    expect(misread.map((text) => msOf(call.sent, text))).toEqual([0, 0]);
  });
});
