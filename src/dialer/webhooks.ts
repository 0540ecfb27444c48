import { once } from 'node:events';
import twilio from 'twilio';
import { WebSocket } from 'ws';
import { SetupError } from '../desk/settings.js';
import { readTwiml, type Verb } from './twiml.js';

/** A running server. */
export interface Target {
  /** Where to connect. No trailing slash. */
  url: string;
  /** The address that the server believes Twilio calls, if it is another. Signatures cover this one. */
  publicUrl?: string;
  authToken?: string;
}

export type Fields = Record<string, string>;

/** Twilio's own limit. */
const TIMEOUT_MS = 15_000;
const MAX_QUOTED_CHARACTERS = 200;

export function webhookUrl({ url, publicUrl = url }: Target, route: 'voice' | 'status'): string {
  return `${publicUrl.replace(/^ws/, 'http')}/twilio/${route}`;
}

/** Resolves if anything answers there. */
export async function probe(target: Target): Promise<void> {
  await request(target, `${target.url}/healthz`, {});
}

export async function post(target: Target, url: string, fields: Fields): Promise<string> {
  const headers = signed(target, url, fields);
  const init = { method: 'POST', headers, body: new URLSearchParams(fields) };
  const { status, body } = await request(target, routed(target, url), init);
  if (status < 300) return body;
  const reason = body.slice(0, MAX_QUOTED_CHARACTERS).replace(/\p{Cc}+/gu, ' ');
  if (status !== 403) throw new SetupError(`${target.url} answered ${new URL(url).pathname} with ${status}. ${reason}`);
  throw new SetupError(
    `The server refused the call (403). ${reason}\nRun this with the same TWILIO_AUTH_TOKEN and PUBLIC_URL as the server.`,
  );
}

export async function fetchTwiml(target: Target, url: string, fields: Fields): Promise<Verb[]> {
  const verbs = readTwiml(await post(target, url, fields));
  if (!verbs) throw new SetupError(`${target.url} did not answer with TwiML. Is it a Deskline server?`);
  return verbs;
}

export async function openSocket(target: Target, url: string): Promise<WebSocket> {
  const socket = new WebSocket(routed(target, url), { headers: signed(target, url, {}), handshakeTimeout: TIMEOUT_MS });
  await once(socket, 'open').catch((cause: Error) => {
    throw new SetupError(`The media stream at ${target.url} did not open: ${cause.message}.`, { cause });
  });
  return socket;
}

/** Whatever host the TwiML names, requests and their signatures go only to the server that was dialled. */
function routed({ url, publicUrl = url }: Target, given: string): string {
  const { pathname, search } = new URL(given);
  const prefix = new URL(publicUrl).pathname.replace(/\/$/, '');
  return url + (pathname.startsWith(`${prefix}/`) ? pathname.slice(prefix.length) : pathname) + search;
}

function signed({ authToken }: Target, url: string, fields: Fields): Fields {
  return authToken ? { 'X-Twilio-Signature': twilio.getExpectedTwilioSignature(authToken, url, fields) } : {};
}

async function request(target: Target, url: string, init: RequestInit): Promise<{ status: number; body: string }> {
  try {
    const response = await fetch(url, { ...init, redirect: 'manual', signal: AbortSignal.timeout(TIMEOUT_MS) });
    return { status: response.status, body: await response.text() };
  } catch (error) {
    const cause = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
    throw new SetupError(
      `No server answers at ${target.url} (${cause.message || cause.code}). Start one with "deskline serve", or give its address with --url.`,
      { cause },
    );
  }
}
