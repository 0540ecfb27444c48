import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { parse, stringify } from 'yaml';
import type { Call } from '../../src/call/voice.js';
import type { AudioPath } from '../../src/channels/audio-line.js';
import { packageFile } from '../../src/desk/settings.js';
import type { Desk } from '../../src/desk/types.js';
import type { CallOptions, PhoneCall, TwilioVoice } from '../support/twilio-voice.js';

export const CALLER = '+13125550142';
export const FRONT_DESK = '+13125550111';
export const ON_CALL = '+13125550112';
export const MANAGER = '+13125550113';
export const THREE_STAFF = [
  { name: 'Front desk', phone: FRONT_DESK },
  { name: 'On-call dentist', phone: ON_CALL, onCall: true },
  { name: 'Office manager', phone: MANAGER },
];

/** A folder of businesses: the sample clinic, once for each set of changes. */
export function clinicsWith(...changes: object[]): { DESKLINE_BUSINESS: string } {
  const folder = mkdtempSync(join(tmpdir(), 'deskline-business-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const clinic = parse(readFileSync(packageFile('scenarios/businesses/clinic.yaml'), 'utf8'));
  for (const [index, change] of changes.entries()) {
    writeFileSync(join(folder, `${index}.yaml`), stringify({ ...clinic, ...change }));
  }
  return { DESKLINE_BUSINESS: folder };
}

/** A call on the relay path that has heard the opening question. */
export async function greeted(twilio: TwilioVoice, options?: CallOptions): Promise<PhoneCall> {
  const call = twilio.call(options);
  await call.hears(/How can I help/);
  return call;
}

export async function askedForPerson(twilio: TwilioVoice, options?: CallOptions): Promise<PhoneCall> {
  const call = await greeted(twilio, options);
  call.say('Can I speak to a person please');
  return call;
}

export async function telephonyOf(desk: Desk, call: PhoneCall): Promise<string[]> {
  const events = await desk.store.calls.events(call.sid);
  return events.flatMap((event) => (event.type === 'telephony' ? [event.detail] : []));
}

export const statusOf = async (desk: Desk, call: PhoneCall): Promise<string | undefined> =>
  (await desk.store.calls.load(call.sid))?.status;

export interface TextAudio extends AudioPath {
  opened: number;
  /** The calls whose voices have not been closed. */
  readonly calls: Set<Call>;
  /** What it does with the next call, in place of working. */
  fault?: 'throws' | 'fails';
}

/** An audio path whose "audio" is UTF-8, one utterance a line, so that a test can read a media stream. */
export function textAudio(fault?: TextAudio['fault']): TextAudio {
  const path: TextAudio = {
    opened: 0,
    calls: new Set(),
    fault,
    open(line) {
      path.opened++;
      if (path.fault === 'throws') throw new Error('no voice');
      let call: Call;
      let words = '';
      return {
        voice: {
          typed: false,
          canTransfer: line.canTransfer,
          play({ id, text }) {
            if (path.fault === 'fails') return queueMicrotask(() => call.voiceFailed('the model is down'));
            line.send(Buffer.from(`${text}\n`).toString('base64'));
            line.mark(() => call.played(id));
          },
          stop: () => line.clear(),
          leave: (departure) => line.leave(departure),
        },
        attach(attached) {
          call = attached;
          path.calls.add(call);
        },
        hear(payload) {
          const turns = (words + Buffer.from(payload, 'base64').toString()).split('\n');
          words = turns.pop() ?? '';
          for (const text of turns) call.heard({ text });
        },
        close: () => void path.calls.delete(call),
      };
    },
  };
  return path;
}

export const speak = (call: PhoneCall, words: string): void => call.sendAudio(Buffer.from(`${words}\n`));

export const hearsAudio = (call: PhoneCall, speech: RegExp): Promise<void> =>
  call.until(() => speech.test(call.audio.toString()), `${speech} in the audio`);
