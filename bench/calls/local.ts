/** The `local` path with the real speech models and `procedure`: from the end of a caller's speech to the first audio. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { CallRecord } from '../../src/call/record.js';
import type { Voice } from '../../src/call/voice.js';
import { warmUp } from '../../src/call/warm-up.js';
import type { AudioLine } from '../../src/channels/audio-line.js';
import { localPath } from '../../src/channels/local/path.js';
import { openDesks } from '../../src/desk/open.js';
import { readSettings } from '../../src/desk/settings.js';
import type { Desk } from '../../src/desk/types.js';
import { CALLER_VOICE } from '../../src/dialer/caller.js';
import { demoCaller } from '../../src/dialer/demo-caller.js';
import { decodeMulaw, encodeMulaw, joinSamples, level, PHONE_RATE } from '../../src/speech/audio.js';
import { openSpeech, openSynthesizer } from '../../src/speech/open.js';
import { terminalProgress } from '../../src/speech/progress.js';
import { TurnDetector } from '../../src/speech/turn-detector.js';
import type { Speech, Synthesizer } from '../../src/speech/types.js';
import { FRAME_MS, FRAME_SAMPLES } from '../../src/speech/voice-detector.js';
import { builtInTools } from '../../tools/index.js';
import { median, progress, rounded } from './figures.js';
import { until } from './rig.js';

type Caller = (record: Readonly<CallRecord>) => string | undefined;
type Stages = Record<(typeof STAGES)[number], number>;
interface Result {
  turns: Stages[];
  cutOff: number;
}

const STAGES = ['wait', 'recognition', 'decision', 'synthesis', 'total'] as const;
const MAX_TURNS = 10;
/** Long enough to start a guess at the turn, and too short to end it. */
const HESITATION_MS = 400;
const BEFORE_ANSWER_MS = 500;
const SILENT_LEVEL = 100;

/** Model-written. The caller hesitates at each `…`. */
const QUESTIONS = [
  'Where can I park?',
  'Is the office … wheelchair accessible?',
  'What are your opening hours?',
  'How much is … a cleaning?',
  'I would like to leave a message.',
  'Please tell the front desk … that I found my glasses.',
];
const CALLERS: (() => Caller)[] = [demoCaller, () => (record) => QUESTIONS[record.turns.length]];

