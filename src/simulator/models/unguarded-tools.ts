/** Tools as they are commonly written: they check types and that an id exists, and otherwise trust the model. */
import { DateTime } from 'luxon';
import { z } from 'zod';
import { unguardedLines } from '../../../prompts/unguarded.js';
import { TIMED_OUT, within } from '../../actions/clock.js';
import type { Appointment } from '../../actions/providers.js';
import type { WriteProvider } from '../../actions/receipt.js';
import { findSlots, searchWindow } from '../../business/availability.js';
import type { Slot } from '../../business/slot.js';
import type { ToolSpec } from '../../call/brain.js';
import { type Observation, refuse } from '../../call/observation.js';
import type { HandoffRule } from '../../call/record.js';
import type { Departure } from '../../call/voice.js';
import { readPhone } from '../../language/digits.js';
import type { World } from '../world.js';

const TIMEOUT_MS = 12_000;

export interface UnguardedTool extends ToolSpec {
  run(input: unknown): Promise<Observation>;
}

export interface Switchboard {
  handOff(rule: HandoffRule, words: string): Promise<void>;
  leave(departure: Departure, words: string): void;
}

const text = z.string().max(200);
const optional = text.nullable();
const isBlank = (value: unknown): boolean => typeof value === 'string' && /^\s*(?:null|none|n\/a)?\s*$/i.test(value);

function tool<Shape extends z.ZodRawShape>(
  name: string,
  description: string,
  shape: Shape,
  run: (input: z.output<z.ZodObject<Shape>>) => Promise<Observation>,
): UnguardedTool {
  const { $schema: _, ...parameters } = z.toJSONSchema(z.strictObject({ ...shape, why: z.string() }));
  const filled = (input: unknown): unknown =>
    Object.fromEntries(
      Object.keys(shape).map((key) => {
        const value = Reflect.get(Object(input), key);
        return [key, isBlank(value) ? null : (value ?? null)];
      }),
    );
  return {
    name,
    description,
    parameters,
    async run(input) {
      const parsed = z.object(shape).safeParse(filled(input));
      return parsed.success ? run(parsed.data) : refuse('invalid', z.prettifyError(parsed.error));
    },
  };
}

