/** Finds slots for what the caller said. */
import { summaries } from '../../prompts/en.js';
import type { Appointment, Calendar } from '../actions/providers.js';
import { findSlots, searchWindow } from '../business/availability.js';
import type { Wish } from '../business/slot.js';
import { readConsent } from '../language/consent.js';
import { readShift } from '../language/intent.js';
import { findWhens } from '../language/when.js';
import { normalise, wordSet } from '../language/words.js';
import { progress } from './guards.js';
import { Refusal, refuse } from './observation.js';
import type { CallRecord, Offer } from './record.js';
import type { CallFacts } from './tool.js';
import { birthContext, fits, hasDays, type Reading, readWishes, refine, settleDoubt, whenContext } from './wish.js';

const GLUE = wordSet('a an the at on in for of around about please and or to o clock oclock');
/** After any other question, a date or a number is likely a birth date, a name or a phone number. */
const ABOUT_WHEN = new Set(['open', 'when', 'yes_no', 'choice']);
const SLOTS_KEPT = 12;

/**
 * The turns that a quote comes from, oldest first. Whole turns are resolved, never the quote, so that a model can't
 * lift "Tuesday" out of "not Tuesday".
 */
function quotedTurns(quote: string, { business, record, nowMs }: CallFacts): number[] | undefined {
  const context = { ...whenContext(business, nowMs), expectTime: true };
  const meanings = (text: string): string[] =>
    readWishes(text, { business, nowMs, expectTime: true }).map((wish) => JSON.stringify(wish));
  const latestFirst = record.turns.map((text, index) => ({ text, turn: index + 1 })).reverse();
  const whole = latestFirst.find(({ text }) => ` ${normalise(text)} `.includes(` ${normalise(quote)} `));
  if (whole) return [whole.turn];
  const [meant] = meanings(quote);
  const alike = meant && latestFirst.find(({ text }) => meanings(text).includes(meant));
  if (alike) return [alike.turn];

  const wanted = new Set(
    normalise(quote)
      .split(' ')
      .filter((word) => !GLUE.has(word)),
  );
  const turns: number[] = [];
  for (const { text, turn } of latestFirst) {
    const relevant =
      findWhens(text, context).length > 0 || readShift(text) !== undefined || turn === record.turns.length;
    if (
      relevant &&
      normalise(text)
        .split(' ')
        .filter((word) => wanted.delete(word)).length > 0
    )
      turns.unshift(turn);
  }
  return wanted.size === 0 ? turns : undefined;
}

/** The agent's words before a turn say whether a bare number in it is a time. */
function askedForTime(record: Readonly<CallRecord>, turn: number): boolean {
  return turn === record.turns.length && record.question?.expect === 'when';
}

function shifted(text: string, offer: Offer): Pick<Offer, 'wish' | 'declined'> | undefined {
  const shift = readShift(text) ?? (readConsent(text) === 'no' && normalise(text).length < 20 ? 'other' : undefined);
  const starts = offer.slots.map(({ start }) => start).sort();
  const [first, last] = [starts[0], starts.at(-1)];
  if (!shift || !first || !last) return undefined;
  const declined = [...offer.declined, ...starts];
  const oneDay = first.slice(0, 10) === last.slice(0, 10);
  const { time: _, ...wish } = offer.wish;
  const dayAfter = new Date(Date.parse(last.slice(0, 10)) + 86_400_000).toISOString().slice(0, 10);
  const thatDay = { from: first.slice(0, 10), to: first.slice(0, 10) };
  if (shift === 'later' && oneDay) return { declined, wish: { ...thatDay, after: last.slice(11, 16) } };
  if (shift === 'earlier') {
    return { declined, wish: oneDay ? { ...thatDay, before: first.slice(11, 16) } : { to: thatDay.to } };
  }
  if (shift === 'other' && oneDay) return { declined, wish };
  return { declined, wish: { from: dayAfter, after: wish.after, before: wish.before } };
}

