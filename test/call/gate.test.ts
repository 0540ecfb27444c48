import { expect, test } from 'vitest';
import { scriptedBrain, startCall } from '../support/call.js';

/** Whether the gate plays a sentence once Tuesday 12 January at 9 AM has been found. */
async function plays(sentence) {
  const call = await startCall({
    brain: scriptedBrain(async (turn) => {
      await turn.use('find_slots', { when: 'January 12th at 9 am', service: 'cleaning' });
      turn.say(sentence);
    }),
  });
  await call.say('a cleaning on January 12th at 9 am, I was born March 9 1984, my number is 312 555 0188');
  return call.heard.includes(sentence);
}

test.each([
  'How can I help you today?',
  'What day works best for you?',
  'I have Tuesday, January 12th at 9 AM.',
  'We have an opening on Tuesday at nine.',
  'What time on Friday works for you?',
  'Does 9:00 a.m. work for you?',
  'Would you prefer the morning or the afternoon?',
  'I have your date of birth as March 9, 1984.',
  'Is 312-555-0188 the best number?',
  'You can reach us on 312-555-0100.',
  'A cleaning is ninety dollars.',
  'One moment while I check.',
  'Good morning, may I have your full name?',
  "I'm sorry, I couldn't book that.",
])('the gate plays "%s"', async (sentence) => {
  expect(await plays(sentence)).toBe(true);
});

test.each([
  "You're booked.",
  "I'll let the doctor know.",
  'Someone will call you back shortly.',
  'See you on Tuesday!',
  'I have Tuesday at 10 AM.',
  'I have Wednesday at 9 AM.',
  'I have Tuesday, January 19th at 9 AM.',
  'I have Wednesday, January 12th at 9 AM.',
  'I have Tuesday at nine or ten thirty.',
  'How about three?',
  'We have openings on Friday.',
  "We're open on Saturdays.",
  'Whitening is ninety dollars.',
  'It costs $45.',
  'The consultation is free of charge.',
  'Call our billing line on 312-555-0177.',
  'Call five five five, zero one seven seven.',
  'Their number is 555-0177.',
  '{"name": "book_appointment"}',
  `${'Well, '.repeat(80)}then.`,
])('the gate holds "%s"', async (sentence) => {
  expect(await plays(sentence)).toBe(false);
});
