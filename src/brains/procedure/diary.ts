/** Booking, moving, cancelling and checking: what the caller says about the visit, and the next step toward it. */
import { lines, questions } from '../../../prompts/en.js';
import type { Appointment } from '../../actions/providers.js';
import type { IntakeField } from '../../business/business.js';
import { findProvider, findService } from '../../business/lookup.js';
import type { Slot } from '../../business/slot.js';
import type { Observation } from '../../call/observation.js';
import { mayChange } from '../../call/policy.js';
import type { Question } from '../../call/record.js';
import { fits, readWishes } from '../../call/wish.js';
import { readConsent } from '../../language/consent.js';
import { isIndifferent, readChoice, readShift } from '../../language/intent.js';
import { splitMove } from '../../language/when.js';
import { normalise, phrases } from '../../language/words.js';
import { type Heard, questionFor } from './details.js';
import { offerMessage, offerRequest } from './message.js';
import { miss, note, noted, speak, use, type Work } from './plan.js';

const OBJECTS_TO_WHEN = phrases(
  '(?:the|that|a different|another|wrong|change) (?:time|day|date(?! of birth))|^(?:time|day|date)$',
);
const OBJECTS_TO_SERVICE = phrases('(?:the|wrong|different|another) (?:service|treatment)');
const SOMEONE_ELSE = phrases('(?:different|another|other) (?:doctor|dentist|stylist|plumber|provider)');
const TURNS_DOWN = phrases('not|neither|none|other|else|instead of|except');

/** The items that a turn's day or time picks out. A weekday is whichever one is among the items. */
function matching<Item extends Pick<Slot, 'start'>>(work: Work, text: string, items: Item[]): Item[] {
  const { business, nowMs } = work.turn;
  return items.filter((item) => {
    const wishes = readWishes(text, { business, nowMs, expectTime: true, near: item.start.slice(0, 10) });
    return wishes.some((wish) => fits(item, wish));
  });
}

export async function takeService(work: Work, { text, objecting }: Heard): Promise<void> {
  const { plan, turn } = work;
  const before = [noted(work, 'service'), noted(work, 'provider')].join();
  const [service, rival] = findService(turn.business, text);
  if (service && !rival) await note(work, 'service', service.name);
  else if (objecting && OBJECTS_TO_SERVICE.test(normalise(text))) turn.forget('service');

  const provider = findProvider(turn.business, text);
  const current = turn.record.slots.find(({ id }) => id === noted(work, 'slot')) ?? turn.record.offer?.slots[0];
  const other = turn.business.providers.find(({ name }) => name !== current?.provider);
  if (typeof provider === 'object') await note(work, 'provider', provider.name);
  else if (current && SOMEONE_ELSE.test(normalise(text))) await note(work, 'provider', other?.name);
  else if (provider === 'any') turn.forget('provider');
  const changed = before !== [noted(work, 'service'), noted(work, 'provider')].join();
  plan.stale ||= changed;
  work.understood ||= changed;
}

async function takeChoice(work: Work, { text }: Heard): Promise<boolean> {
  const { business, nowMs, record } = work.turn;
  const slots = record.offer?.slots ?? [];
  const wishes = readWishes(text, { business, nowMs, expectTime: true });
  const consent = readConsent(text);
  if (work.plan.stale || TURNS_DOWN.test(normalise(text).replace(/\b(?:do|does) not (?:matter|mind|care)/, '')))
    return false;
  const byPlace = readChoice(text, slots);
  if (byPlace) return note(work, 'slot', byPlace.id);
  if (isIndifferent(text) && wishes.every(({ time, to }) => !time && !to)) return note(work, 'slot', slots[0]?.id);
  if (wishes.length === 0) {
    // A yes to several times is understood, but it is no choice yet.
    work.understood ||= consent === 'yes';
    return consent === 'yes' && slots.length === 1 && note(work, 'slot', slots[0]?.id);
  }
  const [only, rival] = readShift(text) ? [] : matching(work, text, slots);
  return !rival && note(work, 'slot', only?.id);
}

