import { readFile } from 'node:fs/promises';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { distance } from 'fastest-levenshtein';
import type { Expectation } from '../src/language/expectation.js';
import { decodeMulaw, encodeMulaw, joinSamples, PHONE_RATE, readWav, resample } from '../src/speech/audio.js';
import { fetchRecognizer } from '../src/speech/model-files.js';
import { openSynthesizer } from '../src/speech/open.js';
import { terminalProgress } from '../src/speech/progress.js';
import type { Audio } from '../src/speech/types.js';
import { decode } from '../src/speech/whisper/decode.js';
import { WHISPER_RATE } from '../src/speech/whisper/mel.js';
import { WhisperModel } from '../src/speech/whisper/model.js';
import { transcribe } from '../src/speech/whisper/transcribe.js';

interface Clip {
  said: string;
  expect: Expectation;
  audio: Audio;
}

const USAGE = 'Usage: tsx bench/speech.ts [CORPORA_FOLDER] [--recognizer REPOSITORY] [--only SET] [--misses]';
const VOICES = ['ljspeech', 'john', 'kristin', 'bryce'].map((name) => `en_US-${name}-medium`);
const VOCABULARY = ['Cleaning', 'Invisalign', 'Keratin treatment', 'Dr. Adeyemi', 'Dr. Kowalczyk', 'Marisol'];
const DIGITS = ['zero', 'one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine'];
const YES = /^(?:yes|yeah|yep|yup|sure)+$/;
const NO = /^(?:no|nope|nah)+$/;

/** Model-written lines, spoken by each voice. */
const SETS: Record<string, [Expectation, string[]]> = {
  yes: ['yes_no', ['Yes.', 'Yes!', 'Yeah.', 'Yep.', 'Sure.']],
  no: ['yes_no', ['No.', 'No!', 'No?', 'Nope.', 'Nah.']],
  digits: ['digits', ['2 1 2, 4 4 0, 9 9 3 5.', '8 0 0, 6 6 1, 7 2 2 8.', '5 0 3, 1 1 8, 3 3 3 4.']],
  spelling: ['spelling', ['G, A, R, C, I, A.', 'O, W, E, N, S.', 'P, A, T, E, L.', 'L, I, U.']],
  vocabulary: [
    'open',
    [
      'Can I see Dr. Adeyemi?',
      'I usually see Dr. Kowalczyk.',
      'Is Marisol free today?',
      'I have a question about Invisalign.',
    ],
  ],
  'off-script': ['digits', ['Let me talk to someone.', 'My chest hurts.', 'Hold on, I have to look it up.']],
};

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    recognizer: { type: 'string', default: 'openai/whisper-base' },
    only: { type: 'string' },
    misses: { type: 'boolean' },
  },
});
if (positionals.length > 1) throw new Error(USAGE);
const onProgress = terminalProgress();

function overPhone(audio: Audio): Audio {
  const samples = joinSamples([new Int16Array(0.3 * PHONE_RATE), resample(audio, PHONE_RATE).samples]);
  return { samples: decodeMulaw(encodeMulaw(samples)), sampleRate: PHONE_RATE };
}

function squash(text: string): string {
  const numerals = text
    .toLowerCase()
    .replace(/[a-z]+/g, (word) => (DIGITS.includes(word) ? `${DIGITS.indexOf(word)}` : word));
  return numerals
    .replace(/[^a-z\d]/g, '')
    .replace(YES, 'yes')
    .replace(NO, 'no');
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

/** `audio.jsonl` holds one `{"file": "audio/x.wav", "digits": "3125550147"}` a line. */
async function recordedClips(folder: string): Promise<Clip[]> {
  const lines = (await readFile(join(folder, 'audio.jsonl'), 'utf8')).trim().split('\n');
  return Promise.all(
    lines.map(async (line) => {
      const { file, digits }: { file: string; digits: string } = JSON.parse(line);
      return { said: digits, expect: 'digits', audio: overPhone(readWav(await readFile(join(folder, file)))) };
    }),
  );
}

async function synthesizedClips(): Promise<Map<string, Clip[]>> {
  const sets = new Map<string, Clip[]>();
  const paces: number[] = [];
  const wanted = Object.entries(SETS).filter(([name]) => name === (options.only ?? name));
  if (wanted.length === 0) return sets;
  for (const voice of VOICES) {
    const synthesizer = await openSynthesizer({ voice, onProgress });
    for (const [name, [expect, lines]] of wanted) {
      for (const said of lines) {
        const startMs = performance.now();
        const audio = await synthesizer.synthesize(said);
        paces.push((performance.now() - startMs) / ((audio.samples.length * 1000) / PHONE_RATE));
        sets.set(name, [...(sets.get(name) ?? []), { said, expect, audio: overPhone(audio) }]);
      }
    }
    await synthesizer.close();
  }
  console.log(`Synthesis takes ${median(paces).toFixed(2)} s for a second of speech (median).`);
  return sets;
}

/** Greedy Whisper on the audio as it came. */
async function readPlainly(model: WhisperModel, audio: Audio): Promise<string> {
  const samples = Float32Array.from(resample(audio, WHISPER_RATE).samples, (sample) => sample / 32768);
  return (await decode(model, await model.listen(samples), { prompt: [], maxTokens: 100 })).text;
}

async function measure(model: WhisperModel, clips: Clip[]): Promise<Record<string, number>> {
  const row = {
    clips: clips.length,
    plain: 0,
    steered: 0,
    plainEdits: 0,
    steeredEdits: 0,
    wrongButSure: 0,
    falseYes: 0,
  };
  const timesMs: number[] = [];
  for (const { said, expect, audio } of clips) {
    const plain = await readPlainly(model, audio);
    const startMs = performance.now();
    const { text, sure } = await transcribe(model, audio, { expect, vocabulary: VOCABULARY });
    timesMs.push(performance.now() - startMs);
    const plainEdits = distance(squash(plain), squash(said));
    const steeredEdits = distance(squash(text), squash(said));
    row.plain += Number(plainEdits === 0);
    row.steered += Number(steeredEdits === 0);
    row.plainEdits += plainEdits;
    row.steeredEdits += steeredEdits;
    row.wrongButSure += Number(steeredEdits > 0 && sure);
    row.falseYes += Number(steeredEdits > 0 && squash(text) === 'yes');
    if (options.misses && steeredEdits > 0) console.log({ said, plain, text, sure });
  }
  return { ...row, medianMs: Math.round(median(timesMs)) };
}

console.log(`${options.recognizer} on ${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}`);
const sets = await synthesizedClips();
if (positionals[0] && (options.only ?? 'recorded') === 'recorded')
  sets.set('recorded', await recordedClips(positionals[0]));
if (sets.size === 0)
  throw new Error(`Nothing to measure. The sets are ${Object.keys(SETS).join(', ')} and recorded. ${USAGE}`);
const model = await WhisperModel.load(await fetchRecognizer(options.recognizer, { onProgress }));
const table: Record<string, Record<string, number>> = {};
for (const [name, clips] of sets) table[name] = await measure(model, clips);
console.table(table);