/** Folds the quoted turns into the wish so far. */
function resolve(
  when: string | null,
  facts: CallFacts,
  record: CallRecord,
): Pick<Offer, 'wish' | 'declined'> | Refusal {
  const { business, nowMs } = facts;
  const { offer } = record;
  const quoted = when?.trim() ? quotedTurns(when, facts) : [];
  if (!quoted) {
    return refuse('ungrounded', 'The caller did not say that. Pass their own words for when, or ask them.', 'when');
  }
  // What the caller said last is never passed over for an older wish.
  const latest = when && ABOUT_WHEN.has(record.question?.expect ?? 'open') ? [record.turns.length] : [];
  const fresh = [...new Set([...quoted, ...latest])].filter((turn) => turn > (offer?.turn ?? 0));
  let { wish, declined }: Pick<Offer, 'wish' | 'declined'> = offer ?? { wish: {}, declined: [] };
  for (const turn of fresh) {
    const text = record.turns[turn - 1] ?? '';
    const days = new Set(offer?.slots.map(({ start }) => start.slice(0, 10)));
    const near = hasDays(wish) ? (days.size === 1 && wish === offer?.wish ? [...days][0] : wish.from) : undefined;
    const reading: Reading = { business, nowMs, near, expectTime: askedForTime(record, turn) };
    const settled = record.doubt && settleDoubt(text, record.doubt, reading);
    const options = settled ? [settled] : readWishes(text, reading);
    if (options.length === 0) {
      const moved = offer && quoted.includes(turn) ? shifted(text, offer) : undefined;
      if (moved) ({ wish, declined } = moved);
      continue;
    }
    // A time alone belongs to the day that was on offer, or to the day that was in doubt.
    const [onlyDay] = days.size === 1 && wish === offer?.wish ? days : [];
    const bases =
      record.doubt && !settled && !options.some(hasDays)
        ? record.doubt
        : [onlyDay ? { ...wish, from: onlyDay, to: onlyDay, weekdays: undefined } : wish];
    const all = bases.flatMap((base) => options.map((option) => refine(base, option)));
    const offered = all.filter((each) => offer?.slots.some((slot) => fits(slot, each)));
    const left = offered.length === 1 ? offered : all;
    record.doubt = left.length > 1 ? left.slice(0, 4) : undefined;
    if (!record.doubt) ({ wish, declined } = { wish: left[0] ?? wish, declined: [] });
  }
  if (!record.doubt) return { wish, declined };
  return refuse(
    'ambiguous',
    `Ask the caller which they mean: ${record.doubt.map(summaries.wish).join(', or ')}.`,
    'when',
  );
}

export async function search(
  when: string | null,
  moving: Appointment | undefined,
  facts: CallFacts & { record: CallRecord },
  calendar: Calendar,
): Promise<Offer | Refusal> {
  const { business, record, nowMs } = facts;
  const service = moving?.service ?? record.notes.service?.value;
  if (!service) return refuse('missing', 'Ask the caller which service they want.', 'service');
  const resolved = resolve(when, facts, record);
  if (resolved instanceof Refusal) return resolved;
  const wish = moving ? keepTheDay(resolved.wish, moving, birthContext(business, nowMs).now) : resolved.wish;
  const turn = record.turns.length;

  const busy = await calendar.busy(searchWindow(business, wish, nowMs), moving?.id);
  const exclude = moving ? [...resolved.declined, moving.start] : resolved.declined;
  const asked = record.notes.provider?.value;
  const query = { business, service, wish, busy, nowMs, exclude };
  // Someone who moves an appointment keeps their provider, unless only another can see them then.
  const kept = moving && !asked ? findSlots({ ...query, provider: moving.provider }) : undefined;
  const found = kept?.exact ? kept : findSlots({ ...query, provider: asked });

  const slots = found.slots.map((slot) => {
    const known = record.slots.find(
      (each) =>
        each.start === slot.start &&
        each.provider === slot.provider &&
        each.service === service &&
        each.movingId === moving?.id,
    );
    return known ?? { ...slot, id: `s${++record.counters.slotsFound}`, movingId: moving?.id };
  });
  record.slots = [...record.slots.filter((slot) => !slots.includes(slot)), ...slots].slice(-SLOTS_KEPT);
  record.offer = { wish, turn, slots, declined: resolved.declined, miss: found.exact ? undefined : found.reason };
  delete record.notes.slot;
  record.request = moving ? 'move' : 'book';
  progress(record, `offer ${slots.map(({ id }) => id)}`);
  return record.offer;
}

/** "Move it to three" stays on the appointment's day. */
function keepTheDay(wish: Wish, { start }: Appointment, now: string): Wish {
  const day = start.slice(0, 10);
  return wish.time && !hasDays(wish) && day >= now.slice(0, 10) ? { ...wish, from: day, to: day } : wish;
}
