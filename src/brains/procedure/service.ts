/** Which service, and with whom. */
import { lines, questions } from '../../../prompts/en.js';
import type { Service } from '../../business/business.js';
import { findDescribedService, findProvider, findService, firstLook } from '../../business/lookup.js';
import type { Question } from '../../call/record.js';
import { chosenSlot } from '../../call/search/resolve.js';
import { isIndifferent, readChoice, readKeyedChoice } from '../../language/choices.js';
import * as cue from '../../language/cues.js';
import { asksSomething } from '../../language/intent.js';
import { offerRequest } from './message.js';
import { type Heard, miss, note, noted, speak, type Work } from './plan.js';
import { wishesIn } from './slots.js';

const names = (services: Service[]): string[] => services.map(({ name }) => name);

/** A caller who names a time, or leaves it to us, has taken up the offer. */
function goesAlong(work: Work, { text, words }: Heard): boolean {
  if (cue.OPENS_WITH_NO.test(words) && !cue.UNSURE.test(words)) return false;
  const leavesItToUs = [cue.UNSURE, cue.SOONEST, cue.ASKS_FOR_OPENINGS].some((pattern) => pattern.test(words));
  return leavesItToUs || isIndifferent(text) || wishesIn(work, text).length > 0;
}

/** What the caller names, picks from the list, describes or refers back to, in that order. */
function servicesMeant(work: Work, heard: Heard): string[] {
  const { text, words, asked, consent } = heard;
  const { plan, turn } = work;
  const { business } = turn;
  const named = names(findService(business, text));
  if (named.length > 0 || noted(work, 'service')) return named;
  const listed = asked === 'service' ? (plan.services ?? names(business.services)) : [];
  const agreed = asked === 'firstLook' && (consent === 'yes' || cue.OPENS_WITH_YES.test(words));
  const refersBack =
    cue.SAME_SERVICE.test(words) || (!plan.lastFor && asked !== 'service' && cue.REFERS_BACK.test(words));
  const picked = agreed ? firstLook(business)?.name : (readChoice(text, listed) ?? readKeyedChoice(text, listed));
  const described = names(findDescribedService(business, text));
  if (picked) return [picked];
  const advice = asked === 'firstLook' && described.length === 0 ? firstLook(business) : undefined;
  if (advice && goesAlong(work, heard)) return [advice.name];
  return described.length === 0 && refersBack && plan.lastService ? [plan.lastService] : described;
}

async function takeWhat(work: Work, heard: Heard): Promise<void> {
  const { plan, turn } = work;
  const { words, asked, objecting } = heard;
  const meant = servicesMeant(work, heard);
  const [service, second] = meant;
  const wantsBoth = second && plan.goal === 'book' && cue.joinsTwoServices(words) && !objecting;
  if (wantsBoth) {
    plan.next.push({ goal: 'book', text: '', service: second });
    speak(work, lines.oneAtATime);
  }
  if (service && (!second || wantsBoth)) {
    await note(work, 'service', service);
  } else if (second && !meant.includes(noted(work, 'service') ?? '')) {
    plan.services = meant;
    work.understood = true;
  } else if (objecting && cue.OBJECTS_TO_SERVICE.test(words)) {
    turn.forget('service');
  } else if (
    !noted(work, 'service') &&
    (cue.HAS_A_PROBLEM.test(words) || (asked === 'service' && cue.UNSURE.test(words)))
  ) {
    plan.needsAdvice = true;
    work.understood = true;
  }
  plan.advised ||= asked === 'firstLook' && !asksSomething(heard.text);
  work.understood ||= asked === 'firstLook' && heard.consent === 'no';
}

async function takeWithWhom(work: Work, { text, words }: Heard): Promise<void> {
  const { business, record } = work.turn;
  const provider = findProvider(business, text);
  const current = chosenSlot(record) ?? record.offer?.slots[0];
  if (typeof provider === 'object') {
    await note(work, 'provider', provider.name);
  } else if (current && cue.OTHER_PROVIDER.test(words)) {
    const offering = business.services.find(({ name }) => name === current.service)?.with ?? [];
    const other = offering.find((name) => name !== current.provider);
    if (!(await note(work, 'provider', other))) speak(work, lines.onlyWith(current.service, offering));
  } else if (provider === 'any') {
    work.turn.forget('provider');
  } else if (cue.NAMES_A_DOCTOR.test(words)) {
    speak(work, lines.providers(business));
  }
}

export async function takeService(work: Work, heard: Heard): Promise<void> {
  const wanted = (): string => [noted(work, 'service'), noted(work, 'provider')].join();
  const before = wanted();
  await takeWhat(work, heard);
  await takeWithWhom(work, heard);
  const changed = before !== wanted();
  work.plan.stale ||= changed;
  work.understood ||= changed;
}

/** An answer to "Which service?" that holds nothing known is a service that the business doesn't list. */
export function noteUnknownService(work: Work, { text, asked, consent, words }: Heard): void {
  if (asked !== 'service' || work.understood || asksSomething(text) || consent === 'yes') return;
  const vague = cue.VAGUE_SERVICE.test(words);
  if (!vague) speak(work, lines.notOffered);
  work.plan.needsAdvice = !vague || work.plan.misses.service !== undefined;
  miss(work, 'service');
  work.understood = true;
}

/** The next question on the way to a service, or undefined once there is one. */
export async function chooseService(work: Work): Promise<Question | undefined> {
  const { plan, turn } = work;
  const { business } = turn;
  if (business.services.length === 1) await note(work, 'service', business.services[0]?.name);
  const service = business.services.find(({ name }) => name === noted(work, 'service'));
  if (service) {
    keepProviderIfAble(work, service);
    return undefined;
  }
  if (plan.services) return questions.serviceAmong(plan.services);
  const advice = plan.needsAdvice && !plan.advised ? firstLook(business) : undefined;
  if (advice) return questions.firstLook(advice.name);
  const misses = (plan.misses.service ?? 0) + Number(plan.advised ?? false);
  return misses >= 2 ? offerRequest(work, plan.stated) : questions.service(business);
}

export function keepProviderIfAble(work: Work, service: Service): void {
  const provider = noted(work, 'provider');
  if (!provider || service.with.includes(provider)) return;
  speak(work, lines.onlyWith(service.name, service.with));
  work.turn.forget('provider');
}
