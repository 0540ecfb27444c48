import {
  type CancelArgs,
  confirmations,
  defineWrite,
  mayChange,
  type Refusal,
  readBacks,
  refuse,
  summaries,
  z,
} from 'deskline';

export const cancelAppointment = defineWrite({
  name: 'cancel_appointment',
  description: 'Reads a cancellation back and, on a yes, makes it.',
  input: { appointment: z.string().max(100).describe('An id from look_up_caller') },
  provider: 'calendar',
  request: 'cancel',
  usable: ({ record }) => (record.verified?.appointments.length ?? 0) > 0,

  ground({ appointment }, { record: { verified } }): CancelArgs | Refusal {
    const found = verified?.appointments.find(({ id }) => id === appointment);
    if (!verified || !found) return refuse('ungrounded', 'Pass an id that look_up_caller returned.', 'appointment');
    const { id: appointmentId, customerId, service, provider, start } = found;
    return { appointmentId, customerId, service, provider, start, name: verified.customer.name };
  },

  authorize: (args, facts) => mayChange(facts, args.appointmentId),
  readBack: readBacks.cancel,
  confirmation: confirmations.cancel,
  summary: summaries.cancel,
});
