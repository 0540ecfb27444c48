import type { Business, StaffMember } from '../business/business.js';
import { oneLine } from '../providers/messenger.js';
import { whatMayGo } from '../providers/text-wording.js';
import type { BusinessStore } from '../store/store.js';
import { findNumber, takesTexts } from '../store/texts.js';

/** A reply takes an emergency on only when it says nothing else: "ok but I can't go" must not stop the ladder. */
const TAKING_IT = /\b(ok(ay)?|k|yes|y|ack(nowledged)?|got it|on it|on my way|omw|will do|calling( them)?( now)?)\b|👍/g;
const FILLER = /\b(thanks|thank you|i['’]?m|i am)\b|[\s.,!"-]|\p{Emoji_Modifier}|\p{Variation_Selector}/gu;

function takesItOn(body: string): boolean {
  const words = body.toLowerCase();
  const rest = words.replace(TAKING_IT, '');
  return rest !== words && rest.replace(FILLER, '') === '';
}

/** Reads a text from staff as an answer to an alert. `settled` says that it was that and nothing else. */
export async function staffReplied(
  business: Business,
  store: BusinessStore,
  sender: StaffMember,
  body: string,
): Promise<{ answer: string; settled: boolean } | undefined> {
  const emergencies = await store.inbox.open({ kind: 'emergency' });
  const waiting = emergencies.filter(({ acknowledgedBy }) => !acknowledgedBy);
  if (!takesItOn(body)) {
    const answer = 'Reply OK to take the emergency. Alerts go on until then.';
    return waiting.length > 0 ? { answer, settled: false } : undefined;
  }
  if (waiting.length === 0) {
    const holder = emergencies.at(-1)?.acknowledgedBy;
    if (holder) return { answer: `${holder} has already taken it.`, settled: true };
    const isCaller = takesTexts(await findNumber(store.scope.database.read, store.scope, sender.phone));
    return isCaller ? undefined : { answer: 'No emergency is waiting.', settled: true };
  }
  for (const task of waiting) {
    await store.acknowledge(task.key, sender.name);
    store.calls.trace(task.callId, { type: 'telephony', detail: `${sender.name} took the emergency on by text` });
  }
  // The sender may not have been told of each one, or of its latest number.
  const taken = waiting.map((task) => {
    const { summary, details } = whatMayGo(business, task);
    return [oneLine(summary, 200), details.callback, details.address].filter(Boolean).join(', ');
  });
  const answer = oneLine(`Thanks, ${sender.name}. Alerts have stopped, and this is yours: ${taken.join('; ')}`, 1500);
  return { answer, settled: true };
}
