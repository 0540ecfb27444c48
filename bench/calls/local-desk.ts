/** The sample clinic with the real speech models, and a voice to call it with. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { warmUp } from '../../src/call/warm-up.js';
import { openDesks } from '../../src/desk/open.js';
import { readSettings } from '../../src/desk/settings.js';
import type { Desk } from '../../src/desk/types.js';
import { CALLER_VOICE } from '../../src/dialer/caller.js';
import { joinSamples, level, PHONE_RATE } from '../../src/speech/audio.js';
import { openSpeech, openSynthesizer } from '../../src/speech/open.js';
import { terminalProgress } from '../../src/speech/progress.js';
import type { Speech, Synthesizer } from '../../src/speech/types.js';
import { FRAME_MS, FRAME_SAMPLES } from '../../src/speech/voice-detector.js';
import { builtInTools } from '../../tools/index.js';

/** Long enough to start a guess at the turn, and too short to end it. */
const HESITATION_MS = 400;
const SILENT_LEVEL = 100;

export interface LocalDesk {
  desk: Desk;
  speech: Speech;
  callerVoice: Synthesizer;
}

export async function withLocalDesk<Result>(use: (local: LocalDesk) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), 'deskline-bench-'));
  const { DESKLINE_MODELS_DIR, HF_ENDPOINT } = process.env;
  const settings = readSettings({ DESKLINE_MODELS_DIR, HF_ENDPOINT, DATABASE_URL: join(folder, 'bench.db') });
  const source = { ...settings.speech, onProgress: terminalProgress() };
  const opened: { close(): Promise<void> }[] = [];
  const keep = <Part extends (typeof opened)[number]>(part: Part): Part => opened[opened.push(part) - 1] as Part;
  try {
    const speech = keep(await openSpeech(source));
    const callerVoice = keep(await openSynthesizer({ ...source, voice: CALLER_VOICE }));
    const desk = keep(await openDesks(settings, { tools: builtInTools })).desks[0] as Desk;
    // As the server does when it starts.
    warmUp([desk.business], desk.clock.nowMs());
    return await use({ desk, speech, callerVoice });
  } finally {
    for (const part of opened) await part.close();
    rmSync(folder, { recursive: true, force: true });
  }
}

let calls = 0;

/** Returns the id of a new call, from a new number. */
export async function admit(desk: Desk): Promise<string> {
  const id = `call-${++calls}`;
  await desk.admit({ id, channel: 'local', from: `+1312555${String(100 + calls).padStart(4, '0')}` });
  return id;
}

/** The caller hesitates at each `…`. There is no quiet at the end, so the last frame is the end of the speech. */
export async function framesOf(text: string, voice: Synthesizer): Promise<Int16Array[]> {
  const frames: Int16Array[] = [];
  for (const part of text.split(' … ')) {
    if (frames.length > 0) frames.push(...Array(HESITATION_MS / FRAME_MS).fill(new Int16Array(FRAME_SAMPLES)));
    const samples = joinSamples([(await voice.synthesize(part)).samples, new Int16Array(PHONE_RATE)]);
    for (let at = 0; at + FRAME_SAMPLES <= samples.length; at += FRAME_SAMPLES) {
      frames.push(samples.subarray(at, at + FRAME_SAMPLES));
    }
    frames.length = frames.findLastIndex((frame) => level(frame) > SILENT_LEVEL) + 1;
  }
  return frames;
}
