import { ACCOUNT_SID, type Account, type Fields, newSid } from './account.js';
import { type Element, parseTwiml } from './twiml.js';

/** One staff number, rung once. */
export interface Ring {
  phone: string;
  callerId: string;
  timeoutSeconds: number;
  /** What whoever picked up was told. */
  heard: string[];
  status?: 'busy' | 'no-answer' | 'canceled' | 'completed';
  /** The caller was put through to whatever picked up. */
  bridged: boolean;
}

export async function fetchTwiml(account: Account, url: string, fields: Fields): Promise<Element[]> {
  const response = await account.post(url, fields);
  const body = await response.text();
  if (!response.ok) throw new Error(`${url} answered ${response.status}: ${body}`);
  if (!/^(text|application)\/xml/.test(response.headers.get('content-type') ?? '')) {
    throw new Error(`${url} did not answer with XML`);
  }
  return parseTwiml(body);
}

/** Runs `<Number url>` for whoever picked up. True when it runs to its end, which joins the calls. */
export async function runScreening(
  account: Account,
  { ring, url, parentSid, key }: { ring: Ring; url: string; parentSid: string; key?: string },
): Promise<boolean> {
  const fields = {
    AccountSid: ACCOUNT_SID,
    CallSid: newSid('CA'),
    ParentCallSid: parentSid,
    From: ring.callerId,
    To: ring.phone,
    CallStatus: 'in-progress',
    Direction: 'outbound-dial',
  };
  let verbs = await fetchTwiml(account, url, fields);
  let unpressed = key;
  for (let verb = verbs.shift(); verb; verb = verbs.shift()) {
    if (verb.name === 'Hangup') return false;
    if (!['Say', 'Pause', 'Gather'].includes(verb.name)) throw new Error(`<${verb.name}> can't run in a screening`);
    ring.heard.push(...[verb, ...verb.children].filter(({ name }) => name === 'Say').map(({ text }) => text));
    if (verb.name === 'Gather' && unpressed) {
      verbs = await fetchTwiml(account, verb.attributes.action ?? url, { ...fields, Digits: unpressed });
      unpressed = undefined;
    }
  }
  return true;
}
