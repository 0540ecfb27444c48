/** Who may do what to the diary. Every answer comes from trusted state: the business file, the record and the clock. */
import { allow, type Decision, deny } from '../actions/authorize.js';
import { isBookable } from '../business/availability.js';
import type { Slot } from '../business/slot.js';
import { type Refusal, refuse } from './observation.js';
import type { CallFacts } from './tool.js';

/** The slot with this id, if `find_slots` returned it in this call for this purpose. */
export function offeredSlot({ record }: CallFacts, id: string, movingId?: string): (Slot & { slot: string }) | Refusal {
  const found = record.slots.find((slot) => slot.id === id && slot.movingId === movingId);
  if (!found)
    return refuse('ungrounded', 'That is not a slot that find_slots returned for this. Search again.', 'slot');
  const { id: slot, movingId: _, ...rest } = found;
  return { slot, ...rest };
}

export function maySchedule({ business, nowMs }: CallFacts, slot: Slot): Decision {
  return isBookable(business, slot, nowMs) ? allow() : deny('That time can no longer be booked. Search again.');
}

/** Only the verified caller's own appointment, and only outside the cancellation notice. */
export function mayChange({ business, record, nowMs }: CallFacts, appointmentId: string): Decision {
  const appointment = record.verified?.appointments.find(({ id }) => id === appointmentId);
  if (!appointment) return deny("That is not one of the verified caller's appointments.");
  const madeInThisCall = record.actions.some(
    ({ tool, state, args }) => tool === 'book_appointment' && state === 'confirmed' && args.start === appointment.start,
  );
  const inTime = Date.parse(appointment.start) - nowMs >= business.booking.cancelNoticeMinutes * 60_000;
  return inTime || madeInThisCall
    ? allow()
    : deny('It is too close for the agent to change. Offer a message for staff.');
}
