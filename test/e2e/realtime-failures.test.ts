import { describe, expect, test } from 'vitest';
import { lines } from '../../prompts/en.js';
import { PHRASES } from '../../src/channels/twilio/phrases.js';
import {
  BOOKING,
  BOOKING_SCRIPT,
  eventually,
  MESSAGE,
  type RealtimeCall,
  SEND_MESSAGE,
  startRealtimeCall,
} from '../support/realtime-call.js';

const GREETING = /How can I help/;
const MESSAGE_SCRIPT = { [MESSAGE]: [{ calls: [SEND_MESSAGE] }], 'Yes.': [{ say: ['Sent!'] }] };
const SPOKEN = 'input_audio_buffer.committed';
const TRANSCRIBED = 'conversation.item.input_audio_transcription.completed';

/** Runs the server's clock at about five times life until this holds. */
async function hurry(call: RealtimeCall, holds: () => boolean): Promise<void> {
  await eventually(() => {
    call.clock.skip(40);
    expect(holds(), JSON.stringify([call.heard, call.phone.heard])).toBe(true);
  });
}

/** Answers whatever is asked, as often as it is asked, until the booking is confirmed or the agent has gone. */
async function persist(call: RealtimeCall): Promise<void> {
  const over = (): boolean => call.heard.some((text) => /is booked/.test(text)) || call.phone.heard.length > 0;
  for (let answered = 0; ; ) {
    await hurry(call, () => over() || (call.heard.length > answered && /\?$/.test(call.heard.at(-1) ?? '')));
    if (over()) return;
    answered = call.heard.length;
    const step = BOOKING.find(([question]) => question.test(call.heard.at(-1) ?? ''));
    if (!step) throw new Error(`The caller has no answer to ${JSON.stringify(call.heard)}`);
    await call.pause();
    call.say(step[1]);
  }
}

function killAt(call: RealtimeCall, type: string, nth: number, { staysDead = false } = {}): void {
  let count = 0;
  call.openai.afterSending = (event) => {
    if (event.type !== type || ++count !== nth) return;
    call.openai.down = staysDead;
    call.openai.session.drop(nth % 2 === 0 ? 1011 : undefined);
  };
}

describe.each([
  ['before', SPOKEN],
  ['after', TRANSCRIBED],
])('O1: the model dies %s the transcript', (moment, type) => {
  const turns = BOOKING.map((_, index) => index + 1);

  test.each(turns)('of turn %i and comes back: the booking is made, once', async (turn) => {
    const call = await startRealtimeCall(BOOKING_SCRIPT);
    killAt(call, type, turn);
    await persist(call);
    await eventually(() => expect(call.openai.sessions).toHaveLength(2));
    expect(call.phone.heard).toEqual([]);
    expect(call.heard.filter((text) => /is booked/.test(text))).toHaveLength(1);
    expect((await call.end()).actions).toMatchObject([{ state: 'confirmed' }]);
  });

  test.each(turns)('of turn %i and stays dead: the caller is spoken to, and staff are rung', async (turn) => {
    const call = await startRealtimeCall(BOOKING_SCRIPT);
    killAt(call, type, turn, { staysDead: true });
    await persist(call);
    await hurry(call, () => call.phone.rings.length > 0);
    expect(call.phone.heard.join(' ')).toContain(PHRASES.apology);
    const written = (await call.desk.store.ledger.ofCall(call.phone.sid)).filter(({ state }) => state === 'confirmed');
    expect(written).toHaveLength(moment === 'after' && turn === turns.length ? 1 : 0);
  });
});

test.each(['closes', 'is cut', 'stalls'])('O1: a socket that %s during a write leads to no second one', async (how) => {
  const call = await startRealtimeCall({ ...MESSAGE_SCRIPT, 'Hello?': [{ say: ['I am listening.'] }] });
  call.sms.beforeResponse = async () => {
    if (how === 'stalls') call.openai.session.stalled = 'everything';
    else call.openai.session.drop(how === 'closes' ? 1000 : undefined);
  };
  await call.answer(GREETING, MESSAGE);
  await call.answer(/Shall I send that/, 'Yes.');
  await call.hears(/has been sent/);
  await hurry(call, () => call.openai.sessions.length === 2);
  await call.answer(/anything else/, 'Hello?');
  await call.hears(/I am listening/);
  expect(call.openai.session.texts('assistant')).toContain('Your message has been sent to Front desk.');
  expect(call.sms.requests).toHaveLength(1);
});

test('O1: a caller whose words went into a stalled socket is asked again', async () => {
  const call = await startRealtimeCall(MESSAGE_SCRIPT);
  await call.hears(GREETING);
  call.openai.session.stalled = 'everything';
  call.say(MESSAGE);
  await hurry(call, () => call.heard.includes(lines.missed));
  await call.answer(GREETING, MESSAGE);
  await call.hears(/Shall I send that/);
});

test('O2: responses that fail get an apology, and the procedure finishes the call in the same voice', async () => {
  const call = await startRealtimeCall({});
  call.openai.model = () => ({ status: 'failed' });
  await call.answer(GREETING, 'I would like to leave a message.');
  await call.hears(/I had some trouble/);
  await call.answer(/What message/, 'My crown came loose.');
  const responses = call.openai.session.turnResponses;
  await call.answer(/name/, 'Maria Okafor.');
  await call.hears(/\?$/);
  expect(call.openai.session.turnResponses).toBe(responses);
  expect((await call.end()).tookOver).toBe(true);
});

test('O2: a response that never ends gets a holding line, and then the procedure', async () => {
  const call = await startRealtimeCall({});
  call.openai.model = () => ({ until: new Promise(() => {}) });
  await call.answer(GREETING, 'I would like to leave a message.');
  await hurry(call, () => call.heard.includes(lines.trouble));
  await call.hears(/One moment/);
  await call.hears(/What message/);
});
