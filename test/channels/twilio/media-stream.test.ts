import { expect, test, vi } from 'vitest';
import type { Voice } from '../../../src/call/voice.js';
import type { AudioLine } from '../../../src/channels/audio-line.js';
import { mediaStream } from '../../../src/channels/twilio/media-stream.js';
import { type Harness, openChannel } from './harness.js';

function openStream(streamSid = 'MZ1'): Harness & { line: AudioLine; hear: unknown } {
  const lines: AudioLine[] = [];
  const hear = vi.fn();
  const start = { event: 'start', start: { callSid: 'CA1', streamSid } };
  const harness = openChannel(mediaStream, start, {
    open(line) {
      lines.push(line);
      return { voice: {} as Voice, attach() {}, hear, close() {} };
    },
  });
  return { ...harness, line: lines[0] as AudioLine, hear };
}

const mark = (name: string): object => ({ event: 'mark', mark: { name } });

test('outbound frames hold exactly the fields that Twilio documents', () => {
  const { line, sent } = openStream();
  line.send('//8=');
  line.send('');
  line.mark(() => {});
  line.clear();
  expect(sent).toEqual([
    { event: 'media', streamSid: 'MZ1', media: { payload: '//8=' } },
    { event: 'mark', streamSid: 'MZ1', mark: { name: '1' } },
    { event: 'clear', streamSid: 'MZ1' },
  ]);
});

test("a stream's id stays text in an audio frame", () => {
  const streamSid = 'MZ","event":"clear\\';
  const { line, sent } = openStream(streamSid);
  line.send('//8=');
  expect(sent).toEqual([{ event: 'media', streamSid, media: { payload: '//8=' } }]);
});

test('a mark that clear flushed is not heard, and a later one is heard once', () => {
  const { line, receive } = openStream();
  const [flushed, played] = [vi.fn(), vi.fn()];
  line.mark(flushed);
  line.clear();
  line.mark(played);
  receive(mark('1'));
  expect(played).not.toHaveBeenCalled();
  receive(mark('2'), mark('2'));
  expect(flushed).not.toHaveBeenCalled();
  expect(played).toHaveBeenCalledOnce();
});

test('audio goes to the voice untouched, keys go to the call, and stop closes the socket', () => {
  const { receive, hear, call, closeWire } = openStream();
  receive({ event: 'media', media: { payload: '//8=' } }, { event: 'dtmf', dtmf: { digit: '#' } }, { event: 'stop' });
  expect(hear).toHaveBeenCalledWith('//8=');
  expect(call.pressed).toHaveBeenCalledWith('#');
  expect(closeWire).toHaveBeenCalled();
});
