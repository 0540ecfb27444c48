import { vocabulary } from '../../business/lookup.js';
import { decodeMulaw } from '../../speech/audio.js';
import type { Speech } from '../../speech/types.js';
import type { AudioPath } from '../audio-line.js';
import { Listener } from './listener.js';
import { Renderer, sharedRenderings } from './renderer.js';
import { Speaker } from './speaker.js';

export interface LocalOptions {
  /** Whether the words are read and the reply begun at each pause. Without it, the wait can't depend on the words. */
  speculate?: boolean;
}

/** The voice path that hears and speaks with embedded models. It only reports: the call decides who has the floor. */
export function localPath(speech: Speech, { speculate = true }: LocalOptions = {}): AudioPath {
  const shared = sharedRenderings();
  return {
    open(line, business, clock) {
      const speaker = new Speaker(new Renderer(speech, shared), line);
      const listener = new Listener(speech, vocabulary(business), clock, speculate, (reply) => speaker.foresee(reply));
      return {
        voice: {
          typed: false,
          canTransfer: line.canTransfer,
          play: (utterance) => speaker.play(utterance),
          stop: () => speaker.stop(),
          prepare: (text, reusable) => speaker.prepare(text, reusable),
          expect: (expectation) => listener.expect(expectation),
          leave: (departure) => line.leave(departure),
        },
        attach(call) {
          listener.attach(call);
          speaker.attach(call);
        },
        hear: (payload) => listener.hear(decodeMulaw(Buffer.from(payload, 'base64'))),
        close() {
          listener.close();
          speaker.close();
        },
      };
    },
  };
}
