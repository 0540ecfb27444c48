import { EventEmitter } from 'node:events';
import type { CallRecord } from '../call/record.js';
import type { AudioPath } from '../channels/audio-line.js';

export type Overheard = EventEmitter<{
  said: [text: string];
  recognised: [text: string];
  listening: [record: Readonly<CallRecord>];
}>;

/** The same path, for a server in this process, with word of what its calls say, recognise and wait for. */
export function overhear(inner: AudioPath): { path: AudioPath; overheard: Overheard } {
  const overheard: Overheard = new EventEmitter();
  const open: AudioPath['open'] = (line, business, clock) => {
    const ears = inner.open(line, business, clock);
    let record: Readonly<CallRecord> | undefined;
    return {
      ...ears,
      voice: {
        ...ears.voice,
        play(utterance) {
          overheard.emit('said', utterance.text);
          ears.voice.play(utterance);
        },
        listen() {
          ears.voice.listen?.();
          if (record) overheard.emit('listening', record);
        },
      },
      attach(call) {
        record = call.record;
        ears.attach({
          ...call,
          heard(heard) {
            overheard.emit('recognised', heard.text);
            call.heard(heard);
          },
        });
      },
    };
  };
  return { path: { open }, overheard };
}
