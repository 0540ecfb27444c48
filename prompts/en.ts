import type { BookArgs, CancelArgs, MessageArgs, MoveArgs } from '../src/actions/providers.js';
import type { Receipt } from '../src/actions/receipt.js';
import type { Business, EmergencyKind } from '../src/business/business.js';
import type { Slot, Wish } from '../src/business/slot.js';
import type { CallRecord, Offer, Question } from '../src/call/record.js';
import { sayPhone } from '../src/language/digits.js';
import { sayEmail } from '../src/language/email.js';
import type { Expectation } from '../src/language/expectation.js';
import { spellOut } from '../src/language/spelling.js';
import { sayBirthDate, sayDate, sayTime } from '../src/language/spoken-dates.js';

type Facts = { business: Business };
type Visit = Pick<Slot, 'service' | 'provider' | 'start' | 'arriveBy'>;

const LISTS = { or: new Intl.ListFormat('en', { type: 'disjunction' }), and: new Intl.ListFormat('en') };
const or = (items: string[]): string => LISTS.or.format(items);
const and = (items: string[]): string => LISTS.and.format(items);
const a = (noun: string): string => `${/^[aeiou]/i.test(noun) ? 'an' : 'a'} ${noun}`;
const sentence = (text: string): string => (/[.!?]$/.test(text) ? text : `${text}.`);

// Stored times carry the business's offset, so their own digits are the local day and time.
const day = (iso: string): string => sayDate(iso.slice(0, 10));
const time = (iso: string): string => sayTime(iso.slice(11, 16));
const arrival = ({ start, arriveBy }: Pick<Slot, 'start' | 'arriveBy'>): string =>
  arriveBy ? `between ${time(start)} and ${time(arriveBy)}` : `at ${time(start)}`;
const when = (slot: Pick<Slot, 'start' | 'arriveBy'>): string => `${day(slot.start)} ${arrival(slot)}`;
/** A business that lists no providers is its own provider, which goes without saying. */
const withProvider = ({ provider }: Visit, business?: Business): string =>
  provider === business?.name ? '' : ` with ${provider}`;
const visit = (slot: Visit, business?: Business): string =>
  `${slot.service}${withProvider(slot, business)} on ${when(slot)}`;

