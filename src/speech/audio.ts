import alawmulaw from 'alawmulaw';
import wavefile from 'wavefile';
import type { Audio } from './types.js';

export const PHONE_RATE = 8000;

const MIN_RATE = 4000;
const MAX_RATE = 192_000;
const FULL_SCALE = 32768;
const FORMAT = { pcm: 1, float: 3, alaw: 6, mulaw: 7, extensible: 0xfffe } as const;

interface WavFormat {
  audioFormat: number;
  numChannels: number;
  sampleRate: number;
  bitsPerSample: number;
  subformat: number[];
}

export function encodeMulaw(samples: Int16Array): Buffer {
  return Buffer.from(alawmulaw.mulaw.encode(samples));
}

export function decodeMulaw(bytes: Uint8Array): Int16Array {
  return alawmulaw.mulaw.decode(bytes);
}

/** Rounds and clips: a plain conversion would wrap a loud peak round into a click. */
export function toSamples(values: ArrayLike<number>, gain = 1): Int16Array {
  const samples = new Int16Array(values.length);
  for (let at = 0; at < samples.length; at++) {
    samples[at] = Math.max(-FULL_SCALE, Math.min(FULL_SCALE - 1, Math.round((values[at] ?? 0) * gain)));
  }
  return samples;
}

export function joinSamples(parts: Int16Array[]): Int16Array {
  const joined = new Int16Array(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}

/** The root mean square. */
export function level(samples: Int16Array): number {
  let energy = 0;
  for (const sample of samples) energy += sample * sample;
  return Math.sqrt(energy / samples.length);
}

/** Low-passes at half the lower rate. For whole clips: it keeps no state between the chunks of a stream. */
export function resample(audio: Audio, rate: number): Audio {
  checkRate(audio.sampleRate);
  checkRate(rate);
  if (audio.sampleRate === rate) return audio;
  if (audio.samples.length === 0) return { samples: audio.samples, sampleRate: rate };
  const wav = new wavefile.WaveFile();
  wav.fromScratch(1, audio.sampleRate, '32', audio.samples);
  wav.toSampleRate(rate, { method: 'sinc', LPF: true });
  return { samples: toSamples(wav.getSamples(true)), sampleRate: rate };
}

/** Reads PCM, floating-point, μ-law and A-law files, and mixes their channels down to one. */
export function readWav(bytes: Uint8Array): Audio {
  const wav = new wavefile.WaveFile();
  try {
    wav.fromBuffer(bytes);
  } catch (cause) {
    throw new Error(`Not a readable WAV file: ${(cause as Error).message}`, { cause });
  }
  const format = wav.fmt as WavFormat;
  const { numChannels, sampleRate } = format;
  checkRate(sampleRate);
  if (numChannels < 1) throw new Error('Not a readable WAV file: it has no channels.');
  const values = toSixteenBitScale(wav.getSamples(true), format);
  const mixed = new Float64Array(Math.floor(values.length / numChannels));
  for (let at = 0; at < mixed.length; at++) {
    for (let channel = 0; channel < numChannels; channel++) {
      mixed[at] = (mixed[at] ?? 0) + (values[at * numChannels + channel] ?? 0);
    }
  }
  return { samples: toSamples(mixed, 1 / numChannels), sampleRate };
}

/** Writes 16-bit mono PCM. */
export function writeWav(audio: Audio): Buffer {
  const wav = new wavefile.WaveFile();
  wav.fromScratch(1, audio.sampleRate, '16', audio.samples);
  return Buffer.from(wav.toBuffer());
}

function toSixteenBitScale(values: Float64Array, format: WavFormat): ArrayLike<number> {
  const extensible = format.audioFormat === FORMAT.extensible;
  const code = extensible ? format.subformat[0] : format.audioFormat;
  const bits = format.bitsPerSample;
  switch (code) {
    case FORMAT.pcm:
      return values.map((value) => (bits === 8 ? value - 128 : value) * 2 ** (16 - bits));
    case FORMAT.float: {
      // wavefile takes every 32-bit extensible file for integers.
      const floats = extensible && bits === 32 ? new Float32Array(Int32Array.from(values).buffer) : values;
      return toSamples(floats, FULL_SCALE);
    }
    case FORMAT.mulaw:
      return decodeMulaw(Uint8Array.from(values));
    case FORMAT.alaw:
      return alawmulaw.alaw.decode(Uint8Array.from(values));
    default:
      throw new Error(`Unsupported WAV encoding (format ${code}). Use PCM, floating point, μ-law or A-law.`);
  }
}

function checkRate(rate: number): void {
  if (!Number.isInteger(rate) || rate < MIN_RATE || rate > MAX_RATE) {
    throw new Error(`Unsupported sample rate: ${rate} Hz. Use ${MIN_RATE} to ${MAX_RATE} Hz.`);
  }
}
