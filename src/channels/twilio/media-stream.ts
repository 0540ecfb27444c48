import { z } from 'zod';
import type { Call } from '../../call/voice.js';
import type { AudioLine } from '../audio-line.js';
import type { Channel, Protocol, Setting } from './protocol.js';

const BASE64 = /^[A-Za-z0-9+/]*={0,2}$/;

/** The parts of a media frame as Twilio writes it. Text that matches is valid JSON, and `frame` would accept it. */
const MEDIA_PARTS = {
  opening: String.raw`^\{"event":"media"`,
  before: String.raw`(?:,"(?:sequenceNumber|streamSid)":"\w*")*`,
  media: String.raw`,"media":\{(?:"(?:track|chunk|timestamp)":"\w*",)*`,
  payload: String.raw`"payload":"([A-Za-z0-9+/]*={0,2})"\}`,
  after: String.raw`(?:,"(?:sequenceNumber|streamSid)":"\w*")*\}$`,
};
const MEDIA = new RegExp(Object.values(MEDIA_PARTS).join(''));
const MARK = new RegExp(
  String.raw`^\{"event":"mark"${MEDIA_PARTS.before},"mark":\{"name":"(\d+)"\}${MEDIA_PARTS.after}`,
);

const envelope = z.object({ event: z.string() });
const frame = z.discriminatedUnion('event', [
  z.object({
    event: z.literal('start'),
    start: z.object({
      callSid: z.string(),
      streamSid: z.string(),
      customParameters: z.object({ token: z.string().optional() }).optional(),
    }),
  }),
  z.object({ event: z.literal('media'), media: z.object({ payload: z.string().regex(BASE64) }) }),
  z.object({ event: z.literal('dtmf'), dtmf: z.object({ digit: z.string().length(1) }) }),
  z.object({ event: z.literal('mark'), mark: z.object({ name: z.string() }) }),
  z.object({ event: z.literal('stop') }),
]);
const EVENTS = new Set<string>(frame.options.map(({ shape }) => shape.event.value));

type Frame = z.infer<typeof frame>;

/** Twilio Media Streams: μ-law both ways. */
export const mediaStream: Protocol<Frame> = {
  read: (json) => (EVENTS.has(envelope.parse(json).event) ? frame.parse(json) : undefined),
  recognise(text) {
    const payload = MEDIA.exec(text)?.[1];
    if (payload !== undefined) return { event: 'media', media: { payload } };
    const name = MARK.exec(text)?.[1];
    return name === undefined ? undefined : { event: 'mark', mark: { name } };
  },
  opening(first) {
    if (first.event !== 'start') return undefined;
    const { callSid, streamSid, customParameters } = first.start;
    return {
      callId: callSid,
      token: customParameters?.token ?? '',
      open: (setting) => openStream(callSid, streamSid, setting),
    };
  },
};

function openStream(callId: string, streamSid: string, { wire, business, clock, audio }: Setting): Channel<Frame> {
  if (!audio) throw new Error('A media stream needs an audio path.');
  const marks = new Map<string, () => void>();
  // Base64 needs no escaping, so `JSON.stringify` would search every payload in vain.
  const mediaOpening = `{"event":"media","streamSid":${JSON.stringify(streamSid)},"media":{"payload":"`;
  let marksSent = 0;
  let call: Call | undefined;

  const line: AudioLine = {
    canTransfer: business.staff.length > 0,
    send(payload) {
      if (payload) wire.send(`${mediaOpening}${payload}"}}`);
    },
    mark(played) {
      const name = String(++marksSent);
      marks.set(name, played);
      wire.send({ event: 'mark', streamSid, mark: { name } });
    },
    clear() {
      // Twilio echoes the marks that it flushes exactly as it echoes the ones that played.
      marks.clear();
      wire.send({ event: 'clear', streamSid });
    },
    leave() {
      marks.clear();
      wire.close();
    },
  };
  const ears = audio.open(line, business, clock, callId);

  return {
    voice: ears.voice,
    brain: ears.brain,
    attach(attached) {
      call = attached;
      ears.attach(attached);
    },
    receive(received) {
      if (received.event === 'media') ears.hear(received.media.payload);
      else if (received.event === 'dtmf') call?.pressed(received.dtmf.digit);
      else if (received.event === 'stop') wire.close();
      else if (received.event === 'mark') {
        const played = marks.get(received.mark.name);
        marks.delete(received.mark.name);
        played?.();
      }
    },
    close() {
      marks.clear();
      ears.close();
    },
  };
}
