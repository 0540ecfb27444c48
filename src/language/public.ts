/** `deskline/language`: the same pure functions that calls use. */
export { claimsAction } from './claims.js';
export { type Consent, readConsent } from './consent.js';
export { wantsPerson } from './person.js';
export { looksLikePlaceholder } from './placeholder.js';
export { resolveWhen, type When, type WhenContext } from './when.js';
