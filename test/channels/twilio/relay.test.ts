import { expect, test } from 'vitest';
import type { Utterance } from '../../../src/call/voice.js';
import { relay } from '../../../src/channels/twilio/relay.js';
import { longestSpeechMs } from '../../../src/channels/twilio/relay-playback.js';
import { type Harness, openChannel } from './harness.js';

const DETAILS = "So that's a cleaning on Thursday at 9 AM, for Dana Whitfield.";

const openRelay = (): Harness => openChannel(relay, { type: 'setup', callSid: 'CA1' });
const line = (id: number, text = DETAILS, interrupt: Utterance['interrupt'] = 'voice'): Utterance => ({
  id,
  text,
  interrupt,
  source: 'line',
  reusable: false,
});
const info = (name: string, value: string): object => ({ type: 'info', name, value });
const [ON, OFF] = [info('agentSpeaking', 'on'), info('agentSpeaking', 'off')];

test('W3: only final words are a turn, and they carry the id of the speech that began them', () => {
  const { receive, call } = openRelay();
  receive({ type: 'prompt', voicePrompt: 'yes', last: false }, { type: 'prompt', voicePrompt: 'yes b' });
  expect(call.heard).not.toHaveBeenCalled();
  receive({ type: 'prompt', voicePrompt: 'yes but Friday', last: true });
  expect(call.speechStarted.mock.calls).toEqual([['1']]);
  expect(call.heard.mock.calls).toEqual([[{ text: 'yes but Friday', speechId: '1' }]]);
});

test('a sound that brings no words does not hold the floor', async () => {
  const { receive, call, clock } = openRelay();
  receive(info('clientSpeaking', 'on'));
  await clock.advance(10_000);
  expect(call.heard).not.toHaveBeenCalled();
  receive(info('clientSpeaking', 'off'));
  await clock.advance(3000);
  expect(call.heard.mock.calls).toEqual([[{ text: '', speechId: '1' }]]);
});

test('interim words that never become final are reported lost, and read for an emergency', async () => {
  const { receive, call, clock } = openRelay();
  receive({ type: 'prompt', voicePrompt: 'he is not breathing', last: false });
  expect(call.overheard).not.toHaveBeenCalled();
  await clock.advance(3000);
  expect(call.overheard.mock.calls).toEqual([['he is not breathing']]);
  expect(call.heard.mock.calls).toEqual([[{ text: '', sure: false, speechId: '1' }]]);
});

test('the wait to read long speech ends with its final words, or with the socket', async () => {
  const { receive, call, clock, close } = openRelay();
  const speak = (): void => receive(info('clientSpeaking', 'on'), { type: 'prompt', voicePrompt: 'so', last: false });
  speak();
  await clock.advance(15_000);
  receive({ type: 'prompt', voicePrompt: 'so then', last: true });
  speak();
  await clock.advance(15_000);
  expect(call.overheard).not.toHaveBeenCalled();
  close();
  expect(clock.pending()).toBe(0);
});

test('utterances go one at a time, and Twilio may interrupt only those that a voice stops', () => {
  const { voice, sent, receive, call } = openRelay();
  voice.play(line(1, 'The notice.', 'never'));
  voice.play(line(2, 'A question?'));
  expect(sent).toEqual([{ type: 'text', token: 'The notice.', last: true, interruptible: false, preemptible: true }]);
  receive(ON, info('tokensPlayed', 'The '), info('tokensPlayed', 'notice.'));
  expect(call.played).not.toHaveBeenCalled();
  receive(OFF);
  expect(call.played.mock.calls).toEqual([[1]]);
  expect(sent[1]).toMatchObject({ token: 'A question?', interruptible: true });
});

test('with no events, an utterance has played only once the slowest voice would have finished', async () => {
  const { voice, call, clock } = openRelay();
  voice.play(line(1));
  const wordsAt130AMinuteMs = (DETAILS.split(' ').length / 130) * 60_000;
  await clock.advance(wordsAt130AMinuteMs);
  expect(call.played).not.toHaveBeenCalled();
  await clock.advance(longestSpeechMs(DETAILS) - wordsAt130AMinuteMs + 1);
  expect(call.played).toHaveBeenCalledWith(1);
});

test('speech that ends because it was interrupted has not played', async () => {
  const { voice, receive, call, clock, sent } = openRelay();
  voice.play(line(1));
  voice.play(line(2));
  receive(ON, OFF, { type: 'interrupt' });
  await clock.advance(60_000);
  expect(call.interrupted).toHaveBeenCalledOnce();
  expect(call.played).not.toHaveBeenCalled();
  expect(sent).toHaveLength(1);
});

test('stopping preempts the speech, and its late events do not vouch for the next utterance', async () => {
  const { voice, receive, call, clock, sent } = openRelay();
  voice.play(line(1, 'Something else.'));
  voice.stop();
  expect(sent[1]).toMatchObject({ type: 'text', token: ' ', last: true });
  voice.play(line(2));
  receive(ON, info('tokensPlayed', 'Something else.'), OFF, ON);
  await clock.advance(3000);
  expect(call.played).not.toHaveBeenCalled();
  receive(OFF);
  await clock.advance(250);
  expect(call.played.mock.calls).toEqual([[2]]);
});

test('end waits for speech, and carries its handoff data as a string', async () => {
  const { voice, receive, sent, clock, closeWire } = openRelay();
  voice.play(line(1, 'Goodbye.'));
  voice.leave('transfer');
  expect(sent).toHaveLength(1);
  receive(ON, info('tokensPlayed', 'Goodbye.'), OFF);
  expect(sent[1]).toEqual({ type: 'end', handoffData: '{"departure":"transfer"}' });
  await clock.advance(2000);
  expect(closeWire).toHaveBeenCalled();
});

test('an error fails the voice, so that unspoken words are never counted as heard', async () => {
  const { voice, receive, call, clock } = openRelay();
  voice.play(line(1));
  receive({ type: 'error', description: 'Invalid message received: {"type":"text","token":" ","last":true}' });
  expect(call.voiceFailed).not.toHaveBeenCalled();
  receive({ type: 'error', description: 'Text-to-speech failed' });
  await clock.advance(60_000);
  expect(call.voiceFailed).toHaveBeenCalledOnce();
  expect(call.played).not.toHaveBeenCalled();
});

test('closing leaves no timer behind', () => {
  const { voice, receive, clock, close } = openRelay();
  voice.play(line(1));
  receive(info('clientSpeaking', 'on'));
  voice.leave('hang_up');
  close();
  expect(clock.pending()).toBe(0);
});
