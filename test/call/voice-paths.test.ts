import { expect, test } from 'vitest';
import { startTypedCall } from '../../src/channels/terminal.js';
import { readSettings } from '../../src/desk/settings.js';
import { progressSchema } from '../../src/server/webhook.js';
import { CALLER, openDesk } from '../support/call.js';

const PATHS = ['realtime', 'relay', 'local'];
const OTHER_CHANNELS = ['browser', 'terminal'];

/** Whether a caller who asks for a person, while no task can be stored, is kept to leave a message with the agent. */
async function isOfferedMessage(channel: string): Promise<boolean> {
  const raise = () => Promise.reject(new Error('disk full'));
  const desk = await openDesk({ wrap: (store) => ({ ...store, inbox: { ...store.inbox, raise } }) });
  const typed = await startTypedCall(desk, { id: `call-${channel}`, channel, from: CALLER }, () => {});
  await typed.say('Let me talk to a person');
  return !typed.ended && typed.call.record.question?.key === 'leaveMessage';
}

test.each(PATHS)('%s is a setting, travels in a webhook, and has a voicemail behind it', async (path) => {
  expect(readSettings({ DESKLINE_VOICE: path, OPENAI_API_KEY: 'unused' }).voice).toBe(path);
  expect(progressSchema.parse({ path }).path).toBe(path);
  expect(await isOfferedMessage(path)).toBe(false);
});

test.each(OTHER_CHANNELS)('%s is no voice path, and has no voicemail', async (channel) => {
  expect(() => readSettings({ DESKLINE_VOICE: channel })).toThrow(
    'DESKLINE_VOICE must be one of realtime, relay, local',
  );
  expect(progressSchema.safeParse({ path: channel }).success).toBe(false);
  expect(await isOfferedMessage(channel)).toBe(true);
});
