import {
  confirmations,
  defineWrite,
  type MoveArgs,
  mayChange,
  maySchedule,
  offeredSlot,
  Refusal,
  readBacks,
  refuse,
  summaries,
  z,
} from 'deskline';

export const moveAppointment = defineWrite({
  name: 'move_appointment',
  description: 'Reads a move back and, on a yes, makes it.',
  input: {
    appointment: z.string().max(100).describe('An id from look_up_caller'),
    slot: z.string().max(20).describe('An id from find_slots'),
  },
  provider: 'calendar',
  request: 'move',
  usable: ({ record }) => record.verified !== undefined && record.slots.some(({ movingId }) => movingId),

  ground(input, context): MoveArgs | Refusal {
    const { verified } = context.record;
    const old = verified?.appointments.find(({ id }) => id === input.appointment);
    if (!verified || !old) return refuse('ungrounded', 'Pass an id that look_up_caller returned.', 'appointment');
    const slot = offeredSlot(context, input.slot, old.id);
    if (slot instanceof Refusal) return slot;
    const { customerId, id: appointmentId, start: previousStart } = old;
    return { ...slot, appointmentId, customerId, name: verified.customer.name, previousStart };
  },

  authorize(args, facts) {
    const change = mayChange(facts, args.appointmentId);
    return change.kind === 'allow' ? maySchedule(facts, args) : change;
  },
  readBack: readBacks.move,
  confirmation: confirmations.move,
  summary: summaries.move,
});
