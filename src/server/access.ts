import type { IncomingHttpHeaders } from 'node:http';
import { isIPv4 } from 'node:net';
import twilio from 'twilio';
import { type Settings, SetupError } from '../desk/settings.js';

const PROXY_HEADER = /^(forwarded|via|x-forwarded-.*|x-real-ip|x-original-.*|cf-connecting-ip|true-client-ip)$/;

interface Request {
  /** The path and query, as they were received. */
  url: string;
  headers: IncomingHttpHeaders;
  body: unknown;
  ws: boolean;
}

function isLoopback(host: string): boolean {
  return ['localhost', '::1', '[::1]'].includes(host) || (isIPv4(host) && host.startsWith('127.'));
}

const isLoopbackUrl = (url: string): boolean => URL.canParse(url) && isLoopback(new URL(url).hostname);

export const asSocketUrl = (url: string): string => url.replace(/^http/, 'ws');
export const asWebUrl = (url: string): string => url.replace(/^ws/, 'http');

/** Unsigned webhooks let anyone book, ring staff and spend money, so they are taken only from this machine. */
export function checkExposure({ host, publicUrl, twilio: { authToken } }: Settings): void {
  if (authToken) return;
  const mend = "Set TWILIO_AUTH_TOKEN to the account's auth token, so that requests can be checked";
  if (!isLoopback(host)) {
    throw new SetupError(`HOST=${host} would take unsigned calls from the network. ${mend}, or set HOST=127.0.0.1.`);
  }
  if (publicUrl && !isLoopbackUrl(publicUrl)) {
    throw new SetupError(`PUBLIC_URL would take unsigned calls from anyone. ${mend}, or unset PUBLIC_URL.`);
  }
}

/** Why a request can't be taken as Twilio's, or undefined when it can. */
export function refusal(request: Request, baseUrl: string, authToken: string | undefined): string | undefined {
  if (!authToken) {
    return isLocal(request.headers)
      ? undefined
      : 'This server has no TWILIO_AUTH_TOKEN, so it refuses requests from a proxy, a tunnel or another site. ' +
          'Set TWILIO_AUTH_TOKEN and PUBLIC_URL.';
  }
  const signature = request.headers['x-twilio-signature'];
  if (typeof signature !== 'string') return 'The request has no X-Twilio-Signature.';
  // Twilio signs the URL that it was given, never the one that a proxy passes on.
  const url = baseUrl + request.url;
  const signedUrls = request.ws ? [asSocketUrl(url), `${asSocketUrl(url)}/`] : [url];
  const fields = (request.body ?? {}) as Record<string, string>;
  if (signedUrls.some((signed) => twilio.validateRequest(authToken, signature, signed, fields))) return undefined;
  return 'X-Twilio-Signature does not match. Check TWILIO_AUTH_TOKEN, and that PUBLIC_URL is the address Twilio calls.';
}

function isLocal(headers: IncomingHttpHeaders): boolean {
  if (Object.keys(headers).some((name) => PROXY_HEADER.test(name))) return false;
  return isLoopbackUrl(`http://${headers.host}`) && (headers.origin === undefined || isLoopbackUrl(headers.origin));
}
