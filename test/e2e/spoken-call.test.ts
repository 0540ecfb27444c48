import { afterAll, beforeAll, expect, test } from 'vitest';
import { localPath } from '../../src/channels/local/path.js';
import { CALLER_NUMBER, CALLER_VOICE } from '../../src/dialer/caller.js';
import { callAsDemoCaller } from '../../src/dialer/demo-call.js';
import { overhear } from '../../src/dialer/overhear.js';
import { transcribe } from '../../src/dialer/transcribe.js';
import { readWav, writeWav } from '../../src/speech/audio.js';
import { openSpeech, openSynthesizer } from '../../src/speech/open.js';
import type { Speech } from '../../src/speech/types.js';
import { AUTH_TOKEN, PUBLIC_URL, startTestServer } from '../support/server.js';

const DOWNLOAD_TIMEOUT_MS = 900_000;
/** The call runs in real time. Its caller waits for each question, so a slow machine only makes it longer. */
const CALL_TIMEOUT_MS = 480_000;

let speech: Speech;
let voice: Awaited<ReturnType<typeof openSynthesizer>>;

beforeAll(async () => {
  speech = await openSpeech();
  voice = await openSynthesizer({ voice: CALLER_VOICE });
}, DOWNLOAD_TIMEOUT_MS);
afterAll(() => Promise.all([speech?.close(), voice?.close()]));

test(
  'a spoken, signed call books an appointment, and the caller hears it confirmed',
  async () => {
    const { path, overheard } = overhear(localPath(speech));
    const { server, desk, clock } = await startTestServer({ env: { DESKLINE_VOICE: 'local' }, paths: { local: path } });
    const transcript: string[] = [];
    overheard.on('said', (text) => transcript.push(`Agent: ${text}`));
    overheard.on('recognised', (text) => transcript.push(`Heard: ${text}`));
    const target = { url: server.url, publicUrl: PUBLIC_URL, authToken: AUTH_TOKEN, to: desk.business.phone };
    const call = callAsDemoCaller({ ...target, overheard, voice });
    await call.ended;

    const customers = await desk.store.customers.find({ phone: CALLER_NUMBER, callId: call.id });
    expect(customers, transcript.join('\n')).toMatchObject([
      { name: 'Sarah Miller', birthDate: '1984-03-09', email: 'sarah@gmail.com' },
    ]);
    expect(await desk.store.calendar.upcoming(customers[0].id, clock.nowMs())).toMatchObject([
      { service: 'cleaning', start: '2027-01-18T08:00:00-06:00' },
    ]);
    expect(await desk.store.calls.load(call.id)).toMatchObject({ status: 'completed' });

    const heard = await transcribe(speech, readWav(writeWav(call.handset.heard())));
    expect(heard).toMatch(/appointment is booked.*cleaning.*Monday,? January 18/i);
  },
  CALL_TIMEOUT_MS,
);