/** Without the quiet at its end, so that the last frame is the end of the speech. */
async function framesOf(text: string, voice: Synthesizer): Promise<Int16Array[]> {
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

let calls = 0;

/** Each call gets a new path, so no line is ready because an earlier call said it. Its playback takes no time. */
async function makeCall(
  desk: Desk,
  speech: Speech,
  voice: Synthesizer,
  caller: Caller,
  serial: boolean,
): Promise<Result> {
  const result: Result = { turns: [], cutOff: 0 };
  let at: Partial<Record<'spoke' | 'ended' | 'heard' | 'decided' | 'audio', number>> = {};
  let waiting = false;
  const note = (moment: keyof typeof at): void => {
    if (at.spoke) at[moment] ??= performance.now();
  };
  const line: AudioLine = {
    canTransfer: false,
    send: () => note('audio'),
    mark: (played) => void setImmediate(played),
    clear: () => {},
    leave: () => (waiting = true),
  };
  const ears = localPath(speech, { speculate: !serial }).open(line, desk.business, desk.clock);
  // The path doesn't say when its wait ends, so a second detector hears the same frames.
  const detector = speech.openDetector();
  const turns = new TurnDetector(detector);
  const timed: Voice = {
    ...ears.voice,
    prepare: serial ? undefined : ears.voice.prepare,
    listen: () => (waiting = true),
    expect(expectation) {
      turns.expect(expectation);
      ears.voice.expect?.(expectation);
    },
    play(utterance) {
      note('decided');
      ears.voice.play(utterance);
    },
  };
  const id = `call-${++calls}`;
  await desk.admit({ id, channel: 'local', from: `+1312555${String(100 + calls).padStart(4, '0')}` });
  const call = await desk.connect(id, { voice: timed });
  ears.attach({
    ...call,
    heard(heard) {
      note('heard');
      call.heard(heard);
    },
  });

  let unsaid: Int16Array[] = [];
  let nextFrameAtMs = performance.now();
  const ticker = setInterval(() => {
    for (; nextFrameAtMs <= performance.now(); nextFrameAtMs += FRAME_MS) {
      const frame = unsaid.shift();
      const mulaw = encodeMulaw(frame ?? new Int16Array(FRAME_SAMPLES));
      const ended = turns.push(decodeMulaw(mulaw)).some(({ type }) => type === 'speech_ended');
      if (ended && frame) result.cutOff++;
      else if (ended) note('ended');
      ears.hear(mulaw.toString('base64'));
      if (frame && unsaid.length === 0) at = { spoke: performance.now() };
    }
  }, 2);

  try {
    call.begin();
    while (result.turns.length < MAX_TURNS) {
      await until('the agent to finish', () => waiting, 120_000);
      const text = call.record.endedAtMs ? undefined : caller(call.record);
      if (!text) break;
      [unsaid] = await Promise.all([framesOf(text, voice), setTimeout(BEFORE_ANSWER_MS)]);
      [at, waiting] = [{}, false];
      await until('the agent to answer', () => at.audio && at.heard, 120_000);
      const { spoke = 0, ended = spoke, heard = 0, decided = 0, audio = 0 } = at;
      const stages = { wait: ended - spoke, recognition: heard - ended, decision: decided - heard };
      result.turns.push({ ...stages, synthesis: audio - decided, total: audio - spoke });
    }
  } finally {
    clearInterval(ticker);
    call.hungUp();
    await call.done;
    ears.close();
    detector.close();
  }
  progress(`  ${serial ? 'serial' : 'deskline'}: ${result.turns.map(({ total }) => Math.round(total)).join(', ')} ms`);
  return result;
}

function summarise(results: Result[]): Stages & { turns: number; cutOff: number } {
  const turns = results.flatMap((result) => result.turns);
  const medians = STAGES.map((stage) => [stage, Math.round(median(turns.map((turn) => turn[stage])))]);
  const cutOff = results.reduce((sum, result) => sum + result.cutOff, 0);
  return { ...(Object.fromEntries(medians) as Stages), turns: turns.length, cutOff };
}

export async function measureLocal(count: number): Promise<object> {
  const folder = mkdtempSync(join(tmpdir(), 'deskline-bench-'));
  const { DESKLINE_MODELS_DIR, HF_ENDPOINT } = process.env;
  const settings = readSettings({ DESKLINE_MODELS_DIR, HF_ENDPOINT, DATABASE_URL: join(folder, 'bench.db') });
  const source = { ...settings.speech, onProgress: terminalProgress() };
  const opened: { close(): Promise<void> }[] = [];
  const keep = <Part extends (typeof opened)[number]>(part: Part): Part => opened[opened.push(part) - 1] as Part;
  try {
    const speech = keep(await openSpeech(source));
    const voice = keep(await openSynthesizer({ ...source, voice: CALLER_VOICE }));
    const desk = keep(await openDesks(settings, { tools: builtInTools })).desks[0] as Desk;
    // As the server does when it starts.
    warmUp([desk.business], desk.clock.nowMs());
    const results: Record<'deskline' | 'serial', Result[]> = { deskline: [], serial: [] };
    for (let index = 0; index < count; index++) {
      const caller = CALLERS[index % CALLERS.length] as () => Caller;
      // Deskline goes first, so whatever is slow the first time counts against it.
      results.deskline.push(await makeCall(desk, speech, voice, caller(), false));
      results.serial.push(await makeCall(desk, speech, voice, caller(), true));
    }
    const localMs = { deskline: summarise(results.deskline), serial: summarise(results.serial) };
    return { localVsSerial: rounded(localMs.deskline.total / localMs.serial.total), localMs };
  } finally {
    for (const part of opened) await part.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
