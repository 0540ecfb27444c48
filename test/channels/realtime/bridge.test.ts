import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Session } from '../../../src/brains/realtime/session.js';
import { callerAudio, stretches, wholeTexts } from '../../support/openai-realtime.js';
import { bridged, openPath, until } from './bridged.js';

const ANY = { say: ['Go on.'] };
const never = new Promise(() => {});

describe('hearing', () => {
  test('turns are delivered in the order they were spoken, and a failed transcript as unsure', async () => {
    const { openai, path } = await openPath();
    openai.model = () => ANY;
    const call = bridged(path);
    call.speak('one', { delayMs: 150 });
    call.speak('two', { outcome: 'failed' });
    call.speak('three');
    await until(() => expect(call.seen.heard).toHaveLength(3));
    expect(call.seen.heard).toMatchObject([{ text: 'one' }, { text: '', sure: false }, { text: 'three' }]);
    expect(call.seen.heard.map(({ speechId }) => speechId)).toEqual(call.seen.started);
    await until(() => expect(openai.session.texts('user')).toEqual(['one', 'three']));
  });

  test('a transcript that never comes is answered as unsure', async () => {
    const { openai, path } = await openPath({ yes: [ANY] });
    const call = bridged(path);
    call.speak('yes', { outcome: 'never' });
    await until(() => expect(call.seen.usage).toHaveLength(1));
    while (call.seen.heard.length === 0) await call.clock.advance(100);
    expect(call.seen.heard).toEqual([{ text: '', sure: false, speechId: call.seen.started[0] }]);
    expect(openai.connections).toBe(1);
  });

  test('only the last ten seconds wait for a session', async () => {
    const { path } = await openPath({ recent: [ANY] });
    const call = bridged(path);
    call.speak('long ago');
    for (let second = 0; second < 10; second++) call.bridge.hear(Buffer.alloc(8000, 0xff).toString('base64'));
    call.speak('recent');
    await until(() => expect(call.seen.heard).toMatchObject([{ text: 'recent' }]));
  });

  test('responses and transcription are both charged', async () => {
    const { path } = await openPath({ hello: [ANY] });
    const call = bridged(path);
    await call.answer('hello');
    const tokens = { textIn: 100, cachedTextIn: 64, audioIn: 30, cachedAudioIn: 10, textOut: 10, audioOut: 40 };
    expect(call.seen.usage).toContainEqual({ model: 'gpt-realtime-2.1', ...tokens });
    expect(call.seen.usage).toContainEqual({ model: 'gpt-transcribe', minutes: 0.2 / 60 });
  });
});

describe('lines', () => {
  test('are rendered together and played in order, and count as played only at their mark', async () => {
    const { openai, path } = await openPath();
    let release = (): void => {};
    const slow = new Promise<void>((resolve) => (release = resolve));
    openai.read = (line) => ({ say: [line], until: line === 'First.' ? slow : undefined });
    const call = bridged(path);
    call.play('First.');
    call.play('Second.');
    await until(() => expect(call.seen.usage).toHaveLength(1));
    expect(call.seen.audio).toHaveLength(0);
    release();
    await until(() => expect(wholeTexts(call.seen.audio)).toEqual(['First.', 'Second.']));
    expect(call.seen.played).toEqual([]);
    call.playTo();
    expect(call.seen.played).toEqual([1, 2]);
  });

  test('a prepared line is held until it is played, and is not rendered again', async () => {
    const { openai, path } = await openPath();
    const call = bridged(path);
    call.bridge.voice.prepare?.('Your message has been sent.', false);
    await until(() => expect(call.seen.usage).toHaveLength(1));
    expect(call.seen.audio).toHaveLength(0);
    call.play('Your message has been sent.');
    await until(() => expect(wholeTexts(call.seen.audio)).toHaveLength(1));
    expect(openai.linesAsked).toHaveLength(1);
  });

  test('only a reusable line outlives its call', async () => {
    const { openai, path } = await openPath();
    for (const _ of [1, 2]) {
      const call = bridged(path);
      call.play('Hello.', { reusable: true });
      call.play('Born March 9.');
      await until(() => expect(wholeTexts(call.seen.audio)).toHaveLength(2));
      call.bridge.close();
    }
    expect(openai.linesAsked).toEqual(['Hello.', 'Born March 9.', 'Born March 9.']);
  });

  test('a line that is stopped while it renders is never played', async () => {
    const { path } = await openPath();
    const call = bridged(path);
    call.play('Too late.');
    call.bridge.voice.stop();
    call.play('This instead.');
    await until(() => expect(call.seen.usage).toHaveLength(2));
    expect(wholeTexts(call.seen.audio)).toEqual(['This instead.']);
  });

  test.each([
    ['drops a word', { say: ['That did go through.'] }],
    ['has no finished transcript', { say: ['That did not go through.'], final: null }],
    ['has two transcripts', { say: ['That did go through.'], final: 'That did not go through.' }],
    ['breaks off', { say: ['That did not go through.'], status: 'incomplete' as const }],
  ])('T8: a rendering that %s is tried three times and never played', async (_, step) => {
    const { openai, path } = await openPath();
    openai.read = () => step;
    const call = bridged(path);
    call.play('That did not go through.');
    await until(() => expect(call.seen.failures).toHaveLength(1));
    expect(openai.linesAsked).toHaveLength(3);
    expect(call.seen.audio).toHaveLength(0);
  });
});

