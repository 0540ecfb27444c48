import { ACCOUNT_SID, type Account, type Fields, newSid } from './account.js';
import { RelaySession, type Session, StreamSession } from './sessions.js';
import { fetchTwiml, type Ring, runScreening } from './staff-leg.js';
import { type Element, parseTwiml } from './twiml.js';

const WAIT_MS = 15_000;
const MAX_DOCUMENTS = 100;
const CHARACTER_MS = 60;

export interface CallOptions {
  from?: string;
  to?: string;
  /** More webhook fields, such as `ForwardedFrom` or `StirVerstat`. */
  fields?: Fields;
  /** The number's voice URL. Defaults to `/twilio/voice`. */
  voiceUrl?: string;
}

/** What a verb leads to: the next verb, another document, or the end of the call. */
type Next = undefined | { url: string; fields?: Fields } | 'end';

/** One caller, and Twilio following the server's TwiML on their behalf. */
export class PhoneCall {
  readonly sid = newSid('CA');
  /** What `<Say>` and ConversationRelay spoke to the end, in order. */
  readonly heard: string[] = [];
  /** What ConversationRelay began and did not finish. */
  readonly cut: string[] = [];
  readonly rings: Ring[] = [];
  /** Each socket that the call has had. */
  readonly sessions: Session[] = [];
  /** Every verb that has run. */
  readonly verbs: Element[] = [];
  /** Resolves after the last callback. Rejects if the server broke Twilio's rules. */
  readonly ended: Promise<void>;
  state: 'twiml' | 'agent' | 'dialing' | 'recording' | 'ended' = 'twiml';
  rejected = false;
  private readonly audioParts: Buffer[] = [];
  private readonly waiters = new Set<() => void>();
  private answered = false;
  private gone = false;
  private failure?: unknown;
  private heardUpTo = 0;
  private message?: { seconds: number };
  private keys = '';

  constructor(
    private readonly account: Account,
    private readonly options: CallOptions = {},
  ) {
    this.ended = this.run();
    this.ended.catch(() => undefined);
  }

  /** The μ-law that has really played. */
  get audio(): Buffer {
    return Buffer.concat(this.audioParts);
  }

  get session(): Session | undefined {
    return this.state === 'agent' ? this.sessions.at(-1) : undefined;
  }

  get relay(): RelaySession {
    if (this.session instanceof RelaySession) return this.session;
    throw new Error(`The call is not on ConversationRelay. ${this.describe()}`);
  }

  get stream(): StreamSession {
    if (this.session instanceof StreamSession) return this.session;
    throw new Error(`The call is not on a media stream. ${this.describe()}`);
  }

  /** Waits until the call's nth socket has started. */
  connected(nth = 1): Promise<void> {
    return this.until(() => this.sessions[nth - 1]?.started === true, `socket ${nth}`);
  }

  /** Waits for matching speech after whatever the last `hears` matched, and returns it. */
  async hears(speech: RegExp): Promise<string> {
    const find = (): number => this.heard.findIndex((text, index) => index >= this.heardUpTo && speech.test(text));
    await this.until(() => find() >= 0, String(speech));
    this.heardUpTo = find() + 1;
    return this.heard[this.heardUpTo - 1] ?? '';
  }

  /** One whole turn over ConversationRelay. */
  say(words: string): void {
    this.relay.startSpeaking();
    this.relay.prompt(words, true);
  }

  /** 8 kHz μ-law, sent at once in 20 ms frames. */
  sendAudio(audio: Uint8Array): void {
    this.stream.sendAudio(audio);
  }

  press(keys: string): void {
    if (!this.session) this.keys += keys;
    for (const key of keys) this.session?.press(key);
  }

  /** Waits for the tone, then speaks for this long. Zero is silence. */
  async leaveMessage(seconds: number, { hangUp = false } = {}): Promise<void> {
    await this.until(() => this.state === 'recording', 'the tone');
    this.message = { seconds };
    this.gone ||= hangUp;
    this.changed();
  }

  /** The network fails between Twilio and the server. The caller stays on the line. */
  dropSocket(): void {
    this.session?.socket.terminate();
  }

  hangUp(): Promise<void> {
    this.gone = true;
    this.session?.hangUp();
    this.changed();
    return this.ended;
  }

