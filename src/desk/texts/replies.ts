/** Texts from callers: opt-outs are recorded, and anything else goes to staff. A text never changes the diary. */
import { randomBytes } from 'node:crypto';
import { lines } from '../../../prompts/en.js';
import { replies, when } from '../../../prompts/texts.js';
import type { TaskKind } from '../../actions/task.js';
import { readEmergency } from '../../language/emergency.js';
import { upcomingFor } from '../../store/text-follows.js';
import { barNumber, findNumber, saveNumber } from '../../store/texts.js';
import { type Reply, readCallerText } from './reply-words.js';
import { raiseOnce, type TextParts, visitOf } from './tasks.js';

export interface IncomingText {
  from: string;
  body: string;
  /** Twilio's id, by which a webhook that is repeated makes one task. */
  sid?: string;
  optOutType?: string;
  /** It came to a shared number and is taken to be for another business. Only STOP and START apply here. */
  overheard?: boolean;
}

/** Twilio's limit. */
const MAX_BODY_CHARACTERS = 1600;
const MAX_OPEN_TASKS_PER_NUMBER = 20;
const KEY_PREFIX = 'reply:';

export async function receiveText(parts: TextParts, message: IncomingText): Promise<string | undefined> {
  const { business, store, clock } = parts;
  const { scope, inbox } = store;
  const { database } = scope;
  const { from, optOutType, overheard } = message;
  const body = message.body.slice(0, MAX_BODY_CHARACTERS);
  const number = await findNumber(database.read, scope, from);
  const member = business.staff.find(({ phone }) => phone === from);
  const save = (change: Parameters<typeof saveNumber>[3]): Promise<void> =>
    database.write((queries) => saveNumber(queries, scope, from, change));

  /** Returns whether it is the only such task that is open for the number. */
  async function passOn(kind: TaskKind, summary: (who: string) => string): Promise<boolean> {
    const key = KEY_PREFIX + (message.sid ?? randomBytes(8).toString('hex'));
    const open = (await inbox.open({ kind })).filter(
      (task) => task.key.startsWith(KEY_PREFIX) && task.key !== key && task.details.callback === from,
    );
    if (open.length >= MAX_OPEN_TASKS_PER_NUMBER) return false;
    const upcoming = await upcomingFor(database.read, scope, from);
    const name = member?.name ?? [...new Set(upcoming.map((each) => each.name))].join(' or ');
    const booked = upcoming.slice(0, 3).map((each) => when(business, visitOf(each)));
    await raiseOnce(inbox, {
      key,
      kind,
      callId: '',
      summary: summary(name || 'Someone'),
      details: {
        ...(name && { name }),
        callback: from,
        text: body.trim() || '(No words. It may have been a picture.)',
        ...(booked.length > 0 && { booked: booked.join('; ') }),
      },
    });
    return open.length === 0;
  }

  async function stop({ keyword, more }: Reply & { kind: 'stop' }): Promise<string | undefined> {
    await barNumber(scope, from, 'opted_out');
    if (member && keyword) {
      await passOn('failed_delivery', (who) => `${who} opted out, so no alert can reach them until they text START.`);
    } else if (more && !overheard && (business.texts || number)) {
      const meaning = keyword ? 'CANCEL, which stops texts but may mean an appointment' : 'to stop texts';
      await passOn('callback', (who) => `${who} texted ${meaning}. They get no more texts. Nothing was cancelled.`);
    }
    // Twilio has answered a keyword, and would block a second answer.
    return keyword || overheard || !business.texts || number?.barred === 'opted_out'
      ? undefined
      : replies.stopped(business);
  }

  const reply = readCallerText(body, optOutType);
  const { trade, emergency } = business;
  const ignored = overheard || (await store.controls.isBlocked(from));
  const listening = !ignored && (number?.answer || (business.texts && !member));
  const danger = listening && !member && readEmergency(body, { trade, phrases: emergency.phrases });
  if (danger && (reply.kind === 'message' || (reply.kind === 'stop' && !reply.keyword))) {
    await passOn('emergency', () => `Emergency by text: ${danger.kind.replace('_', ' ')}`);
    if (reply.kind === 'stop') await stop(reply);
    return replies.emergency(business, lines.emergency(business, danger.kind));
  }
  if (reply.kind === 'stop') return stop(reply);
  if (reply.kind === 'start') {
    // START to a shared number says nothing of which business is wanted, and staff send it to get their alerts back.
    const agrees = listening && business.texts;
    const yes = agrees ? ({ answer: 'yes', answered_at_ms: clock.nowMs(), call_id: null } as const) : {};
    if (agrees || number) await save({ ...yes, barred: null, barred_at_ms: null });
    return undefined;
  }
  if (!listening) return undefined;
  if (number?.barred === 'takes_no_texts') await save({ barred: null, barred_at_ms: null });
  if (reply.kind === 'thanks') return undefined;
  if (reply.kind === 'help') return optOutType ? undefined : replies.help(business);
  // One answer for a run of texts, so that two machines can't keep each other going.
  const first = await passOn('message', (who) => `${who} sent a text. Nothing has been changed.`);
  return first && number?.barred !== 'opted_out' ? replies.passedOn(business) : undefined;
}
