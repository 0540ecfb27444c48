/** When: what the caller says about days and times, and the next step toward a slot. */
import { afterApology, lines, questions } from '../../../prompts/en.js';
import type { Appointment } from '../../actions/providers.js';
import type { Slot, Wish } from '../../business/slot.js';
import type { Offer, OfferedSlot, Question } from '../../call/record.js';
import { anchorFor, chosenSlot, invitesTime } from '../../call/search/resolve.js';
import { birthContext, fits, readWishes } from '../../call/wish.js';
import { isIndifferent, pointsVaguely, readChoice, readCorrectedChoice, readShift } from '../../language/choices.js';
import * as cue from '../../language/cues.js';
import { readRelative } from '../../language/relative.js';
import { offerRequest } from './message.js';
import { breakNews, type Heard, hasApologised, note, noted, speak, use, type Work } from './plan.js';

const MAX_QUOTE_CHARS = 2000;

export function wishesIn({ turn }: Work, text: string, expectTime = false): Wish[] {
  const { business, nowMs, record } = turn;
  return readWishes(text, { business, nowMs, expectTime, anchor: anchorFor(text, record) });
}

/** The items that a turn's day or time picks out. A weekday is whichever one is among the items. */
export function matching<Item extends Pick<Slot, 'start'>>(work: Work, text: string, items: Item[]): Item[] {
  const { business, nowMs } = work.turn;
  return items.filter((item) => {
    const wishes = readWishes(text, { business, nowMs, expectTime: true, near: item.start.slice(0, 10) });
    return wishes.some((wish) => fits(item, wish));
  });
}

/** A yes to several times is no choice. The second such yes takes the first time, which is then read back. */
function agreedSlot(work: Work, slots: OfferedSlot[]): OfferedSlot | undefined {
  const settles = slots.length === 1 || work.plan.agreedToAll;
  work.plan.agreedToAll = true;
  work.understood = true;
  if (!settles) speak(work, lines.severalTimes);
  return settles ? slots[0] : undefined;
}

function pickedSlot(work: Work, { text, words, consent }: Heard): OfferedSlot | undefined {
  const slots = work.turn.record.offer?.slots ?? [];
  const corrected = readCorrectedChoice(text, slots);
  if (corrected || cue.TURNS_DOWN.test(words) || readRelative(text)) return corrected;
  const byPlace = readChoice(text, slots);
  // A bare "later" picks one of two times, and asks for more than three.
  if (readShift(text)) return slots.length === 2 ? byPlace : undefined;
  if (byPlace) return byPlace;
  const wishes = wishesIn(work, text, true);
  const takesAny = isIndifferent(text) || cue.SOONEST.test(words);
  if (takesAny && wishes.every(({ time, to, after, before }) => !(time ?? to ?? after ?? before))) return slots[0];
  if (wishes.length === 0)
    return consent === 'yes' || cue.OPENS_WITH_YES.test(words) || pointsVaguely(text)
      ? agreedSlot(work, slots)
      : undefined;
  // "Any other time on Tuesday?" asks for more, though one Tuesday is on offer.
  if (cue.ASKS_FOR_MORE.test(words) && wishes.every(({ time }) => !time)) return undefined;
  const [only, rival] = matching(work, text, slots);
  return rival ? undefined : only;
}

/** Another of the times that the caller chose among. Once a birth date has come up, a bare "the third" may be its day. */
function repickedSlot(work: Work, { text, words, asked }: Heard): OfferedSlot | undefined {
  const { offer, notes, turns, question } = work.turn.record;
  const hasOwnList = question?.expect === 'choice' || asked === 'whichBirthDate';
  if (!offer || !notes.slot || exactSlot(offer) || work.plan.stale || hasOwnList) return undefined;
  const justPicked = notes.slot.turn === turns.length - 1 && asked !== 'birthDate' && !work.understood;
  return justPicked || cue.NAMES_AN_OPTION.test(words) ? readCorrectedChoice(text, offer.slots) : undefined;
}

