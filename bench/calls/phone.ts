/** One caller, and Twilio's side of their call: signed webhooks, 20 ms frames, playback and marks. */
import { createHmac } from 'node:crypto';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { BYTES_PER_MS, callerFrame, FRAME_MS, isPause } from './audio.js';
import { BenchError } from './install.js';
import { RawSocket } from './raw-socket.js';
import type { Rig } from './rig.js';
import type { Turn } from './script.js';

export const ACCOUNT_SID = `AC${'0'.repeat(32)}`;
export const AUTH_TOKEN = 'benchmark';
const SPEECH_FRAMES = 800 / FRAME_MS;
const REMEMBERED_FRAMES = 1024;

const sign = (signed: string): Record<string, string> => ({
  'x-twilio-signature': createHmac('sha1', AUTH_TOKEN).update(signed).digest('base64'),
});

export class Phone {
  readonly callSid: string;
  /** The contender's socket to the model, once this caller's audio has come out of it. */
  model: RawSocket | undefined;
  line: RawSocket | undefined;
  /** Where the TwiML says to go when the stream ends. */
  actionUrl: string | undefined;
  /** When the last audio that was received ends. */
  playsUntilMs = 0;
  /** The first audio since this was last cleared. */
  firstAudioAtMs: number | undefined;
  /** The frames at which the caller starts to speak, in order. */
  speaksAt: number[] = [];
  frames = 0;
  reply: { turn: number; beganAtMs: number; audio: Buffer; heardBytes: number; delayMs?: number } | undefined;
  private readonly streamSid: string;
  private readonly sentAtMs = new Float64Array(REMEMBERED_FRAMES);
  private readonly marks: { name: string; atMs: number }[] = [];
  private nextFrameAtMs = Number.POSITIVE_INFINITY;
  private lastArrived: number | undefined;
  private sequence = 1;

  constructor(
    private readonly rig: Rig,
    private readonly baseUrl: string,
    private readonly id: number,
    readonly script: Turn[],
  ) {
    this.callSid = `CA${String(id).padStart(32, '0')}`;
    this.streamSid = this.callSid.replace('CA', 'MZ');
  }

  post(url: string, status: string): Promise<string> {
    const from = `+1312${2_000_000 + this.id}`;
    // In the order in which they are signed.
    const fields = { CallSid: this.callSid, CallStatus: status, From: from, To: '+13125550110' };
    const whole = new URL(url, this.baseUrl).href;
    const signature = sign(whole + Object.entries(fields).flat().join(''));
    const headers = { 'content-type': 'application/x-www-form-urlencoded', ...signature };
    return new Promise((resolve, reject) => {
      request(whole, { method: 'POST', headers, agent: false }, (response) => resolve(text(response)))
        .on('error', reject)
        .end(new URLSearchParams(fields).toString());
    });
  }

