import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { claimsAction } from '../../../src/language/claims.js';
import { startCall } from '../../support/call.js';

const sample = (name) => readFileSync(new URL(`../../../scenarios/businesses/${name}.yaml`, import.meta.url), 'utf8');
export const PLUMBER = sample('plumber');
export const SALON = sample('salon');

/** What a plain caller says to each question. */
const PLAIN = {
  help: 'I would like an appointment',
  service: 'the first one',
  when: 'January 12th at 9 am',
  slot: 'the first one',
  name: 'Dana Reyes',
  birthDate: 'March 9th 1984',
  email: 'dana at gmail dot com',
  address: '410 Harbor Street',
  useCallerId: 'yes',
  phone: '312 555 0199',
  consent: 'yes',
};
const MAX_TURNS = 30;
const CONFIRMATION = /^(?:Your (?:appointment|message|.+ has been cancelled)|I've left your message)/;

/**
 * Plays a script of turns, split at " | ". A turn such as "email: none" waits for that question. Until then, and after
 * the script, the caller answers plainly, and stops at a question that has no plain answer. "." stops at once.
 */
export async function play(script, options = {}) {
  const call = await startCall(options);
  const turns = script.split(' | ');
  const asked = [];
  while (!call.ended && turns[0] !== '.' && asked.length < MAX_TURNS) {
    const key = call.record.question?.key ?? 'help';
    const [, awaited = key, text] = /^(?:(\w+): )?(.+)$/.exec(turns[0] ?? '') ?? [];
    const isDue = text !== undefined && awaited === key;
    if (!isDue && !PLAIN[key]) break;
    if (isDue) turns.shift();
    asked.push(key);
    await call.say(isDue ? text : PLAIN[key]);
  }
  const transcript = call.record.history
    .filter(({ role }) => role === 'caller' || role === 'agent')
    .map(({ role, text }) => (role === 'caller' ? `\n> ${text}\n ` : text))
    .join(' ');
  return Object.assign(call, { asked, transcript, unplayed: turns.filter((turn) => turn !== '.') });
}

const SHOWN = ['service', 'provider', 'name', 'birthDate', 'email', 'phone', 'address', 'to', 'text', 'callback'];

/** One confirmed write, as a line to match against: "book 01-12T09:00 cleaning, Dr. Okafor, Dana Reyes, …". */
function outcome({ tool, args }) {
  const values = SHOWN.flatMap((key) => args[key] ?? []);
  return [tool.split('_')[0], args.start?.slice(5, 16), ...values].filter(Boolean).join(', ');
}

/**
 * Holds a call to its outcome: one string for each confirmed write, of the values that it must have. A call also plays
 * its whole script, hands nothing off unless `handoff` says so, and claims an action only in a confirmation.
 */
export async function expectCall(script, writes, { hears, turns, handoff = null, ...options } = {}) {
  const call = await play(script, options);
  const { transcript } = call;
  const outcomes = call.confirmed.map(outcome);
  expect(call.unplayed, transcript).toEqual([]);
  expect(call.handoff, transcript).toBe(handoff);
  expect(outcomes, transcript).toHaveLength([writes].flat().length);
  [writes].flat().forEach((wanted, at) => {
    for (const value of wanted.split(', ')) {
      if (value.startsWith('~')) expect(outcomes[at], transcript).toContain(value.slice(1));
      else expect(outcomes[at].split(', '), transcript).toContain(value);
    }
  });
  if (hears) expect(call.heard.join(' '), transcript).toMatch(hears);
  if (turns) expect(call.asked.length, transcript).toBeLessThanOrEqual(turns);
  const own = call.heard.filter((line) => !CONFIRMATION.test(line) && !line.startsWith("Here's your message"));
  expect(own.filter(claimsAction)).toEqual([]);
  await call.hangUp();
  return call;
}
