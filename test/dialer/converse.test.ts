import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { localPath } from '../../src/channels/local/path.js';
import { type Conversation, converse } from '../../src/dialer/converse.js';
import { readTurn } from '../../src/dialer/turns.js';
import { FakeSpeech } from '../channels/local/fake-speech.js';
import { AUTH_TOKEN, PUBLIC_URL, startTestServer } from '../support/server.js';

/** These calls run in real time. */
const CALL_TIMEOUT_MS = 90_000;

function speakTo(url: string, turns: string[], options: Partial<Conversation> = {}) {
  const speech = new FakeSpeech();
  const shown: string[] = [];
  const call = converse({
    ...{ url, publicUrl: PUBLIC_URL, authToken: AUTH_TOKEN, from: '+13125550147', to: '+13125550110' },
    turns: turns.map(readTurn).values(),
    voice: speech,
    recognizer: speech,
    show: (who, text) => void shown.push(`${who}: ${text}`),
    ...options,
  });
  return { call, shown };
}

/** A server that answers every request with one document. */
async function serving(body: string): Promise<{ url: string; paths: string[] }> {
  const paths: string[] = [];
  const server = createServer((request, response) => {
    paths.push(request.url ?? '');
    response.end(body);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, paths };
}

test(
  'a signed call behind a path prefix goes through an unanswered transfer, back to the agent, and hangs up',
  async () => {
    const publicUrl = `${PUBLIC_URL}/desk`;
    const { server, desk } = await startTestServer({
      env: { DESKLINE_VOICE: 'local', PUBLIC_URL: publicUrl },
      paths: { local: localPath(new FakeSpeech()) },
    });
    const { call, shown } = speakTo(server.url, ['keys:0', 'yes please'], { publicUrl });
    await call.ended;
    expect(shown.join('\n')).toMatch(
      /How can I help you\?\nYou: keys:0\n.*Please hold.*\nTwilio: Dials \+13125550111\. Nobody answers\..*nobody could pick up.*\nYou: yes please\n.*What message/s,
    );
    expect(await desk.store.calls.load(call.id)).toMatchObject({ status: 'hung_up', from: '+13125550147' });
  },
  CALL_TIMEOUT_MS,
);

test('what Twilio would say and record is shown', async () => {
  const { url } = await serving('<Response><Say>Tom &amp; Co.</Say><Record/><Hangup/><Say>Never.</Say></Response>');
  const { call, shown } = speakTo(url, ['hello']);
  await call.ended;
  expect(shown).toEqual(['Twilio: Says "Tom & Co."', 'Twilio: Records a voicemail. None is left.']);
});

test('TwiML that never ends is given up', async () => {
  const { url, paths } = await serving('<Response><Redirect>again</Redirect></Response>');
  await expect(speakTo(url, []).call.ended).rejects.toThrow('50 TwiML documents');
  expect([paths[1], paths.at(-1)]).toEqual(['/twilio/again', '/twilio/status']);
});

test('a server that is not Deskline is named as such', async () => {
  const { url } = await serving('<html><body>Welcome</body></html>');
  await expect(speakTo(url, []).call.ended).rejects.toThrow('did not answer with TwiML');
});

test.each([{ authToken: 'another' }, { authToken: undefined }, { publicUrl: undefined }])(
  'a refused signature says what to match: %o',
  async (options) => {
    const { server } = await startTestServer();
    await expect(speakTo(server.url, ['hello'], options).call.ended).rejects.toThrow(
      /\(403\).*same TWILIO_AUTH_TOKEN and PUBLIC_URL/s,
    );
  },
);

test('the relay path is refused with a way forward, and the call is closed', async () => {
  const { server, desk } = await startTestServer();
  await expect(speakTo(server.url, ['hello']).call.ended).rejects.toThrow(/relay path.*DESKLINE_VOICE=local/);
  expect(await desk.store.calls.unfinished()).toEqual([]);
});
