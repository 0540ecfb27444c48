import { accessSync, constants, existsSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { SetupError } from '../desk/settings.js';
import { writeWav } from '../speech/audio.js';
import type { Audio } from '../speech/types.js';

/** Checks the path before the call is made, and returns the function that saves to it. */
export function recordingFile(path: string): (audio: Audio) => void {
  try {
    const exists = existsSync(path);
    if (exists && statSync(path).isDirectory()) throw new Error('It is a folder.');
    accessSync(exists ? path : dirname(path), constants.W_OK);
  } catch (cause) {
    throw new SetupError(`Can't save the call as ${path}. ${(cause as Error).message}`, { cause });
  }
  return (audio) => writeFileSync(path, writeWav(audio));
}
