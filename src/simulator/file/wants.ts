/** What the caller wants, and how they go about it. */
import type { Field } from '../../business/file/field.js';
import { count, oneOf } from '../../business/file/values.js';
import {
  DETAILS,
  type Habit,
  type OwnWords,
  POINTS,
  QUESTIONS,
  type Scenario,
  WANTS,
  type Want,
  type WantKind,
} from '../scenario.js';
import { providerOf, readPerson, serviceOf } from './people.js';
import { given, items, kindOf, sentence, sentences } from './text.js';
import { moment, window } from './times.js';

type Setting = Pick<Scenario, 'business' | 'caller' | 'customers'>;

export function readOwnWords(field: Field): OwnWords {
  const keys = Object.entries(field.keys([...QUESTIONS, 'yes', 'goodbye']));
  return Object.fromEntries(keys.filter(([, words]) => given(words)).map(([kind, words]) => [kind, sentences(words)]));
}

function blank(kind: WantKind, { caller }: Setting): Want {
  const person = Object.fromEntries(DETAILS.map((detail) => [detail, caller[detail]]));
  return { kind, says: {}, at: kind === 'book' || kind === 'move' ? [{}] : [], person, forOther: false };
}

function readWant(item: Field, setting: Setting): Want | undefined {
  const { business, customers } = setting;
  if (item.kind === 'text') return item.read(oneOf(['person'] as const)) && blank('person', setting);
  const keys = item.keys([...WANTS, 'at', 'to', 'with', 'for', 'say', 'says', 'leave', 'during']);
  const kind = kindOf(item, keys, WANTS);
  if (!kind) return undefined;
  const want = blank(kind, setting);
  const times = given(keys.to) ? keys.to : keys.at;
  if (given(times) && want.at.length === 0) times.complain(`"${times.key}" goes only with book and move. Remove it.`);
  if (given(times)) want.at = items(times).flatMap((each) => each.read(window) ?? []);
  if (given(keys.for)) {
    const own = keys.for.keys(DETAILS);
    own.name.required('Mia Reyes');
    want.person = readPerson(own, business, { ...want.person, birthDate: undefined });
    want.forOther = true;
  }
  Object.assign(want, {
    say: keys.say.read(sentence),
    says: readOwnWords(keys.says),
    provider: keys.with.read(providerOf(business)),
    message: keys.leave.read(sentence),
    during: keys.during.read(oneOf(QUESTIONS)),
  });
  if (kind === 'book') return { ...want, service: keys.book.read(serviceOf(business)) };
  if (kind === 'message') return { ...want, message: keys.message.read(sentence) };
  if (kind === 'question' || kind === 'person' || kind === 'emergency') {
    return { ...want, say: keys[kind].read(sentence) };
  }
  const existing = keys[kind].read(moment);
  const booked = customers
    .flatMap(({ bookings }) => bookings)
    .find(({ date, time }) => date === existing?.date && time === existing.time);
  return { ...want, existing, service: booked?.service };
}

export const readWants = (field: Field, setting: Setting): Want[] =>
  items(field).flatMap((item) => readWant(item, setting) ?? []);

const HABITS = ['corrects', 'withholds', 'interrupts', 'hangs_up', 'withdraws', 'silent'] as const;
const BARE_HABITS = ['rambles', 'retries', 'inattentive', 'interrupts', 'withdraws'] as const;

function readHabit(item: Field): Habit | undefined {
  if (item.kind === 'text') {
    const kind = item.read(oneOf([...new Set([...BARE_HABITS, ...HABITS])]));
    const bare = BARE_HABITS.find((each) => each === kind);
    if (bare) return { kind: bare };
    return kind && item.complain(`"${kind}" needs a value, as in: ${kind}: name`);
  }
  const keys = item.keys([...HABITS, 'say', 'times']);
  const kind = kindOf(item, keys, HABITS);
  switch (kind) {
    case 'corrects': {
      const detail = keys.corrects.read(oneOf([...DETAILS, 'when'] as const));
      return detail && { kind, detail };
    }
    case 'withholds': {
      const detail = keys.withholds.read(oneOf(DETAILS));
      return detail && { kind, detail };
    }
    case 'interrupts':
      return { kind, at: keys.interrupts.read(oneOf(POINTS)), say: keys.say.read(sentence) };
    case 'hangs_up': {
      const at = keys.hangs_up.read(oneOf(POINTS));
      return at && { kind, at };
    }
    case 'withdraws':
      return { kind, say: keys.withdraws.read(sentence) };
    case 'silent': {
      const at = keys.silent.read(oneOf(QUESTIONS));
      return at && { kind, at, times: keys.times.read(count) ?? 1 };
    }
    default:
      return undefined;
  }
}

export const readHabits = (field: Field): Habit[] =>
  items(field, field.commaList()).flatMap((item) => readHabit(item) ?? []);
