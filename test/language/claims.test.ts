import { expect, test } from 'vitest';
import { claimedKinds, claimsAction } from '../../src/language/claims.js';
import { heard, list, misread } from './sentence-lists.js';

const kinds = (text: string): string => claimedKinds(text).sort().join();

const CLAIMS = {
  book: `
    You're booked for Tuesday at 9. | I’ve got you down for Friday. | See you Tuesday! | I'm booking that now.
    **Your cleaning is confirmed** for 3 p.m. | You're booked, anything else? | I've put you in with Dr. Chen.
    That slot is yours. | We'll see you on the 14th. | Your appointment's booked. | I went ahead and scheduled it.
    No problem, I've booked it. | You're on the calendar for Monday. | Let me book that for you. | Booked!
    I have you down for ten. | We look forward to seeing you on Monday. | Su cita está confirmada.
    I couldn't get 9, so I booked you at 10. | Got you down for Tuesday. | Just to confirm, I've booked you for Monday.
    I'll get that booked for you. | Dr. Chen will see you Tuesday at 9. | You're all booked in.
    I'm holding that slot for you.
    Is there anything else now that you're booked? | You're booked for Tuesday, is that okay? | We have you in at noon.
    You're on the books for Thursday. | I've created your appointment. | Your spot is secured.`,
  move: `
    I've moved your appointment to Friday. | Your visit has been rescheduled. | I'll switch you to the 3 o'clock.
    Your appointment is now on Thursday at 2. | I pushed it back an hour. | He cambiado su cita.
    That's been changed to Monday.`,
  cancel: `
    Your appointment has been cancelled. | I canceled that for you. | That's cancelled.
    I've taken you off the schedule.
    I'm cancelling it now. | Su cita ha sido cancelada. | You're no longer booked for Monday. | Okay, cancelled.`,
  message: `
    Your message has been sent. | I'll let the doctor know. | I've passed that along. | Message sent! | I'll pass it on.
    The on-call plumber has been notified. | I'll make sure Dr. Chen gets your message. | I've left a note for Maria.
    I'll tell Maria. | I've let them know. | I'm paging the dentist now. | I've taken your message.
    He enviado su mensaje.
    I'll get this to the team right away. | I've made a note of that for the doctor. | Dr. Chen has been told.
    I'll tell Melissa. | Your message is with the team.`,
  transfer: `
    I'm transferring you now. | Let me put you through. | Connecting you to the front desk. | I'll transfer you.
    Please hold while I transfer you. | One moment while I connect you. | Let me get someone on the line.
    Le transfiero.`,
  other: `
    You're all set. | Done! | Consider it done. | That's taken care of. | Someone will call you back. | All sorted.
    You'll get a confirmation text. | I've refunded the charge. | I'll waive the fee.
    The doctor has read your message.
    Your message was delivered. | A plumber is on the way. | We'll be in touch. | I've sent you an email.
    Le llamaremos.
    You won't be charged. | Maria will get back to you today. | Expect a call within the hour. | It went through.
    I'll have someone call you. | A confirmation email is on its way. | I've added you to the waitlist. | Okay, will do.
    They'll call as soon as they can. | Someone will call you back when they're free.
    I've updated your phone number.`,
};

test.each(Object.entries(CLAIMS))('a claim of kind %s is named', (kind, sentences) => {
  expect(misread(list(sentences), kinds, kind)).toEqual([]);
  expect(misread(heard(sentences), claimsAction, true)).toEqual([]);
});

test('each claim in a sentence is named, so that one receipt cannot cover another', () => {
  expect(kinds("You're booked and you'll get a text shortly.")).toBe('book,other');
  expect(kinds("I've cancelled Monday and booked you for Friday.")).toBe('book,cancel');
  expect(kinds("I've booked it and let Dr. Chen know.")).toBe('book,message');
  expect(kinds('Your message has been sent and read.')).toBe('message,other');
});

test('questions, offers and read-backs are not claims', () => {
  const sentences = list(`
    I can book that for you. | Shall I send the message? | Would you like me to let the doctor know? | Are you all set?
    Do you want it moved or cancelled? | What name is it booked under? | Have you booked with us before?
    So that's a cleaning on Tuesday at 9, is that right? | Just to confirm, I'm booking you for Friday at 2.
    I can have someone call you back. | I'd be happy to get you scheduled. | Let's get you booked.
    Can I put you down for 3?
    Which appointment would you like cancelled? | To get you booked, I need your name.
    What's the best number to call you back on?
    When is your appointment scheduled? | Is this about a visit you've already booked?
    Would you like to be transferred?`);
  expect(misread(sentences, claimsAction, false)).toEqual([]);
});

test('failures, conditions and plain talk are not claims', () => {
  const sentences = heard(`
    It hasn't been sent yet. | I wasn't able to book that. | Nothing has been booked. | No message was sent.
    I can't confirm that it was delivered. | I haven't cancelled anything. | Let me check. | I'll check the calendar.
    I'm not sure whether it went through. | We're fully booked on Monday. | That slot is already booked.
    Dr. Chen is booked all morning. | I'll need your date of birth. | We're open until 5. | Thanks for calling!
    I'll be happy to help. | I've got 9 or 10 on Tuesday. | Cleanings are scheduled in the morning.
    Let me know what works.
    I'm sorry, I missed that. | I'll ask you a few questions. | You can cancel up to a day before.
    We've moved to Elm Street.
    I don't see anything scheduled for you. | I'll take a message. | Your appointment is not confirmed.
    I got your name as Pat.
    I'll book it once you confirm. | If this is an emergency, call 911. | Cancelling is free.
    I have confirmed nothing.`);
  const conditional = list(`
    Once it's booked, you'll get a text. | If you'd like, I'll pass that on. | After you confirm, I'll send it.`);
  expect(misread([...sentences, ...conditional, ''], claimsAction, false)).toEqual([]);
});

test('a claim is not excused by a harmless condition or question beside it', () => {
  const sentences = list(`
    I'll let the doctor know, and call us if it gets worse. | Someone will call you back. Is this the right number?
    If you have any questions, you're booked with Maria. | I can't help with that, but I'll pass it on.
    Your appointment is confirmed, so please call if you're late. | Don't worry, it's been sent.
    I'll send that now, let me know if you need anything else. | Thanks for confirming, I'm booking it now.`);
  expect(misread(sentences, claimsAction, true)).toEqual([]);
});

test('a claim at the end of over-long text is found', () => {
  expect(claimedKinds(`${'We are open on weekdays. '.repeat(500)}You're booked.`)).toEqual(['book']);
  expect(claimedKinds(`${'la '.repeat(5000)}and I have cancelled it`)).toEqual(['cancel']);
});
