import { expect, onTestFinished, vi } from 'vitest';
import type { CallRecord } from '../../src/call/record.js';
import type { Desk } from '../../src/desk/types.js';
import { callerAudio, type RealtimeStandIn, type Script, startRealtime, wholeTexts } from './openai-realtime.js';
import { AUTH_TOKEN, type SkippingClock, startTestServer } from './server.js';
import type { Transcript } from './tagged-audio.js';
import { startTwilioMessages, type TwilioMessages } from './twilio-messages.js';
import type { PhoneCall } from './twilio-voice.js';

/** Longer than the call's memory of its own voice, so that what a caller says next is not taken for an echo. */
const PAUSE_MS = 500;

export interface RealtimeCallOptions {
  env?: Record<string, string>;
  /** How much faster than life Twilio plays audio. Defaults to no time at all. */
  speed?: number;
  /** Runs before the call is placed. */
  setUp?(openai: RealtimeStandIn): void;
}

export const eventually = <T>(check: () => T): Promise<T> => vi.waitFor(check, { timeout: 15_000, interval: 10 });

/** A phone call through the real server and core, with stand-ins for Twilio and OpenAI. */
export class RealtimeCall {
  private heardUpTo = 0;

  constructor(
    readonly phone: PhoneCall,
    readonly openai: RealtimeStandIn,
    readonly sms: TwilioMessages,
    readonly desk: Desk,
    readonly clock: SkippingClock,
  ) {}

  /** The sentences and lines that have played from start to end. */
  get heard(): string[] {
    return wholeTexts(this.phone.audio);
  }

  /** All the audio that was put on the line, whether or not it got to play. */
  get sent(): Buffer {
    const frames = this.phone.sessions.flatMap(({ received }) => received) as { media?: { payload: string } }[];
    return Buffer.concat(frames.map(({ media }) => Buffer.from(media?.payload ?? '', 'base64')));
  }

  get clears(): number {
    return this.phone.sessions.flatMap(({ received }) => received).filter(({ event }) => event === 'clear').length;
  }

  /** Waits for matching speech after whatever the last `hears` matched. */
  async hears(speech: RegExp): Promise<void> {
    const find = (): number => this.heard.findIndex((text, index) => index >= this.heardUpTo && speech.test(text));
    await eventually(() => expect(find(), `${speech} in ${JSON.stringify(this.heard)}`).not.toBe(-1));
    this.heardUpTo = find() + 1;
  }

  say(text: string, transcript?: Transcript): void {
    this.phone.sendAudio(callerAudio(text, transcript));
  }

  /** Hears a question out, pauses, and answers it. */
  async answer(question: RegExp, text: string, transcript?: Transcript): Promise<void> {
    await this.hears(question);
    await this.pause();
    this.say(text, transcript);
  }

  async pause(): Promise<void> {
    // The server answers a ping only after it has read the mark that came before it.
    const { socket } = this.phone.stream;
    await new Promise((resolve) => socket.once('pong', resolve).ping());
    this.clock.skip(PAUSE_MS);
  }

  /** Hangs up, and returns the call's record as it was stored. */
  async end(): Promise<CallRecord> {
    await this.phone.hangUp();
    return eventually(async () => {
      const record = await this.desk.store.calls.load(this.phone.sid);
      expect(record?.endedAtMs).toBeDefined();
      return record as CallRecord;
    });
  }
}

export async function startRealtimeCall(script: Script, options: RealtimeCallOptions = {}): Promise<RealtimeCall> {
  const openai = await startRealtime(script);
  const sms = await startTwilioMessages({ authToken: AUTH_TOKEN });
  onTestFinished(() => sms.close().finally(() => openai.close()));
  const { twilio, desk, clock } = await startTestServer({
    env: {
      ...openai.env,
      DESKLINE_VOICE: 'realtime',
      TWILIO_ACCOUNT_SID: sms.settings.accountSid,
      TWILIO_BASE_URL: sms.settings.baseUrl,
      ...options.env,
    },
    twilio: { speed: options.speed ?? Number.POSITIVE_INFINITY },
  });
  options.setUp?.(openai);
  return new RealtimeCall(twilio.call(), openai, sms, desk, clock);
}

const why = 'The caller asked for it.';

export const MESSAGE = 'Please tell the front desk that my crown came loose.';
export const SEND_MESSAGE: [string, object] = [
  'send_message',
  { why, to: null, text: 'my crown came loose', name: null, callback: null },
];

/** What the caller hears, and what they say to it. */
export const BOOKING: [RegExp, string][] = [
  [/How can I help/, 'I would like to book a cleaning on Thursday at 9 am.'],
  [/name/, 'My name is Maria Okafor.'],
  [/date of birth/, 'March 9th 1984.'],
  [/Shall I book that/, 'Yes, please.'],
];
export const FIND_SLOTS: [string, object] = [
  'find_slots',
  { why, when: 'Thursday at 9 am', service: 'cleaning', provider: null, appointment: null },
];
export const BOOK: [string, object] = [
  'book_appointment',
  { why, slot: 's1', name: 'Maria Okafor', birthDate: '1984-03-09', email: null, phone: null, address: null },
];

/** The model also answers the yes, with a claim and a second booking, as a real one may. */
export const BOOKING_SCRIPT: Script = {
  'I would like to book a cleaning on Thursday at 9 am.': [
    { calls: [FIND_SLOTS] },
    { say: ['Thursday at 9 AM is available.', 'May I have your full name?'] },
  ],
  'My name is Maria Okafor.': [{ say: ['Thank you.', 'What is your date of birth?'] }],
  'March 9th 1984.': [{ calls: [BOOK] }],
  'Yes, please.': [{ say: ['Great, you are all booked.'], calls: [BOOK] }],
};
