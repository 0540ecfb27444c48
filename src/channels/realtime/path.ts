import type { Logger } from 'pino';
import { instructions } from '../../../prompts/instructions.js';
import { type Settings, SetupError } from '../../desk/settings.js';
import type { AudioPath } from '../audio-line.js';
import { Bridge } from './bridge.js';
import { sharedLines } from './renderer.js';

/** Speech to speech through OpenAI Realtime. Each call gets its own socket, and a brain that shares it. */
export function realtimePath(settings: Settings, log: Logger): AudioPath {
  const { model, realtime } = settings;
  if (!model) throw new SetupError('The realtime voice needs OPENAI_API_KEY, or OPENAI_BASE_URL for another server.');
  const shared = sharedLines();
  return {
    open(line, business, clock) {
      const speaks = business.speech !== 'strict';
      const options = { ...realtime, model, instructions: instructions(business), speaks, clock, log };
      return new Bridge(line, business, options, shared);
    },
  };
}
