import type { Business } from './business.js';

export { findAnswer } from './lookup/answer.js';
export { findProvider } from './lookup/provider.js';
export { findDescribedService, findService, firstLook } from './lookup/service.js';

/** The business's own words, to steer a recogniser toward them. */
export function vocabulary(business: Business): string[] {
  const services = business.services.flatMap(({ name, also }) => [name, ...also]);
  return [...new Set([business.name, ...services, ...business.providers.map(({ name }) => name)])];
}