  /** Checked each time anything happens on the call. */
  async until(holds: () => boolean, what = String(holds), waitMs = WAIT_MS): Promise<void> {
    await this.wait(() => holds() || this.state === 'ended', waitMs);
    if (this.failure) throw this.failure;
    if (!holds()) throw new Error(`Waited in vain for ${what}. ${this.describe()}`);
  }

  fields(): Fields {
    const live = this.answered ? 'in-progress' : 'ringing';
    return {
      AccountSid: ACCOUNT_SID,
      CallSid: this.sid,
      From: this.options.from ?? '+13125550142',
      To: this.options.to ?? this.account.options.number ?? '+13125550100',
      CallStatus: this.gone ? 'completed' : live,
      Direction: 'inbound',
      ApiVersion: '2010-04-01',
      ...this.options.fields,
    };
  }

  private describe(): string {
    return `The call's state is ${this.state}, and the caller has heard: ${JSON.stringify(this.heard)}`;
  }

  private changed(): void {
    for (const waiter of [...this.waiters]) waiter();
  }

  private wait(holds: () => boolean, limitMs?: number): Promise<void> {
    return new Promise((resolve) => {
      const finish = (): void => {
        clearTimeout(timer);
        this.waiters.delete(check);
        resolve();
      };
      const check = (): void => void (holds() && finish());
      const timer = limitMs === undefined ? undefined : setTimeout(finish, limitMs);
      this.waiters.add(check);
      check();
    });
  }

  private pass(durationMs: number): Promise<void> {
    return this.wait(() => this.gone, this.account.scaled(durationMs));
  }

  private enter(state: PhoneCall['state']): void {
    this.state = state;
    this.changed();
  }

  private async run(): Promise<void> {
    try {
      let next: Next = { url: this.options.voiceUrl ?? '/twilio/voice' };
      for (let documents = 0; next && next !== 'end'; documents++) {
        if (documents === MAX_DOCUMENTS) throw new Error('The TwiML goes round in circles');
        next = await this.follow(next.url, next.fields);
      }
      this.gone = true;
      const status = { ...this.fields(), CallStatus: this.rejected ? 'busy' : 'completed' };
      if (this.account.options.statusCallback !== false) await this.callBack('/twilio/status', status);
    } catch (error) {
      this.failure ??= error;
    }
    this.enter('ended');
    if (this.failure) throw this.failure;
  }

  /** Twilio carries on whatever becomes of a callback. */
  private async callBack(url: string, fields: Fields): Promise<void> {
    await this.account.post(url, fields).then(
      (response) => response.arrayBuffer(),
      () => undefined,
    );
  }

  private async follow(url: string, fields?: Fields): Promise<Next> {
    const { fallbackTwiml } = this.account.options;
    const verbs = await fetchTwiml(this.account, url, { ...this.fields(), ...fields }).catch((error) => {
      if (fallbackTwiml === undefined) throw error;
      return parseTwiml(fallbackTwiml);
    });
    for (const verb of verbs) {
      if (this.gone) break;
      this.verbs.push(verb);
      if (verb.name === 'Reject' && this.answered) throw new Error("<Reject> can't refuse a call that was answered");
      this.answered = verb.name !== 'Reject';
      const next = await this.perform(verb, url);
      this.enter('twiml');
      if (next) return next;
    }
    return 'end';
  }

  private async perform(verb: Element, documentUrl: string): Promise<Next> {
    switch (verb.name) {
      case 'Say':
        await this.pass(verb.text.length * CHARACTER_MS);
        if (!this.gone) this.heard.push(verb.text);
        return undefined;
      case 'Pause':
        await this.pass(Number(verb.attributes.length ?? 1) * 1000);
        return undefined;
      case 'Connect':
        return this.connect(verb);
      case 'Dial':
        return this.dial(verb);
      case 'Gather':
        return this.gather(verb, documentUrl);
      case 'Record':
        return this.record(verb, documentUrl);
      case 'Redirect':
        return { url: verb.text };
      default:
        this.rejected = verb.name === 'Reject';
        return 'end';
    }
  }

