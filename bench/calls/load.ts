/** Many calls at once: what they cost, and how many one core can carry. */
import { setTimeout } from 'node:timers/promises';
import { FRAME_MS } from './audio.js';
import type { Contender, Name } from './contender.js';
import { median, progress, rounded } from './figures.js';
import { BenchError } from './install.js';
import { type Rig, Tally, until } from './rig.js';
import { CONVERSATION, conversationOf, PAUSE_MS, type Pace } from './script.js';

export const TURN_MS = 5000;
/** The greeting is over by then. */
const FIRST_TURN_MS = 2000;
const MAX_ARRIVALS_A_TURN = 250;
/** A call must not run out of things to say, even when it was the first of three turns' arrivals. */
export const MAX_WINDOW_TURNS = CONVERSATION.length - 4;
export const MAX_CALLS = 3 * MAX_ARRIVALS_A_TURN;
const MAX_DELAY_MS = 50;
const GROWTH = 1.5;
const MAX_WINDOWS_A_STEP = 4;
/** The search stops when its bounds are this close. */
const CLOSE_ENOUGH = 1.12;
/** The first sentence's words come first, so that what is timed is the load's delay, and not the gate's own wait. */
const PACE: Pace = { modelMs: 100, transcriptMs: 50, speed: 4, wordsLead: true, lineMs: 300, pauseMs: PAUSE_MS };

interface Round {
  /** CPU for one second of one call, once all are under way. */
  cpuMs: number;
  /** The same over the whole round, with each call's webhooks, greeting and ending. */
  wholeCpuMs: number;
  /** The worst of the 99th percentiles: speech to the model, a reply's start, and gaps in a reply. */
  delayMs: number;
  delivered: boolean;
  /** The generator was itself late, so the delay says nothing about the contender. */
  generatorLate: boolean;
}

export async function runRound(
  rig: Rig,
  contender: Contender,
  calls: number,
  turns: number,
  noisy = false,
): Promise<Round> {
  Object.assign(rig, { pace: PACE, playbackSpeed: 1, noisy });
  const rampMs = Math.ceil(calls / MAX_ARRIVALS_A_TURN) * TURN_MS;
  const phones = Array.from({ length: calls }, (_, call) => rig.phone(contender.url, conversationOf(call)));
  const idleCpuMs = await contender.cpuMs();
  await Promise.all([
    setTimeout(rampMs + FIRST_TURN_MS),
    ...phones.map(async (phone, index) => {
      // The odd milliseconds spread the calls' frames over their 20 ms.
      await setTimeout((index * rampMs) / calls + ((index * 7) % FRAME_MS));
      phone.speaksAt = CONVERSATION.map((_, turn) => (FIRST_TURN_MS + turn * TURN_MS) / FRAME_MS);
      await phone.dial();
    }),
  ]);
  // Every call is now in its cycle, so whole turns of it fall in the window.
  const tally = new Tally();
  const startCpuMs = await contender.cpuMs();
  const startMs = performance.now();
  rig.tally = tally;
  await setTimeout(turns * TURN_MS);
  rig.tally = undefined;
  const callSeconds = (calls * (performance.now() - startMs)) / 1000;
  const cpuMs = ((await contender.cpuMs()) - startCpuMs) / callSeconds;
  const dropped = phones.filter(({ line }) => line?.closed).length;
  const allCallSeconds = phones.reduce((sum, { frames }) => sum + (frames * FRAME_MS) / 1000, 0);
  await Promise.all(phones.map((phone) => phone.hangUp()));
  await until(`${contender.name} to close its model sockets`, () => rig.modelSockets === 0, 60_000);
  rig.noisy = false;
  const wholeCpuMs = ((await contender.cpuMs()) - idleCpuMs) / allCallSeconds;

  const { speechDelayMs, replyDelayMs, gapMs, silenceDelayMs, generatorLagMs, faults } = tally;
  const delays = [speechDelayMs, replyDelayMs, gapMs].map((samples) => rounded(samples.quantile(0.99), 1));
  const frames = tally.framesArrived / tally.framesSent;
  const replies = tally.repliesHeard / (calls * turns);
  // Some frames and replies are on their way at each edge of the window.
  const delivered = Object.keys(faults).length + dropped === 0 && frames > 0.97 && replies > 0.9;
  const lagMs = generatorLagMs.quantile(0.99);
  progress(
    `  ${contender.name}, ${calls}${noisy ? ' noisy' : ''} calls: ${cpuMs.toFixed(2)} ms of CPU a call-second. ` +
      `p99 ms: speech ${delays[0]}, reply ${delays[1]}, gap ${delays[2]}, ` +
      `silence ${rounded(silenceDelayMs.quantile(0.99), 1)}, generator ${rounded(lagMs, 1)}. ` +
      `Delivered: frames ${rounded(frames)}, replies ${rounded(replies)}, faults ${JSON.stringify(faults)}, ${dropped} dropped.`,
  );
  return { cpuMs, wholeCpuMs, delayMs: Math.max(...delays), delivered, generatorLate: lagMs > MAX_DELAY_MS / 2 };
}

