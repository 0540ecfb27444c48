/** What came with the caller's yes, once the write has been confirmed: a question, a message or another request. */
import { lines } from '../../../prompts/en.js';
import * as cue from '../../language/cues.js';
import { readIntent } from '../../language/intent.js';
import { readPerson } from '../../language/party.js';
import { normalise, phrases } from '../../language/words.js';
import { takeQuestion } from './asides.js';
import { listen } from './listen.js';
import { heardAs, speak, type Work } from './plan.js';

const THE_YES = /^.{0,60}?(?=\b(?:can|could|would|will) (?:you|i|we|someone)\b)/i;
const REQUESTS = phrases('(?:can|could|would|will) (?:you|someone)|(?:can|could) (?:i|we)');
const SUPPOSES = phrases('if (?:i|we|something|anything)|in case|later');
const ONE_MORE = phrases('also|another|too$|as well');

/** "Yes, can you book that" only repeats the yes, and "can I cancel if I'm ill" asks for nothing now. */
function asksForMore({ turn }: Work, request: string): boolean {
  const words = normalise(request);
  const intent = readIntent(request);
  if (!REQUESTS.test(words) || (intent !== 'message' && SUPPOSES.test(words))) return false;
  const isFurther = ONE_MORE.test(words) || cue.NEW_BOOKING.test(words);
  if (!intent) return isFurther && readPerson(request) !== undefined;
  const done = turn.record.actions.at(-1)?.tool ?? '';
  return isFurther || !done.includes(intent) || readPerson(request) !== undefined;
}

export async function followUp(work: Work, text: string): Promise<void> {
  const request = text.replace(THE_YES, '');
  if (asksForMore(work, request)) await listen(work, heardAs(readIntent(request) === 'message' ? request : text));
  else await takeQuestion(work, text);
  if (!work.understood) speak(work, lines.noAnswer);
}
