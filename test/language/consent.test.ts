import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readConsent, readConsentTo } from '../../src/language/consent.js';
import { heard, list, misread } from './sentence-lists.js';

const isYes = (text: string): boolean => readConsent(text) === 'yes';

test('plain agreement is a yes', () => {
  const replies = heard(`
    Yes. | Um, yeah. | Yep yep. | Okay. | Alright then. | Sure thing. | Uh-huh, yes. | That’s the one! | Go ahead.
    Yes ma'am, that's all correct. | Please do. | Let's do it. | That'll do nicely. | Sí. | Sí, por favor. | Está bien.
    Book it, please. | I'll take it. | Lovely, ta. | Spot on. | Yes, send it. | Yes, cancel it. | Yes, please move it.
    Yeah go ahead and cancel that appointment. | Yes, pass that along. | That's me. | Yes, thanks, bye! | It is.
    Yes, that's the right number. | Yes, that's my email. | Oh, that would be a lifesaver, yes. | Yes, I'm sure.
    Yes I'll be there. | Yeah, put me down. | Can you book that, please? Yes. | Yes, could you book it?
    Perfect, see you then. | Yes, you spelled it right. | Okay, sounds good to me. | Works for us.
    Yes, thank you so much for your help. | That's completely right. | Yes I would. | Yes, I'd like to.
    Yes, that's all.`);
  expect(misread(replies, readConsent, 'yes')).toEqual([]);
});

test('agreement in negative words is a yes', () => {
  const replies = heard(`
    No problem, go ahead. | That's not a problem. | Why not? | Sure, why not. | Yes, no changes. | Great, can't wait!
    I don't see why not. | Yes, that shouldn't be a problem. | Yep, no worries.`);
  expect(misread(replies, readConsent, 'yes')).toEqual([]);
});

test('a yes may go on to ask for information', () => {
  const replies = heard(`
    Yes, what's the address? | That's right. Where do I park? | Yeah. Do I need to bring anything?
    Correct, and how long does it take? | Yes please. Can you tell me if there's parking? | Yes. Is there a lift?
    Perfect. Should I bring my insurance card? | Yes, will I get a reminder? | Sounds good, which floor are you on?`);
  expect(misread(replies, readConsent, 'yes')).toEqual([]);
});

test('a yes with a change, a condition or a new detail is not a yes', () => {
  const replies = heard(`
    Yes but make it three. | Yes, actually no. | Yeah, no. | Yes if it's with Dr Chen. | Right, and my email is wrong.
    Okay so can we do Friday instead? | Yes, Thursday. | Yes, at 4. | Yeah, it's Smyth with a Y. | Yes, with Maria.
    Yes, for my son. | Sure, as long as it's covered. | Yes, a whitening. | Yes, my number ends in 42. | Yes, p.m.
    Correct except the name. | Yes, and a colour too. | Great, could you make it a bit later? | Yes, Grant. | Yes, Will.
    Fine, what about next month? | Yes, can I have Maria? | Yes, is Dr. Patel free then? | Yes. Can it be a crown?
    Yes, what's the address? Oh, and it's for my daughter. | Yes where are you, and put it under Jones.
    Yes, do you have something after lunch? | Yeah the date is off. | Yes, the time is off. | Sí, pero el martes.
    Yes, how much is it, because I may skip it. | Yes, it should be a.m. | Yes, use this number. | Yes, fix the date.
    Yes, a.m. | Yes, can you text me instead? | Yes, for both of us. | Yes, could my wife come too? | Yes, Bright.`);
  expect(misread(replies, isYes, false)).toEqual([]);
});

