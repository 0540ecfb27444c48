/** The `local` path with the real speech models and `procedure`: from the end of a caller's speech to the first audio. */
import { setTimeout } from 'node:timers/promises';
import type { CallRecord } from '../../src/call/record.js';
import type { Voice } from '../../src/call/voice.js';
import type { AudioLine } from '../../src/channels/audio-line.js';
import { localPath } from '../../src/channels/local/path.js';
import { demoCaller } from '../../src/dialer/demo-caller.js';
import { decodeMulaw, encodeMulaw } from '../../src/speech/audio.js';
import { TurnDetector } from '../../src/speech/turn-detector.js';
import { FRAME_MS, FRAME_SAMPLES } from '../../src/speech/voice-detector.js';
import { median, progress, rounded } from './figures.js';
import { admit, framesOf, type LocalDesk, withLocalDesk } from './local-desk.js';
import { HALTING_TURNS, measureCutOffs } from './pauses.js';
import { until } from './rig.js';

type Caller = (record: Readonly<CallRecord>) => string | undefined;
type Stages = Record<(typeof STAGES)[number], number>;
interface Result {
  turns: Stages[];
  cutOff: number;
}

const STAGES = ['wait', 'recognition', 'decision', 'synthesis', 'total'] as const;
const MAX_TURNS = 10;
const BEFORE_ANSWER_MS = 500;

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

/** Each call gets a new path, so no line is ready because an earlier call said it. Its playback takes no time. */
async function makeCall({ desk, speech, callerVoice }: LocalDesk, caller: Caller, serial: boolean): Promise<Result> {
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
  const call = await desk.connect(await admit(desk), { voice: timed });
  ears.attach({
    ...call,
    async foresee(heard) {
      const foreseen = (await call.foresee?.(heard)) ?? { reply: [] };
      turns.judge(foreseen.completeness);
      return foreseen;
    },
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
      [unsaid] = await Promise.all([framesOf(text, callerVoice), setTimeout(BEFORE_ANSWER_MS)]);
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

export function measureLocal(count: number, haltingTurns: number): Promise<object> {
  return withLocalDesk(async (local) => {
    const results: Record<'deskline' | 'serial', Result[]> = { deskline: [], serial: [] };
    for (let index = 0; index < count; index++) {
      const caller = CALLERS[index % CALLERS.length] as () => Caller;
      // Deskline goes first, so whatever is slow the first time counts against it.
      results.deskline.push(await makeCall(local, caller(), false));
      results.serial.push(await makeCall(local, caller(), true));
    }
    const localMs = { deskline: summarise(results.deskline), serial: summarise(results.serial) };
    const localCutOffs = await measureCutOffs(local, HALTING_TURNS.slice(0, haltingTurns));
    return { localVsSerial: rounded(localMs.deskline.total / localMs.serial.total), localMs, localCutOffs };
  });
}
