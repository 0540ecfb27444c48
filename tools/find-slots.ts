import { defineTool, Refusal, refuse, summaries, z } from 'deskline';

const WANTS_ANOTHER = /\b(?:book|new|another|also)\b/i;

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
    const { request, offer: before, verified, counters, turns } = context.record;
    if (
      request === 'move' &&
      !moving &&
      (verified ? verified.appointments.length > 0 : counters.failedLookUps.length === 0) &&
      !WANTS_ANOTHER.test(turns.at(-1) ?? '')
    ) {
      return refuse(
        'missing',
        'The caller asked to move an appointment. Pass its id from look_up_caller.',
        'appointment',
      );
    }
    // A first search always takes account of what the caller has just said.
    const words = when ?? (before ? null : (turns.at(-1) ?? null));
    const noted = [
      service && !moving && context.note('service', service),
      provider && context.note('provider', provider),
    ];
    const offer = noted.find((each) => each instanceof Refusal) ?? (await context.findSlots(words, moving));
    if (offer instanceof Refusal) return offer;
    const [only, rival] = offer.slots;
    // A caller who named this very day and time has chosen it.
    if (only && !rival && !offer.miss && offer.wish.time && offer.wish.from === offer.wish.to && offer.wish.from)
      context.note('slot', only.id);
    const slots = offer.slots.map((slot) => ({ id: slot.id, is: summaries.request(slot) }));
    return { ok: true, slots, ...(offer.miss ? { onlyNearest: offer.miss } : {}) };
  },
});
