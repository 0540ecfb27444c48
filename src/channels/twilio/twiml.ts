import twilio from 'twilio';
import type VoiceResponse from 'twilio/lib/twiml/VoiceResponse.js';
import { PHRASES } from './phrases.js';

export type Twiml = VoiceResponse;

export const MAX_VOICEMAIL_SECONDS = 180;
const VOICEMAIL_SILENCE_SECONDS = 7;
const KEYPRESS_WAIT_SECONDS = 6;
const MAX_SAY_CHARACTERS = 3000;
const MAX_HINTS = 100;
const MAX_HINT_CHARACTERS = 100;
const MAX_NUMBERS_AT_ONCE = 10;

/** XML has no way to write a control character, and one would void the whole document. */
const printable = (text: string): string => text.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, ' ');

/** A document that begins by saying these. */
export function saying(...sentences: string[]): Twiml {
  const twiml = new twilio.twiml.VoiceResponse();
  if (sentences.length > 0) twiml.say(printable(sentences.join(' ')));
  return twiml;
}

/** The answers to a text message. */
export function texting(answers: string[]): { toString(): string } {
  const twiml = new twilio.twiml.MessagingResponse();
  for (const answer of answers) twiml.message(printable(answer));
  return twiml;
}

export function hangUp(twiml: Twiml = saying()): Twiml {
  twiml.hangup();
  return twiml;
}

/** Unanswered, so whoever dialled hears a busy line and pays nothing. */
export function reject(): Twiml {
  const twiml = saying();
  twiml.reject({ reason: 'busy' });
  return twiml;
}

interface Connection {
  socketUrl: string;
  token: string;
  /** Asked what comes next once the socket has closed. */
  actionUrl: string;
  /** Present for ConversationRelay: the words that its recogniser should expect. */
  hints?: string[];
}

export function connect(twiml: Twiml, { socketUrl, token, actionUrl, hints }: Connection): Twiml {
  const verb = twiml.connect({ action: actionUrl });
  const noun = hints ? verb.conversationRelay(relayAttributes(socketUrl, hints)) : verb.stream({ url: socketUrl });
  noun.parameter({ name: 'token', value: token });
  // Twilio is reported both to ask the action URL and to fall through. Either way leads to the same place.
  twiml.redirect(actionUrl);
  return twiml;
}

function relayAttributes(url: string, hints: string[]): VoiceResponse.ConversationRelayAttributes {
  const phrases = hints.map((hint) => printable(hint).replaceAll(',', '').slice(0, MAX_HINT_CHARACTERS));
  return {
    url,
    interruptible: 'speech',
    preemptible: true,
    dtmfDetection: true,
    partialPrompts: true,
    // The SDK types this as a boolean. The service takes none, dtmf, speech or any.
    reportInputDuringAgentSpeech: 'any' as unknown as boolean,
    events: 'speaker-events tokens-played',
    ...(phrases.length > 0 && { hints: phrases.slice(0, MAX_HINTS).join(',') }),
  };
}

interface Ring {
  phone: string;
  callerId?: string;
  ringSeconds: number;
  /** Runs for whoever picks up, before the two are joined. */
  screenUrl: string;
  actionUrl: string;
}

export function dial(twiml: Twiml, { phone, callerId, ringSeconds, screenUrl, actionUrl }: Ring): Twiml {
  twiml
    .dial({ action: actionUrl, timeout: ringSeconds, ...(callerId && { callerId }) })
    .number({ url: screenUrl }, phone);
  return twiml;
}

/** Reaching the end of this document would join the caller to a voicemail greeting, so it ends by hanging up. */
export function screen(brief: string, actionUrl: string): Twiml {
  const twiml = saying();
  twiml
    .gather({ action: actionUrl, input: ['dtmf'], numDigits: 1, timeout: KEYPRESS_WAIT_SECONDS })
    .say(`${printable(brief.slice(0, MAX_SAY_CHARACTERS))} ${PHRASES.pressToAccept}`);
  return hangUp(twiml);
}

export function record(twiml: Twiml, { actionUrl, readyUrl }: { actionUrl: string; readyUrl: string }): Twiml {
  twiml.say(PHRASES.leaveMessage);
  twiml.record({
    action: actionUrl,
    recordingStatusCallback: readyUrl,
    maxLength: MAX_VOICEMAIL_SECONDS,
    timeout: VOICEMAIL_SILENCE_SECONDS,
  });
  // An empty recording skips the action URL.
  twiml.redirect(actionUrl);
  return twiml;
}

interface Standalone {
  phones: string[];
  ringSeconds: number;
  /** Told of the recording, if it is up by then. */
  readyUrl?: string;
  /** TwiML for after the recording. Without it, a caller who stays on the line starts again from the top. */
  afterUrl?: string;
}

/** Rings and records with no help from a server, and so with no screening: the phones ring together. */
export function standalone(twiml: Twiml, { phones, ringSeconds, readyUrl, afterUrl }: Standalone): Twiml {
  if (phones.length > 0) {
    twiml.say(PHRASES.tryingStaff);
    const verb = twiml.dial({ timeout: ringSeconds });
    for (const phone of phones.slice(0, MAX_NUMBERS_AT_ONCE)) verb.number(phone);
  }
  twiml.say(PHRASES.leaveMessageUnscreened);
  twiml.record({
    maxLength: MAX_VOICEMAIL_SECONDS,
    ...(afterUrl ? { action: afterUrl, timeout: VOICEMAIL_SILENCE_SECONDS } : { timeout: 0, finishOnKey: '#' }),
    ...(readyUrl && { recordingStatusCallback: readyUrl }),
  });
  return hangUp(twiml);
}
