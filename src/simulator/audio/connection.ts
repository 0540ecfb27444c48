/** The real `local` path between a simulated line and the agent, for as long as one media stream would last. */
import type { Call, Departure, Heard, Utterance, Voice } from '../../call/voice.js';
import type { AudioLine } from '../../channels/audio-line.js';
import { localPath } from '../../channels/local/path.js';
import { PHONE_RATE } from '../../speech/audio.js';
import type { Speech } from '../../speech/types.js';
import type { AgentCall } from '../agent.js';
import type { SimulatedClock } from '../clock.js';
import type { World } from '../world.js';

export type Ears = Pick<Speech, 'recognize' | 'openDetector'>;

/** What passes between the path and the agent, as the line sees it. */
export interface Tap {
  play(utterance: Utterance): void;
  played(): void;
  stop(): void;
  listen(): void;
  leave(departure: Departure): void;
  speechStarted(speechId: string): void;
  heard(heard: Heard): void;
}

export interface Connection {
  voice: Voice;
  attach(call: AgentCall): void;
  hear(mulaw: Buffer): void;
  close(): void;
}

export const AGENT_MS_PER_CHAR = 65;

/** The caller gets the agent's words as text, so the agent's voice is a silence that lasts as long as they would. */
function speechOn(clock: SimulatedClock, ears: Ears): Speech {
  return {
    openDetector: ears.openDetector,
    // Recognition takes no simulated time, so a busy machine changes no result.
    recognize: (audio, hint) => clock.stopped(ears.recognize(audio, hint)),
    synthesize: async (text) => ({
      samples: new Int16Array((text.length * AGENT_MS_PER_CHAR * PHONE_RATE) / 1000),
      sampleRate: PHONE_RATE,
    }),
    close: async () => {},
  };
}

/** Plays in order, and returns each mark when all that was before it has played. */
function earpiece({ clock, scenario }: World, leave: AudioLine['leave']): AudioLine {
  let quietAtMs = 0;
  let marks: (() => void)[] = [];
  return {
    canTransfer: scenario.transfer !== 'unavailable',
    send(payload) {
      quietAtMs = Math.max(quietAtMs, clock.nowMs()) + (Buffer.byteLength(payload, 'base64') * 1000) / PHONE_RATE;
    },
    mark: (played) => void marks.push(clock.after(quietAtMs - clock.nowMs(), played)),
    clear() {
      for (const cancel of marks) cancel();
      marks = [];
      quietAtMs = 0;
    },
    leave,
  };
}

export function openConnection(world: World, ears: Ears, tap: Tap): Connection {
  let open = true;
  const line = earpiece(world, (departure) => open && tap.leave(departure));
  const path = localPath(speechOn(world.clock, ears), { speculate: false }).open(line, world.business, world.clock);
  return {
    voice: {
      ...path.voice,
      play(utterance) {
        if (open) tap.play(utterance);
        path.voice.play(utterance);
      },
      stop() {
        if (open) tap.stop();
        path.voice.stop();
      },
      listen: () => open && tap.listen(),
    },
    attach(call) {
      const tapped: Pick<Call, 'speechStarted' | 'heard' | 'played' | 'voiceFailed'> = {
        speechStarted(speechId) {
          tap.speechStarted(speechId);
          call.speechStarted(speechId);
        },
        heard(heard) {
          tap.heard(heard);
          call.heard(heard);
        },
        played(id) {
          tap.played();
          call.played(id);
        },
        voiceFailed(reason) {
          world.errors.push(reason);
          call.voiceFailed(reason);
        },
      };
      // These four are all that the local path reports.
      path.attach(tapped as Call);
    },
    hear: (mulaw) => path.hear(mulaw.toString('base64')),
    close() {
      open = false;
      line.clear();
      path.close();
    },
  };
}