test('hesitation, listening noises, questions and goodbyes are not a yes', () => {
  const replies = heard(`
    Yes, wait. | Is that correct? | I think so, maybe. | Uh-huh. | Mm-hmm. | Let me check. | Yes, hold on. | OK bye.
    Sure, why is it so late? | I didn't say yes. | Thanks. | Um. | Hello? | I guess. | Yes, and | Okay so | Yeah, well
    Okay, how much is it? | Are you sure? | Yes, say that again? | Good morning. | I have to work. | I'm good, thanks.
    Do I just say yes? | What was that? | Yeah, what time was it? | I need to confirm with my wife. | Okay let's see.
    I'm at work. | You sure? | That's a good question. | I'll take that as a joke. | I would love to, but I can't.
    I can do it myself. | I'll book it online. | I'll do it later. | Please correct it. | I wish that would work.
    Right, I see. | Please say yes to confirm. | Shall I book it? | Yes, who is it with? | Okay, I'll call you back.
    You need to correct the date. | I'm fine thanks. | Sure is a long way out. | Yeah, I want a person. | I'll try.
    Good grief. | Have a good day. | Did you book it? | Yes, I mean | I want to make sure.
    That was supposed to be good.`);
  expect(misread([...replies, ...list('Okay? | Right? | Yes? | Correct?'), ''], isYes, false)).toEqual([]);
});

test('agreeable words that do not agree are not a yes', () => {
  const replies = heard(`
    Yeah, I want to check the date. | Yes, it's for my house. | Yes, that is a lot of money. | Yeah, take me out.
    Yeah, start over. | Yes, hello? | Yes, I'm here. | Yeah, I already booked it. | That would have been great.
    Sure, the day after. | Please confirm the date. | Yes, who's this? | Yeah, when is the next slot? | Yeah, could be.
    It would be great to get an exact time. | Yeah, after work. | Good to know. | So it's all good?
    I need a good time.
    I'd like to make an appointment. | Yes, I want it done right. | Yeah, that's what they said. | Go on.`);
  expect(misread(replies, isYes, false)).toEqual([]);
});

test('a refusal is a no', () => {
  const replies = heard(`
    No. | Nope. | Nah. | That's wrong. | That's not right. | No, Friday. | Don't book it. | Never mind. | Uh-uh.
    No thanks. | Absolutely not. | Of course not. | That won't work. | Yeah, no. | I can't do that. | No, gracias.`);
  expect(misread(replies, readConsent, 'no')).toEqual([]);
});

test('not knowing, or not hearing, is unclear and not a no', () => {
  const replies = heard(`I'm not sure. | I don't know. | Sorry, I didn't catch that. | I can't hear you. | Dunno.`);
  expect(misread(replies, readConsent, 'unclear')).toEqual([]);
});

test('an order agrees only to a read-back of the same action', () => {
  expect(readConsentTo('cancel', 'Cancel it, please.')).toBe('yes');
  expect(readConsentTo('cancel', "Yep, that's the one I want to cancel.")).toBe('yes');
  expect(readConsentTo('move', 'okay move it')).toBe('yes');
  expect(readConsentTo('book', 'Yes, cancel it.')).toBe('unclear');
  expect(readConsentTo('cancel', 'Yes, book it.')).toBe('unclear');
  expect(readConsentTo('cancel', "Don't cancel it.")).toBe('no');
  expect(misread(heard('Cancel it. | Okay, move it. | Yeah, cancel that.'), isYes, false)).toEqual([]);
});

test('over-long text is never a yes, since its end was not read', () => {
  expect(readConsent('yes '.repeat(400))).toBe('yes');
  expect(readConsent(`${'yes '.repeat(600)}but not Tuesday`)).toBe('unclear');
});

test('no way of saying yes survives a correction, on either side of it', () => {
  const yeses = heard("Yes. | No problem. | Go ahead. | That's perfect, thanks. | Yes, what's the address?");
  const corrections = heard(
    "Make it Friday. | At ten. | Wait. | With Priya. | It's spelled differently. | Not that one.",
  );
  fc.assert(
    fc.property(fc.constantFrom(...yeses), fc.constantFrom(...corrections), (yes, correction) => {
      expect([`${yes} ${correction}`, `${correction} ${yes}`].filter(isYes)).toEqual([]);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('a yes may open with "so"', () => {
  expect(['so um yes', "so um yeah that's right", "so that's right"].map(readConsent)).toEqual([
    'yes',
    'yes',
    'unclear',
  ]);
});

test.each(['Sure, when', 'Sure, when I know my schedule.', 'Yes when my wife agrees', 'Yes I just', 'Yeah, I'])(
  'a yes that breaks off, or waits on something, is not a yes: %s',
  (text) => expect(readConsent(text)).toBe('unclear'),
);

test('a yes may still ask when', () => {
  expect(readConsent('Yes, when should I arrive?')).toBe('yes');
});
