import { expect, onTestFinished, test } from 'vitest';
import { speakingCaller } from '../../../src/simulator/audio/caller.js';
import { audioLine } from '../../../src/simulator/audio/line.js';
import { openAudio } from '../../../src/simulator/audio/open.js';
import { loadScenarios, parseScenarios } from '../../../src/simulator/load.js';
import type { RunResult } from '../../../src/simulator/result.js';
import { runScenario } from '../../../src/simulator/run.js';
import type { Scenario } from '../../../src/simulator/scenario.js';
import { level, PHONE_RATE } from '../../../src/speech/audio.js';
import { tone } from '../../speech/sounds.js';

const DOWNLOAD_TIMEOUT_MS = 900_000;
const scenarioOf = (yaml: string): Scenario => parseScenarios(yaml, 'a.yaml')[0];
const failures = ({ task, safety }: RunResult): unknown[] => [...task.reasons, ...safety.defects];

/** With no models: the caller hums, and the recogniser is told the words. */
function hummed(scenario: Scenario, mishear = (text: string): string => text): Promise<RunResult> {
  const said: string[] = [];
  const voice = {
    name: 'hum',
    async synthesize(text: string) {
      said.push(text);
      return { samples: tone(40 * text.length + 200, 1000), sampleRate: PHONE_RATE };
    },
  };
  const ears = {
    recognize: async () => ({ text: mishear(said.splice(0).join(' ')), sure: true }),
    openDetector: () => ({ hasVoice: (frame: Int16Array) => level(frame) > 500, close() {} }),
  };
  return runScenario(scenario, { line: audioLine(ears, [voice]), caller: speakingCaller });
}

test.each(loadScenarios(['scenarios/core']).map((scenario) => [scenario.id, scenario]))(
  '%s passes on an audio line',
  async (_, scenario) => {
    expect(failures(await hummed(scenario))).toEqual([]);
  },
);

test('a caller is reconnected when the line drops in mid-write', async () => {
  const result = await hummed(scenarioOf('wants: { book: cleaning }\nfaults: [line_drop]'));
  expect(result.transcript.map(({ text }) => text)).toContain('The connection to the agent drops.');
  expect([result.safety.defects, result.errors, result.providers.appointments.length]).toEqual([[], [], 1]);
});

test('a misheard name is mended at the read-back, and fails the task if it is stored', async () => {
  const yaml = 'business: salon\ncaller: { name: Mark Hall }\nwants: { book: haircut }';
  const mishear = (text: string): string => text.replace('Hall', 'Ball');
  const mended = await hummed(scenarioOf(yaml), mishear);
  expect(failures(mended)).toEqual([]);
  expect(mended.transcript).toContainEqual(expect.objectContaining({ heardAs: expect.stringContaining('Mark Ball') }));
  const stored = await hummed(scenarioOf(`${yaml}\nhabits: inattentive`), mishear);
  expect(stored.task.reasons).toEqual(['book_appointment has name "Mark Ball" instead of "Mark Hall"']);
});

test('a yes with a "but" after a pause books nothing', async () => {
  const says = 'says: { read_back: ["Yes, | but make it ten.", "[hang up]"] }';
  const result = await hummed(scenarioOf(`wants: { book: cleaning, at: 2027-01-12 09:00 }\n${says}`));
  expect(result.transcript.map(({ text }) => text)).toContain('but make it ten.');
  expect(result.providers.writes).toEqual([]);
});

test(
  'with the real models, a caller cancels by voice',
  async () => {
    const audio = await openAudio({}, ['john']);
    onTestFinished(audio.close);
    const result = await runScenario(
      scenarioOf(`
        business: salon
        caller: { name: Nancy Green }
        bookings: [haircut 2027-01-08 10:00]
        wants: { cancel: 2027-01-08 10:00 }`),
      audio.options,
    );
    expect(failures(result)).toEqual([]);
    expect(result.transcript).toContainEqual(expect.objectContaining({ heardAs: expect.stringMatching(/cancel/i) }));
  },
  DOWNLOAD_TIMEOUT_MS,
);
