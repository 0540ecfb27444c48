import { resample } from '../audio.js';
import type { Audio, Recognition, RecognitionHint } from '../types.js';
import { decode } from './decode.js';
import { WHISPER_RATE } from './mel.js';
import type { WhisperModel } from './model.js';

export async function transcribe(model: WhisperModel, audio: Audio, _hint: RecognitionHint): Promise<Recognition> {
  const samples = Float32Array.from(resample(audio, WHISPER_RATE).samples, (sample) => sample / 32768);
  const maxTokens = Math.min(220, 12 + (8 * samples.length) / WHISPER_RATE);
  const reading = await decode(model, await model.listen(samples), { prompt: [], maxTokens });
  return { text: reading.noSpeech > 0.6 ? '' : reading.text, sure: !reading.runaway };
}
