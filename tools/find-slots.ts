import { defineTool, Refusal, refuse, summaries, z } from 'deskline';

export const findSlots = defineTool({
  name: 'find_slots',
  kind: 'read',
  description: 'Finds free times, for a new appointment or for one that is being moved.',
  input: {
    when: z.string().max(2000).nullable().describe("The caller's exact words for when, never a date of your own"),
    service: z.string().max(100).nullable(),
    provider: z.string().max(100).nullable().describe('Only if the caller asked for one'),
    appointment: z.string().max(100).nullable().describe('When moving: the id from look_up_caller'),
  },
  async run({ when, service, provider, appointment }, context) {
    const moving = context.record.verified?.appointments.find(({ id }) => id === appointment);
    if (appointment && !moving) {
      return refuse('ungrounded', 'Pass null, or an id that look_up_caller returned.', 'appointment');
    }
    const noted = [
      service && !moving && context.note('service', service),
      provider && context.note('provider', provider),
    ];
    const offer = noted.find((each) => each instanceof Refusal) ?? (await context.findSlots(when, moving));
    if (offer instanceof Refusal) return offer;
    const slots = offer.slots.map((slot) => ({ id: slot.id, is: summaries.request(slot) }));
    return { ok: true, slots, ...(offer.miss ? { onlyNearest: offer.miss } : {}) };
  },
});