describe('the socket', () => {
  test('a refused key fails the voice at once, and says why', async () => {
    const { openai, path } = await openPath({}, { OPENAI_API_KEY: 'sk-wrong' });
    const call = bridged(path);
    call.play('Hello.');
    await until(() => expect(call.seen.failures).toEqual(['OpenAI Realtime: the server answered HTTP 401']));
    expect(openai.connections).toBe(1);
  });

  test('O1: a new session gets the history as text, the tools, and the line that was being rendered', async () => {
    const { openai, path } = await openPath({ hello: [{ calls: [['note', { a: 1 }]] }, ANY] });
    const call = bridged(path);
    call.tools.push({ name: 'note', description: 'Notes.', parameters: { type: 'object' } });
    await call.answer('hello');
    openai.read = (line) => ({ say: [line], until: openai.sessions.length === 1 ? never : undefined });
    call.play('Still here.');
    await until(() => expect(openai.linesAsked).toHaveLength(1));
    openai.session.drop();
    await until(() => expect(wholeTexts(call.seen.audio)).toEqual(['Go on.', 'Still here.']));
    expect(openai.session.texts('user')).toEqual(['hello']);
    expect(openai.session.texts('assistant')).toEqual(['(note {"a":1} returned {"ok":true})', 'Go on.']);
    expect(openai.session.config.tools).toMatchObject([{ name: 'note' }]);
  });

  test('O1: words that went into a stalled socket are reported lost, and are not sent again', async () => {
    const { openai, path } = await openPath();
    const call = bridged(path);
    await until(() => expect(openai.session.items).toHaveLength(1));
    openai.session.stalled = 'everything';
    call.speak('yes');
    await call.clock.advance(3000);
    expect(call.seen.heard).toEqual([{ text: '', sure: false }]);
    call.play('Again?');
    await until(() => expect(wholeTexts(call.seen.audio)).toEqual(['Again?']));
    expect(openai.session.texts('user')).toEqual([]);
  });

  test('O1: speech that was under way is answered when the socket drops, and silence is not', async () => {
    const { openai, path } = await openPath();
    const call = bridged(path);
    call.bridge.hear(callerAudio('I would like').toString('base64', 0, 800));
    await until(() => expect(call.seen.started).toHaveLength(1));
    openai.session.drop(1011);
    await until(() => expect(openai.sessions[1]?.items).toHaveLength(1));
    call.bridge.hear(Buffer.alloc(8000, 0xff).toString('base64'));
    openai.session.drop();
    await until(() => expect(openai.sessions).toHaveLength(3));
    expect(call.seen.heard).toEqual([{ text: '', sure: false, speechId: call.seen.started[0] }]);
  });

  test('a faint voice that comes before the session is ready still reaches it', async () => {
    const { path } = await openPath();
    const hear = vi.spyOn(Session.prototype, 'hear');
    onTestFinished(() => hear.mockRestore());
    const faint = Buffer.alloc(1600, 0x65).toString('base64');
    bridged(path).bridge.hear(faint);
    await until(() => expect(hear.mock.calls).toEqual([[faint]]));
  });

  test('O1: a server that answers pings and nothing else is replaced', async () => {
    const { openai, path } = await openPath();
    const call = bridged(path);
    await until(() => expect(openai.session.items).toHaveLength(1));
    openai.session.stalled = 'events';
    call.play('Hello.');
    while (openai.connections === 1) await call.clock.advance(100);
    await until(() => expect(wholeTexts(call.seen.audio)).toEqual(['Hello.']));
  });

  test('a socket that keeps dropping is given up', async () => {
    const { openai, path } = await openPath();
    const call = bridged(path);
    for (let index = 0; index < 6; index++) {
      await until(() => expect(openai.sessions[index]?.items).toHaveLength(1));
      openai.session.drop();
    }
    await until(() => expect(call.seen.failures).toHaveLength(1));
    expect(openai.connections).toBe(6);
  });

  test('O6: closing in the middle of everything leaves no socket and no timer', async () => {
    const { openai, path } = await openPath({ hello: [{ ...ANY, until: never }] });
    openai.read = (line) => ({ say: [line], until: never });
    const call = bridged(path);
    call.play('Hello.');
    call.speak('hello', { outcome: 'never' });
    await until(() => expect(call.seen.started).toHaveLength(1));
    call.bridge.close();
    await until(() => expect(openai.session.open).toBe(false));
    expect(call.clock.pending()).toBe(0);
    expect(call.seen.failures).toEqual([]);
    expect(stretches(call.seen.audio)).toEqual([]);
  });
});
