import { randomBytes } from 'node:crypto';
import type { WebSocket } from 'ws';
import { z } from 'zod';
import type { Clock } from '../actions/clock.js';
import { decodeMulaw, encodeMulaw, PHONE_RATE } from '../speech/audio.js';
import { FRAME_MS } from '../speech/voice-detector.js';
import type { Handset } from './handset.js';

export interface StreamSetup {
  socket: WebSocket;
  handset: Handset;
  clock: Clock;
  ids: { accountSid: string; callSid: string };
  customParameters: Record<string, string>;
  /** The caller hangs up. */
  signal: AbortSignal;
}

const serverFrame = z.discriminatedUnion('event', [
  z.object({ event: z.literal('media'), media: z.object({ payload: z.string() }) }),
  z.object({ event: z.literal('mark'), mark: z.object({ name: z.string() }) }),
  z.object({ event: z.literal('clear') }),
]);

export const newSid = (prefix: string): string => prefix + randomBytes(16).toString('hex');

/** Twilio's side of one media stream, in real time. Resolves when the socket has closed. */
export async function runStream({ socket, handset, clock, ids, customParameters, signal }: StreamSetup): Promise<void> {
  const streamSid = newSid('MZ');
  let sequence = 0;
  let frames = 0;
  const send = (event: string, body: object): void =>
    socket.send(JSON.stringify({ event, sequenceNumber: `${++sequence}`, streamSid, [event]: body }));
  const closed = new Promise((resolve) => socket.on('close', resolve));
  // The close that follows ends the stream, and the action URL says what comes next.
  socket.on('error', () => {});
  socket.on('message', (data) => receive(handset, data.toString()));

  socket.send(JSON.stringify({ event: 'connected', protocol: 'Call', version: '1.0.0' }));
  const mediaFormat = { encoding: 'audio/x-mulaw', sampleRate: PHONE_RATE, channels: 1 };
  send('start', { ...ids, streamSid, tracks: ['inbound'], customParameters, mediaFormat });
  handset.connect({
    audio(frame) {
      const timestamp = `${frames++ * FRAME_MS}`;
      send('media', {
        track: 'inbound',
        chunk: `${frames}`,
        timestamp,
        payload: encodeMulaw(frame).toString('base64'),
      });
    },
    key: (digit) => send('dtmf', { track: 'inbound_track', digit }),
    mark: (name) => send('mark', { name }),
  });

  const startMs = clock.nowMs();
  let cancelTick = (): void => {};
  // Frames are due by the clock, so late timers don't slow the call down.
  const tick = (): void => {
    while (startMs + frames * FRAME_MS <= clock.nowMs()) handset.tick();
    cancelTick = clock.after(startMs + frames * FRAME_MS - clock.nowMs(), tick);
  };
  const hangUp = (): void => {
    cancelTick();
    send('stop', ids);
    socket.close();
  };
  tick();
  if (signal.aborted) hangUp();
  signal.addEventListener('abort', hangUp);
  await closed;
  signal.removeEventListener('abort', hangUp);
  cancelTick();
  handset.disconnect();
}

function receive(handset: Handset, text: string): void {
  const frame = read(text);
  if (frame?.event === 'media') handset.queue(decodeMulaw(Buffer.from(frame.media.payload, 'base64')));
  else if (frame?.event === 'mark') handset.queue({ mark: frame.mark.name });
  else if (frame?.event === 'clear') handset.clear();
}

/** Twilio skips a frame that it can't read. */
function read(text: string): z.infer<typeof serverFrame> | undefined {
  try {
    return serverFrame.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}
