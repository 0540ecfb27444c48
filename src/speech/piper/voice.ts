import { readFile } from 'node:fs/promises';
import { phonemize } from 'phonemizer';
import { joinSamples, PHONE_RATE, resample, toSamples } from '../audio.js';
import { floatTensor, integerTensor, openSession } from '../runtime.js';

interface VoiceSettings {
  audio: { sample_rate: number };
  espeak: { voice: string };
  inference: { length_scale: number };
  num_speakers: number;
  phoneme_id_map: Record<string, number[]>;
}

/** About 4 dB under full scale, which leaves room for the resampler's overshoot. */
const PEAK = 20_000;
/** At the voice's own pace, spelled letters and short words blur on a phone line. */
const SLOWING = 1.15;
const SENTENCE_GAP_MS = 150;

/** Loads a Piper voice. The result speaks one of `spokenSentences` as 8 kHz samples. */
export async function loadVoice(path: string): Promise<(sentence: string) => Promise<Int16Array>> {
  const settings: VoiceSettings = JSON.parse(await readFile(`${path}.json`, 'utf8'));
  const session = await openSession(await readFile(path));

  async function speak(sentence: string): Promise<Int16Array> {
    const phonemes = await toPhonemes(sentence, settings.espeak.voice);
    const ids = toIds(phonemes, settings.phoneme_id_map);
    const { output } = await session.run({
      input: integerTensor(ids, [1, ids.length]),
      input_lengths: integerTensor([ids.length], [1]),
      // With both noise scales at zero a sentence always sounds the same.
      scales: floatTensor(Float32Array.of(0, settings.inference.length_scale * SLOWING, 0), [3]),
      ...(settings.num_speakers > 1 && { sid: integerTensor([0], [1]) }),
    });
    const wave = output?.data as Float32Array;
    const peak = wave.reduce((most, value) => Math.max(most, Math.abs(value)), 0.01);
    const audio = resample(
      { samples: toSamples(wave, PEAK / peak), sampleRate: settings.audio.sample_rate },
      PHONE_RATE,
    );
    return joinSamples([audio.samples, new Int16Array((PHONE_RATE * SENTENCE_GAP_MS) / 1000)]);
  }

  // The first run is the slow one, and no caller should wait for it.
  await speak('Hello.');
  return speak;
}

/** `phonemizer` drops punctuation, which the voice needs for its pauses and its tune, so it gets a clause at a time. */
async function toPhonemes(sentence: string, language: string): Promise<string> {
  const clauses: string[] = [];
  for (const [, words = '', mark] of sentence.matchAll(/([^,;:.!?]+)([,;:.!?]?)/g)) {
    const phonemes = (await phonemize(words.trim(), language)).join(' ');
    if (phonemes) clauses.push(`${phonemes}${mark}`);
  }
  return clauses.join(' ');
}

/** Piper's framing: `^` and `$` at the ends, and the padding `_` after every symbol but the last. */
function toIds(phonemes: string, idsOf: Record<string, number[]>): number[] {
  const known = [...phonemes.normalize('NFD')].filter((symbol) => symbol in idsOf);
  return [...['^', ...known].flatMap((symbol) => [symbol, '_']), '$'].flatMap((symbol) => idsOf[symbol] ?? []);
}
