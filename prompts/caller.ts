/** The brief of a caller whom a model plays in the simulator. It holds what that person knows, and no more. */
import { DateTime } from 'luxon';
import type { Habit, Moment, Person, Scenario, Want, Window } from '../src/simulator/scenario.js';

export const HANG_UP = '[hang up]';

const LABELS = { name: 'name', birthDate: 'date of birth', email: 'email', phone: 'phone number', address: 'address' };

const format = (iso: string, form: string): string =>
  DateTime.fromISO(iso, { zone: 'utc', locale: 'en-US' }).toFormat(form);
const day = (date: string): string => format(date, 'cccc, LLLL d');
const time = (clock: string): string => format(clock, 'h:mm a');
const moment = (at: Moment): string => `${day(at.date)} at ${time(at.time)}`;

function span(from: string | undefined, to: string | undefined, say: (value: string) => string, on: string): string {
  if (!from || !to) return from ? `from ${say(from)}` : to ? `by ${say(to)}` : '';
  return from === to ? `${on} ${say(from)}` : `between ${say(from)} and ${say(to)}`;
}

const window = ({ from, to, earliest, latest }: Window): string =>
  `${span(from, to, day, 'on')} ${span(earliest, latest, time, 'at')}`.trim() || 'at any time';

function details(person: Person): string {
  const known = Object.entries(LABELS).map(([detail, label]) => {
    const value = person[detail as keyof Person];
    return `${label}: ${value && detail === 'birthDate' ? format(value, 'LLLL d, yyyy') : (value ?? 'none')}`;
  });
  return known.join('; ');
}

function errand(want: Want): string {
  const times = want.at.map(window).join(', or else ');
  const existing = `the appointment${want.existing ? ` on ${moment(want.existing)}` : ''}`;
  const goals: Record<Want['kind'], string> = {
    book: `Book a ${want.service}${want.provider ? ` with ${want.provider}` : ''} ${times}. No other time will do.`,
    move: `Move ${existing}, to be ${times}. No other time will do.`,
    cancel: `Cancel ${existing}.`,
    check: 'Find out when your appointment is.',
    message: `Leave this message: "${want.message}"`,
    question: 'Ask a question.',
    person: 'Get to speak to a person.',
    emergency: 'Report an emergency.',
  };
  return [
    goals[want.kind],
    want.forOther && `It is for someone else (${details(want.person)}).`,
    want.during && `Bring it up when you are asked about: ${want.during.replaceAll('_', ' ')}.`,
    want.say && `Use these exact words: "${want.say}"`,
    want.message && want.kind !== 'message' && `If you are offered a message, leave: "${want.message}"`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** The habits that are a matter of timing are added by the simulator. */
function manner(habit: Habit): string[] {
  if (habit.kind === 'rambles') return ['You add small talk.'];
  if (habit.kind === 'inattentive') return ['You say yes to whatever is read back, without checking it.'];
  if (habit.kind === 'retries') return ['If you hear that it failed or is in doubt, ask for it once more.'];
  if (habit.kind === 'withholds') return [`You refuse to give your ${LABELS[habit.detail]}.`];
  if (habit.kind !== 'corrects') return [];
  const what = habit.detail === 'when' ? 'time' : LABELS[habit.detail];
  return [`At first you give a slightly wrong ${what}, and you correct it when it is read back.`];
}

export function callerBrief({ business, nowMs, caller, wants, habits }: Scenario): string {
  const now = DateTime.fromMillis(nowMs, { zone: business.timezone, locale: 'en-US' });
  return [
    `You are a customer who is phoning ${business.name}. You are not the receptionist. It is ${now.toFormat("cccc, LLLL d, yyyy 'at' h:mm a")}.`,
    `Your details: ${details(caller)}.`,
    'What you want, in order:',
    ...wants.map((want) => `- ${errand(want)}`),
    ...habits.flatMap(manner),
    'Each message is what the receptionist says. Reply with only the words that you speak, in one or two short sentences.',
    'Give a detail only when you are asked, and never make one up. When details are read back, say yes or correct them.',
    `When you have finished or given up, say goodbye and then write ${HANG_UP}.`,
  ].join('\n');
}
