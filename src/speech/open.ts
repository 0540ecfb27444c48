import { joinSamples, PHONE_RATE } from './audio.js';
import { fetchRecognizer, fetchVoice, type ModelSource } from './model-files.js';
import { spokenSentences } from './piper/spoken-text.js';
import { checkRuntimeInstalled } from './runtime.js';
import type { Audio, Recognition, RecognitionHint, Recognizer, Speech, Synthesizer } from './types.js';
import { loadVoiceDetector } from './voice-detector.js';
import { WorkerProcess, workerEntry } from './worker-process.js';

export interface SynthesizerOptions extends ModelSource {
  /** A Piper voice. */
  voice?: string;
}

export interface SpeechOptions extends SynthesizerOptions {
  /** A Whisper repository on the hub. */
  recognizer?: string;
}

interface Closable {
  close(): Promise<void>;
}

const DEFAULT_RECOGNIZER = 'openai/whisper-base';
const DEFAULT_VOICE = 'en_US-ljspeech-medium';
const MAX_UTTERANCE_SECONDS = 30;
const MAX_TEXT_CHARACTERS = 4000;
const MAX_WAITING_UTTERANCES = 32;
const MAX_WAITING_SENTENCES = 128;
const JOB_TIMEOUT_MS = 60_000;

/** Downloads what is missing, and resolves when both models have loaded. */
export async function openSpeech(options: SpeechOptions = {}): Promise<Speech> {
  checkRuntimeInstalled();
  const voicePath = await fetchVoice(options.voice ?? DEFAULT_VOICE, options);
  const recognizerPath = await fetchRecognizer(options.recognizer ?? DEFAULT_RECOGNIZER, options);
  const openDetector = await loadVoiceDetector();
  const starting = [startRecognizer(recognizerPath), startSynthesizer(voicePath)] as const;
  const close = async (): Promise<void> => {
    await Promise.allSettled(starting.map(async (worker) => (await worker).close()));
  };
  try {
    const [{ recognize }, { synthesize }] = await Promise.all(starting);
    return { recognize, synthesize, openDetector, close };
  } catch (error) {
    await close();
    throw error;
  }
}

/** A voice alone. */
export async function openSynthesizer(options: SynthesizerOptions = {}): Promise<Synthesizer & Closable> {
  checkRuntimeInstalled();
  return startSynthesizer(await fetchVoice(options.voice ?? DEFAULT_VOICE, options));
}

/** Ears alone. */
export async function openRecognizer(options: SpeechOptions = {}): Promise<Recognizer & Closable> {
  checkRuntimeInstalled();
  return startRecognizer(await fetchRecognizer(options.recognizer ?? DEFAULT_RECOGNIZER, options));
}

async function startRecognizer(folder: string): Promise<Recognizer & Closable> {
  const worker = await WorkerProcess.open<{ audio: Audio; hint: RecognitionHint }, Recognition>({
    name: 'speech recogniser',
    entry: workerEntry('./whisper/worker', import.meta.url),
    args: [folder],
    maxJobs: MAX_WAITING_UTTERANCES,
    jobTimeoutMs: JOB_TIMEOUT_MS,
  });
  return {
    async recognize(audio, hint) {
      if (audio.samples.length > MAX_UTTERANCE_SECONDS * audio.sampleRate) {
        throw new Error(`An utterance may last ${MAX_UTTERANCE_SECONDS} seconds at most.`);
      }
      // Copied, because the job may wait while the channel reuses its buffer.
      return worker.run({ audio: { samples: audio.samples.slice(), sampleRate: audio.sampleRate }, hint });
    },
    close: () => worker.close(),
  };
}

/** It keeps nothing that it has said: a sentence may hold a caller's name. */
async function startSynthesizer(path: string): Promise<Synthesizer & Closable> {
  const worker = await WorkerProcess.open<{ sentence: string }, Int16Array>({
    name: 'speech synthesiser',
    entry: workerEntry('./piper/worker', import.meta.url),
    args: [path],
    maxJobs: MAX_WAITING_SENTENCES,
    jobTimeoutMs: JOB_TIMEOUT_MS,
  });
  return {
    async synthesize(text) {
      if (text.length > MAX_TEXT_CHARACTERS) {
        throw new Error(`Text to speak may hold ${MAX_TEXT_CHARACTERS} characters at most, not ${text.length}.`);
      }
      const parts: Int16Array[] = [];
      // One sentence at a time, so that a long answer takes turns with other calls.
      for (const sentence of spokenSentences(text)) parts.push(await worker.run({ sentence }));
      return { samples: joinSamples(parts), sampleRate: PHONE_RATE };
    },
    close: () => worker.close(),
  };
}
