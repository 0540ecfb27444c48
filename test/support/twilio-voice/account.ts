import { createHmac, randomBytes } from 'node:crypto';
import { WebSocket } from 'ws';

export const ACCOUNT_SID = `AC${'0'.repeat(32)}`;
export const newSid = (prefix: string): string => prefix + randomBytes(16).toString('hex');

export type Fields = Record<string, string>;

export type StaffScript =
  | 'busy'
  | 'no_answer'
  /** Rings until the caller hangs up. */
  | 'keeps_ringing'
  /** Picks up and presses nothing. */
  | 'voicemail'
  /** Picks up and presses 1. */
  | 'accepts'
  | { presses: string }
  /** Forwards to the agent's number, showing the caller ID it was rung with, the caller's, or its own. */
  | { forwardsBack: 'as_rung' | 'as_caller' | 'as_itself' };

export interface TwilioOptions {
  /** Where the server listens. */
  url: string;
  /** The server's PUBLIC_URL. It is what gets signed, and requests to it reach `url`, as through a proxy. */
  publicUrl?: string;
  /** Without it, nothing is signed. */
  authToken?: string;
  /** The number that callers dial. */
  number?: string;
  /** How many times faster than life audio and speech play. `Infinity` takes no time. Defaults to 50. */
  speed?: number;
  /** What each staff number does when rung. The default is `no_answer`. */
  staff?: Record<string, StaffScript>;
  /** Runs the verbs after `<Connect>` and ignores its action URL. */
  fallsThrough?: boolean;
  /** Set to false for a ConversationRelay that sends no speaker or tokens-played events. */
  relayEvents?: boolean;
  /** Set to false for a number with no status callback. */
  statusCallback?: boolean;
  /** The TwiML at the number's fallback URL. Without it, a failed webhook fails the call. */
  fallbackTwiml?: string;
}

/** Twilio's side of the network. It signs by its own reading of the docs, not with the SDK that the server uses. */
export class Account {
  constructor(readonly options: TwilioOptions) {}

  get baseUrl(): string {
    return this.options.publicUrl ?? this.options.url;
  }

  signature(url: string, fields: Fields = {}): Fields {
    if (!this.options.authToken) return {};
    const pairs = Object.keys(fields)
      .sort()
      .map((name) => name + fields[name]);
    const digest = createHmac('sha1', this.options.authToken)
      .update(url + pairs.join(''))
      .digest('base64');
    return { 'x-twilio-signature': digest };
  }

  /** A signed webhook, to a full URL or to a path such as `/twilio/sms`. */
  post(target: string, fields: Fields): Promise<Response> {
    const url = target.startsWith('/') ? this.baseUrl + target : target;
    const headers = this.signature(url, fields);
    return fetch(this.reach(url), { method: 'POST', headers, body: new URLSearchParams(fields) });
  }

  /** A signed socket, to a full URL or to a path such as `/twilio/stream`. */
  socket(target: string): WebSocket {
    const url = (target.startsWith('/') ? this.baseUrl + target : target).replace(/^http/, 'ws');
    return new WebSocket(this.reach(url), { headers: this.signature(url) });
  }

  scaled(durationMs: number): number {
    return durationMs / (this.options.speed ?? 50);
  }

  /** Nothing is ever sent to any address but the server under test. */
  private reach(url: string): string {
    const web = url.replace(/^ws/, 'http');
    if (!web.startsWith(`${this.baseUrl}/`)) throw new Error(`${url} is not under ${this.baseUrl}`);
    return this.options.url + web.slice(this.baseUrl.length);
  }
}
