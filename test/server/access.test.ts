import { once } from 'node:events';
import { expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { PUBLIC_URL, startTestServer } from '../support/server.js';
import { parseTwiml, TwilioVoice } from '../support/twilio-voice.js';
import { CALLER, greeted } from './fixtures.js';

const FIELDS = { CallSid: 'CA1', From: CALLER, To: '+13125550110', CallStatus: 'ringing' };
const ROUTES = ['voice', 'left', 'screen', 'accept', 'dialed', 'recorded', 'recording', 'status', 'sms', 'sms-status'];
const UNSIGNED = { TWILIO_AUTH_TOKEN: undefined, PUBLIC_URL: undefined };

const post = (url: string, headers: Record<string, string>, fields = FIELDS): Promise<Response> =>
  fetch(url, { method: 'POST', headers, body: new URLSearchParams(fields) });

async function tokenFor(twilio: TwilioVoice, CallSid: string): Promise<string> {
  const [connect] = parseTwiml(await (await twilio.post('/twilio/voice', { ...FIELDS, CallSid })).text());
  return connect?.children[0]?.children[0]?.attributes.value ?? '';
}

/** `spoke`, or the reason that the server gave for closing the socket. */
async function present(twilio: TwilioVoice, callSid: string, token: string): Promise<string> {
  const socket = twilio.socket('/twilio/relay');
  await once(socket, 'open');
  socket.send(JSON.stringify({ type: 'setup', callSid, customParameters: { token } }));
  return new Promise((resolve) => {
    socket.on('message', () => resolve('spoke'));
    socket.on('close', (_code, reason) => resolve(reason.toString()));
  });
}

test('every route refuses a request that is unsigned, or signed with another token', async () => {
  const { server, desk } = await startTestServer();
  const otherAccount = new TwilioVoice({ url: server.url, publicUrl: PUBLIC_URL, authToken: 'another' });
  for (const route of ROUTES) {
    expect((await post(`${server.url}/twilio/${route}`, {})).status, route).toBe(403);
    expect((await otherAccount.post(`/twilio/${route}`, FIELDS)).status, route).toBe(403);
  }
  expect(await desk.store.calls.load('CA1')).toBeUndefined();
});

test('a signature covers the public URL, the query and the fields', async () => {
  const { server, twilio } = await startTestServer();
  const url = `${server.url}/twilio/voice`;
  const signed = twilio.signature(`${PUBLIC_URL}/twilio/voice`, FIELDS);
  expect((await post(url, signed)).status).toBe(200);
  expect((await post(url, twilio.signature(url, FIELDS))).status).toBe(403);
  expect((await post(`${url}?leg=3`, signed)).status).toBe(403);
  expect((await post(url, signed, { ...FIELDS, From: '+13125550177' })).status).toBe(403);
});

test.each([
  ['wss://desk.example.com/twilio/stream', true],
  ['wss://desk.example.com/twilio/stream/', true],
  ['https://desk.example.com/twilio/stream', false],
  [undefined, false],
])('a socket signed for %s opens: %s', async (signedUrl, opens) => {
  const { server, twilio } = await startTestServer();
  const socket = new WebSocket(`${server.url}/twilio/stream`, {
    headers: signedUrl ? twilio.signature(signedUrl) : {},
  });
  const outcome = await once(socket, 'open').then(() => 'open', String);
  expect(outcome).toMatch(opens ? /^open$/ : /403/);
});

test('a public URL may have a port and a path prefix', async () => {
  const { twilio } = await startTestServer({ env: { PUBLIC_URL: 'https://example.com:8443/desk/' } });
  const call = await greeted(twilio);
  expect(call.relay.noun.attributes.url).toBe('wss://example.com:8443/desk/twilio/relay');
});

test.each([{ HOST: '0.0.0.0' }, { PUBLIC_URL }])('with no auth token, %j is refused at start', async (env) => {
  await expect(startTestServer({ env: { ...UNSIGNED, ...env } })).rejects.toThrow(/Set TWILIO_AUTH_TOKEN/);
});

test('with no auth token, local calls work, the log says so, and proxied requests are refused', async () => {
  const { server, twilio, logLines } = await startTestServer({ env: UNSIGNED });
  const call = await greeted(twilio);
  expect(call.relay.noun.attributes.url).toBe(`${server.url.replace('http', 'ws')}/twilio/relay`);
  expect(logLines.join()).toContain('TWILIO_AUTH_TOKEN is not set');
  for (const name of ['x-forwarded-for', 'forwarded', 'via', 'origin']) {
    const response = await post(`${server.url}/twilio/voice`, { [name]: 'https://example.com' });
    expect([response.status, await response.text()]).toEqual([403, expect.stringContaining('TWILIO_AUTH_TOKEN')]);
  }
});

test('a stream token works once, and its reuse leaves the call alone', async () => {
  const { twilio } = await startTestServer();
  const call = await greeted(twilio);
  expect(await present(twilio, call.sid, call.relay.parameters.token ?? '')).toMatch(/has been used/);
  call.say('Where can I park?');
  await call.hears(/free parking/);
  expect(call.sessions).toHaveLength(1);
});

test('a retried voice webhook makes one call, and only one of its tokens works', async () => {
  const { twilio, desk, clock } = await startTestServer();
  const first = await tokenFor(twilio, 'CA1');
  clock.skip(1000);
  const second = await tokenFor(twilio, 'CA1');
  expect(await present(twilio, 'CA1', second)).toBe('spoke');
  expect(await present(twilio, 'CA1', first)).toMatch(/has been used/);
  expect(await desk.store.calls.totals({ sinceMs: 0, exceptCallId: '' })).toMatchObject({ calls: 1 });
});

test("a stream token is refused when it is another call's, altered, missing or old", async () => {
  const { twilio, clock } = await startTestServer();
  const token = await tokenFor(twilio, 'CA1');
  await tokenFor(twilio, 'CA2');
  const [claims = '', seal] = token.split('.');
  const resumed = { ...JSON.parse(Buffer.from(claims, 'base64url').toString()), resume: 'no_answer' };
  const altered = `${Buffer.from(JSON.stringify(resumed)).toString('base64url')}.${seal}`;

  expect(await present(twilio, 'CA2', token)).toMatch(/forged/);
  expect(await present(twilio, 'CA1', altered)).toMatch(/forged/);
  expect(await present(twilio, 'CA1', '')).toMatch(/missing/);
  clock.skip(121_000);
  expect(await present(twilio, 'CA1', token)).toMatch(/expired/);
});

test('a socket that never starts is closed', async () => {
  const { twilio, clock } = await startTestServer();
  const socket = twilio.socket('/twilio/stream');
  await once(socket, 'open');
  clock.skip(10_000);
  expect(String((await once(socket, 'close'))[1])).toMatch(/never started/);
});

test('a body that is too large, not a form, or without a call id is refused with its cause', async () => {
  const { server, twilio } = await startTestServer();
  expect((await twilio.post('/twilio/voice', { ...FIELDS, Padding: 'x'.repeat(70_000) })).status).toBe(413);
  expect((await post(`${server.url}/twilio/voice`, { 'content-type': 'application/json' })).status).toBe(415);
  const response = await twilio.post('/twilio/voice', { From: CALLER });
  expect([response.status, await response.text()]).toEqual([400, 'Missing or malformed: CallSid.']);
});
