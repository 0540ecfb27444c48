/** Audio in which every millisecond (eight μ-law bytes) says which words it belongs to, and where in them it is. */

export const BYTES_PER_MS = 8;
/** Starts each millisecond. The bytes after it have seven bits each, so audio that was cut anywhere can still be read. */
const TAG = 0x80;
const MS_A_CLIP = 2 ** 21;

export interface Clip {
  text: string;
  source: 'caller' | 'model' | 'line';
  ms: number;
  /** For a caller: how the transcription model treats it. */
  transcript?: Transcript;
}

export interface Transcript {
  delayMs?: number;
  /** Sent as a delta before the final words. */
  interim?: string;
  outcome?: 'failed' | 'never';
}

/** An unbroken stretch of one clip. */
export interface Stretch {
  clip: Clip;
  fromMs: number;
  toMs: number;
}

const clips: Clip[] = [];

export function taggedAudio(clip: Clip): Buffer {
  const id = clips.push(clip) - 1;
  const audio = Buffer.alloc(clip.ms * BYTES_PER_MS);
  for (let ms = 0; ms < clip.ms; ms++) {
    audio[ms * BYTES_PER_MS] = TAG;
    for (let byte = 7, rest = id * MS_A_CLIP + ms; byte > 0; byte--, rest = Math.floor(rest / TAG)) {
      audio[ms * BYTES_PER_MS + byte] = rest % TAG;
    }
  }
  return audio;
}

/** What a caller sends to say this, and a frame of the silence that follows. The stand-in needs no more to end a turn. */
export function callerAudio(text: string, transcript: Transcript = {}): Buffer {
  const speech = taggedAudio({ text, source: 'caller', ms: 200, transcript });
  return Buffer.concat([speech, Buffer.alloc(20 * BYTES_PER_MS, 0xff)]);
}

export function stretches(audio: Buffer): Stretch[] {
  const found: Stretch[] = [];
  for (let at = 0; at + BYTES_PER_MS <= audio.length; at++) {
    if (audio[at] !== TAG) continue;
    let value = 0;
    for (let byte = 1; byte < BYTES_PER_MS; byte++) {
      const digit = audio[at + byte] as number;
      value = digit < TAG ? value * TAG + digit : Number.NaN;
    }
    const [clip, ms] = [clips[Math.floor(value / MS_A_CLIP)], value % MS_A_CLIP];
    if (!clip) continue;
    const last = found.at(-1);
    if (last?.clip === clip && last.toMs === ms) last.toMs++;
    else found.push({ clip, fromMs: ms, toMs: ms + 1 });
  }
  return found;
}

/** A clip's words are evenly spaced, and each belongs to the stretch in which it starts. */
export function wordsIn({ clip, fromMs, toMs }: Stretch): string {
  const words = clip.text.split(' ');
  const startedBy = (ms: number): number => Math.ceil((words.length * ms) / clip.ms);
  return words.slice(startedBy(fromMs), startedBy(toMs)).join(' ');
}

/** The texts that are in this audio from start to end. */
export function wholeTexts(audio: Buffer): string[] {
  return stretches(audio)
    .filter(({ clip, fromMs, toMs }) => fromMs === 0 && toMs === clip.ms)
    .map(({ clip }) => clip.text);
}

export function msOf(audio: Buffer, text: string): number {
  return stretches(audio).reduce((sum, { clip, fromMs, toMs }) => sum + (clip.text === text ? toMs - fromMs : 0), 0);
}
