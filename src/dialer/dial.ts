/** Calls a server as Twilio would: the voice webhook, then whatever its TwiML says, then the status callback. */
import { systemClock } from '../desk/clock.js';
import { SetupError } from '../desk/settings.js';
import { Handset } from './handset.js';
import { newSid, runStream } from './stream.js';
import type { Verb } from './twiml.js';
import { type Fields, fetchTwiml, openSocket, post, type Target, webhookUrl } from './webhooks.js';

export interface DialOptions extends Target {
  from: string;
  to: string;
  /** Hears of what Twilio itself would do on the call, in a sentence. */
  onTwilio?(doing: string): void;
}

export interface DialedCall {
  /** The CallSid, which is also the call's id in the store. */
  readonly id: string;
  readonly handset: Handset;
  hangUp(): void;
  /** Rejects with a `SetupError` if the call could not be carried. */
  readonly ended: Promise<void>;
}

/** The document to fetch next, and what to tell it. */
interface Jump {
  url: string;
  fields?: Fields;
}

const MAX_DOCUMENTS = 50;

export function dial(options: DialOptions): DialedCall {
  const dialer = new Dialer(options);
  const ended = dialer.run().finally(() => dialer.handset.end());
  // Its owner may be in the middle of a turn when it fails, and awaits it afterwards.
  ended.catch(() => {});
  return { id: dialer.ids.callSid, handset: dialer.handset, hangUp: () => dialer.hangingUp.abort(), ended };
}

class Dialer {
  readonly ids = { accountSid: newSid('AC'), callSid: newSid('CA') };
  readonly handset = new Handset();
  readonly hangingUp = new AbortController();

  constructor(private readonly options: DialOptions) {}

  async run(): Promise<void> {
    const { options } = this;
    const url = webhookUrl(options, 'voice');
    const first = await fetchTwiml(options, url, this.fields('ringing'));
    try {
      await this.follow(first, url);
    } finally {
      // Twilio only logs a status callback that fails.
      await post(options, webhookUrl(options, 'status'), this.fields('completed')).catch(() => {});
    }
  }

  private async follow(first: Verb[], firstUrl: string): Promise<void> {
    let [verbs, url] = [first, firstUrl];
    for (let documents = 1; documents < MAX_DOCUMENTS; documents++) {
      const jump = await this.perform(verbs);
      if (!jump) return;
      const gone = this.hangingUp.signal.aborted;
      url = new URL(jump.url, url).href;
      verbs = await fetchTwiml(this.options, url, {
        ...this.fields(gone ? 'completed' : 'in-progress'),
        ...jump.fields,
      });
      if (gone) return;
    }
    throw new SetupError(`The server sent ${MAX_DOCUMENTS} TwiML documents without ending the call.`);
  }

  private async perform(verbs: Verb[]): Promise<Jump | undefined> {
    const tell = (doing: string): void => this.options.onTwilio?.(doing);
    for (const { name, attributes, children, text } of verbs) {
      if (name === 'Hangup' || this.hangingUp.signal.aborted) break;
      const { action } = attributes;
      switch (name) {
        case 'Reject':
          tell('Rejects the call.');
          return undefined;
        case 'Redirect':
          return { url: text };
        case 'Say':
          tell(`Says "${text}"`);
          break;
        case 'Record':
          // An empty recording skips the action URL.
          tell('Records a voicemail. None is left.');
          break;
        case 'Dial':
          tell(`Dials ${children.map((number) => number.text).join(', ') || text}. Nobody answers.`);
          if (action) return { url: action, fields: { DialCallStatus: 'no-answer', DialBridged: 'false' } };
          break;
        case 'Connect':
          await this.connect(children[0]);
          if (action) return { url: action };
          break;
        default:
          throw new SetupError(`The server's TwiML has <${name}>, which this client can't follow.`);
      }
    }
    return undefined;
  }

  private async connect(noun: Verb | undefined): Promise<void> {
    if (noun?.name === 'ConversationRelay') {
      throw new SetupError(
        'The server is on the relay path, where Twilio itself hears and speaks, so there is no audio to call. ' +
          'Start it with DESKLINE_VOICE=local, or type the call with "deskline chat".',
      );
    }
    const url = noun?.attributes.url ?? '';
    if (!noun || !URL.canParse(url)) throw new SetupError("The server's <Connect> names no stream.");
    await runStream({
      socket: await openSocket(this.options, url),
      handset: this.handset,
      clock: systemClock(),
      ids: this.ids,
      customParameters: Object.fromEntries(noun.children.map(({ attributes: { name, value } }) => [name, value])),
      signal: this.hangingUp.signal,
    });
  }

  private fields(status: string): Fields {
    const { from, to } = this.options;
    const { accountSid, callSid } = this.ids;
    return { AccountSid: accountSid, CallSid: callSid, From: from, To: to, CallStatus: status, Direction: 'inbound' };
  }
}
