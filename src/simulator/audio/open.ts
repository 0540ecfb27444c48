import { LRUCache } from 'lru-cache';
import { openRecognizer, openSynthesizer, type SpeechOptions } from '../../speech/open.js';
import type { Audio, Synthesizer } from '../../speech/types.js';
import { loadVoiceDetector } from '../../speech/voice-detector.js';
import type { BatchOptions } from '../run-all.js';
import { speakingCaller } from './caller.js';
import { audioLine, type CallerVoice } from './line.js';

const VOICES = ['john', 'kristin', 'bryce'];
/** About half an hour of each voice. */
const CACHE_BYTES = 32 * 2 ** 20;

export interface AudioSimulation {
  /** To lay over the options of a run. */
  options: Required<Pick<BatchOptions, 'line' | 'caller' | 'variant'>>;
  close(): Promise<void>;
}

/** Callers say the same things in call after call. */
function remembering(name: string, voice: Synthesizer): CallerVoice {
  const cache = new LRUCache<string, Audio>({
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ samples }, text) => samples.byteLength + text.length + 1,
    fetchMethod: (text) => voice.synthesize(text),
  });
  return { name, synthesize: (text) => cache.forceFetch(text) };
}

/** Downloads what is missing, and loads the recogniser and the callers' voices. */
export async function openAudio(source: SpeechOptions = {}, names = VOICES): Promise<AudioSimulation> {
  const opened: { close(): Promise<void> }[] = [];
  const close = async (): Promise<void> => void (await Promise.allSettled(opened.map((each) => each.close())));
  try {
    const recognizer = await openRecognizer(source);
    opened.push(recognizer);
    const voices: CallerVoice[] = [];
    for (const name of names) {
      const voice = await openSynthesizer({ ...source, voice: `en_US-${name}-medium` });
      opened.push(voice);
      voices.push(remembering(name, voice));
    }
    const line = audioLine({ recognize: recognizer.recognize, openDetector: await loadVoiceDetector() }, voices);
    const variant = ['audio', source.recognizer, ...names].filter(Boolean).join(' ');
    return { options: { line, caller: speakingCaller, variant }, close };
  } catch (error) {
    await close();
    throw error;
  }
}
