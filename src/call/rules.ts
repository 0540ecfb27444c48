/** The handoff rules that a caller's turn can trip, in their order. They run before any brain sees the turn. */
import type { Business } from '../business/business.js';
import { readConsent } from '../language/consent.js';
import { type Emergency, readEmergency } from '../language/emergency.js';
import { asksInSpanish } from '../language/intent.js';
import { wantsPerson } from '../language/person.js';
import { isOffTopic, readTopic } from '../language/topics.js';
import { normalise, phrases } from '../language/words.js';
import { ownersAnswer } from './answers.js';
import type { CallRecord, Handoff } from './record.js';
import type { View, Words } from './state.js';

const MAX_TURNS_WITHOUT_PROGRESS = 7;
const MAX_OFF_TOPIC_TURNS = 2;
/** While a message is being taken, only a request this short is for a person now, and not a part of the message. */
const BARE_REQUEST_WORDS = 7;

const INSISTS = phrases('(?:real|live|actual) (?:person|human)|human being|operator|right now');
const YOU_QUESTION: [RegExp, string][] = [
  [/^(?:are you|is (?:he|she|anyone|the \w+|your \w+))\b/, 'i am'],
  [/^is (?:this|it|that)\b/, 'it is'],
  [/^(?:do you|does (?:he|she))\b/, 'i'],
  [/^(?:would you like me to|shall i|should i)\b/, 'can you'],
  [/^would you\b/, 'i would'],
];

/** The caller is giving words that `procedure` will pass to staff as they are. A model might answer them instead. */
export const isDictating = ({ question, plan }: Readonly<CallRecord>): boolean =>
  question?.expect === 'message' && plan !== undefined;

/** What a yes says: to "Are you having trouble breathing?", that I am. */
function saidByYes({ question }: Readonly<CallRecord>, text: string): string | undefined {
  if (question?.expect !== 'yes_no' || question.key === 'consent' || readConsent(text) !== 'yes') return undefined;
  const words = normalise(question.text);
  const [opening, mine] = YOU_QUESTION.find(([pattern]) => pattern.test(words)) ?? [];
  return opening && mine && mine + words.replace(opening, '').replace(/\byou\b/g, 'me');
}

export function emergencyIn({ business, record }: View, text: string): Handoff | undefined {
  const read = (words: string | undefined): Emergency | undefined =>
    words ? readEmergency(words, { trade: business.trade, phrases: business.emergency.phrases }) : undefined;
  // A pause can fall in the middle of the words that matter.
  const before = record.turns.at(-1);
  const split = before && text.length < 40 && !read(before) ? `${before.replace(/\W+$/, '')} ${text}` : undefined;
  const found = read(text) ?? read(saidByYes(record, text)) ?? read(split);
  return (
    found && {
      rule: 'emergency',
      reason: `Emergency: ${found.kind.replace('_', ' ')}`,
      emergency: found.kind,
      language: found.language,
    }
  );
}

/** Asking for one of the business's own services, such as "a quote", raises no topic. */
function withoutServices({ services }: Business, text: string): string {
  const sensitive = services
    .flatMap(({ name, also }) => [name, ...also])
    .filter((name) => readTopic(name) || readTopic(`I want a ${name}`));
  return sensitive.reduce((rest, name) => ` ${normalise(rest)} `.replaceAll(` ${normalise(name)} `, ' visit '), text);
}

/** An approved answer to one part of a turn does not excuse a dispute in another. */
function isAnswered(view: View, text: string): boolean {
  const parts = text.split(/[.?!;]\s|\b(?:and|but|also|plus)\b/i).filter((part) => readTopic(part));
  return (parts.length > 1 ? parts : [text]).every((part) => ownersAnswer(view, part));
}

/** Every rule but the emergency, which does not wait for the floor. */
export function ruleFor(view: View, { text }: Words): Handoff | undefined {
  const { business, record } = view;
  const dictating = isDictating(record);
  const words = normalise(text);
  const asked =
    wantsPerson(text) && (!dictating || words.split(' ').length <= BARE_REQUEST_WORDS || INSISTS.test(words));
  if (asked || wantsPerson(saidByYes(record, text) ?? '')) {
    // During an emergency, the person that they want is the one on call.
    const emergency = record.handoffs.findLast(({ rule }) => rule === 'emergency');
    if (emergency) return { ...emergency };
    return { rule: 'requested', reason: 'The caller asked for a person', language: asksInSpanish(text) ? 'es' : 'en' };
  }
  const topic = readTopic(text) && readTopic(withoutServices(business, text));
  const raised = record.handoffs.some(({ rule }) => rule === topic);
  if (topic && !(raised && record.request === 'message')) {
    const covered = dictating || isAnswered(view, text);
    if (!covered || (business.handoff[topic] === 'always' && !raised)) {
      return { rule: topic, reason: `The caller raised a ${topic} matter` };
    }
  }
  const { turnsWithoutProgress, offTopicTurns } = record.counters;
  if (offTopicTurns >= MAX_OFF_TOPIC_TURNS && !dictating && isOffTopic(text)) {
    return { rule: 'limit', reason: "The call drifted off the front desk's job" };
  }
  if (turnsWithoutProgress >= MAX_TURNS_WITHOUT_PROGRESS) return { rule: 'limit', reason: 'The call made no progress' };
  const ceiling = view.overLimit();
  return ceiling ? { rule: 'limit', reason: ceiling } : undefined;
}
