/** The only facts that the agent gives: the owner's answers, and what the business file itself states. */
import { lines } from '../../prompts/en.js';
import type { Answer, Business } from '../business/business.js';
import { hoursOn, sayDayHours, sayHours } from '../business/hours.js';
import { findAnswer, findService } from '../business/lookup.js';
import { type Fact, readFactQuestion } from '../language/intent.js';
import { asksIfHuman } from '../language/person.js';
import type { CallFacts } from './tool.js';
import { readWishes } from './wish.js';

type Facts = Pick<CallFacts, 'business' | 'record' | 'nowMs'>;

const BUILT_IN: Record<Fact | 'automated', (facts: Facts, asked: string) => string | undefined> = {
  hours({ business, nowMs }, asked) {
    const [wish, rival] = readWishes(asked, { business, nowMs });
    const date = !rival && wish?.from === wish?.to ? wish?.from : undefined;
    if (!date) return lines.hours(sayHours(business));
    return lines.hoursOn(date, hoursOn(business, date).length > 0 ? sayDayHours(business, date) : undefined);
  },
  address: ({ business }) => business.address && lines.address(business.address),
  phone: ({ business }) => lines.phone(business),
  services: ({ business }) => lines.services(business),
  providers: ({ business }) => lines.providers(business),
  length({ business, record }, asked) {
    const service =
      findService(business, asked)[0] ?? business.services.find(({ name }) => name === record.notes.service?.value);
    return service && lines.length(service.name, service.minutes);
  },
  automated: () => lines.automated,
};

/** Each id, with the question that it answers. The owner's answer outranks a built-in one of the same id. */
export function answerIds(business: Business): Record<string, string> {
  return {
    hours: 'opening hours',
    ...(business.address ? { address: 'where the business is' } : {}),
    phone: "the business's number",
    services: 'what is offered',
    providers: 'who works here',
    length: 'how long a service takes',
    automated: 'whether you are a person',
    ...Object.fromEntries(business.answers.map(({ id, ask }) => [id, ask[0] ?? id])),
  };
}

export function answerText(facts: Facts, id: string): string | undefined {
  const owners = facts.business.answers.find((answer) => answer.id === id);
  if (owners || !Object.hasOwn(BUILT_IN, id)) return owners?.say;
  return BUILT_IN[id as Fact](facts, facts.record.turns.at(-1) ?? '');
}

/** "How much is it?" is about the service under discussion. */
export function ownersAnswer({ business, record }: Facts, text: string): Answer | undefined {
  const service = record.notes.service?.value;
  const implied =
    service && findService(business, text).length === 0 ? `${text.replace(/\W+$/, '')} for a ${service}?` : undefined;
  return (
    findAnswer(business, text) ??
    (implied && /\b(?:how|what)\b/i.test(text) ? findAnswer(business, implied) : undefined)
  );
}

/** The id of the answer to a turn, if there is one. */
export function answerFor(facts: Facts, text: string): string | undefined {
  return ownersAnswer(facts, text)?.id ?? (asksIfHuman(text) ? 'automated' : readFactQuestion(text));
}
