import { level } from '../speech/audio.js';
import type { Audio, Recognizer } from '../speech/types.js';

/** The recogniser takes 30 seconds at most, and reads a few sentences better than many. */
const PIECE_SECONDS = { least: 5, most: 15 };
const GAP_SECONDS = 0.2;

/** The words in audio of any length. */
export async function transcribe(recognizer: Recognizer, { samples, sampleRate }: Audio): Promise<string> {
  const texts: string[] = [];
  for (let rest = samples; rest.length > 0; ) {
    const length = rest.length > PIECE_SECONDS.most * sampleRate ? quietestPoint(rest, sampleRate) : rest.length;
    const piece = { samples: rest.subarray(0, length), sampleRate };
    texts.push((await recognizer.recognize(piece, { expect: 'open', vocabulary: [] })).text);
    rest = rest.subarray(length);
  }
  return texts.filter(Boolean).join(' ');
}

function quietestPoint(samples: Int16Array, sampleRate: number): number {
  const reach = Math.round((GAP_SECONDS * sampleRate) / 2);
  let best = { at: 0, loudness: Number.POSITIVE_INFINITY };
  for (let at = PIECE_SECONDS.least * sampleRate; at <= PIECE_SECONDS.most * sampleRate; at += reach) {
    const loudness = level(samples.subarray(at - reach, at + reach));
    if (loudness <= best.loudness) best = { at, loudness };
  }
  return best.at;
}
