import { expect, test } from 'vitest';
import { asksIfHuman, wantsPerson } from '../../src/language/person.js';
import { heard, misread } from './sentence-lists.js';

test('a request for a person is heard', () => {
  const requests = heard(`
    Operator. | Representative! | Um, real person. | Front desk, please. | Can I talk to the doctor? | Put me through.
    Can I speak with Dr. Chen? | I want the manager. | I don't want to talk to a machine.
    Quiero hablar con una persona.
    Is there anyone I can talk to? | Get me a human. | May I speak to Maria? | Transfer me. | Agent, agent, agent.
    No, I want to talk to somebody. | I'd rather speak to a live person. | Is Dr. Chen there? | Just give me a person.
    Can you get someone on the phone? | I need a human being. | Are you a robot? I want a real person. | Human, please.
    Why can't I talk to a person? | Is there a human there? | Could you connect me with billing? | I need someone real.
    I don't need an appointment, I need to speak to the nurse. | Speak to someone. | Can a real person help me?
    I was hoping to talk to the owner. | Ugh, this is useless, operator. | I'm done talking to a robot.
    Can I talk to whoever's in charge? | Can I get the front desk? | Can I speak to my dentist? | Let me talk to Joe.
    Can I speak to Melissa? | Get me somebody. | No robots. | I need the office manager.`);
  expect(misread(requests, wantsPerson, true)).toEqual([]);
});

test('a message, a booking or a mention of a person is not a request for one', () => {
  const others = heard(`
    Are you a real person? | I don't need a person. | Can someone come out tomorrow? | I'd like to see Dr. Chen.
    Can you have someone call me back? | Leave a message for the doctor. | Book with someone else.
    Find me a therapist to talk to. | I spoke to someone yesterday. | Am I talking to a human? | It's for one person.
    I don't want to speak to anyone, just book it. | I was talking to the receptionist last week.
    No need to transfer me.
    I need to talk to my wife first. | I want an appointment to talk to the dentist about implants. | I need a plumber.
    Can I come in person? | I want to transfer my records. | Dr. Chen, please. | I need a person to fix my sink.
    Who am I speaking with? | Is Dr. Chen there on Fridays? | Can you switch me to someone else on Tuesday?
    Sorry, I was talking to someone else. | Have the doctor call me, I need to talk to her. | Is Maria available?
    I'm a new person. | Please don't transfer me. | Any stylist, please. | The hygienist please.
    I work as a sales rep.
    I prefer the person I had last time. | Do I need to talk to the doctor before booking?`);
  expect(misread(others, wantsPerson, false)).toEqual([]);
});

test('asking what the agent is differs from asking for a person', () => {
  const questions = heard(`
    Are you a real person? | Is this a robot? | Am I speaking to a human? | Wait, are you AI? | Is this a recording?
    You're not a real person, are you? | Person or machine? | ¿Eres un robot? | Is this an automated system?`);
  expect(misread(questions, asksIfHuman, true)).toEqual([]);
  const others = heard(`
    I want a real person. | Are you open? | Are you the person who called? | Is this the dentist?
    You're a real help.`);
  expect(misread(others, asksIfHuman, false)).toEqual([]);
});

test('a caller with no English, or whose calls go unanswered, needs a person', () => {
  const requests = heard(`
    No hablo inglés. | I don't speak English. | Sorry, no English. | My English is not good. | I need an interpreter.
    I've called three times and nobody ever calls me back. | This is the third time I'm calling and no one answers.
    I left two messages and haven't heard back. | You people never call back.`);
  expect(misread(requests, wantsPerson, true)).toEqual([]);
  const others = heard(`
    I speak English. | My mother doesn't speak English, so I'm booking for her. | I called twice to book last year.
    If I don't answer, leave a message. | No need to call me back.`);
  expect(misread(others, wantsPerson, false)).toEqual([]);
});

test('needing someone to speak with is a request for a person', () => {
  expect(wantsPerson('I need somebody to speak with')).toBe(true);
});
