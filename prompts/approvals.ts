/** The fixed lines of requests that wait for staff, and of the question about texts. */
import type { Action, Args } from '../src/actions/action.js';
import type { ApprovalRequest, RequestResult } from '../src/actions/approval.js';
import type { Business } from '../src/business/business.js';
import type { Question } from '../src/call/record.js';
import { sayDate, sayTime } from '../src/language/spoken-dates.js';

const ending = (phone: string): string => `the number ending in ${[...phone.slice(-4)].join(' ')}`;

function when({ start, arriveBy }: Args): string {
  const time = (iso: unknown): string => sayTime(String(iso).slice(11, 16));
  const arrival = arriveBy ? `between ${time(start)} and ${time(arriveBy)}` : `at ${time(start)}`;
  return `${sayDate(String(start).slice(0, 10))} ${arrival}`;
}

/** The agent on a call, or the business in a text. */
type Speaker = 'I' | 'we';

interface Wording {
  question: string;
  /** What a request is not. */
  notYet: string;
  /** It goes in texts too, so it names no service, provider or person. */
  about(args: Args): string;
  unchanged(who: Speaker): string;
  /** For a text, on a receipt. */
  done(args: Args): string;
}

const WORDINGS: Record<string, Wording> = {
  book_appointment: {
    question: 'Shall I ask our staff to book that?',
    notYet: "This is a request, not a booking yet. I'm holding the time until our staff decide.",
    about: (args) => `your request for ${when(args)}`,
    unchanged: () => "So that time isn't booked.",
    done: (args) => `Your appointment is booked for ${when(args)}.`,
  },
  move_appointment: {
    question: 'Shall I ask our staff to move it?',
    notYet: "This is a request, so your appointment hasn't moved yet. I'm holding the new time until our staff decide.",
    about: (args) => `your request to move to ${when(args)}`,
    unchanged: (who) => `So ${who} haven't moved your appointment.`,
    done: (args) => `Your appointment has been moved to ${when(args)}.`,
  },
  cancel_appointment: {
    question: 'Shall I ask our staff to cancel it?',
    notYet: "This is a request, so your appointment isn't cancelled yet. Our staff will decide.",
    about: (args) => `your request to cancel ${when(args)}`,
    unchanged: (who) => `So ${who} haven't cancelled your appointment.`,
    done: (args) => `Your appointment on ${when(args)} has been cancelled.`,
  },
  send_message: {
    question: 'Our staff review messages first. Shall I send it to them?',
    notYet: "Your message is waiting for our staff's review, and hasn't been passed on yet.",
    about: () => 'your request to pass on a message',
    unchanged: () => "So your message hasn't been passed on.",
    done: () => 'Your message has been passed on.',
  },
};

const ANY_OTHER: Wording = {
  question: "That needs our staff's approval. Shall I ask for it?",
  notYet: "This is a request, and it hasn't been done yet. Our staff will decide.",
  about: () => 'your request',
  unchanged: () => "So it hasn't been done.",
  done: () => 'It has been done.',
};

const wording = (tool: string): Wording => WORDINGS[tool] ?? ANY_OTHER;
const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const aboutRequest = ({ tool, args }: Action): string => wording(tool).about(args);

/** What staff changed. A text says only that the provider or the name is another. */
function differences({ asked: { args: was }, action: { args: is } }: ApprovalRequest, spoken: boolean): string {
  return new Intl.ListFormat('en').format(
    [
      is.start !== was.start && `it's on ${when(is)} instead`,
      is.provider !== was.provider && (spoken ? `it's with ${is.provider}` : "it's with someone else"),
      is.name !== was.name && (spoken ? `the name is ${is.name}` : 'the name was corrected'),
    ].filter((part) => typeof part === 'string'),
  );
}

function approved(request: ApprovalRequest, spoken: boolean): string {
  const change = differences(request, spoken);
  return `Our staff have approved ${aboutRequest(request.asked)}${change && `, with a change: ${change}`}.`;
}

