import type { RealtimeServerEvent } from 'openai/resources/realtime/realtime';
import type { Clock } from '../../actions/clock.js';
import { RealtimeBrain } from '../../brains/realtime/brain.js';
import { Link, type LinkListener } from '../../brains/realtime/link.js';
import type { Session, SessionOptions } from '../../brains/realtime/session.js';
import type { Business } from '../../business/business.js';
import type { Call, Heard, Voice } from '../../call/voice.js';
import type { AudioLine, AudioVoice } from '../audio-line.js';
import { Cutter } from './cutter.js';
import { Hearing } from './hearing.js';
import { Playback } from './playback.js';
import { QuietAudio } from './quiet-audio.js';
import { mayHoldSpeech, RecentAudio } from './recent-audio.js';
import { Renderer, type SharedLines } from './renderer.js';

/** How long the call has, once it has the caller's words, to ask for the response that is being held. */
const ADOPT_WITHIN_MS = 1000;

/** One call between an audio line and OpenAI Realtime. */
export class Bridge implements AudioVoice {
  readonly voice: Voice;
  readonly brain: RealtimeBrain;
  private call: Call | undefined;
  private readonly clock: Clock;
  private readonly link: Link;
  private readonly renderer: Renderer;
  private readonly playback: Playback;
  private readonly hearing: Hearing;
  private readonly cutter: Cutter;
  /** With no session, the audio that waits for one. With a session, the sounds that it may not have noticed. */
  private readonly recent = new RecentAudio();
  private readonly quiet = new QuietAudio((payload, isBatch) => this.pass(payload, isBatch));
  /** A link that was opened early can fail before there is a call to tell. */
  private earlyFailure: string | undefined;
  private cancelDiscard = (): void => {};

  constructor(line: AudioLine, business: Business, options: SessionOptions, shared: SharedLines, early?: Link) {
    this.clock = options.clock;
    const listener: LinkListener = {
      ready: (session) => this.resume(session),
      event: (event) => this.take(event),
      answeredPing: () => this.link.session && this.recent.drain(),
      charge: (usage) => this.call?.charge(usage),
      lost: () => this.reportLostWords(),
      failed: (reason) => this.fail(reason),
    };
    this.link = early ?? new Link(options, listener);
    this.link.handTo(listener);
    this.renderer = new Renderer(this.link, shared, `${business.id}\n${options.voice}`, options.log);
    this.playback = new Playback(line, this.clock, {
      render: ({ text, reusable }) => this.renderer.render(text, reusable),
      played: (id) => this.call?.played(id),
      unspeakable: () => this.fail('OpenAI Realtime did not read a line as written'),
    });
    this.hearing = new Hearing(this.clock, {
      started: (speechId) => this.started(speechId),
      heard: (heard) => this.heard(heard),
    });
    this.cutter = new Cutter(this.clock, {
      betweenWords: () => this.quiet.betweenWords,
      insert: (payload) => this.quiet.insert(payload),
      partial: (itemId) => this.hearing.doubt(itemId),
    });
    this.brain = new RealtimeBrain(this.link, this.playback, business, this.clock, options.model.timeoutMs);
    this.voice = {
      typed: false,
      get canTransfer() {
        return line.canTransfer;
      },
      play: (utterance) => {
        this.playback.play(utterance);
        this.afterwards((call) => this.brain.keepUp(call, utterance.text));
      },
      stop: () => this.playback.stop(),
      prepare: (text, reusable) => void this.renderer.render(text, reusable),
      listen: () => this.afterwards((call) => this.listen(call)),
      leave: (departure) => {
        line.leave(departure);
        this.close();
      },
    };
  }

  attach(call: Call): void {
    this.call = call;
    if (this.earlyFailure) this.fail(this.earlyFailure);
    else this.link.start();
  }

  hear(payload: string): void {
    this.cutter.frame();
    this.quiet.add(payload);
  }

  close(): void {
    this.call = undefined;
    this.cancelDiscard();
    this.playback.close();
    this.hearing.close();
    this.cutter.close();
    this.link.close();
    this.renderer.close();
    this.recent.drain();
  }

  private pass(payload: string, isBatch = false): void {
    const { session } = this.link;
    // Kept for even a second, all calls' audio would reach the old heap, and double its full collections.
    if (!session || !isBatch) this.recent.add(payload);
    session?.hear(payload);
  }

  /** The lines that fail with it are not further failures. */
  private fail(reason: string): void {
    this.playback.close();
    if (this.call) this.call.voiceFailed(reason);
    else this.earlyFailure = reason;
  }

  /** Runs once the call has finished the step that it is in, so that the record is whole. */
  private afterwards(then: (call: Call) => void): void {
    queueMicrotask(() => this.call && then(this.call));
  }

  private resume(session: Session): void {
    if (this.call) this.brain.brief(session, this.call);
    for (const payload of this.recent.drain()) this.pass(payload);
  }

  private take(event: RealtimeServerEvent): void {
    if (event.type === 'input_audio_buffer.speech_started') {
      this.quiet.speechStarted();
    } else if (event.type === 'input_audio_buffer.speech_stopped') {
      this.recent.drain();
      this.quiet.speechStopped();
    }
    this.hearing.take(event);
    this.cutter.take(event);
  }

  private started(speechId: string): void {
    this.cancelDiscard();
    this.call?.speechStarted(speechId);
    this.afterwards((call) => this.brain.keepUp(call));
  }

  private heard(heard: Heard & { speechId: string }): void {
    const { session } = this.link;
    session?.conversation.heard(heard.speechId, heard.text);
    this.cancelDiscard();
    if (!this.hearing.waiting) this.cancelDiscard = this.clock.after(ADOPT_WITHIN_MS, () => session?.discardHeld());
    this.call?.heard(heard);
  }

  private listen(call: Call): void {
    if (this.hearing.waiting) return;
    this.playback.dropUnplayed();
    this.brain.prepare(call);
  }

  /** The audio is not sent again: a "yes" that was heard twice could answer a question that came after it. */
  private reportLostWords(): void {
    const unnoticed = mayHoldSpeech(this.recent.drain()) && !this.hearing.waiting;
    this.cutter.sessionLost();
    this.quiet.speechStopped();
    this.hearing.abandon();
    if (unnoticed) this.call?.heard({ text: '', sure: false });
  }
}
