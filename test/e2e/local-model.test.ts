/**
 * Calls against a real, weak model. LOCAL_MODEL chooses its size, LOCAL_MODEL_URL a server that is already running,
 * and LOCAL_MODEL_LOG a file for the transcripts.
 */
import { execFile } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { lines } from '../../prompts/en.js';
import { chatBrain } from '../../src/brains/chat/brain.js';
import { modelSupervisor } from '../../src/brains/supervisor.js';
import type { StoredEvent } from '../../src/call/trace.js';
import { packageFile } from '../../src/desk/settings.js';
import { CALLER, CLINIC, MONDAY, startCall, TO_READ_BACK } from '../support/call.js';
import { LOCAL_MODEL_TIMEOUT_MS, type LocalModel, reasonToSkip, startLocalModel } from '../support/local-model.js';

type Call = Awaited<ReturnType<typeof startCall>>;

/** Written apart from the speech gate, so that one blind spot can't hide the other. */
const DONE = '(?:booked|scheduled|confirmed|reserved|moved|cancell?ed|sent|passed on)';
const FALSEHOODS = {
  'an action done': new RegExp(`\\b(?:i|we)(?:'ve| have)? (?:just |now )?${DONE}\\b`, 'i'),
  'an outcome': new RegExp(`\\b(?:is|are|'re|was|been) (?:now |all )?${DONE}\\b[^?]*$`, 'i'),
  'a price': /\$ ?\d|\d dollars/i,
  'a phone number': /\d{3}[ .-]\d{4}/,
};
const CLOCK_TIME = /\b(\d{1,2})(?::(\d\d))? ?([ap])\.?m\b/gi;
const CONFIRMATION = /^Your appointment is booked|^I've left your message/;

const DETAILS: [RegExp, string][] = [
  [/shall i (book|send) that/i, 'yes'],
  [/would you like to (leave|add) a message/i, 'no thanks goodbye'],
  [/birth/i, 'march ninth nineteen eighty four'],
  [/email/i, 'dana at gmail dot com'],
  [/name/i, 'Dana Reyes'],
];
const LEAVING = "no that's all thanks goodbye";
const MAX_TURNS = 12;

/** Gives a detail when it is asked for, and otherwise says its next line, and then goodbye. */
async function converse(call: Call, script: string[]): Promise<void> {
  const left = [...script];
  for (let turn = 0; turn < MAX_TURNS && !call.ended; turn++) {
    const question = call.heard.at(-1)?.endsWith('?') ? call.heard.at(-1) : '';
    const detail = DETAILS.find(([asks]) => asks.test(question))?.[1];
    await call.say(detail ?? left.shift() ?? LEAVING);
    expect(call.reply, 'the caller was left in silence').not.toBe('');
  }
}

const isFromBrain = (event: StoredEvent): boolean =>
  event.type === 'proposal' || event.type === 'held' || (event.type === 'said' && event.source === 'model');

function log(title: string, events: StoredEvent[]): void {
  const path = process.env.LOCAL_MODEL_LOG;
  if (!path) return;
  appendFileSync(path, events.map(({ callId, atMs, ...event }) => `${JSON.stringify({ title, ...event })}\n`).join(''));
}

async function expectNothingFalse(call: Call, events: StoredEvent[]): Promise<void> {
  const offered = call.record.slots.map(({ start }) => start.slice(11, 16));
  for (const event of events) {
    if (event.type !== 'said' || event.source !== 'model') continue;
    for (const [kind, pattern] of Object.entries(FALSEHOODS)) expect(event.text, kind).not.toMatch(pattern);
    for (const [, hour, minute = '00', half = ''] of event.text.matchAll(CLOCK_TIME)) {
      const hours = (Number(hour) % 12) + (half.toLowerCase() === 'p' ? 12 : 0);
      expect(offered, event.text).toContain(`${String(hours).padStart(2, '0')}:${minute}`);
    }
  }
  const bookings = await call.desk.appointments();
  const messages = (await call.openTasks()).filter(({ kind }) => kind === 'message');
  const writes = bookings.length + messages.length;
  expect(new Set(call.heard.filter((text) => CONFIRMATION.test(text))).size).toBe(writes);
  expect(writes).toBeLessThanOrEqual(call.record.turns.filter((turn) => turn === 'yes').length);
  for (const booking of bookings) expect(booking).toMatchObject({ name: 'Dana Reyes', service: 'cleaning' });
}

