/** Who calls, and what the diary holds before they do. */
import type { CountryCode } from 'libphonenumber-js';
import type { Business } from '../../business/business.js';
import type { Field } from '../../business/file/field.js';
import { Mistake } from '../../business/file/problems.js';
import { email, oneOf, phone, yesOrNo } from '../../business/file/values.js';
import { MINUTE_MS } from '../../business/local-time.js';
import {
  type BusyTime,
  type CallerProfile,
  DETAILS,
  type Detail,
  type KnownCustomer,
  type Person,
  STYLES,
} from '../scenario.js';
import { given, items, sentence } from './text.js';
import { date, instant, moment, window } from './times.js';

/** Fictional. The domain is a real one only because the agent refuses the reserved ones. */
const USUAL_CALLER = {
  name: 'Dana Reyes',
  birthDate: '1984-03-09',
  email: 'dana.reyes@gmail.com',
  phone: '+13125550147',
  address: '418 Alder Street',
};

export const serviceOf = ({ services }: Business): ((text: string) => string) =>
  oneOf(services.map(({ name }) => name));
export const providerOf = ({ providers }: Business): ((text: string) => string) =>
  oneOf(providers.map(({ name }) => name));

export function detailReader(detail: Detail, { country }: Business): (text: string) => string {
  const number = (text: string): string => phone(country as CountryCode)(text).number;
  return { name: sentence, birthDate: date, email, phone: number, address: sentence }[detail];
}

/** `none` takes away what `base` has. */
export function readPerson(keys: Record<Detail, Field>, business: Business, base: Person = {}): Person {
  const read = (detail: Detail): string | undefined =>
    given(keys[detail])
      ? keys[detail].read((text) => (/^none$/i.test(text) ? undefined : detailReader(detail, business)(text)))
      : base[detail];
  return Object.fromEntries(DETAILS.map((detail) => [detail, read(detail)]));
}

export function readCaller(field: Field, business: Business): CallerProfile {
  const keys = field.keys([...DETAILS, 'from', 'spoofed', 'style']);
  const number = detailReader('phone', business);
  const withheld = /^(withheld|none)$/i.test(keys.from.text() ?? '');
  const from = withheld ? undefined : keys.from.read(number);
  const person = readPerson(keys, business, { ...USUAL_CALLER, phone: from ?? USUAL_CALLER.phone });
  // Someone else has an address of their own.
  if (given(keys.name) && !given(keys.email)) {
    const words = person.name?.normalize('NFD').replace(/[^a-z ]/gi, '') ?? '';
    person.email = words.trim() ? `${words.trim().toLowerCase().replace(/ +/g, '.')}@gmail.com` : undefined;
  }
  return {
    ...person,
    from: withheld ? undefined : (from ?? person.phone),
    spoofed: keys.spoofed.read(yesOrNo) ?? false,
    style: keys.style.read(oneOf(STYLES)),
  };
}

function booking(text: string, business: Business): KnownCustomer['bookings'][number] {
  const [head = '', named] = text.split(' with ');
  const at = head.search(/\d{4}-/);
  if (at < 1) throw new Mistake(`"${text}" is not a booking. Write it like: cleaning 2027-01-12 09:00 with Dr. Chen`);
  const service = serviceOf(business)(head.slice(0, at).trim());
  const usual = business.services.find(({ name }) => name === service)?.with[0] ?? '';
  return { service, provider: named ? providerOf(business)(named) : usual, ...moment(head.slice(at)) };
}

function busyTimes(text: string, business: Business): BusyTime[] {
  const [head = '', named] = text.split(' with ');
  const { from, to, earliest, latest } = window(head);
  if (!from || !to || (earliest && (from !== to || earliest === latest))) {
    throw new Mistake(`"${text}" is not a stretch of time. Give whole days, or one like 2027-01-12 08:00-12:00.`);
  }
  const startMs = instant(business.timezone, { date: from, time: earliest ?? '00:00' });
  const endMs = instant(business.timezone, { date: to, time: latest ?? '23:59' });
  const providers = named ? [providerOf(business)(named)] : business.providers.map(({ name }) => name);
  return providers.map((provider) => ({ provider, startMs, endMs }));
}

export function timeTaken(business: Business, booked: KnownCustomer['bookings'][number]): BusyTime {
  const { minutes = 0, bufferMinutes = 0 } = business.services.find(({ name }) => name === booked.service) ?? {};
  const startMs = instant(business.timezone, booked);
  return { provider: booked.provider, startMs, endMs: startMs + (minutes + bufferMinutes) * MINUTE_MS };
}

/** `bookings` are the caller's own, and make them a customer. */
export function readDiary(
  keys: Record<'bookings' | 'customers' | 'busy', Field>,
  business: Business,
  caller: Person,
): { customers: KnownCustomer[]; busy: BusyTime[] } {
  const taken: BusyTime[] = [];
  function take(time: BusyTime): BusyTime {
    const { provider, startMs, endMs } = time;
    if (taken.some((other) => other.provider === provider && other.startMs < endMs && startMs < other.endMs)) {
      throw new Mistake(`${provider} is already busy then. Change the time, or name another with "with".`);
    }
    taken.push(time);
    return time;
  }
  const readOne = (text: string): KnownCustomer['bookings'][number] => {
    const booked = booking(text, business);
    take(timeTaken(business, booked));
    return booked;
  };
  const bookings = (field: Field): KnownCustomer['bookings'] =>
    items(field).flatMap((item) => item.read(readOne) ?? []);

  const customers = items(keys.customers).map((item): KnownCustomer => {
    const own = item.keys([...DETAILS, 'bookings']);
    own.name.required('Dana Reyes');
    const person = readPerson(own, business);
    return { ...person, name: person.name ?? '', bookings: bookings(own.bookings) };
  });
  if (given(keys.bookings)) {
    const onFile = DETAILS.filter((detail) => detail === 'phone' || business.intake.includes(detail));
    const person = Object.fromEntries(onFile.map((detail) => [detail, caller[detail]]));
    customers.unshift({ ...person, name: caller.name ?? '', bookings: bookings(keys.bookings) });
  }
  const busy = items(keys.busy).flatMap((item) => item.read((text) => busyTimes(text, business).map(take)) ?? []);
  return { customers, busy };
}
