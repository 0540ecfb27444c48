import type { Clock } from '../../actions/clock.js';
import { describeError } from '../../call/session.js';
import type { Call, Heard, Utterance } from '../../call/voice.js';
import type { Expectation } from '../../language/expectation.js';
import { TurnDetector, type TurnEvent } from '../../speech/turn-detector.js';
import type { Audio, Recognition, Speech, VoiceDetector } from '../../speech/types.js';
import { FRAME_SAMPLES } from '../../speech/voice-detector.js';
import { FrameGaps } from '../frame-gaps.js';
import { alternativesTo } from './alternatives.js';

/** A line that delivers nothing for these two together may have lost a word. */
const GAP_MS = 400;
const LAST_CHANCE_MS = 100;
/** After this much more it is silent, not late. */
const STALL_MS = 600;
const MAX_FAILED_TURNS = 2;
/** Doubted, because the lost words may have taken back a yes. */
const LOST: Recognition = { text: '', sure: false };

interface Turn {
  id: string;
  /** As it was when the caller began: they can't be answering a question that came later. */
  expect: Expectation;
  /** Present while the caller is silent. `early` resolves to undefined if it failed. */
  pause?: { audio: Audio; early?: Promise<Recognition | undefined> };
  /** What was recognised at each of its pauses. */
  readings: string[];
  /** The line's frames stopped before the turn was over, so a "but" may be missing. */
  brokenOff?: boolean;
}

function heardIn({ id, readings, brokenOff }: Turn, recognition: Recognition): Heard {
  const alternatives = alternativesTo(recognition.text, readings);
  return { ...recognition, ...(brokenOff && { sure: false }), alternatives, speechId: id };
}

/** Turns a caller's audio into one `speechStarted` and then one `heard` for each turn, in spoken order. */
export class Listener {
  readonly #voiceDetector: VoiceDetector;
  readonly #turns: TurnDetector;
  readonly #gaps = new FrameGaps();
  #call?: Call;
  #expectation: Expectation = 'open';
  #turn?: Turn;
  #turnCount = 0;
  #speculating = false;
  #reported: Promise<void> = Promise.resolve();
  #failedTurns = 0;
  #cancelStall?: () => void;

  constructor(
    private readonly speech: Speech,
    private readonly vocabulary: string[],
    private readonly clock: Clock,
    private readonly speculates: boolean,
    /** Given the likely reply to a turn that may be over, and nothing when the caller goes on. */
    private readonly onForeseen: (reply: Utterance[]) => void,
  ) {
    this.#voiceDetector = speech.openDetector();
    this.#turns = new TurnDetector(this.#voiceDetector);
  }

  attach(call: Call): void {
    this.#call = call;
  }

  expect(expectation: Expectation): void {
    this.#expectation = expectation;
    if (!this.#turn) this.#turns.expect(expectation);
  }

  hear(samples: Int16Array): void {
    if (!this.#call || samples.length === 0) return;
    this.#cancelStall?.();
    this.#push(samples);
    this.#cancelStall = this.#turn && this.clock.after(GAP_MS, () => this.#framesStopped());
  }

  close(): void {
    this.#call = undefined;
    this.#turn = undefined;
    this.#cancelStall?.();
    this.#voiceDetector.close();
  }

  #framesStopped(): void {
    // If it was this process that stalled, timers fire before the frames that are waiting have been read.
    this.#cancelStall = this.clock.after(LAST_CHANCE_MS, () => {
      if (this.#turn) this.#turn.brokenOff = this.#gaps.found();
      this.#cancelStall = this.clock.after(STALL_MS, () => this.#endStalledTurn());
    });
  }

  #endStalledTurn(): void {
    while (this.#turn) this.#push(new Int16Array(FRAME_SAMPLES));
  }

  #push(samples: Int16Array): void {
    for (const event of this.#turns.push(samples)) if (this.#call) this.#follow(event);
  }

  #follow(event: TurnEvent): void {
    if (event.type === 'speech_started') {
      this.#turn = { id: `speech-${++this.#turnCount}`, expect: this.#expectation, readings: [] };
      this.#call?.speechStarted(this.#turn.id);
      return;
    }
    const turn = this.#turn;
    if (!turn) return;
    if (event.type === 'speech_ended') {
      this.#turn = undefined;
      this.#gaps.turnEnded();
      this.#turns.expect(this.#expectation);
      const early = event.sameAsPause ? turn.pause?.early : undefined;
      this.#reported = this.#reported.then(() => this.#report(turn, event.audio, early));
    } else {
      turn.pause = event.type === 'pause' ? { audio: event.audio } : undefined;
      if (!turn.pause) this.onForeseen([]);
      this.#speculate();
    }
  }

  /** All calls share the recogniser and a job can't be recalled, so a halting caller gets one guess at a time. */
  #speculate(): void {
    const turn = this.#turn;
    if (!this.speculates || this.#speculating || !turn?.pause || turn.pause.early) return;
    this.#speculating = true;
    turn.pause.early = this.#recognize(turn, turn.pause.audio)
      .catch(() => undefined)
      .finally(() => {
        this.#speculating = false;
        this.#speculate();
      });
    void this.#foresee(turn);
  }

  async #foresee(turn: Turn): Promise<void> {
    const { pause } = turn;
    const stillPaused = (): boolean => this.#turn === turn && turn.pause === pause;
    const recognition = await pause?.early;
    if (recognition) turn.readings.push(recognition.text);
    if (!recognition || !stillPaused()) return;
    const foreseen = await this.#call?.foresee?.(heardIn(turn, recognition));
    if (!foreseen || !stillPaused()) return;
    this.#turns.judge(foreseen.completeness);
    this.onForeseen(foreseen.reply);
  }

  async #report(turn: Turn, audio: Audio, early?: Promise<Recognition | undefined>): Promise<void> {
    let recognition = await early;
    if (!this.#call) return;
    let failure: unknown;
    try {
      recognition ??= await this.#recognize(turn, audio);
      this.#failedTurns = 0;
    } catch (error) {
      failure = error;
      this.#failedTurns++;
    }
    this.#call?.heard(heardIn(turn, recognition ?? LOST));
    if (this.#failedTurns === MAX_FAILED_TURNS) {
      this.#call?.voiceFailed(
        `Speech recognition failed on ${MAX_FAILED_TURNS} turns running: ${describeError(failure)}`,
      );
    }
  }

  #recognize({ expect }: Turn, audio: Audio): Promise<Recognition> {
    return this.speech.recognize(audio, { expect, vocabulary: this.vocabulary });
  }
}
