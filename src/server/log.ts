import { type Logger, pino } from 'pino';

/** Only these parts of an error are kept: drivers and SDKs attach rows and request bodies to the rest. */
function describe(error: unknown): object {
  if (!(error instanceof Error)) return { type: typeof error };
  return { type: error.name, stack: withoutContacts(error.stack ?? error.message) };
}

function withoutContacts(text: string): string {
  return text
    .slice(0, 4000)
    .replace(/(\+|%2B)\d{7,15}/g, '[number]')
    .replace(/[\w.+-]{1,64}@[a-z][\w-]{0,62}\.[\w.-]{1,200}/gi, '[email]');
}

/** Logs name calls by their id. What callers say, and who they are, stays in the store. */
export function openLog(level: string, destination?: { write(line: string): void }): Logger {
  return pino({ level, base: undefined, serializers: { err: describe } }, destination);
}
