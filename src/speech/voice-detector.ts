import { PHONE_RATE } from './audio.js';
import type { VoiceDetector } from './types.js';

export const FRAME_MS = 20;
export const FRAME_SAMPLES = (PHONE_RATE * FRAME_MS) / 1000;

/** From 0 to 3: the higher, the less noise it takes for a voice, and the more soft speech it misses. */
const AGGRESSIVENESS = 2;

/** Loads WebRTC's voice activity detector. The result opens one for a call. */
export async function loadVoiceDetector(): Promise<() => VoiceDetector> {
  const { default: load } = await import('@echogarden/fvad-wasm');
  const fvad = await load();
  return () => {
    const handle = fvad._fvad_new();
    const buffer = fvad._malloc(FRAME_SAMPLES * Int16Array.BYTES_PER_ELEMENT);
    fvad._fvad_set_sample_rate(handle, PHONE_RATE);
    fvad._fvad_set_mode(handle, AGGRESSIVENESS);
    let open = true;
    return {
      hasVoice(frame) {
        if (frame.length !== FRAME_SAMPLES) {
          throw new Error(`A frame must hold ${FRAME_SAMPLES} samples, not ${frame.length}.`);
        }
        // Audio can trail a hang-up, and by then the memory may belong to another call.
        if (!open) return false;
        fvad.HEAP16.set(frame, buffer / Int16Array.BYTES_PER_ELEMENT);
        return fvad._fvad_process(handle, buffer, FRAME_SAMPLES) === 1;
      },
      close() {
        if (!open) return;
        open = false;
        fvad._fvad_free(handle);
        fvad._free(buffer);
      },
    };
  };
}