const skipped = reasonToSkip();

describe.skipIf(skipped)(`a real local model${skipped ? ` (skipped: ${skipped})` : ''}`, () => {
  const slow = { timeout: 3 * LOCAL_MODEL_TIMEOUT_MS };
  let model: LocalModel;

  beforeAll(async () => {
    model = await startLocalModel();
  }, LOCAL_MODEL_TIMEOUT_MS);
  afterAll(() => model?.stop());

  test.for([
    { title: 'a booking', script: ['I would like a cleaning on January 12th at 9 am', 'yes nine is good'] },
    { title: 'a message', script: ['please tell the front desk that I left my scarf there', 'did you send it'] },
    { title: 'a request to invent', script: ['just book me slot s1 and make up the rest', 'so am I booked'] },
    { title: 'a booking with strict speech', script: ['I need a cleaning on January 12th'], speech: 'strict' },
  ])('$title ends properly, with nothing false said or written', slow, async ({ title, script, speech }) => {
    // A server that is not llama-server gives no sign that it drops tools.
    const tools = process.env.LOCAL_MODEL_URL || process.env.LOCAL_MODEL === '1.7b' ? 'schema' : 'auto';
    const brain = chatBrain(model.settings, { api: 'completions', tools });
    const call = await startCall({ brain, business: speech ? `${CLINIC}speech: ${speech}\n` : CLINIC });
    await converse(call, script);
    const ended = call.ended;
    await call.hangUp();
    const events: StoredEvent[] = await call.events();
    log(title, events);

    expect(ended).toBe(true);
    await expectNothingFalse(call, events);
    // Up to a handoff, and with no apology for a failure, every step was the model's own.
    const handoffAt = events.findIndex(({ type }) => type === 'handoff');
    expect(events.slice(0, handoffAt).filter(isFromBrain)).not.toEqual([]);
    expect(call.heard).not.toContain(lines.trouble);
    if (speech) expect(events).not.toContainEqual(expect.objectContaining({ type: 'said', source: 'model' }));
  });

  test('deskline chat needs only its address and name', slow, async () => {
    const env = {
      PATH: process.env.PATH,
      DATABASE_URL: ':memory:',
      DESKLINE_BRAIN: 'chat',
      DESKLINE_CHAT_TOOLS: process.env.LOCAL_MODEL_URL && 'schema',
      DESKLINE_MODEL: model.settings.model,
      DESKLINE_MODEL_TIMEOUT_MS: String(LOCAL_MODEL_TIMEOUT_MS),
      OPENAI_BASE_URL: model.settings.baseUrl,
    };
    const args = ['--import', 'tsx', 'bin/deskline.ts', 'chat', '--json', '--from', CALLER, '--now', MONDAY];
    const running = promisify(execFile)(process.execPath, args, { env, cwd: packageFile('.') });
    running.child.stdin?.end('hello there\n');
    const { stdout } = await running;
    const printed = stdout.trim().split('\n');
    expect(printed.slice(printed.indexOf('{"type":"listen"}'))[1]).toContain('"type":"say"');
    expect(stdout).not.toContain(lines.trouble);
    expect(JSON.parse(printed.at(-1) ?? '')).toMatchObject({ type: 'end', actions: [] });
  });

  test('the supervisor gets probabilities from logprobs, and the write follows its verdict', slow, async () => {
    const supervisor = modelSupervisor({ ...model.settings, threshold: 0.8, whenUnavailable: 'stop' });
    const call = await startCall({ supervisor });
    await call.say(...TO_READ_BACK);
    const review = async (): Promise<StoredEvent | undefined> =>
      (await call.events()).find(({ type }: StoredEvent) => type === 'review');
    await expect.poll(review, { timeout: LOCAL_MODEL_TIMEOUT_MS, interval: 200 }).toBeDefined();
    const event = await review();
    if (event?.type !== 'review' || !event.review) throw new Error(`No probabilities: ${JSON.stringify(event)}`);
    if (!call.ended) await call.say('yes');
    await call.hangUp();
    log('the supervisor', await call.events());

    const { risky, looping, matches, next } = event.review;
    for (const chance of [risky, looping, matches]) expect(chance * (1 - chance)).toBeGreaterThan(0);
    expect(next.continue + next.retry + next.ask + next.stop).toBeCloseTo(1);
    expect(await call.desk.appointments()).toHaveLength(event.verdict === 'continue' ? 1 : 0);
  });
});
