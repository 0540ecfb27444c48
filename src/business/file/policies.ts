import type { Answer, Ceilings, EmergencyRules, HandoffRules, IntakeField, Limits } from '../business.js';
import type { Field } from './field.js';
import { count, dollars, duration, identifier, oneOf, slug } from './values.js';

const DEFAULT_LIMITS: Limits = {
  call: { minutes: 20, toolCalls: 80, writes: 8, cost: 3 },
  caller: { calls: 20, minutes: 90, toolCalls: 400, writes: 30, cost: 15 },
  day: { calls: 1000, minutes: 5000, toolCalls: 30_000, writes: 3000, cost: 300 },
};
const CEILINGS = ['minutes', 'toolCalls', 'writes', 'cost'] as const;
const SCRIPT_KINDS = [
  'default',
  'medical',
  'self_harm',
  'gas',
  'carbon_monoxide',
  'fire',
  'flooding',
  'other',
] as const;

const topicRule = oneOf(['unless_answered', 'always']);
const intakeField = oneOf<IntakeField>(['name', 'birthDate', 'email', 'phone', 'address'], {
  fullname: 'name',
  dob: 'birthDate',
  dateofbirth: 'birthDate',
  birthday: 'birthDate',
  emailaddress: 'email',
  phonenumber: 'phone',
});

export function readIntake(asked: Field, skippable: Field): { intake: IntakeField[]; optional: IntakeField[] } {
  const intake = new Set<IntakeField>(['name', ...asked.commaList().flatMap((item) => item.read(intakeField) ?? [])]);
  const optional = new Set<IntakeField>();
  for (const item of skippable.commaList()) {
    const field = item.read(intakeField);
    if (field === 'name') item.complain('A booking always needs a name. Remove it from "optional".');
    else if (field && !intake.has(field)) item.complain(`"${field}" is never asked for. Add it to "intake" too.`);
    else if (field) optional.add(field);
  }
  return { intake: [...intake], optional: [...optional] };
}

export function readAnswers(field: Field): Answer[] {
  const ids = new Set<string>();
  return field.list().flatMap((item) => {
    const keys = item.keys(['ask', 'say', 'id']);
    const ask = keys.ask
      .required('Where can I park?')
      .list()
      .flatMap((question) => question.text() ?? []);
    const say = keys.say.required('Behind the building.').text();
    if (!ask[0] || !say) return [];
    const id = keys.id.read(identifier) ?? slug(ask[0]);
    if (ids.has(id)) item.complain(`Two answers have the id "${id}". Give this one another id.`);
    ids.add(id);
    return [{ id, ask, say }];
  });
}

export function readHandoff(field: Field): HandoffRules {
  const { money, legal, health, ring } = field.keys(['money', 'legal', 'health', 'ring']);
  return {
    money: money.read(topicRule) ?? 'unless_answered',
    legal: legal.read(topicRule) ?? 'unless_answered',
    health: health.read(topicRule) ?? 'unless_answered',
    ringSeconds: ring.read(duration('seconds', [5, 600])) ?? 20,
  };
}

export function readEmergency(field: Field): EmergencyRules {
  const { script, phrases, repeat } = field.keys(['script', 'phrases', 'repeat']);
  const scripts: EmergencyRules['scripts'] = {};
  const byKind = script.kind === 'map' ? script.keys(SCRIPT_KINDS) : { default: script };
  for (const [kind, entry] of Object.entries(byKind)) {
    const text = entry.text();
    if (text) scripts[kind as keyof typeof scripts] = text;
  }
  return {
    scripts,
    phrases: phrases.commaList().flatMap((phrase) => phrase.text() ?? []),
    repeatMinutes: repeat.read(duration('minutes', [1, 1440])) ?? 5,
  };
}

export function readLimits(field: Field): Limits {
  const scopes = field.keys(['call', 'caller', 'day']);
  const daily = (scope: 'caller' | 'day'): Limits['day'] => {
    const keys = scopes[scope].keys(['calls', ...CEILINGS]);
    return { calls: keys.calls.read(count) ?? DEFAULT_LIMITS[scope].calls, ...ceilings(keys, DEFAULT_LIMITS[scope]) };
  };
  return {
    call: ceilings(scopes.call.keys(CEILINGS), DEFAULT_LIMITS.call),
    caller: daily('caller'),
    day: daily('day'),
  };
}

function ceilings(keys: Record<keyof Ceilings, Field>, defaults: Ceilings): Ceilings {
  return {
    minutes: keys.minutes.read(duration('minutes', [1, 1_000_000])) ?? defaults.minutes,
    toolCalls: keys.toolCalls.read(count) ?? defaults.toolCalls,
    writes: keys.writes.read(count) ?? defaults.writes,
    cost: keys.cost.read(dollars) ?? defaults.cost,
  };
}
