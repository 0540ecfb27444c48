import type { Logger } from 'pino';
import type { AudioPath } from '../channels/audio-line.js';
import { localPath } from '../channels/local/path.js';
import { realtimePath } from '../channels/realtime/path.js';
import { type Settings, SetupError } from '../desk/settings.js';
import { openSpeech } from '../speech/open.js';
import { terminalProgress } from '../speech/progress.js';
import type { Speech } from '../speech/types.js';
import { hasLocalModels } from './local-models.js';

/** The audio paths that are ready for a call. */
export interface AudioPaths {
  realtime?: AudioPath;
  local?: AudioPath;
}

/** Resolves when the configured path is ready. `local` may join `paths` later, as a standby for `realtime`. */
export async function openPaths(
  settings: Settings,
  log: Logger,
  given?: AudioPaths,
): Promise<{ paths: AudioPaths; close(): Promise<void> }> {
  const paths = { ...given };
  let speech: Speech | undefined;
  let closed = false;
  const loadLocal = async (): Promise<void> => {
    speech = await openSpeech({ ...settings.speech, onProgress: terminalProgress() });
    if (closed) await speech.close();
    else paths.local = localPath(speech);
  };

  if (settings.voice === 'local' && !paths.local) {
    await loadLocal().catch((cause: Error) => {
      throw new SetupError(`The local voice could not start. ${cause.message}`, { cause });
    });
  }
  if (settings.voice === 'realtime') {
    paths.realtime ??= realtimePath(settings, log);
    if (!given && (settings.speech.modelsDir || hasLocalModels(settings.speech))) {
      loadLocal().then(
        () => log.info('The local voice is standing by'),
        (err) => log.warn({ err }, 'The local voice could not load, so it is not standing by'),
      );
    }
  }
  return {
    paths,
    async close() {
      closed = true;
      paths.realtime?.close?.();
      await speech?.close();
    },
  };
}
