import { type Mock, vi } from 'vitest';
import type { Business } from '../../../src/business/business.js';
import { loadBusinesses } from '../../../src/business/load.js';
import type { Call, Voice } from '../../../src/call/voice.js';
import type { AudioPath } from '../../../src/channels/audio-line.js';
import type { Protocol } from '../../../src/channels/twilio/protocol.js';
import { packageFile } from '../../../src/desk/settings.js';
import { type FakeClock, fakeClock } from '../../support/clock.js';

const REPORTS = ['speechStarted', 'heard', 'overheard', 'pressed', 'played', 'interrupted', 'voiceFailed'] as const;

export interface Harness {
  voice: Voice;
  call: Record<(typeof REPORTS)[number], Mock>;
  clock: FakeClock;
  sent: object[];
  closeWire: Mock;
  receive(...frames: object[]): void;
  close(): void;
}

/** One channel, between a wire and a call that only take notes. */
export function openChannel<Frame>(protocol: Protocol<Frame>, first: object, audio?: AudioPath): Harness {
  const business = loadBusinesses(packageFile('scenarios/businesses/clinic.yaml'))[0] as Business;
  const [clock, sent, closeWire] = [fakeClock(0), [] as object[], vi.fn()];
  const send = (frame: object | string) => void sent.push(typeof frame === 'string' ? JSON.parse(frame) : frame);
  const wire = { send, close: closeWire };
  const channel = protocol.opening(protocol.read(first) as Frame)?.open({ wire, business, clock, audio });
  if (!channel) throw new Error('That frame opens nothing.');
  const call = Object.fromEntries(REPORTS.map((name) => [name, vi.fn()])) as Harness['call'];
  channel.attach(call as unknown as Call);
  const receive = (...frames: object[]): void => {
    for (const frame of frames) channel.receive(protocol.read(frame) as Frame);
  };
  return { voice: channel.voice, call, clock, sent, closeWire, receive, close: () => channel.close() };
}