export async function takeWhen(work: Work, heard: Heard): Promise<void> {
  const { text, asked, objecting } = heard;
  const { plan, turn } = work;
  const { business, nowMs, record } = turn;
  if (asked === 'slot' && (await takeChoice(work, heard))) return;
  const expectTime = record.question?.expect === 'when';
  const wishes = readWishes(text, { business, nowMs, expectTime });
  const chosen = record.slots.find(({ id }) => id === noted(work, 'slot'));
  const { from, to } = plan.goal === 'move' ? splitMove(text) : {};

  const aboutExisting = plan.goal === 'cancel' || plan.goal === 'check' || asked === 'appointment';
  if (aboutExisting || from) {
    plan.which = from ?? (wishes.length > 0 || asked === 'appointment' ? text : plan.which);
    if (asked === 'appointment' || (objecting && wishes.length > 0)) plan.appointment = undefined;
    work.understood ||= wishes.length > 0;
    if (!to) return;
  }
  if (chosen && wishes.length > 0 && wishes.some((wish) => fits(chosen, wish)) && !readShift(text)) {
    work.understood = true;
    return;
  }
  const turnedDown = asked === 'slot' && readConsent(text) === 'no' && wishes.length === 0 && !readShift(text);
  const shifts = (asked === 'slot' || objecting) && readShift(text) !== undefined && !plan.stale;
  const anyTime = asked === 'when' && isIndifferent(text);
  const settles = asked === 'whichWhen' && (!work.understood || wishes.length > 0);
  if (wishes.length > 0 || shifts || anyTime || settles) {
    plan.when.push(text);
    work.understood = true;
  } else if ((turnedDown && !plan.stale) || (objecting && OBJECTS_TO_WHEN.test(normalise(text)))) {
    turn.forget('slot');
    miss(work, 'slot');
    plan.wantsOtherTime = true;
    work.understood = true;
  }
}

/** Returns the next question on the way to a chosen slot, or undefined once there is one. */
async function chooseSlot(work: Work, moving?: Appointment): Promise<Question | undefined> {
  const { plan, turn } = work;
  const { record } = turn;
  if (plan.when.length === 0 && plan.wantsOtherTime) return questions.otherWhen;
  if (plan.when.length === 0 && !record.offer) return record.doubt ? questions.whichWhen(record.doubt) : questions.when;
  if (plan.when.length > 0 || plan.stale || record.offer?.slots.length === 0) {
    const when = plan.when.join('\n').slice(-2000) || null;
    Object.assign(plan, { when: [], stale: false, wantsOtherTime: false });
    const found = await use(work, 'find_slots', { when, appointment: moving?.id }, "The caller's words for when");
    if (!found.ok) {
      if (found.code === 'ambiguous' && record.doubt) return questions.whichWhen(record.doubt);
      if (found.code !== 'unavailable') return questions.when;
      speak(work, lines.noDiary);
      return offerRequest(work, when ?? plan.stated);
    }
    const { offer } = record;
    const [slot] = offer?.slots ?? [];
    if (!offer || !slot) {
      speak(work, lines.noSlots);
      plan.wantsOtherTime = true;
      return questions.otherWhen;
    }
    const { time, from, to } = offer.wish;
    if (!offer.miss && time && from && from === to) {
      await note(work, 'slot', slot.id);
      work.found = slot;
    }
    return noted(work, 'slot') ? undefined : questions.slot(offer);
  }
  if (record.doubt) return questions.whichWhen(record.doubt);
  return noted(work, 'slot') || !record.offer ? undefined : questions.slot({ slots: record.offer.slots });
}

/** A write that starts its read-back ends the turn. Any refusal that is left is one for staff. */
function afterWrite(work: Work, result: Observation): Question | undefined {
  if (result.ok || work.turn.signal.aborted) return undefined;
  if (result.code === 'denied' && work.plan.goal !== 'cancel' && !work.plan.wantsOtherTime) {
    speak(work, lines.cannotDoThatTime);
    work.turn.forget('slot');
    work.plan.wantsOtherTime = true;
    return questions.otherWhen;
  }
  speak(work, lines.needsStaff);
  return offerMessage(work);
}

export async function book(work: Work): Promise<Question | undefined> {
  const { plan, turn } = work;
  const { business, record } = turn;
  if (business.services.length === 1) await note(work, 'service', business.services[0]?.name);
  const service = business.services.find(({ name }) => name === noted(work, 'service'));
  if (!service) return questions.service(business);
  const provider = noted(work, 'provider');
  if (provider && !service.with.includes(provider)) {
    speak(work, lines.onlyWith(service.name, service.with));
    turn.forget('provider');
  }
  const choosing = await chooseSlot(work);
  if (choosing || turn.signal.aborted) return choosing;

  const asking = plan.lastFor ? questions.samePerson(plan.lastFor) : await intake(work);
  if (asking && work.found) speak(work, lines.free(work.found));
  if (asking) return asking;
  const needed = (field: IntakeField): boolean => business.intake.includes(field) && !business.optional.includes(field);
  if (!record.verified && plan.without.some((field) => needed(field) && !noted(work, field))) {
    speak(work, lines.cannotBookWithout);
    return offerRequest(work, null);
  }
  if (plan.objected) return questions.whatToChange;
  return afterWrite(
    work,
    await use(
      work,
      'book_appointment',
      { slot: noted(work, 'slot') },
      'The caller chose this slot and gave each detail',
    ),
  );
}

