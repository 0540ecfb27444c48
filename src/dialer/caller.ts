import { SetupError } from '../desk/settings.js';

/** Not the agent's, so that the two can be told apart. */
export const CALLER_VOICE = 'en_US-john-medium';
/** From the range that is set aside for fiction. */
export const CALLER_NUMBER = '+13125550147';

export function speechFailed(cause: Error): never {
  throw new SetupError(`The speech models could not start. ${cause.message}`, { cause });
}