/** Whether the words call for a new search, though they may name no day or time. */
function asksForSearch(work: Work, { text, words, asked, objecting }: Heard): boolean {
  const { plan, turn } = work;
  const hasReference = asked === 'slot' || objecting || plan.goal === 'move' || turn.record.offer !== undefined;
  const shift = readShift(text);
  const vague = shift === 'another_day' || (shift === 'other' && (objecting || asked !== 'slot'));
  if (shift && hasReference && !vague && !cue.OTHER_PROVIDER.test(words)) return true;
  if (plan.goal === 'move' && readRelative(text)) return true;
  if (asked === 'whichWhen') return !work.understood;
  return asked === 'when' && (isIndifferent(text) || cue.ASKS_FOR_OPENINGS.test(words));
}

function turnsDownTime({ plan }: Work, { text, words, asked, objecting, consent }: Heard): boolean {
  if (asked === 'slot') return !plan.stale && (consent === 'no' || readShift(text) !== undefined);
  return objecting && (cue.OBJECTS_TO_WHEN.test(words) || (!plan.stale && readShift(text) !== undefined));
}

export async function takeWhen(work: Work, heard: Heard): Promise<void> {
  const { text, asked } = heard;
  const { plan, turn } = work;
  const picked = asked === 'slot' ? pickedSlot(work, heard) : repickedSlot(work, heard);
  if (picked && (await note(work, 'slot', picked.id))) {
    work.settled = { slot: picked, picked: true };
    return;
  }
  const today = birthContext(turn.business, turn.nowMs).now.slice(0, 10);
  // Unless a day was asked for, one that has passed is a birth date or a part of the caller's story.
  const isWish = ({ to = today }: Wish): boolean => to >= today || asked === 'when' || asked === 'slot';
  const wishes = wishesIn(work, text, invitesTime(turn.record.question) && asked !== '').filter(isWish);
  const chosen = chosenSlot(turn.record);
  if (chosen && wishes.some((wish) => fits(chosen, wish)) && !readShift(text) && !plan.wantsOtherTime) {
    work.understood = true;
  } else if (wishes.length > 0 || asksForSearch(work, heard)) {
    plan.when.push(text);
    work.understood = true;
  } else if (turnsDownTime(work, heard)) {
    plan.wantsOtherTime = true;
    work.understood = true;
  }
}

/** The slot that needs no choosing, because it is the very day and time that the caller asked for. */
export function exactSlot({ wish: { time, from, to }, miss, slots }: Offer): OfferedSlot | undefined {
  return !miss && time && from && from === to ? slots[0] : undefined;
}

async function searchAgain(work: Work, moving: Appointment | undefined): Promise<Question | undefined> {
  const { plan, turn } = work;
  const { record } = turn;
  const when = plan.when.join('\n').slice(-MAX_QUOTE_CHARS) || null;
  Object.assign(plan, { when: [], stale: false, follows: false, wantsOtherTime: false, agreedToAll: false });
  work.settled = undefined;
  const found = await use(work, 'find_slots', { when, appointment: moving?.id }, "The caller's words for when");
  if (!found.ok) {
    if (found.code === 'ambiguous' && record.doubt) return questions.whichWhen(record.doubt);
    if (found.code !== 'unavailable') return questions.when;
    breakNews(work, 'noDiary');
    return offerRequest(work, when ?? plan.stated);
  }
  const { offer } = record;
  const [slot] = offer?.slots ?? [];
  if (!offer || !slot) {
    breakNews(work, 'noSlots');
    plan.wantsOtherTime = true;
    return questions.otherWhen;
  }
  if (!exactSlot(offer) || !(await note(work, 'slot', slot.id))) {
    return hasApologised(work) ? afterApology.slot(offer) : questions.slot(offer);
  }
  work.settled = { slot, picked: false };
  return undefined;
}

/** The next question on the way to a chosen slot, or undefined once there is one. */
export async function chooseSlot(work: Work, moving?: Appointment): Promise<Question | undefined> {
  const { plan, turn } = work;
  const { offer, doubt } = turn.record;
  if (plan.when.length > 0) return searchAgain(work, moving);
  if (doubt) return questions.whichWhen(doubt);
  if (plan.wantsOtherTime) return questions.otherWhen;
  if (!offer) return plan.follows ? searchAgain(work, moving) : questions.when;
  if (plan.stale || offer.slots.length === 0) return searchAgain(work, moving);
  return noted(work, 'slot') ? undefined : questions.slot({ slots: offer.slots });
}