  private async connect({ attributes: { action }, children }: Element): Promise<Next> {
    const noun = children[0] as Element;
    const listener = {
      sid: this.sid,
      fields: () => this.fields(),
      heardAudio: (audio: Buffer) => void this.audioParts.push(audio),
      heardText: (text: string, whole: boolean) => void (whole ? this.heard : this.cut).push(text),
      changed: () => this.changed(),
      fail: (error: unknown) => {
        this.failure ??= error;
        void this.hangUp();
      },
    };
    const session = new (noun.name === 'Stream' ? StreamSession : RelaySession)(this.account, listener, noun);
    this.sessions.push(session);
    this.enter('agent');
    await session.closed;
    if (!action || this.account.options.fallsThrough) return undefined;
    return { url: action, fields: session.outcome(this.gone) };
  }

  private async gather({ attributes, children }: Element, documentUrl: string): Promise<Next> {
    for (const child of children) await this.perform(child, documentUrl);
    await this.pass(Number(attributes.timeout ?? 5) * 1000);
    const Digits = this.keys.slice(0, Number(attributes.numDigits ?? this.keys.length));
    this.keys = '';
    return Digits ? { url: attributes.action ?? documentUrl, fields: { Digits } } : undefined;
  }

  private async dial({ attributes, children }: Element): Promise<Next> {
    const callerId = attributes.callerId ?? this.fields().From ?? '';
    const timeoutSeconds = Number(attributes.timeout ?? 30);
    const legs = children.map(({ text: phone, attributes: { url } }) => {
      const ring: Ring = { phone, callerId, timeoutSeconds, heard: [], bridged: false };
      this.rings.push(ring);
      return this.ring(ring, url).then((status) => Object.assign(ring, { status }));
    });
    this.enter('dialing');
    const rings = await Promise.all(legs);
    const { status = 'failed', bridged = false } = rings.find((ring) => ring.bridged) ?? rings[0] ?? {};
    const fields = { DialCallStatus: status, DialCallSid: newSid('CA'), DialBridged: String(bridged) };
    return attributes.action ? { url: attributes.action, fields } : undefined;
  }

  private async ring(ring: Ring, url: string | undefined): Promise<NonNullable<Ring['status']>> {
    const script = this.account.options.staff?.[ring.phone] ?? 'no_answer';
    if (script === 'busy') return 'busy';
    if (script === 'no_answer' || script === 'keeps_ringing') {
      await (script === 'no_answer' ? this.pass(ring.timeoutSeconds * 1000) : this.wait(() => this.gone));
      return this.gone ? 'canceled' : 'no-answer';
    }
    if (typeof script === 'object' && 'forwardsBack' in script) {
      const { From, To } = this.fields();
      const from = { as_rung: ring.callerId, as_caller: From, as_itself: ring.phone }[script.forwardsBack];
      const looped = new PhoneCall(this.account, { from, to: To, fields: { ForwardedFrom: ring.phone } });
      await looped.until(() => looped.verbs.length > 0);
      await looped.hangUp();
      if (looped.rejected) return 'busy';
    }
    const key = script === 'accepts' ? '1' : typeof script === 'object' && 'presses' in script ? script.presses : '';
    ring.bridged = !url || (await runScreening(this.account, { ring, url, parentSid: this.sid, key }));
    return 'completed';
  }

  private async record({ attributes }: Element, documentUrl: string): Promise<Next> {
    this.enter('recording');
    await this.wait(() => this.gone || this.message !== undefined);
    const seconds = Math.min(this.message?.seconds ?? 0, Number(attributes.maxLength ?? 3600));
    this.message = undefined;
    if (seconds === 0) return undefined;
    const RecordingSid = newSid('RE');
    const RecordingUrl = `https://api.twilio.com/2010-04-01/Accounts/${ACCOUNT_SID}/Recordings/${RecordingSid}`;
    const recording = { RecordingSid, RecordingUrl, RecordingDuration: String(seconds) };
    if (attributes.recordingStatusCallback) {
      const ids = { AccountSid: ACCOUNT_SID, CallSid: this.sid };
      await this.callBack(attributes.recordingStatusCallback, { ...ids, ...recording, RecordingStatus: 'completed' });
    }
    return { url: attributes.action ?? documentUrl, fields: { ...recording, Digits: this.gone ? 'hangup' : '' } };
  }
}
