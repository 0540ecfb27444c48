import type { Expectation } from '../language/expectation.js';
import { normalise, phrases } from '../language/words.js';
import type { Question } from './record.js';

/** The keys are those of the fixed questions, so that `procedure` can take over on a model's question. */
const TOPICS: [key: string, expect: Expectation, pattern: RegExp][] = [
  ['anythingElse', 'open', phrases('anything else')],
  ['spellName', 'spelling', phrases('spell ~3 name')],
  ['lastName', 'name', phrases('(?<!and )(?:last|family) name|surname')],
  ['name', 'name', phrases('name')],
  ['birthDate', 'birth_date', phrases('birth|birthday|born')],
  ['email', 'email', phrases('email')],
  ['phone', 'digits', phrases('(?:what|which|have|get|give me) ~4 number')],
  ['address', 'address', phrases('address')],
  ['message', 'message', phrases('what ~4 message|what would you like ~3 (?:say|tell|pass)')],
  ['slot', 'when', phrases('which (?:one|would|works|of|time)')],
  ['when', 'when', phrases('when(?! (?:were|was|did))|(?:what|which) (?:day|date|time)')],
  ['service', 'choice', phrases('(?:what|which) ~2 (?:service|kind|type)')],
];

const YES_OR_NO =
  /^(?:is|are|do|does|would|will|shall|should) (?!you (?:like to (?:tell|give)|please|mind|have (?:a|an|your)))/;

/** What a model's own question is about. Rewording one doesn't make it new. */
export function questionIn(sentence: string): Question | undefined {
  const words = normalise(sentence);
  if (
    !sentence.trim().endsWith('?') &&
    !/\b(?:please (?:tell|give|provide|spell)|i (?:just |will )?need your)\b/.test(words)
  ) {
    return undefined;
  }
  const closed = YES_OR_NO.test(words) && !/\b(?:anything else|or)\b/.test(words);
  const [key, expect] = (closed ? undefined : TOPICS.find(([, , pattern]) => pattern.test(words))) ?? [
    words,
    closed ? 'yes_no' : 'open',
  ];
  return { key, expect, text: sentence };
}