export interface LoadOptions {
  calls: number;
  rounds: number;
  turns: number;
  /** The most calls that the capacity search tries. */
  maxCalls: number;
}

type Entry = Name | 'noisyLine';

/** The order turns with each round, so that no contender always follows the same one. */
export async function measureCpu(rig: Rig, contenders: Contender[], options: LoadOptions): Promise<object> {
  const { calls, rounds, turns } = options;
  const results: Record<Entry, Round[]> = { deskline: [], peer: [], relay: [], noisyLine: [] };
  // Only Deskline's work depends on what is in a frame.
  const entries = contenders.flatMap((contender): [Entry, Contender][] =>
    contender.name === 'deskline'
      ? [
          ['deskline', contender],
          ['noisyLine', contender],
        ]
      : [[contender.name, contender]],
  );
  for (let round = 0; round < rounds; round++) {
    const first = round % entries.length;
    for (const [entry, contender] of [...entries.slice(first), ...entries.slice(0, first)]) {
      const run = (): Promise<Round> => runRound(rig, contender, calls, turns, entry === 'noisyLine');
      let result = await run();
      // One stall of the machine can make callers talk over a reply.
      if (!result.delivered) result = await run();
      if (!result.delivered) throw new BenchError(`Twice, ${contender.name} did not deliver all the audio.`);
      results[entry].push(result);
    }
  }
  const of = (key: 'cpuMs' | 'wholeCpuMs'): Record<Entry, number> => {
    const figure = (entry: Entry): number => rounded(median(results[entry].map((round) => round[key])), 3);
    return {
      deskline: figure('deskline'),
      peer: figure('peer'),
      relay: figure('relay'),
      noisyLine: figure('noisyLine'),
    };
  };
  const [steady, whole] = [of('cpuMs'), of('wholeCpuMs')];
  return {
    cpuVsRelay: rounded(steady.deskline / steady.relay),
    cpuVsPeer: rounded(steady.deskline / steady.peer),
    wholeCallCpuVsRelay: rounded(whole.deskline / whole.relay),
    wholeCallCpuVsPeer: rounded(whole.deskline / whole.peer),
    noisyLineCpuVsRelay: rounded(steady.noisyLine / steady.relay),
    noisyLineCpuVsPeer: rounded(steady.noisyLine / steady.peer),
    cpuMsPerCallSecond: steady,
  };
}

const holds = ({ delivered, delayMs }: Round): boolean => delivered && delayMs < MAX_DELAY_MS;

/** One stall of the machine must not cap the rest of the search, so a load fails only twice over, and by its own delay. */
async function decidingRound(run: () => Promise<Round>): Promise<Round> {
  for (let windows = 1, failures = 0; ; windows++) {
    const result = await run();
    if (holds(result)) return result;
    if (!result.generatorLate) failures++;
    if (failures === 2 || windows === MAX_WINDOWS_A_STEP) return result;
  }
}

/** Grows the load until it fails twice, and then halves the gap. The contenders take turns at each step. */
export async function measureCapacity(rig: Rig, contenders: Contender[], options: LoadOptions): Promise<object> {
  const searches = contenders.map((contender) => ({ contender, held: 0, failed: 0, atLeast: false }));
  const nextFor = ({ held, failed }: (typeof searches)[number]): number | undefined => {
    if (failed) return failed <= Math.max(held * CLOSE_ENOUGH, held + 10) ? undefined : Math.round((held + failed) / 2);
    if (held >= options.maxCalls) return undefined;
    return Math.min(options.maxCalls, Math.round((held || options.calls) * GROWTH));
  };
  while (searches.some(nextFor)) {
    for (const search of searches) {
      const calls = nextFor(search);
      if (!calls) continue;
      // In a window of one turn, a single pause of 100 ms would decide the 99th percentile.
      const result = await decidingRound(() => runRound(rig, search.contender, calls, options.turns));
      if (holds(result)) search.held = calls;
      else Object.assign(search, { failed: calls, atLeast: result.generatorLate });
    }
  }
  const calls = Object.fromEntries(searches.map(({ contender, held }) => [contender.name, held]));
  return {
    callsVsPeer: rounded((calls.deskline ?? 0) / (calls.peer ?? 0)),
    callsOnOneCore: calls,
    // Those whose search was ended by the generator or by its bound, and not by their own delay.
    callsIsLowerBound: searches.filter(({ failed, atLeast }) => !failed || atLeast).map((each) => each.contender.name),
  };
}