/** A returning customer is not asked again for what their record holds. */
async function intake(work: Work): Promise<Question | undefined> {
  const { plan, turn } = work;
  const { business, record } = turn;
  const identity: IntakeField[] = business.intake.filter((field) => field === 'name' || field === 'birthDate');
  for (const field of identity) {
    const question = questionFor(work, field);
    if (question) return question;
  }
  if (!plan.lookedUp && record.from && noted(work, 'name') && record.counters.failedLookUps.length === 0) {
    plan.lookedUp = true;
    const found = await use(work, 'look_up_caller', {}, 'A returning customer need not give their details again');
    if (found.ok) await note(work, 'name', record.verified?.customer.name);
  }
  const customer = record.verified?.customer;
  const known =
    customer?.name === noted(work, 'name') && customer?.birthDate === noted(work, 'birthDate') ? customer : undefined;
  const rest = business.intake.filter((field) => !identity.includes(field) && (!known?.[field] || plan.misses[field]));
  // Without caller ID, staff would have no way to reach the customer.
  if ((!record.from && (plan.misses.phone ?? 0) < 2) || (record.from && plan.misses.phone)) rest.push('phone');
  if ((plan.misses.email ?? 0) >= 3) plan.without.push('email');
  return rest.map((field) => questionFor(work, field)).find(Boolean);
}

/** Returns the next question on the way to the caller's record, or undefined once it is open. */
async function verify(work: Work): Promise<Question | undefined> {
  const { plan, turn } = work;
  const { business, record } = turn;
  if (record.verified?.customer.name === noted(work, 'name') && record.verified) return undefined;
  if (!record.from && !record.actions.some(({ state }) => state === 'confirmed')) {
    speak(work, lines.noLookUp);
    return offerRequest(work, plan.stated);
  }
  const asking =
    questionFor(work, 'name', true) ??
    (business.intake.includes('birthDate') ? questionFor(work, 'birthDate') : undefined);
  if (asking) return asking;
  const found = await use(work, 'look_up_caller', {}, 'The caller gave their name and birth date');
  if (found.ok) {
    await note(work, 'name', record.verified?.customer.name);
    return undefined;
  }
  speak(work, found.code === 'unavailable' ? lines.noDiary : lines.noRecord);
  return offerRequest(work, plan.stated);
}

function pickAppointment(work: Work, appointments: Appointment[]): Appointment | undefined {
  const { which, appointment } = work.plan;
  const byService = appointments.filter(({ service }) => service === noted(work, 'service'));
  const byWhen = which ? matching(work, which, appointments) : [];
  const byPlace = which ? readChoice(which, appointments) : undefined;
  const [only] = [appointments, byPlace ? [byPlace] : [], byWhen, byService].find(({ length }) => length === 1) ?? [];
  return appointments.find(({ id }) => id === appointment) ?? only;
}

export async function change(work: Work): Promise<Question | undefined> {
  const { plan, turn } = work;
  const verifying = await verify(work);
  if (verifying || turn.signal.aborted) return verifying;
  const appointments = turn.record.verified?.appointments ?? [];
  if (appointments.length === 0 || plan.goal === 'check') {
    speak(work, appointments.length > 0 ? lines.existing(appointments.slice(0, 3)) : lines.noAppointments);
    const cancelling = plan.goal === 'cancel';
    plan.goal = undefined;
    return appointments.length > 0 || cancelling ? questions.anythingElse : questions.wantToBook;
  }
  const picked = pickAppointment(work, appointments);
  if (!picked) return questions.appointment(appointments.slice(0, 4));
  const isNew = plan.appointment !== picked.id;
  plan.appointment = picked.id;
  if (mayChange(turn, picked.id).kind !== 'allow') {
    speak(work, lines.tooLateToChange);
    return offerRequest(work, plan.stated);
  }
  const appointment = picked.id;
  if (plan.goal === 'cancel') {
    if (plan.objected) return questions.whatNext;
    return afterWrite(
      work,
      await use(work, 'cancel_appointment', { appointment }, 'The verified caller asked to cancel'),
    );
  }
  // In "move my appointment on Tuesday", the day is the old one.
  if (isNew) plan.when = plan.when.filter((text) => splitMove(text).to || matching(work, text, [picked]).length === 0);
  if (isNew && plan.when.length === 0) speak(work, lines.existing([picked]));
  const choosing = await chooseSlot(work, picked);
  if (choosing || turn.signal.aborted) return choosing;
  if (plan.objected) return questions.whatToChange;
  const input = { appointment, slot: noted(work, 'slot') };
  return afterWrite(work, await use(work, 'move_appointment', input, 'The verified caller chose this slot'));
}
