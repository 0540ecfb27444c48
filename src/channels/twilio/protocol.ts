import type { Clock } from '../../actions/clock.js';
import type { Business } from '../../business/business.js';
import type { Brain } from '../../call/brain.js';
import type { Call, Voice } from '../../call/voice.js';
import type { AudioPath } from '../audio-line.js';

/** The socket to Twilio. Once it has closed, it ignores all. */
export interface Wire {
  /** A string is a frame that is JSON already. */
  send(frame: object | string): void;
  close(): void;
}

export interface Setting {
  wire: Wire;
  business: Business;
  clock: Clock;
  /** Absent for a protocol that carries text. */
  audio?: AudioPath;
}

/** One call on one socket. */
export interface Channel<Frame> {
  readonly voice: Voice;
  readonly brain?: Brain;
  /** Called once, before any frame is received. */
  attach(call: Call): void;
  receive(frame: Frame): void;
  /** The socket has gone, whoever ended it. */
  close(): void;
}

/** What the first frame of a socket claims. */
export interface Opening<Frame> {
  callId: string;
  token: string;
  open(setting: Setting): Channel<Frame>;
}

/** What one of Twilio's two socket protocols must tell the server. */
export interface Protocol<Frame> {
  /** Throws on a malformed frame. A kind that it does not know is undefined: Twilio adds them unannounced. */
  read(json: unknown): Frame | undefined;
  /** A short cut for the commonest frames. Whatever it doesn't recognise is parsed and given to `read`. */
  recognise?(text: string): Frame | undefined;
  opening(frame: Frame): Opening<Frame> | undefined;
}
