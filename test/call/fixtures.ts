import { onTestFinished } from 'vitest';
import { scriptedBrain, startCall, TO_READ_BACK } from '../support/call.js';
import { startTwilioMessages } from '../support/twilio-messages.js';

export const MESSAGE = 'Please tell the dentist that my crown came loose';
export const sendIt = (turn) => turn.use('send_message', { text: MESSAGE });

export async function withSms(...faults) {
  const sms = await startTwilioMessages();
  onTestFinished(() => sms.close());
  sms.fail(...faults);
  return sms;
}

/** The observation that a booking with these details gets, after the caller has said `turns`. */
export async function tryBooking(turns, details, options = {}) {
  let result: unknown;
  const listens = turns.slice(1).map((_, index) => (turn) => turn.say(`Go on, part ${'abcdef'[index]}.`));
  const books = async (turn) => {
    await turn.use('find_slots', { when: 'January 12th at 9 am', service: 'cleaning' });
    result = await turn.use('book_appointment', { slot: 's1', ...details });
  };
  const call = await startCall({ brain: scriptedBrain(...listens, books), ...options });
  await call.say(...turns);
  await call.desk.clock.advance(0);
  return { call, result };
}

export const [WISH] = TO_READ_BACK;
export const DANA = { name: 'Dana Reyes', birthDate: '1984-03-09', email: 'dana@gmail.com' };
