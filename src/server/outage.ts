import type { Business } from '../business/business.js';
import { PHRASES } from '../channels/twilio/phrases.js';
import { saying, standalone } from '../channels/twilio/twiml.js';
import { asWebUrl } from './access.js';
import { staffLadder } from './ladder.js';

/** For Twilio to hold, and to run when this server does not answer. */
export function outageTwiml(business: Business, urls: { publicUrl?: string; afterUrl?: string } = {}): string {
  const query = new URLSearchParams({ business: business.id });
  const phones = staffLadder(business, 'routine').map(({ phone }) => phone);
  return standalone(saying(PHRASES.greeting(business.name), PHRASES.apology, PHRASES.emergency), {
    // Nothing can catch a loop while the server is down, so the line that callers dial is never rung.
    phones: phones.filter((phone) => phone !== business.phone),
    ringSeconds: business.handoff.ringSeconds,
    readyUrl: urls.publicUrl && `${asWebUrl(urls.publicUrl)}/twilio/recording?${query}`,
    afterUrl: urls.afterUrl,
  }).toString();
}