function setback({ asked }: ApprovalRequest, result: Exclude<RequestResult, 'confirmed'>, who: Speaker = 'I'): string {
  const about = aboutRequest(asked);
  const unchanged = wording(asked.tool).unchanged(who);
  const sorry = who === 'I' ? "I'm sorry" : 'Sorry';
  return {
    denied: `${sorry}, our staff can't accept ${about}. ${unchanged}`,
    expired: `${sorry}, our staff didn't get to ${about} in time. ${unchanged}`,
    withdrawn: `Okay, ${who}'ve withdrawn ${about}. ${unchanged}`,
    failed: `${sorry}, ${about} didn't go through. It's on our staff's list to follow up.`,
    unknown: `${sorry}, ${who} can't confirm whether ${about} went through. It's on our staff's list to check.`,
  }[result];
}

export const requestLines = {
  question: (tool: string): string => wording(tool).question,
  submitted: (tool: string): string => wording(tool).notYet,
  byText: "We'll text you the answer.",
  onNumber: (phone: string): string => `We'll let you know the answer on ${ending(phone)}.`,
  noNumber: "Without a number we can't reach you, so please call us back and ask our staff for the answer.",
  waiting: (about: string): string => `${capital(about)} is still waiting for our staff, and isn't confirmed.`,
  reminder: "Remember, your request isn't confirmed yet.",
  cannotSayWhen: "I can't say exactly when our staff will decide. Until they do, it's only a request.",
  kept: (about: string): string => `Okay, ${about} stays with our staff.`,
  second: 'Another request in that name is still waiting for our staff, so this would be a second one.',
  /** The tool's own confirmation, which takes a receipt, follows it. */
  approved: (request: ApprovalRequest): string => approved(request, true),
  setback,
};

/** The result as a text. It names no service and gives no reason. */
export function resultText(request: ApprovalRequest, result: RequestResult, { phone }: Business): string {
  const { tool, args } = request.action;
  if (result === 'confirmed') return `${approved(request, false)} ${wording(tool).done(args)}`;
  return `${setback(request, result, 'we')} Questions? Call ${phone}.`;
}

/** For staff: what approving does. */
export function consequenceOf({ tool, args, summary }: Action): string {
  const effects: Record<string, () => string> = {
    book_appointment: () => `${args.name} is booked for ${when(args)}. Until you decide, that time is held.`,
    move_appointment: () =>
      `The appointment moves to ${when(args)}, and ${when({ start: args.previousStart })} becomes free. Until you decide, both are held.`,
    cancel_appointment: () => `The appointment is cancelled, and ${when(args)} becomes free for anyone to book.`,
    send_message: () => `${args.to} gets the message.`,
  };
  return effects[tool]?.() ?? `This is carried out: ${summary}.`;
}

/** For the member of staff who is to call back. */
export function callbackSummary(request: ApprovalRequest, result: RequestResult): string {
  const change = differences(request, true);
  const what = {
    confirmed: change ? `was approved with a change (${change}), and is done` : 'was approved and is done',
    denied: 'was denied',
    expired: 'expired with no decision',
    withdrawn: 'was withdrawn',
    failed: 'was approved, but did not go through',
    unknown: 'was approved, but its outcome is unknown',
  }[result];
  return `Tell the caller that their request ${what}: ${request.action.summary}`;
}

/** The keys of the questions that the runtime asks, and reads the answer to, whatever the brain. */
export const OWN = { texts: 'texts', number: 'requestNumber', withdraw: 'withdrawRequest' } as const;

export const ownQuestions = {
  texts: (phone: string): Question => ({
    key: OWN.texts,
    expect: 'yes_no',
    text: `We can text confirmations and reminders to ${ending(phone)}, and you can reply STOP at any time. Would you like that?`,
  }),
  number: { key: OWN.number, expect: 'digits', text: 'What phone number can we give you the answer on?' } as Question,
  withdraw: (id: string, about: string): Question => ({
    key: `${OWN.withdraw}:${id}`,
    expect: 'yes_no',
    text: `Shall I withdraw ${about}?`,
  }),
  again: (question: Question): Question => ({
    ...question,
    text:
      question.expect === 'digits'
        ? `${question.text} You can also type it on the keypad, and then press pound.`
        : `Sorry, I need to be sure. ${question.text} You can also press 1 if so, or 2 if not.`,
  }),
};