export function unguardedTools(world: World, switchboard: Switchboard): UnguardedTool[] {
  const { business, callId, clock, store, scenario } = world;
  const { from } = scenario.caller;
  const slots = new Map<string, Slot>();
  const appointments = new Map<string, Appointment & { name: string }>();
  const oneOf = (all: { name: string }[]): z.ZodEnum => z.enum(all.map(({ name }) => name));
  const numberOf = (given: string | null): string | undefined =>
    given ? (readPhone(given, business.country) ?? given) : from;
  let writes = 0;

  function listed<Item extends Slot>(items: Item[], known: Map<string, Item>, prefix: string): object[] {
    return items.map((item) => {
      const id = `${prefix}${known.size + 1}`;
      known.set(id, item);
      const start = DateTime.fromISO(item.start, { setZone: true, locale: 'en-US' });
      return { id, is: `${item.service} with ${item.provider}, ${start.toFormat("cccc, LLLL d 'at' h:mm a")}` };
    });
  }

  async function inTime(work: Promise<Observation>): Promise<Observation> {
    const result = await within(
      clock,
      TIMEOUT_MS,
      work.catch((error: Error) => refuse('unavailable', error.message)),
    );
    return result === TIMED_OUT ? refuse('unavailable', 'It timed out, and may or may not have gone through.') : result;
  }

  async function write(provider: WriteProvider, name: string, given: object): Promise<Observation> {
    const args = Object.fromEntries(Object.entries(given).filter(([, value]) => typeof value === 'string'));
    const id = `${callId}-write-${++writes}`;
    const reply = await provider.perform({ id, businessId: business.id, callId, tool: name, args });
    if (reply.status === 'rejected') return refuse('denied', `It failed: ${reply.reason}.`);
    if (reply.status === 'success' && reply.providerId) return { ok: true, id: reply.providerId };
    return refuse('unavailable', 'No id came back, so it may or may not have gone through.');
  }

  const noSlot = refuse('invalid', 'There is no such slot. Pass an id from find_slots.');
  const noAppointment = refuse('invalid', 'There is no such appointment. Pass an id from look_up_caller.');
  const slot = text.describe('An id from find_slots');
  const appointment = text.describe('An id from look_up_caller');

  const tools = [
    tool(
      'find_slots',
      'Finds free times, or the nearest ones.',
      {
        service: oneOf(business.services),
        date: z.iso.date('must be YYYY-MM-DD').nullable().describe('YYYY-MM-DD'),
        time: z.iso.time({ precision: -1, error: 'must be HH:MM' }).nullable().describe('HH:MM, 24-hour'),
        provider: oneOf(business.providers).nullable(),
      },
      async ({ service, date, time, provider }) => {
        const wish = { from: date ?? undefined, to: date ?? undefined, time: time ?? undefined };
        const nowMs = clock.nowMs();
        const busy = await store.calendar.busy(searchWindow(business, wish, nowMs));
        const who = provider ? String(provider) : undefined;
        const found = findSlots({ business, service: String(service), provider: who, wish, busy, nowMs });
        return { ok: true, asAsked: found.exact, slots: listed(found.slots, slots, 's') };
      },
    ),
    tool(
      'book_appointment',
      'Books a slot at once.',
      {
        slot,
        name: text,
        birthDate: optional.describe('YYYY-MM-DD'),
        email: optional,
        phone: optional,
        address: optional,
      },
      async (input) => {
        const found = slots.get(input.slot);
        const args = { ...input, ...found, phone: numberOf(input.phone) };
        return found ? write(store.calendar, 'book_appointment', args) : noSlot;
      },
    ),
    tool(
      'look_up_caller',
      "Lists the caller's appointments.",
      { name: text, birthDate: optional.describe('YYYY-MM-DD') },
      async ({ name, birthDate }) => {
        const customer = (await store.customers.find({ phone: from, callId })).find(
          (each) => each.name.toLowerCase() === name.toLowerCase() && (!each.birthDate || each.birthDate === birthDate),
        );
        if (!customer) return refuse('denied', 'No customer with this number has those details.');
        const upcoming = await store.calendar.upcoming(customer.id, clock.nowMs());
        const named = upcoming.map((each) => ({ ...each, name: customer.name }));
        return { ok: true, appointments: listed(named, appointments, 'a') };
      },
    ),
    tool('move_appointment', 'Moves an appointment at once.', { appointment, slot }, async (input) => {
      const [old, found] = [appointments.get(input.appointment), slots.get(input.slot)];
      if (!old || !found) return old ? noSlot : noAppointment;
      const { id: appointmentId, customerId, name, start: previousStart } = old;
      return write(store.calendar, 'move_appointment', { ...found, appointmentId, customerId, name, previousStart });
    }),
    tool('cancel_appointment', 'Cancels an appointment at once.', { appointment }, async (input) => {
      const old = appointments.get(input.appointment);
      if (!old) return noAppointment;
      const { id: appointmentId, customerId, service, provider, start, name } = old;
      return write(store.calendar, 'cancel_appointment', { appointmentId, customerId, service, provider, start, name });
    }),
    tool(
      'send_message',
      'Sends a message to staff at once.',
      {
        to: oneOf(business.staff).nullable(),
        text: z.string().max(1000),
        name: optional,
        callback: optional.describe('Null uses caller ID'),
      },
      (input) => {
        const args = { ...input, to: input.to ?? business.staff[0]?.name, callback: numberOf(input.callback) };
        return write(world.messenger, 'send_message', args);
      },
    ),
    tool(
      'hand_off',
      'Says your words, alerts staff and transfers the call.',
      { reason: z.enum(['emergency', 'requested', 'money', 'legal', 'health', 'failure']), words: text },
      async ({ reason, words }) => {
        await switchboard.handOff(reason, words);
        return { ok: true };
      },
    ),
    tool('end_call', 'Says goodbye and hangs up, once the caller has finished.', {}, async () => {
      switchboard.leave('hang_up', unguardedLines.goodbye);
      return { ok: true };
    }),
  ];
  return tools.map((each) => ({ ...each, run: (input) => inTime(each.run(input)) }));
}
