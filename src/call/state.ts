import type { Action } from '../actions/action.js';
import type { Business } from '../business/business.js';
import type { Expectation } from '../language/expectation.js';
import type { Cue } from './brain.js';
import type { CallRecord, CallStatus, Handoff, Question } from './record.js';
import type { Verdict } from './supervisor.js';
import type { TraceEvent } from './trace.js';
import type { Departure, Utterance } from './voice.js';

/** An utterance, with what follows from the caller having heard it. */
export interface Speech extends Omit<Utterance, 'id'> {
  /** It is the details of the read-back: a yes counts only after it. */
  details?: true;
  /** It tells the outcome of this action, so it is never dropped. */
  tells?: string;
  /** It tells the result of this request for approval. */
  news?: string;
  /** It is the question with this key. */
  asks?: string;
}

/** How things stood when the caller began to speak. */
export interface Onset {
  id: string;
  atMs: number;
  /** What the agent was saying, or had only just said. */
  over: string;
  /** The agent had the floor. */
  overlapped: boolean;
  /** Nothing was left to play but the standing question. */
  atQuestion: boolean;
  /** The action whose details had been heard in full. Outside a read-back, the key of the question that had. */
  afterDetailsOf?: string;
  /** Interim words have shown that it is not just noise. */
  hasWords?: true;
}

/** Words that are to be taken as a turn. */
export interface Words {
  text: string;
  sure: boolean;
  keyed?: true;
  /** They come from speech so long that it may have been cut, with no pause. */
  unbroken?: true;
  afterDetailsOf?: string;
}

export interface ConsentPhase {
  name: 'consent';
  action: Action;
  details: string;
  question: string;
  heard: boolean;
  /** The caller asked us to wait. The "okay" with which they come back is no answer to the read-back. */
  paused?: boolean;
  /** The words of the yes, while the supervisor's verdict is still out. */
  agreed?: string;
  cleared: boolean;
  misses: number;
}

export type Phase =
  | { name: 'listening' }
  | { name: 'thinking' }
  | ConsentPhase
  /** `followUp` is a yes that also asked something. */
  | { name: 'writing'; followUp?: string }
  /** A rule has fired, and its task is being stored. */
  | { name: 'handing'; handoff: Handoff }
  /** An emergency with no number to call back. */
  | { name: 'callback'; misses: number }
  | { name: 'announcing'; departure: Exclude<Departure, 'hang_up'> }
  | { name: 'closing'; status: CallStatus }
  | { name: 'left' };

export interface CallState {
  phase: Phase;
  /** Handed to the voice and not yet heard, oldest first. */
  playing: (Speech & { id: number })[];
  /** Cut off, or waiting for the caller to finish. It plays if what they said turns out to be nothing. */
  unspoken: Speech[];
  nextId: number;
  lastPlayed?: { text: string; atMs: number };
  /** What the agent has said since the caller's last turn, for "say that again". */
  reply: string[];
  speaking: Onset[];
  /** Speech that went on so long that it lost the floor. Its words are still due, so the line is not silent. */
  overdue: Onset[];
  /** The caller's words, waiting for the floor. */
  pending: Words[];
  /** The pending words stopped in mid-sentence, and get a moment to go on. */
  lingering: boolean;
  /** The line has played our own voice back, so sound alone no longer interrupts. */
  echoing: boolean;
  keys: string;
  silences: number;
  noises: number;
  /** How often the caller has been talked over, since their last turn, to say that they were not caught. */
  overruns: number;
  /** The caller asked us to wait. */
  onHold: boolean;
  holdingLines: number;
  /** The model's first sentence is on its way. */
  drafting: boolean;
  /** The key of the standing question, once all of it has played. */
  heardQuestion?: string;
  /** How often one of the runtime's own questions has been asked again. */
  ownMisses: number;
  /** Results of requests, waiting for a moment between the caller's requests. */
  news: { requestId: string; line: string }[];
}

