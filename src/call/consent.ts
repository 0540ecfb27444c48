/** The caller's answer to a read-back. */
import { lines, questions, setbacks } from '../../prompts/en.js';
import type { Action } from '../actions/action.js';
import { findProvider, findService } from '../business/lookup.js';
import { withoutRepeated } from '../language/asides.js';
import { type Consent, readConsent, readConsentTo } from '../language/consent.js';
import { asksSomething } from '../language/intent.js';
import { isBackchannel, withdraws } from '../language/turn-taking.js';
import { findWhens } from '../language/when.js';
import { normalise } from '../language/words.js';
import { ask, drop, line, say } from './floor.js';
import { enter, handOff, think } from './moves.js';
import type { ConsentPhase, Step, Words } from './state.js';
import type { Verdict } from './supervisor.js';
import { fits, readWishes, whenContext } from './wish.js';

/** The reason for withdrawing a read-back that was heard in full and met with a question. */
export const ASIDE = 'the caller asked something first';

/** The reason for withdrawing one that the caller said no to. */
export const OBJECTED = 'the caller said no';

/** Only words stop a read-back, so that "uh-huh" and a cough leave it playing. */
export function readBack(step: Step, phase: ConsentPhase): void {
  step.state.phase = { ...phase, heard: false, paused: false };
  say(step, line(phase.details, { interrupt: 'words', details: true }));
  ask(step, questions.consent(phase.question), { interrupt: 'words' });
}

/** Asks for the yes again: the question alone if the details have been heard, else all of it. */
export function askAgain(step: Step, phase: ConsentPhase): void {
  if (phase.heard && !phase.paused) ask(step, questions.consent(phase.question), { interrupt: 'words' });
  else readBack(step, phase);
}

const KINDS: Record<string, Parameters<typeof readConsentTo>[0]> = {
  book_appointment: 'book',
  move_appointment: 'move',
  cancel_appointment: 'cancel',
  send_message: 'message',
};

/** "Yes, Tuesday at nine" is a yes when that is what was read back. Any other day or time stays, and spoils it. */
function withoutRepeatedWhen(step: Step, text: string, { args: { start } }: Action): string {
  if (typeof start !== 'string') return text;
  const { business, nowMs } = step;
  const repeats = (mention: string): boolean =>
    readWishes(mention, { business, nowMs, near: start.slice(0, 10) }).some((wish) => fits({ start }, wish));
  return findWhens(text, whenContext(business, nowMs))
    .filter((mention) => repeats(mention.text))
    .reduce((rest, mention) => rest.replace(mention.text, 'that'), text);
}

/** A yes that names another provider or service is a yes to something else. */
function namesOtherDetails({ business }: Step, text: string, details: string): boolean {
  const provider = findProvider(business, text);
  const services = asksSomething(text) ? [] : findService(business, text);
  return (
    (typeof provider === 'object' && !details.includes(provider.name)) ||
    (services.length > 0 && !services.some(({ name }) => details.includes(name)))
  );
}

export function consentTo(step: Step, { action, details }: ConsentPhase, text: string): Consent {
  const kind = KINDS[action.tool];
  const read = (words: string): Consent => (kind ? readConsentTo(kind, words) : readConsent(words));
  // "Cancel that" agrees to a cancellation, and takes anything else back.
  if (withdraws(text) && !(kind === 'cancel' && /^\W*yes/i.test(text) && read(text) === 'yes')) return 'no';
  const plain = read(text);
  const opensWithYes = read(normalise(text).split(' ')[0] ?? '') === 'yes' && !/^\W*(?:ok|right)/i.test(text);
  const { service, provider, name } = action.args;
  const named = [service, provider, name].filter((detail) => typeof detail === 'string');
  const rest = (): string => withoutRepeated(withoutRepeatedWhen(step, text, action), named);
  const consent = plain === 'unclear' && opensWithYes && !/\?\W*$/.test(text) ? read(rest()) : plain;
  return consent === 'yes' && namesOtherDetails(step, text, details) ? 'unclear' : consent;
}

export function answerReadBack(step: Step, phase: ConsentPhase, words: Words): void {
  const { text } = words;
  const consent = consentTo(step, phase, text);
  const yes = consent === 'yes';
  if (phase.paused && (yes || isMumble(words) || isBack(text))) {
    readBack(step, phase);
  } else if (yes && words.sure && words.afterDetailsOf === phase.action.id) {
    agree(step, { ...phase, agreed: text });
  } else if (yes && !phase.heard) {
    readBack(step, phase);
  } else if (yes || (consent === 'unclear' && isMumble(words))) {
    if (phase.misses === 2) {
      handOff(step, { rule: 'repeated', reason: 'No clear answer to the read-back' });
      return;
    }
    step.state.phase = { ...phase, misses: phase.misses + 1, agreed: undefined };
    ask(step, questions.consentByKeypad(phase.question), { interrupt: 'words' });
  } else {
    const aside = phase.heard && consent === 'unclear' && asksSomething(text);
    think(step, { kind: 'declined', text }, aside ? ASIDE : consent === 'no' ? OBJECTED : 'the caller did not say yes');
  }
}

const isBack = (text: string): boolean => /\bi am (?:back|here|ready)\b/.test(normalise(text));

function isMumble({ text, sure }: Words): boolean {
  return isBackchannel(text) || (!sure && normalise(text).split(' ').length <= 2);
}

function agree(step: Step, phase: ConsentPhase): void {
  step.state.phase = phase;
  commitIfReady(step);
}

/** The only way into `writing`: a yes, the supervisor's leave, and a caller who has stopped talking. */
export function commitIfReady(step: Step): void {
  const { phase, speaking, pending } = step.state;
  if (phase.name !== 'consent' || phase.agreed === undefined || !phase.cleared) return;
  if (speaking.length > 0 || pending.length > 0) return;
  enter(step, { name: 'writing', followUp: asksSomething(phase.agreed) ? phase.agreed : undefined });
  step.effects.push({ type: 'commit', action: phase.action });
}

/** The supervisor can only tighten: its best verdict leaves the write where the rules and the caller put it. */
export function applyVerdict(step: Step, phase: ConsentPhase, { step: next, reason }: Verdict): void {
  if (next === 'continue') {
    step.state.phase = { ...phase, cleared: true };
    return;
  }
  drop(step, () => false);
  if (next === 'stop') {
    handOff(step, { rule: 'failure', reason: `The supervisor stopped a write: ${reason}` });
  } else if (next === 'ask') {
    say(step, line(setbacks.checkAgain));
    readBack(step, { ...phase, agreed: undefined, cleared: true });
  } else {
    say(step, line(lines.holding));
    think(step, { kind: 'resume' }, `${reason}: check the details with the caller's words and propose it again`);
  }
}
