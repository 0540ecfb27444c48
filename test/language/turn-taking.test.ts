import { expect, test } from 'vitest';
import * as turn from '../../src/language/turn-taking.js';
import { heard, list, misread } from './sentence-lists.js';

const CUES: [name: string, read: (text: string) => boolean, yes: string, no: string][] = [
  [
    'isBackchannel',
    turn.isBackchannel,
    'Uh-huh. | Mm-hmm. | Okay. | Right, right. | Yeah. | Okay, thanks. | Oh, I see. | Mmm. | Got it. | Mhmm',
    'Okay, but wait. | No. | Yeah, Tuesday. | Uh-uh. | Right now? | Yes, book it.',
  ],
  [
    'asksToStop',
    turn.asksToStop,
    "Wait. | Stop. | Hang on. | No no. | Sorry, wait a second. | That's not right. | Okay, hold on. | Whoa. | No.",
    "Uh-huh. | I can't wait. | Can I stop by? | It won't stop dripping. | No problem. | How long is the wait?",
  ],
  [
    'asksToHold',
    turn.asksToHold,
    `Hold on. | One sec. | Let me get my calendar. | Um, just a moment please. | Can you hang on a second?
    Give me a minute, I need to find a pen. | Let me check with my wife. | Bear with me. | Let me see. | Un momento.
    Hold on, I'm driving. | Hang on, let me look at my work schedule. | Can I put you on hold? | Just a sec
    Thanks, bye. Actually, hold on. | No, that is all. Goodbye. Oh, wait. | Goodbye, oh wait, one more thing
    Thanks, bye. Oh, I almost forgot | Don't hang up! | Please stay on the line | Wait, don't go yet`,
    `Hold on, make it Friday. | The second one. | Hold that slot. | Let me get a haircut. | Wait, that's wrong.
    Hold on. No, that's all, bye. | Bye, I can't wait. | Bye. Wait, where do I park? | Cancel it, bye, wait`,
  ],
  [
    'asksToRepeat',
    turn.asksToRepeat,
    `Sorry? | Say that again. | What? | Huh? | Could you repeat that? | I didn't catch that. | Pardon me? | Come again?
    What was that? | Sorry, what time did you say? | What were the options again? | One more time please.
    I'm sorry, what?`,
    "Sorry, I meant Friday. | What time do you open? | It's leaking again. | I'm a repeat customer. | I repeat that.",
  ],
  [
    'saysGoodbye',
    turn.saysGoodbye,
    `Bye. | That's all, thanks. | No, I'm good. | Nothing else. | Okay, bye-bye. | No thank you.
    Thanks, have a good day.
    Nope, that'll be it for today. | Great, see you Tuesday. | No, that's everything I needed, thank you so much.
    Adiós.
    I think that's it. | No, not right now, thanks. | Thanks for your help, goodbye. | No that's okay.
    That's all I have.`,
    `Bye, oh wait, one more thing. | That's all, but what's the address? | No. | Thanks. | That's all right.
    Is that all?
    I'm good for Tuesday. | Nothing else works for me. | That's all wrong.
    No, I'm done with the pills, can I get more?`,
  ],
  [
    'withdraws',
    turn.withdraws,
    `Never mind. | Forget it. | Don't book it. | Don't send that. | Actually, I changed my mind. | Scratch that.
    Please don't cancel it. | Let's not do that. | Oh, forget about it. | I don't want it anymore. | Wait, don't.`,
    `Don't forget it. | I want to cancel my appointment. | Book it. | I don't mind. | Why don't you book it?
    Please don't send me texts. | I always forget that. | I haven't changed my mind. | Don't book it too early.`,
  ],
  [
    'soundsUnfinished',
    turn.soundsUnfinished,
    `I need a cleaning and | It's, um | My number is | Tuesday at | pat at example dot | I'd like to | My name's
    I was wondering if | Can I come in on | It's for my | I need a | I need an appointment for`,
    `Tuesday at nine. | Yes it is. | I think so. | That's what I need. | I'd love to. | Hold on. | M A R I A | Yes I am.
    I need to see the doctor. | Where are you at? | Nine a.m. | What's it for? | Yes I do.
    Is there a person I can speak to?`,
  ],
  [
    'mayGoOn',
    turn.mayGoOn,
    "Tuesday, after | Hi, this is Dana, I would | Friday would be | I have a crown and it's loose since | Sure, when | My husband",
    'What do you have? | Can I walk in? | As soon as you can. | Ten a.m. | Thank you. | In May.',
  ],
  [
    'mayBeCutShort',
    turn.mayBeCutShort,
    'Tuesday at 10. | January twenty | Mary Ann.',
    'Tuesday at 10 a.m. | January 21st. | Mary Peterson. | The first one, please.',
  ],
];

test.each(CUES)('%s hears its cue and nothing else', (_name, read, yes, no) => {
  expect(misread(heard(yes), read, true)).toEqual([]);
  expect(misread([...heard(no), ''], read, false)).toEqual([]);
});

test('a filler has no words in it', () => {
  expect(
    misread([...list('um | Uh, hmm... | [cough] | (noise) | *sighs* | <unk> | … | er'), ''], turn.isFiller, true),
  ).toEqual([]);
  expect(misread(list('no | um yes | [cough] Tuesday | 9 | uh-huh | 李 | oh oh seven'), turn.isFiller, false)).toEqual(
    [],
  );
});

const READ_BACK = 'That’s a cleaning with Dr. Chen on Tuesday, March 21st at 9:30 a.m. Is that correct?';
const OFFER = 'I have Tuesday at 9 or Friday at 2. Which would you like?';

test("a run of the agent's words is echo, though misheard or with numbers in words", () => {
  const echoes = list(`
    a cleaning with doctor chen on tuesday | tuesday march twenty first at nine thirty a m | is that correct | correct
    cleaning with doctor chan on to stay march 21 | that's a cleaning with | at 930 AM is that correct`);
  expect(misread(echoes, (text) => turn.isEcho(text, READ_BACK), true)).toEqual([]);
});

test('a reply that borrows some of those words is the caller’s', () => {
  const replies = list(`
    yes | that's correct | yes that is correct | no a cleaning with doctor chen on tuesday | wait
    a cleaning with doctor chen on thursday | tuesday march twenty first at ten thirty | can I have the afternoon`);
  expect(misread([...replies, ''], (text) => turn.isEcho(text, READ_BACK), false)).toEqual([]);
  expect(turn.isEcho('anything', '')).toBe(false);
});

test('a short pick from an offer is the caller’s, unless the agent ended on those words', () => {
  expect(misread(list('Tuesday at 9 | friday at two | Friday'), (text) => turn.isEcho(text, OFFER), false)).toEqual([]);
  expect(turn.isEcho('yes', 'Please say yes or no.')).toBe(false);
  expect(turn.isEcho('yes', 'To book it, say yes.')).toBe(true);
});