export type Wait = 'keys' | 'speech' | 'linger' | 'playback' | 'holding' | 'silence';

export type AfterHandoff = 'transfer' | 'message' | 'callback' | 'close' | 'voicemail';

export type CallEvent =
  // From the channel.
  | { type: 'begin'; resume?: 'no_answer' | 'failover' }
  | { type: 'speech_started'; id: string }
  | { type: 'heard'; text: string; sure: boolean; alternatives?: string[]; id?: string }
  | { type: 'overheard'; text: string; stale?: boolean }
  | { type: 'pressed'; key: string }
  | { type: 'played'; id: number }
  | { type: 'interrupted' }
  | { type: 'voice_failed' }
  | { type: 'hung_up'; interim?: string }
  | { type: 'timeout'; wait: Wait }
  // From the brain's turn.
  | { type: 'say'; text: string; source: Utterance['source'] }
  | { type: 'ask'; question: Question }
  | { type: 'drafting' }
  | { type: 'thought' }
  | { type: 'read_back'; action: Action; details: string; question: string; supervised: boolean }
  | { type: 'hand_off'; handoff: Handoff }
  | { type: 'close'; lines: string[] }
  // From finished effects.
  | { type: 'reviewed'; actionId: string; verdict: Verdict }
  /** With `news`, the line is the result of a request. */
  | { type: 'written'; actionId: string; line: string; next: 'done' | 'resume' | Handoff; news?: true }
  | { type: 'news'; requestId: string; line: string }
  | { type: 'handed'; handoff: Handoff; lines: string[]; next: AfterHandoff };

export type Effect =
  | { type: 'play'; utterance: Utterance }
  | { type: 'stop' }
  | { type: 'expect'; expectation: Expectation }
  | { type: 'listen' }
  | { type: 'trace'; event: TraceEvent }
  | { type: 'take_turn'; words: Words }
  | { type: 'said'; speech: Speech }
  | { type: 'dropped'; texts: string[] }
  | { type: 'asked'; question: Question }
  | { type: 'told'; actionId: string }
  | { type: 'news_heard'; requestId: string }
  | { type: 'withdraw_request'; requestId: string }
  /** The caller has second thoughts about a request: for another time, or for none. */
  | { type: 'rethought'; requestId: string; otherTime: boolean }
  /** The caller's words were only an answer to the runtime, and they are waiting for nothing. */
  | { type: 'conclude' }
  /** The number for a request's result. */
  | { type: 'take_number'; number: string }
  | { type: 'texts_answer'; agreed: boolean }
  | { type: 'think'; cue: Cue }
  | { type: 'stop_thinking' }
  | { type: 'withdraw'; action: Action; reason: string }
  | { type: 'commit'; action: Action }
  /** Finds out how a write that an earlier connection began has ended. */
  | { type: 'recall'; actionId: string }
  /** `fired` is false when the same handoff goes on: back from the ladder, or with a number for the callback. */
  | { type: 'hand_over'; handoff: Handoff; fired: boolean; callback?: string }
  | { type: 'leave'; departure: Departure; status: CallStatus };

/** What a transition may read. */
export interface View {
  business: Business;
  record: Readonly<CallRecord>;
  nowMs: number;
  typed: boolean;
  /** The ceiling that the call has reached, if any. */
  overLimit(): string | undefined;
}

/** A transition under way: a private copy of the state, and the effects so far. */
export interface Step extends View {
  state: CallState;
  effects: Effect[];
}

export const INITIAL: CallState = {
  phase: { name: 'listening' },
  playing: [],
  unspoken: [],
  nextId: 1,
  reply: [],
  speaking: [],
  overdue: [],
  pending: [],
  lingering: false,
  echoing: false,
  keys: '',
  silences: 0,
  noises: 0,
  overruns: 0,
  onHold: false,
  holdingLines: 0,
  drafting: false,
  ownMisses: 0,
  news: [],
};
