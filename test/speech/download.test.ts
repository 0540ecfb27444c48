import { once } from 'node:events';
import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { expect, onTestFinished, test } from 'vitest';
import { downloadIfMissing } from '../../src/speech/download.js';
import { fetchRecognizer, fetchVoice } from '../../src/speech/model-files.js';
import { openSpeech } from '../../src/speech/open.js';
import { terminalProgress } from '../../src/speech/progress.js';

async function startHub(answer: RequestListener): Promise<{ hubUrl: string; modelsDir: string; requests: string[] }> {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    requests.push(request.url ?? '');
    answer(request, response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const modelsDir = await mkdtemp(join(tmpdir(), 'deskline-models-'));
  onTestFinished(async () => {
    server.close().closeAllConnections();
    await rm(modelsDir, { recursive: true });
  });
  return { hubUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, modelsDir, requests };
}

test('a voice is fetched through a redirect, and the second time with no request', async () => {
  const hub = await startHub((request, response) =>
    request.url === '/cdn' ? response.end('weights') : response.writeHead(302, { location: '/cdn' }).end(),
  );
  const path = await fetchVoice('en_US-john-medium', hub);
  expect(await readFile(path, 'utf8')).toBe('weights');
  expect(hub.requests).toContain('/rhasspy/piper-voices/resolve/main/en/en_US/john/medium/en_US-john-medium.onnx');
  hub.requests.length = 0;
  await fetchVoice('en_US-john-medium', hub);
  expect(hub.requests).toEqual([]);
});

test('two downloads at once leave one whole file', async () => {
  const hub = await startHub((_, response) =>
    response.write('half ', () => setTimeout(() => response.end('and half'), 20)),
  );
  const path = join(hub.modelsDir, 'model');
  await Promise.all([downloadIfMissing(hub.hubUrl, path), downloadIfMissing(hub.hubUrl, path)]);
  expect(await readdir(hub.modelsDir)).toEqual(['model']);
  expect(await readFile(path, 'utf8')).toBe('half and half');
});

test.each<[string, RequestListener]>([
  ['answered 404', (_, response) => response.writeHead(404).end('no')],
  ['sent a web page', (_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end('Sign in')],
  ['cut short', (_, response) => response.end()],
  [
    'closed',
    (_, response) => response.writeHead(200, { 'content-length': 99 }).write('part', () => response.destroy()),
  ],
  ['nothing arrived', (_, response) => response.writeHead(200, { 'content-length': 99 }).write('part')],
  ['nothing arrived', () => undefined],
])('a failed download (%s) names the URL and the mend, and leaves no file', async (reason, answer) => {
  const hub = await startHub(answer);
  const path = join(hub.modelsDir, 'model');
  const stallTimeoutMs = reason === 'nothing arrived' ? 200 : undefined;
  const error = await downloadIfMissing(hub.hubUrl, path, { stallTimeoutMs }).catch(String);
  for (const part of [hub.hubUrl, reason, path]) expect(error).toContain(part);
  expect(await readdir(hub.modelsDir)).toEqual([]);
});

test('a name that is no model is refused before any request', async () => {
  const hub = await startHub((_, response) => response.end('x'));
  await expect(fetchRecognizer('../elsewhere', hub)).rejects.toThrow(/not a recogniser/);
  await expect(fetchVoice('alloy', hub)).rejects.toThrow(/not an English Piper voice/);
  expect(hub.requests).toEqual([]);
});

test('a damaged model is named, with the mend', async () => {
  const hub = await startHub((_, response) => response.end('{}'));
  await expect(openSpeech(hub)).rejects.toThrow(new RegExp(`${hub.modelsDir}.* did not load.*delete it`, 's'));
});

test.each([
  [false, /^Downloading model: 0.0 of 2.0 MB\nDownloaded model\n$/],
  [true, /Downloading model \[=+\] 2.0 of 2.0 MB/],
])('progress is shown (terminal: %s)', (isTTY, shown) => {
  const stream = Object.assign(new PassThrough({ encoding: 'utf8' }), { isTTY, columns: 100 });
  const report = terminalProgress(stream);
  for (const receivedBytes of [1, 1e6, 2e6])
    report({ file: 'model', receivedBytes, totalBytes: 2e6, state: 'running' });
  report({ file: 'model', receivedBytes: 2e6, totalBytes: 2e6, state: 'done' });
  expect(stream.read()).toMatch(shown);
});
