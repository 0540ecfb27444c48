import { expect, test } from 'vitest';
import wavefile from 'wavefile';
import { decodeMulaw, encodeMulaw, level, readWav, resample, writeWav } from '../../src/speech/audio.js';
import { sound, tone } from './sounds.js';

const worstError = (a: Int16Array, b: Int16Array): number => Math.max(...Array.from(a, (v, at) => Math.abs(v - b[at])));

test('μ-law uses the G.711 codes for silence and for both extremes', () => {
  expect([...encodeMulaw(Int16Array.of(0, 32767, -32768))]).toEqual([0xff, 0x80, 0x00]);
  expect([...decodeMulaw(Uint8Array.of(0xff, 0x80, 0x00))]).toEqual([0, 32124, -32124]);
});

test.each([16_000, 22_050, 44_100, 48_000])('going down from %i Hz keeps speech and drops what would alias', (rate) => {
  const down = (hz: number): Int16Array =>
    resample({ samples: tone(1000, hz, 8000, rate), sampleRate: rate }, 8000).samples;
  expect(Math.abs(down(1000).length - 8000)).toBeLessThanOrEqual(1);
  expect(level(down(1000)) / level(tone(1000))).toBeCloseTo(1, 1);
  expect(level(down(5000))).toBeLessThan(level(tone(1000)) / 100);
});

test('a full-scale step clips rather than wrapping round', () => {
  const samples = sound(100, (seconds) => (seconds < 0.05 ? 0 : 32767));
  expect(Math.min(...resample({ samples, sampleRate: 8000 }, 16_000).samples)).toBeGreaterThan(-10_000);
});

test.each([0, 1, 2, 5])('a clip of %i samples can be resampled', (length) => {
  expect(resample({ samples: new Int16Array(length), sampleRate: 48_000 }, 8000).samples).toHaveLength(0);
});

test('a written file reads back unchanged', () => {
  const audio = { samples: tone(100), sampleRate: 8000 };
  expect(readWav(writeWav(audio))).toEqual(audio);
});

test.each(['8', '24', '32', '32f', '64', 'mulaw', 'alaw'])('a %s file reads as 16-bit samples', (encoding) => {
  const wav = new wavefile.WaveFile(writeWav({ samples: tone(100), sampleRate: 8000 }));
  if (encoding === 'mulaw') wav.toMuLaw();
  else if (encoding === 'alaw') wav.toALaw();
  else wav.toBitDepth(encoding);
  expect(worstError(tone(100), readWav(wav.toBuffer()).samples)).toBeLessThan(400);
});

test('channels are mixed down to one', () => {
  const wav = new wavefile.WaveFile();
  wav.fromScratch(2, 44_100, '16', [Int16Array.of(100, 200), Int16Array.of(300, -200)]);
  expect(readWav(wav.toBuffer())).toEqual({ samples: Int16Array.of(200, 0), sampleRate: 44_100 });
});

test('other files are refused with the reason', () => {
  expect(() => readWav(Buffer.from('ID3 this is an MP3'))).toThrow(/Not a readable WAV/);
  expect(() => readWav(new Uint8Array())).toThrow(/Not a readable WAV/);
  const compressed = writeWav({ samples: tone(100), sampleRate: 8000 });
  compressed.writeUInt16LE(0x31, 20);
  expect(() => readWav(compressed)).toThrow(/Unsupported WAV encoding \(format 49\)/);
  expect(() => readWav(writeWav({ samples: tone(100), sampleRate: 5 }))).toThrow(/Unsupported sample rate: 5 Hz/);
});
