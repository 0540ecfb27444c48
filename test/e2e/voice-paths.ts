/** One way to phone the real server on each voice path, with the same scripted model behind all three. */
import { expect, onTestFinished } from 'vitest';
import { localPath } from '../../src/channels/local/path.js';
import { decodeMulaw, encodeMulaw, joinSamples } from '../../src/speech/audio.js';
import { FakeSpeech, spoken, wordsIn } from '../channels/local/fake-speech.js';
import { callerAudio, startRealtime, wholeTexts } from '../support/openai-realtime.js';
import { startTextModel } from '../support/openai-text.js';
import { eventually } from '../support/realtime-call.js';
import { AUTH_TOKEN, startTestServer } from '../support/server.js';
import { startTwilioMessages } from '../support/twilio-messages.js';

const END_OF_TURN = new Int16Array(8000 * 3);

async function textModel(script) {
  const model = await startTextModel();
  model.always(({ messages }) => {
    const said = ({ role, text }) => role === 'user' && Object.keys(script).findLast((words) => text.includes(words));
    const at = messages.findLastIndex(said);
    const results = messages.slice(at).filter(({ role }) => role === 'tool').length;
    const { say = [], calls } = script[said(messages[at])][results];
    return { say: say.join(' '), calls };
  });
  return { env: { DESKLINE_BRAIN: 'chat', OPENAI_BASE_URL: model.settings.baseUrl } };
}

const onStream = { hold: (phone) => phone.stream.pause(), release: (phone) => phone.stream.resume() };

const PATHS = {
  realtime: {
    ...onStream,
    async model(script) {
      const openai = await startRealtime(script);
      onTestFinished(() => openai.close());
      return openai;
    },
    say: (phone, text) => phone.sendAudio(callerAudio(text)),
    heard: (phone) => wholeTexts(phone.audio).join(' '),
  },
  local: {
    ...onStream,
    model: textModel,
    say: (phone, text) => phone.sendAudio(encodeMulaw(joinSamples([spoken(text), END_OF_TURN]))),
    heard: (phone) => wordsIn(decodeMulaw(phone.audio)),
  },
  relay: {
    model: textModel,
    hold: (phone) => phone.relay.pauseDuring(/^(So that's|Here's your message|Please hold)/),
    release: (phone) => phone.relay.resume(),
    say: (phone, text) => phone.say(text),
    heard: (phone) => phone.heard.join(' '),
  },
};

export const VOICE_PATHS = Object.keys(PATHS);

export async function dial(voice, script = {}, { staff, now, from, env } = {}) {
  const path = PATHS[voice];
  const model = await path.model(script);
  const sms = await startTwilioMessages({ authToken: AUTH_TOKEN });
  onTestFinished(() => sms.close());
  const { accountSid, baseUrl } = sms.settings;
  const { twilio, desk, clock } = await startTestServer({
    env: { ...model.env, DESKLINE_VOICE: voice, TWILIO_ACCOUNT_SID: accountSid, TWILIO_BASE_URL: baseUrl, ...env },
    paths: voice === 'local' ? { local: localPath(new FakeSpeech()) } : {},
    twilio: { staff },
    now,
  });
  const phone = twilio.call({ from });
  let heardUpTo = 0;
  const call = {
    phone,
    desk,
    sms,
    get heard() {
      return path.heard(phone);
    },
    async hears(words) {
      await eventually(() => expect(call.heard.slice(heardUpTo)).toContain(words));
      heardUpTo = call.heard.indexOf(words, heardUpTo) + words.length;
    },
    /** Hears a question to its end, and lets the line fall quiet. */
    async listen(question) {
      await call.hears(question);
      // The server answers a ping only after it has read the report of playback that came before it.
      await new Promise((resolve) => phone.session.socket.once('pong', resolve).ping());
      clock.skip(500);
    },
    say: (text) => path.say(phone, text),
    async answer(question, text) {
      await call.listen(question);
      call.say(text);
    },
    hold: () => path.hold(phone),
    release: () => path.release(phone),
    traced: (event) =>
      eventually(async () =>
        expect(await desk.store.calls.events(phone.sid)).toContainEqual(expect.objectContaining(event)),
      ),
    states: async () =>
      (await desk.store.ledger.ofCall(phone.sid)).filter(({ tool }) => tool !== 'alert').map(({ state }) => state),
  };
  return call;
}
