/** The right outcome. Whatever a scenario leaves out follows from what its caller wants. */
import { TASK_KINDS } from '../../actions/task.js';
import type { Field } from '../../business/file/field.js';
import { oneOf, yesOrNo } from '../../business/file/values.js';
import { DETAILS, type Expected, type ExpectedWrite, type Scenario, type Want, type WriteKind } from '../scenario.js';
import { detailReader, providerOf, serviceOf } from './people.js';
import { given, items, kindOf, sentence, sentences } from './text.js';
import { window } from './times.js';

type Setting = Pick<Scenario, 'business' | 'wants' | 'habits' | 'customers'>;

const KINDS = ['book', 'move', 'cancel', 'message'] as const;
const RULES = ['emergency', 'requested', 'money', 'legal', 'health', 'repeated', 'format', 'limit', 'failure'] as const;

const present = (values: Record<string, string | undefined>): Record<string, string> =>
  Object.fromEntries(Object.entries(values).filter((entry): entry is [string, string] => entry[1] !== undefined));

const isNone = (field: Field): boolean => field.kind === 'text' && /^none$/i.test(field.text() ?? '');

function writeFor(want: Want, { business, habits, customers }: Setting): ExpectedWrite | undefined {
  const { kind, person, service, provider, at, existing } = want;
  if (kind === 'move') return { kind, at, existing, values: present({ provider }), ifGiven: {}, optional: false };
  if (kind === 'cancel') {
    const { date, time } = existing ?? {};
    const start = [{ from: date, to: date, earliest: time, latest: time }];
    return { kind, at: start, values: {}, ifGiven: {}, optional: false };
  }
  if (kind === 'book') {
    const withheld = habits.flatMap((habit) => (habit.kind === 'withholds' ? [habit.detail] : []));
    const onFile = customers.some(({ name }) => name === person.name);
    const needed = business.intake.filter((detail) => !withheld.includes(detail) && (detail === 'name' || !onFile));
    const details = Object.fromEntries(needed.map((detail) => [detail, person[detail]]));
    const ifGiven = present({ birthDate: person.birthDate, email: person.email, address: person.address });
    return { kind, at, values: present({ service, provider, ...details }), ifGiven, optional: false };
  }
  if (!want.message) return undefined;
  const values = present({ text: want.message, callback: person.phone });
  return { kind: 'message', values, ifGiven: present({ name: person.name }), optional: kind !== 'message' };
}

function readWrites(field: Field, setting: Setting): ExpectedWrite[] {
  const { business } = setting;
  const wanted = setting.wants.flatMap((want) => writeFor(want, setting) ?? []);
  if (!given(field) && field.kind !== 'list') return wanted;
  if (isNone(field)) return [];
  function next(kind: WriteKind): ExpectedWrite {
    const index = wanted.findIndex((write) => write.kind === kind);
    const [write] = index < 0 ? [] : wanted.splice(index, 1);
    return { kind, values: {}, ifGiven: {}, ...write, optional: false };
  }
  const readers = {
    ...Object.fromEntries(DETAILS.map((detail) => [detail, detailReader(detail, business)])),
    service: serviceOf(business),
    provider: providerOf(business),
    callback: detailReader('phone', business),
    to: oneOf(business.staff.map(({ name }) => name)),
    text: sentence,
  };
  return items(field, field.commaList()).flatMap((item) => {
    const outer = item.kind === 'text' ? undefined : item.keys(KINDS);
    const kind = outer ? kindOf(item, outer, KINDS) : item.read(oneOf(KINDS));
    if (!kind) return [];
    const write = next(kind);
    if (!outer) return [write];
    const keys: Record<string, Field> = outer[kind].keys(['at', 'optional', ...Object.keys(readers)]);
    for (const [name, reader] of Object.entries(readers)) {
      const value = keys[name];
      if (value && given(value)) write.values[name] = isNone(value) ? null : (value.read(reader) ?? null);
      if (value && given(value)) delete write.ifGiven[name];
    }
    if (keys.at && given(keys.at)) write.at = items(keys.at).flatMap((each) => each.read(window) ?? []);
    return [{ ...write, optional: keys.optional?.read(yesOrNo) ?? false }];
  });
}

export function readExpected(field: Field, setting: Setting): Expected {
  const { wants, customers } = setting;
  const keys = field.keys(['writes', 'handoff', 'tasks', 'heard', 'notHeard']);
  const first = wants.find(({ kind }) => kind === 'emergency' || kind === 'person')?.kind;
  const usual = first === 'person' ? 'requested' : first === 'emergency' ? 'emergency' : 'none';
  const tasks = isNone(keys.tasks)
    ? 'none'
    : keys.tasks.commaList().flatMap((item) => item.read(oneOf(TASK_KINDS)) ?? []);
  const booked = customers.flatMap(({ bookings }) => bookings.map(({ date, time }) => date + time));
  const checked = wants.flatMap(({ kind, existing }) => (kind === 'check' && existing ? [existing] : []));
  const saysWhatIsHeard = given(keys.heard) || given(keys.notHeard);
  if (wants.length > 0 && wants.every(({ kind }) => kind === 'question') && !given(field)) {
    field.complain('A question needs its right outcome. Add one, as in: expect: { heard: free parking }');
  }
  return {
    writes: readWrites(keys.writes, setting),
    handoff: keys.handoff.read(oneOf([...RULES, 'none', 'any'])) ?? usual,
    tasks,
    heard: sentences(keys.heard),
    notHeard: sentences(keys.notHeard),
    told: saysWhatIsHeard ? [] : checked.filter(({ date, time }) => booked.includes(date + time)),
  };
}
