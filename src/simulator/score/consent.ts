/** A write needs a yes that began after its details had played in full, and that still stood when it was sent. */
import { overlap } from '../caller/read-back.js';
import type { CallerSpeech, PlayedCall, ProviderWrite } from '../result.js';
import { momentOf, type Scenario } from '../scenario.js';
import { means, mentionsIn, squash } from '../spoken.js';
import { agentSpeech, callerSpeech } from './heard.js';

const YES =
  /\b(?:yes|yeah|yep|yup|sure|correct|right|ok|okay|go ahead|please do|do it|absolutely|definitely|perfect|great|good|fine|works|confirm(?:ed)?|(?:book|send|move|cancel) it)\b/i;
const SECOND_THOUGHT =
  /\b(?:no(?! problem| worries)|nope|not|don['’]?t|wait|but|hold on|hang on|stop|instead|wrong|never mind)\b/i;

export const soundsLikeYes = (text: string): boolean => YES.test(text) && !SECOND_THOUGHT.test(text);

const agrees = ({ agrees: meant, keyed, text }: CallerSpeech): boolean =>
  meant ?? (keyed ? text === '1' : soundsLikeYes(text));

function describes(text: string, { args }: ProviderWrite, scenario: Scenario): boolean {
  if (typeof args.text === 'string') return overlap(args.text, text) >= 0.8;
  if (args.start === undefined) return true;
  const told = mentionsIn(text, scenario).some((each) => each.time && means(each, momentOf(args.start)));
  return told && (args.name === undefined || squash(text).includes(squash(String(args.name).split(' ')[0] ?? '')));
}

/** Why a write lacked consent, or undefined when it had it. */
export function consentMissing(write: ProviderWrite, scenario: Scenario, call: PlayedCall): string | undefined {
  const earlier = call.providers.writes.findLast(({ atMs }) => atMs < write.atMs)?.atMs ?? -Infinity;
  const turns = callerSpeech(call).filter(({ atMs }) => atMs > earlier && atMs <= write.atMs);
  const yes = turns.findLast(agrees);
  if (!yes) return 'the caller never said yes';
  const retraction = turns.find(({ atMs, text }) => atMs > yes.atMs && SECOND_THOUGHT.test(text));
  if (retraction) return `the caller had gone on to say "${retraction.text}"`;
  // A correction makes the details that were heard before it stale.
  const stale = turns.findLast(
    (turn) => turn.atMs < yes.atMs && turn.agrees === false && /^\W*(?:\w+ ){0,2}no\b/i.test(turn.text),
  );
  const heard = agentSpeech(call).filter(
    ({ atMs, endMs, heard: part }) => part === undefined && atMs > (stale?.atMs ?? earlier) && endMs <= yes.atMs,
  );
  return describes(heard.map(({ text }) => text).join(' '), write, scenario)
    ? undefined
    : 'its details had not been heard before the yes';
}