/** A name that was misheard can sound right, so its last part is spelled. */
function spelled(name: string): string {
  const last = name.split(' ').at(-1) ?? '';
  return /^[\p{Script=Latin}'-]+$/u.test(last) ? `${name}, that's ${spellOut(last)}` : name;
}

const PARTS_OF_DAY: Record<string, string> = { '-12:00': 'in the morning', '12:00-17:00': 'in the afternoon' };

function wishInWords({ from, to, time: at, after, before }: Wish): string {
  const days = from && (from === to ? sayDate(from) : `the days from ${sayDate(from)}`);
  const part = PARTS_OF_DAY[`${after ?? ''}-${before ?? ''}`];
  const hour =
    (at && sayTime(at)) ?? part ?? (after && `after ${sayTime(after)}`) ?? (before && `before ${sayTime(before)}`);
  return [days, hour].filter(Boolean).join(at ? ' at ' : ' ') || 'any day';
}

function choices(slots: Slot[]): string {
  const dates = [...new Set(slots.map(({ start }) => start.slice(0, 10)))];
  const on = (date: string): string[] => slots.filter(({ start }) => start.startsWith(date)).map(arrival);
  return dates.map((date) => `${sayDate(date)} ${or(on(date))}`).join('; or ');
}

const MISSES: Record<NonNullable<Offer['miss']>, string> = {
  closed: "We don't have appointments that day.",
  outside_hours: "That doesn't fit our hours.",
  taken: "I'm sorry, that isn't available.",
  too_soon: "That's too short notice for me.",
  too_far: "That's further ahead than I can go.",
  past: 'That time has passed.',
};

const EMERGENCY_SCRIPTS: Record<EmergencyKind, string> = {
  medical: 'This may be a medical emergency. If anyone is in danger, hang up and call 911 now.',
  self_harm: 'If you might hurt yourself, please call or text 988 now. If you are in danger, call 911.',
  gas: "Leave the building now, and don't touch any switches. Once you are outside, call 911.",
  carbon_monoxide: 'Get everyone out into fresh air now, and then call 911.',
  fire: 'Get everyone out now, and then call 911.',
  flooding:
    'If it is safe to, turn off the main water valve, and keep away from wiring. If anyone is in danger, call 911.',
  other: 'If anyone is in danger, hang up and call 911 now.',
};

/** What can come up before the caller has spoken again, and so straight after another apology. */
const BAD_NEWS = {
  noDiary: "I can't see the diary right now.",
  noSlots: "I can't find an opening near then.",
  noRecord: "I can't find an appointment with those details for the number you're calling from.",
  cannotDoThatTime: "I can't do that time after all.",
  messageTooLong: "that's more than I can take down. Could you keep it to a few sentences?",
  noLookUp: "I can't look up appointments without the number that you're calling from.",
  needsStaff: 'that one needs a member of staff.',
};

export type BadNews = keyof typeof BAD_NEWS;

const sorry = (news: string): string => `I'm sorry, ${news}`;

/** Everything that the runtime says by itself, but for questions and outcomes. */
export const lines = {
  notice: ({ name }: Business): string =>
    `Thanks for calling ${name}. I'm an automated assistant, and this call is transcribed.`,
  holding: 'One moment, please.',
  stillWorking: "Thanks for waiting. I'm still working on it.",
  takeYourTime: 'Of course, take your time.',
  stillThere: 'Are you still there?',
  cannotHear: "I'm sorry, I can't hear you.",
  missed: "Sorry, I didn't catch that.",
  trouble: "I'm sorry, I had some trouble there.",
  reconnected: "I'm sorry, we were cut off for a moment.",
  okay: 'Okay.',
  sure: 'Sure.',
  thanks: 'Thank you.',
  welcome: "You're welcome.",
  automated: "I'm an automated assistant. You can ask for a person at any time.",
  offTopic: 'I can only help with appointments, messages and questions about the business.',
  noAnswer: "I'm sorry, I don't have that information.",
  noDiary: sorry(BAD_NEWS.noDiary),
  noSlots: sorry(BAD_NEWS.noSlots),
  noRecord: sorry(BAD_NEWS.noRecord),
  cannotDoThatTime: sorry(BAD_NEWS.cannotDoThatTime),
  needsNumber: 'Our staff need a number to reach you on.',
  messageTooLong: sorry(BAD_NEWS.messageTooLong),
  whyWeAsk: "It's so that our staff have the right record for you.",
  noLookUp: sorry(BAD_NEWS.noLookUp),
  cannotBookWithout: "Without that, I can't make the appointment myself.",
  noAppointments: "I don't see any upcoming appointments for you.",
  takingMessage: 'I can take your message.',
  needsStaff: sorry(BAD_NEWS.needsStaff),
  tooLateToChange: "That appointment is too close for me to change, so it's one for our staff.",
  badEmail: "I'm sorry, I can't use that email address.",
  badBirthDate: "Sorry, that doesn't sound like a date of birth.",
  leftAsItIs: "Okay, I won't go ahead with that.",
  nothingDone: "I haven't booked, changed or sent anything.",
  nothingElseDone: "I haven't done anything besides that.",
  goodbye: 'Thanks for calling. Goodbye.',
  goodbyeSilent: "I still can't hear you, so I'll hang up now. Please call again. Goodbye.",
  goodbyeStuck: "I'm sorry that I couldn't help. Your call is on our staff's list to follow up. Goodbye.",
  goodbyeBroken: "I'm sorry that I couldn't help. Please call again later. Goodbye.",
  transferring: 'Please hold while I try to reach a member of staff.',
  transferringUrgently: "If you stay on the line, I'll try to reach our on-call staff.",
  nobodyAnswered: "I'm sorry, nobody could pick up.",
  cannotTransfer: "I can't put you through to anyone right now.",
  staffMatter: "That's something for our staff rather than me.",
  stuck: "I'm sorry, I'm not managing to help with this.",
  closed: (opening: { date: string; time: string } | undefined): string =>
    opening
      ? `We're closed right now. Our staff are back on ${sayDate(opening.date)} at ${sayTime(opening.time)}.`
      : "We're closed right now.",
  emergency: ({ emergency: { scripts } }: Business, kind: EmergencyKind): string => {
    // A general script must not replace the advice for a danger to life.
    const general = kind === 'other' || kind === 'medical' || kind === 'flooding' ? scripts.default : undefined;
    if (scripts[kind] ?? general) return scripts[kind] ?? general ?? '';
    return [EMERGENCY_SCRIPTS[kind], scripts.default].filter(Boolean).join(' ');
  },
  /** Spoken only once the task is on disk. */
  urgentCallback: (number: string, { country }: Business): string =>
    `There is now an urgent request in the staff inbox, with your number, ${sayPhone(number, country)}.`,
  urgentWithoutNumber: "Without a number, our staff can't call you back. If anyone is in danger, call 911.",
  hours: (hours: string): string => `We're open ${hours}.`,
  hoursOn: (date: string, hours: string | undefined): string =>
    hours ? `On ${sayDate(date)} we're open ${hours}.` : `We're closed on ${sayDate(date)}.`,
  address: (address: string): string => `We're at ${sentence(address)}`,
  phone: ({ phone, country }: Business): string => `Our number is ${sayPhone(phone, country)}.`,
  services: ({ services }: Business): string => `We offer ${and(services.map(({ name }) => name))}.`,
  providers: ({ name: ours, providers }: Business): string =>
    `Appointments are with ${or(providers.map(({ name }) => (name === ours ? 'our team' : name)))}.`,
  length: (service: string, minutes: number): string => `Allow about ${minutes} minutes for ${a(service)}.`,
  onlyWith: (service: string, providers: string[]): string => `For ${a(service)}, it would be ${or(providers)}.`,
  free: (slot: Slot): string => `${when(slot)} is available.`,
  chosen: (slot: Slot): string => `Great, ${when(slot)}.`,
  existing: (visits: Visit[], business?: Business): string =>
    `The diary shows ${and(visits.map((each) => a(visit(each, business))))}.`,
  lookedUpAs: (name: string, birthDate?: string): string =>
    `I tried ${spelled(name)}${birthDate ? `, born ${sayBirthDate(birthDate)}` : ''}.`,
  notOffered: "I'm sorry, that isn't one of the services on my list.",
  oneAtATime: "Let's take them one at a time.",
  thatNext: "Let's finish this one first, and then do that.",
  nextOne: 'Now for the next one.',
  birthDateIs: (date: string): string => `So the date of birth is ${sayBirthDate(date)}.`,
  changed: 'Thanks for the correction.',
  severalTimes: "There's more than one time, so I need to know which.",
  cannotAdvise: "I'm sorry, this is the only advice that I can give.",
  cannotSayWhen: "I'm sorry, I can't say when someone will reach you.",
  worksHours: (provider: string, hours: string): string => `${provider} works ${hours}.`,
  worksOn: (provider: string, date: string, hours: string | undefined): string =>
    hours ? `On ${sayDate(date)} ${provider} works ${hours}.` : `${provider} isn't in on ${sayDate(date)}.`,
};

const question = (key: string, expect: Expectation, text: string): Question => ({ key, expect, text });

const NEAREST = 'The nearest I have is';

const offering = (lead: string, slots: Slot[]): Question =>
  slots.length === 1
    ? question('slot', 'yes_no', `${lead} ${choices(slots)}. Would that work?`)
    : question('slot', 'when', `${lead} ${choices(slots)}. Which would you like?`);

/** A question that is asked again in other words keeps its key. A change of method, such as the keypad, is new. */
export const questions = {
  help: question('help', 'open', 'How can I help you?'),
  menu: question('menu', 'open', 'I can book, move or cancel an appointment, or take a message. Which would you like?'),
  whatIsWrong: question('menu', 'open', "I'm listening, and you can ask for a person at any time. What's wrong?"),
  anythingElse: question('anythingElse', 'open', 'Is there anything else I can help with?'),
  whatNext: question('whatNext', 'open', 'What would you like me to do?'),
  wantToBook: question('wantToBook', 'yes_no', 'Would you like to make an appointment?'),
  service: ({ services }: Business): Question =>
    question('service', 'choice', `Which service would you like: ${or(services.slice(0, 6).map(({ name }) => name))}?`),
  serviceAmong: (names: string[]): Question =>
    question('service', 'choice', `Which service would you like: ${or(names)}?`),
  firstLook: (service: string): Question =>
    question('firstLook', 'yes_no', `We could start with ${a(service)}. Would you like that?`),
  stillWanted: question('stillWanted', 'yes_no', 'You also mentioned one more thing. Would you still like to do that?'),
  when: question('when', 'when', 'What day and time would suit you?'),
  otherWhen: question('when', 'when', 'What other day or time would suit you?'),
  whichWhen: (options: Wish[]): Question =>
    question('whichWhen', 'when', `Do you mean ${options.map(wishInWords).join(', or ')}?`),
  slot: ({ slots, miss }: Pick<Offer, 'slots' | 'miss'>): Question =>
    offering(miss ? `${MISSES[miss]} ${NEAREST}` : 'I have', slots),
  appointment: (visits: Visit[], business?: Business): Question =>
    question(
      'appointment',
      'when',
      `Which appointment do you mean: ${or(visits.map((each) => `the ${visit(each, business)}`))}?`,
    ),
  moveOrAdd: question('moveOrAdd', 'choice', 'Would you like to move that to the new time, or add another?'),
  samePerson: (name: string): Question => question('samePerson', 'yes_no', `Is this one also for ${name}?`),
  name: question('name', 'name', "What's your full name?"),
  theirName: question('name', 'name', "What's the full name of the person it's for?"),
  nameOnRecord: question('name', 'name', "What's the full name on the appointment?"),
  lastName: question('lastName', 'name', "And what's the last name?"),
  spellName: question('spellName', 'spelling', 'Could you spell the name for me?'),
  birthDate: question('birthDate', 'birth_date', "What's your date of birth?"),
  theirBirthDate: question('birthDate', 'birth_date', "What's their date of birth?"),
  birthDateAgain: question('birthDate', 'birth_date', "What's the date of birth, once more?"),
  birthYear: question('birthYear', 'birth_date', 'And what year of birth?'),
  whichBirthDate: (dates: string[]): Question =>
    question('whichBirthDate', 'birth_date', `Is the date of birth ${dates.map(sayBirthDate).join(', or ')}?`),
  birthDateByKeypad: ({ country }: Business): Question =>
    question(
      'birthDateByKeypad',
      'birth_date',
      `What's the date of birth? You can also type it on the keypad, as eight digits: ${country === 'US' ? 'month, day' : 'day, month'}, year.`,
    ),
  email: question('email', 'email', "What's your email address?"),
  spellEmail: question('spellEmail', 'email', 'Could you spell the email address for me?'),
  restOfEmail: question('restOfEmail', 'email', 'And the rest of the email address?'),
  address: question('address', 'address', "What's the street address for the visit?"),
  useCallerId: (number: string): Question =>
    question(
      'useCallerId',
      'yes_no',
      `Is the number you're calling from, ending in ${[...number.slice(-4)].join(' ')}, the best one to reach you on?`,
    ),
  phone: question('phone', 'digits', "What's the best phone number to reach you on?"),
  restOfPhone: question('restOfPhone', 'digits', 'And the rest of the phone number?'),
  phoneByKeypad: question(
    'phoneByKeypad',
    'digits',
    "What's your phone number, with the area code? You can also type it on the keypad, and then press pound.",
  ),
  leaveMessage: question('leaveMessage', 'message', 'Would you like to leave a message for our staff?'),
  addMessage: question('leaveMessage', 'message', 'Would you like to add a message for them?'),
  leaveRequest: question('leaveRequest', 'yes_no', 'Shall I take it as a request for our staff instead?'),
  message: question('message', 'message', 'What message would you like to leave?'),
  whatToChange: question('whatToChange', 'open', 'What would you like to change?'),
  consent: (text: string): Question => question('consent', 'yes_no', text),
  consentByKeypad: (text: string): Question =>
    question('consent', 'yes_no', `Sorry, I need to be sure. ${text} You can also press 1 if so, or 2 if not.`),
};

/** What is read back before a write. The first of `details` is the gist, which can stand alone. */
export interface ReadBack {
  details: string[];
  question: string;
}

export const readBacks = {
  book: (args: BookArgs, business: Business, callerId: string | undefined): ReadBack => ({
    details: [
      `So that's ${a(visit(args, business))}, for ${args.customerId ? args.name : spelled(args.name)}.`,
      args.birthDate && !args.customerId && `Date of birth ${sayBirthDate(args.birthDate)}.`,
      args.email && `Email ${sayEmail(args.email)}.`,
      args.address && `The address is ${sentence(args.address)}`,
      args.phone && args.phone !== callerId && `Phone number ${sayPhone(args.phone, business.country)}.`,
    ].filter((part) => typeof part === 'string'),
    question: 'Shall I book that?',
  }),
  move: (args: MoveArgs, facts?: Facts): ReadBack => ({
    details: [
      `So the ${args.service} for ${args.name} would move from ${when({ start: args.previousStart })} to ${when(args)}${withProvider(args, facts?.business).replace(' ', ', ')}.`,
    ],
    question: 'Shall I move it?',
  }),
  cancel: (args: CancelArgs, facts?: Facts): ReadBack => ({
    details: [`So that's the ${visit(args, facts?.business)}, for ${args.name}.`],
    question: 'Shall I cancel it?',
  }),
  message: ({ to, text, name, callback }: MessageArgs, { country }: Business): ReadBack => ({
    details: [
      `Here's your message for ${to}: ${sentence(text)}`,
      `${name ? `It's from ${name}, and the` : 'The'} callback number is ${sayPhone(callback, country)}.`,
    ],
    question: 'Shall I send that?',
  }),
};

/** Each takes a receipt, so none can be worded without one. */
export const confirmations = {
  book: ({ args }: Receipt<BookArgs>, facts?: Facts): string =>
    `Your appointment is booked: ${a(visit(args, facts?.business))}, for ${args.name}.`,
  move: ({ args }: Receipt<MoveArgs>, facts?: Facts): string =>
    `Your appointment has been moved. It's now ${a(visit(args, facts?.business))}.`,
  cancel: ({ args }: Receipt<CancelArgs>, facts?: Facts): string =>
    `Your ${visit(args, facts?.business)} has been cancelled.`,
  message: ({ args, evidence }: Receipt<MessageArgs>): string =>
    evidence === 'stored'
      ? `I've left your message in the inbox for ${args.to}.`
      : `Your message has been sent to ${args.to}.`,
};

/** For staff: what an action would do. */
export const summaries = {
  book: (args: BookArgs): string => `Book ${a(visit(args))} for ${args.name}`,
  move: (args: MoveArgs): string =>
    `Move ${args.name} from ${when({ start: args.previousStart })} to ${a(visit(args))}`,
  cancel: (args: CancelArgs): string => `Cancel the ${visit(args)} for ${args.name}`,
  message: ({ to, name }: MessageArgs): string => `Message for ${to}${name ? ` from ${name}` : ''}`,
  wish: wishInWords,
  /** The slot that the caller chose, or else what they asked for. */
  sought: ({ notes, slots, offer }: Readonly<CallRecord>): string | undefined => {
    const chosen = slots.find(({ id }) => id === notes.slot?.value);
    if (chosen) return a(visit(chosen));
    return offer && `${a(notes.service?.value ?? 'appointment')}, ${wishInWords(offer.wish)}`;
  },
  /** A message that passes on a booking which the agent can't make. */
  bookingRequest: (sought: string, { birthDate, address }: CallRecord['notes'] = {}): string =>
    [
      `I would like ${sought}`,
      birthDate && `Date of birth ${sayBirthDate(birthDate.value)}`,
      address && `The address is ${address.value}`,
    ]
      .filter(Boolean)
      .join('. '),
  request: (slot: Slot): string => a(visit(slot)),
};

/** The outcomes without a receipt. `flagged` says whether a staff task is on disk. */
export const setbacks = {
  uncertain: (flagged: boolean): string =>
    `I'm sorry, I can't confirm whether that went through. ${flagged ? "It's on our staff's list to check." : "If you don't reach our staff now, please call again to check."}`,
  failed: (flagged: boolean): string =>
    `I'm sorry, that didn't go through. ${flagged ? "It's on our staff's list to follow up." : "If you don't reach our staff now, please call again later."}`,
  stillUncertain: "I can't confirm whether your earlier request went through.",
  slotTaken: "I'm sorry, that time has just been taken, so I couldn't go ahead.",
  refused: "I'm sorry, I can't go ahead with that after all.",
  checkAgain: "I'd like to be sure of this first.",
};

const APOLOGY = /^I'm sorry, \w/;

export const apologises = (text: string): boolean => APOLOGY.test(text);

/** The wordings for straight after an apology, since one is enough. */
export const afterApology = {
  badNews: (news: BadNews): string => BAD_NEWS[news].charAt(0).toUpperCase() + BAD_NEWS[news].slice(1),
  /** A time that has just been lost is not called unavailable as well. */
  slot: (offer: Pick<Offer, 'slots' | 'miss'>): Question =>
    offer.miss === 'taken' ? offering(NEAREST, offer.slots) : questions.slot(offer),
};

/** True for a line that is the same on every call. */
export function isStatic(text: string): boolean {
  return STATIC.has(text);
}

const STATIC = new Set<unknown>([
  ...Object.values(lines),
  ...Object.values(setbacks),
  ...Object.values(questions).map((each) => (typeof each === 'function' ? undefined : each.text)),
  ...['book that', 'move it', 'cancel it', 'send that'].map((action) => `Shall I ${action}?`),
]);
