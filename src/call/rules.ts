/** The handoff rules that a caller's turn can trip, in their order. They run before any brain sees the turn. */
import { readEmergency } from '../language/emergency.js';
import { asksInSpanish } from '../language/intent.js';
import { wantsPerson } from '../language/person.js';
import { isOffTopic, readTopic } from '../language/topics.js';
import { normalise } from '../language/words.js';
import { ownersAnswer } from './answers.js';
import type { CallRecord, Handoff } from './record.js';
import type { View, Words } from './state.js';

const MAX_TURNS_WITHOUT_PROGRESS = 7;
const MAX_OFF_TOPIC_TURNS = 2;
/** While a message is being taken, only a request this short is for a person now, and not a part of the message. */
const BARE_REQUEST_WORDS = 7;

/** The caller is giving words that will go to staff as they are. */
export const isDictating = ({ question }: Readonly<CallRecord>): boolean => question?.expect === 'message';

export function emergencyIn({ business, record }: View, text: string): Handoff | undefined {
  const found = readEmergency(text, { trade: business.trade, phrases: business.emergency.phrases });
  if (!found) return undefined;
  // Describing the same emergency in the message or with the callback number is not a new one.
  const known = record.handoffs.some(({ emergency }) => emergency === found.kind);
  if (known && (isDictating(record) || record.question?.expect === 'digits')) return undefined;
  const reason = `Emergency: ${found.kind.replace('_', ' ')}`;
  return { rule: 'emergency', reason, emergency: found.kind, language: found.language };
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
  if (wantsPerson(text) && (!dictating || normalise(text).split(' ').length <= BARE_REQUEST_WORDS)) {
    return { rule: 'requested', reason: 'The caller asked for a person', language: asksInSpanish(text) ? 'es' : 'en' };
  }
  const topic = readTopic(text);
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