  async dial(): Promise<void> {
    const twiml = await this.post('/twilio/voice', 'ringing');
    const url = /<Stream url="([^"]+)"/.exec(twiml)?.[1];
    if (!url) throw new BenchError(`A call was not connected: ${twiml.slice(0, 300)}`);
    this.actionUrl = /action="([^"]+)"/.exec(twiml)?.[1]?.replaceAll('&amp;', '&');
    this.line = await RawSocket.connect(url, sign(url));
    this.line.onText = (message) => this.receive(message);
    const { callSid, streamSid } = this;
    const mediaFormat = { encoding: 'audio/x-mulaw', sampleRate: 8000, channels: 1 };
    const customParameters = { token: /name="token" value="([^"]+)"/.exec(twiml)?.[1] };
    const start = { accountSid: ACCOUNT_SID, streamSid, callSid, tracks: ['inbound'], mediaFormat, customParameters };
    this.line.send('{"event":"connected","protocol":"Call","version":"1.0.0"}');
    this.send('start', JSON.stringify(start));
    this.nextFrameAtMs = performance.now();
  }

  /** Ends the stream, and tells the server as Twilio does. */
  async hangUp(): Promise<void> {
    this.rig.phones.delete(this.id);
    this.send('stop', JSON.stringify({ accountSid: ACCOUNT_SID, callSid: this.callSid }));
    this.line?.close();
    await this.post('/twilio/status', 'completed');
  }

  tick(nowMs: number): void {
    for (; this.nextFrameAtMs <= nowMs; this.nextFrameAtMs += FRAME_MS) {
      this.rig.tally?.generatorLagMs.add(nowMs - this.nextFrameAtMs);
      const start = this.speaksAt[0] ?? Number.POSITIVE_INFINITY;
      if (this.frames >= start + SPEECH_FRAMES - 1) this.speaksAt.shift();
      this.sendFrame(this.frames >= start);
    }
    while (this.marks[0] && this.marks[0].atMs <= nowMs) {
      this.send('mark', `{"name":${JSON.stringify(this.marks.shift()?.name)}}`);
    }
  }

  sendFrame(voiced: boolean): void {
    const frame = this.frames++;
    const place = `"track":"inbound","chunk":"${frame + 1}","timestamp":"${frame * FRAME_MS}"`;
    this.sentAtMs[frame % REMEMBERED_FRAMES] = performance.now();
    if (this.rig.tally) this.rig.tally.framesSent++;
    this.send('media', `{${place},"payload":"${callerFrame(this.id, frame, voiced, this.rig.noisy)}"}`);
  }

  reached(model: RawSocket): this {
    this.model = model;
    return this;
  }

  /** `inTurn` is true from the caller's first sound to the end of the silence that closes their turn. */
  frameArrived(frame: number, inTurn: boolean): void {
    const { tally } = this.rig;
    const inOrder = frame === (this.lastArrived ?? frame - 1) + 1;
    this.lastArrived = frame;
    if (!tally) return;
    if (inOrder) tally.framesArrived++;
    else tally.fault('frames lost');
    const delayMs = performance.now() - (this.sentAtMs[frame % REMEMBERED_FRAMES] ?? 0);
    (inTurn ? tally.speechDelayMs : tally.silenceDelayMs).add(delayMs);
  }

  /** A reply that is asked for again before any of it was heard is late, from its first beginning, and not cut. */
  replyBegan(audio: Buffer, turn: number): void {
    const last = this.reply;
    if (last?.turn === turn && last.heardBytes === 0) return;
    if (last && last.heardBytes < last.audio.length) this.rig.tally?.fault('replies cut');
    this.reply = { turn, beganAtMs: performance.now(), audio, heardBytes: 0 };
  }

  private send(event: string, body: string): void {
    const sequence = `"sequenceNumber":"${this.sequence++}"`;
    this.line?.send(`{"event":"${event}",${sequence},"${event}":${body},"streamSid":"${this.streamSid}"}`);
  }

  private receive(message: string): void {
    const { event, media, mark } = JSON.parse(message);
    const nowMs = performance.now();
    if (event === 'media') this.play(Buffer.from(media.payload, 'base64'), nowMs);
    else if (event === 'mark') this.marks.push({ name: mark.name, atMs: this.playsUntilMs });
    else if (event === 'clear') {
      this.playsUntilMs = nowMs;
      for (const each of this.marks) each.atMs = nowMs;
    }
  }

  private play(audio: Buffer, nowMs: number): void {
    const { reply, rig } = this;
    const { tally } = rig;
    this.firstAudioAtMs ??= nowMs;
    if (reply && audio.equals(reply.audio.subarray(reply.heardBytes, reply.heardBytes + audio.length))) {
      // It is heard after whatever is still playing.
      reply.delayMs ??= Math.max(nowMs, this.playsUntilMs) - reply.beganAtMs;
      if (reply.heardBytes === 0) tally?.replyDelayMs.add(reply.delayMs);
      else {
        const gapMs = Math.max(0, nowMs - this.playsUntilMs);
        tally?.gapMs.add(gapMs);
        if (!isPause(reply.audio, reply.heardBytes)) tally?.gapInSpeechMs.add(gapMs);
      }
      reply.heardBytes += audio.length;
      if (tally && reply.heardBytes === reply.audio.length) tally.repliesHeard++;
    } else if (tally && reply) {
      // After the greeting, a fixed line means that a rule fired or the gate held a sentence.
      tally.fault('other audio');
    }
    this.playsUntilMs = Math.max(this.playsUntilMs, nowMs) + audio.length / BYTES_PER_MS / rig.playbackSpeed;
  }
}
