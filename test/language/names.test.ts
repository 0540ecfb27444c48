import { expect, test } from 'vitest';
import { amendName, nameWasSaid, readName, sameName } from '../../src/language/names.js';

test.each([
  ['hi my name is dana reyes and i need a cleaning', 'Dana Reyes'],
  ["Hello, this is Dana Reyes, I'd like to book.", 'Dana Reyes'],
  ['this is oluwaseun adeyemi calling about my appointment', 'Oluwaseun Adeyemi'],
  ["i'm priyanka raghunathan", 'Priyanka Raghunathan'],
  ["this is maria it's for my son leo park", 'Leo Park'],
  ["It's for my daughter, Zofia.", 'Zofia'],
  ['it should be under reyes', 'Reyes'],
  ['dana reyes here', 'Dana Reyes'],
  ["my name's will power", 'Will Power'],
  ['my name is dana reyes new patient', 'Dana Reyes'],
  ['my name is dana reyes march ninth 1984', 'Dana Reyes'],
  ['my name is dana reyes april ninth', 'Dana Reyes'],
  ['book a cleaning tuesday at 9 name is dana reyes born march 9', 'Dana Reyes'],
  ["I'd like a cleaning for Dana Reyes on Tuesday", 'Dana Reyes'],
  ['first name dana last name reyes', 'Dana Reyes'],
  ["I'm looking for a dentist", undefined],
  ['this is urgent', undefined],
  ["it's Tuesday", undefined],
  ["it's may fifth", undefined],
  ["i'm free all day", undefined],
  ["i'm bleeding badly", undefined],
  ["it's leaking everywhere", undefined],
  ["i'm allergic to penicillin", undefined],
  ["it's for a cleaning", undefined],
  ["it's for Dr. Chen", undefined],
  ['the pipe under the sink', undefined],
  ["it's under warranty", undefined],
  ["i'm out of town", undefined],
  ['what is your name', undefined],
  ['for my son please', undefined],
  ["it's dana dot reyes at gmail dot com", undefined],
  ['dana reyes', undefined],
])('unasked, the name in "%s" is %s', (text, name) => {
  expect(readName(text, { asked: false })).toBe(name);
});

test.each([
  ['dana reyes', 'Dana Reyes'],
  ["Um, sure, it's Dana Reyes.", 'Dana Reyes'],
  ['yeah mrs dana reyes and my birthday is in march', 'Dana Reyes'],
  ['Dana, uh, Reyes, thanks.', 'Dana Reyes'],
  ['DANA REYES', 'Dana Reyes'],
  ['dana', 'Dana'],
  ["siobhan o'brien", "Siobhan O'Brien"],
  ['pieter van der berg', 'Pieter van der Berg'],
  ['maria de la cruz', 'Maria de la Cruz'],
  ['josé garcía-lópez', 'José García-López'],
  ['anna smith hyphen jones', 'Anna Smith-Jones'],
  ['ronald mcdonald', 'Ronald McDonald'],
  ['John F. Kennedy Jr.', 'John F Kennedy Jr'],
  ['Иван Петров', 'Иван Петров'],
  ['王伟', '王伟'],
  ['will power', 'Will Power'],
  ['april may', 'April May'],
  ['mark hall', 'Mark Hall'],
  ["it's mark hall", 'Mark Hall'],
  ['Sure thing. Webb, Marcus Webb.', 'Marcus Webb'],
  ['Nguyen, N-G-U-Y-E-N, first name Linh', 'Linh Nguyen'],
  ['dana reyes dana dot reyes at gmail dot com', 'Dana Reyes'],
  ['kim do', 'Kim Do'],
  ['an nguyen', 'An Nguyen'],
  ['jane doe', 'Jane Doe'],
  ["dana rays that's r e y e s", 'Dana Reyes'],
  ['Dana Rays, R-E-Y-E-S.', 'Dana Reyes'],
  ['dana ray yes r e y e s', 'Dana Reyes'],
  ['dayna rays d a n a r e y e s', 'Dana Reyes'],
  ['dana d a n a reyes r e y e s', 'Dana Reyes'],
  ['dana r e y e s', 'Dana Reyes'],
  ['D-A-N-A R-E-Y-E-S', 'Dana Reyes'],
  ['dana rays the last name is spelled r e y e s', 'Dana Reyes'],
  ['last name reyes first name dana', 'Dana Reyes'],
  ['dana rice no sorry dana reyes', 'Dana Reyes'],
  ['dana dana reyes', 'Dana Reyes'],
  ['catherine with a k jones', 'Katherine Jones'],
  ['dana reyes is my name', 'Dana Reyes'],
  ['dana reyes 312 555 0147', 'Dana Reyes'],
  ['dana reyes march ninth nineteen eighty four', 'Dana Reyes'],
  ['yes', undefined],
  ['why do you need it', undefined],
  ["I'd rather not say", undefined],
  ['can you repeat that', undefined],
  ['will you repeat that', undefined],
  ['hold on one second', undefined],
  ['good morning', undefined],
  ["it's leaking", undefined],
  ['no thanks', undefined],
  ['tuesday at nine', undefined],
])('asked, the name in "%s" is %s', (text, name) => {
  expect(readName(text, { asked: true })).toBe(name);
});

test.each([
  ['Dana Rays', "no it's r e y e s", 'Dana Reyes'],
  ['Dayna Reyes', 'D-A-N-A', 'Dana Reyes'],
  ['Dana Rice', 'my last name is Reyes', 'Dana Reyes'],
  ['Dana Rice', 'no the last name is spelled r e y e s', 'Dana Reyes'],
  ['Donna Reyes', 'no my first name is dana', 'Dana Reyes'],
  ['Donna Reyes', "it's Dana, not Donna", 'Dana Reyes'],
  ['Donna Reyes', 'not donna, dana', 'Dana Reyes'],
  ['Donna Rice', "no it's dana reyes", 'Dana Reyes'],
  ['Donna Rays', 'd a n a r e y e s', 'Dana Reyes'],
  ['Dana', 'reyes', 'Dana Reyes'],
  ['John Smith', 'Jon without an h', 'Jon Smith'],
  ['John Smith', 'john without an h', 'Jon Smith'],
  ['John Smith', 'no h in john', 'Jon Smith'],
  ['Catherine Cole', 'Katherine with a K', 'Katherine Cole'],
  ['Catherine Cole', "it's with a k", 'Katherine Cole'],
  ['Sara Lee', 'sara with an h', 'Sarah Lee'],
  ['Ann Green', 'green with an e at the end', 'Ann Greene'],
  ['Steven Hall', 'with a ph', 'Stephen Hall'],
  ['Jon Smith', 'smith with a y', 'Jon Smyth'],
  ['Dana Reyes', 'no', undefined],
  ['Dana Reyes', "yes that's right", undefined],
  ['Dana Reyes', "no that's wrong", undefined],
  ['Dana Reyes', 'no make it tuesday', undefined],
  ['Dana Reyes', 'no, with Dr. Chen', undefined],
  ['Dana Reyes', "no it's gmail", undefined],
])('%s, corrected by "%s", is %s', (previous, text, name) => {
  expect(amendName(previous, text)).toBe(name);
});

test.each([
  ['Jon Smyth', 'John Smith'],
  ['Katherine Lee', 'Catherine Leigh'],
  ["Sean O'Brien", 'Shawn Obrien'],
  ['José García', 'jose garcia'],
  ['Sara Philips', 'Sarah Phillips'],
  ['Dana Marie Reyes', 'Dana Reyes'],
  ['Stephen Clarke', 'Steven Clark'],
  ['Pieter van der Berg', 'Pieter Vanderberg'],
])('%s is %s', (a, b) => {
  expect(sameName(a, b)).toBe(true);
});

test.each([
  ['Dana Reyes', 'Dan Reyes'],
  ['Dana Reyes', 'Diana Rice'],
  ['Dana Reyes', 'Diana Reyes'],
  ['Dana Reyes', 'Donna Reyes'],
  ['Dana Reyes', 'Dana Rice'],
  ['Dana Reyes', 'Dana'],
  ['Mario Cruz', 'Maria Cruz'],
  ['Tim Hall', 'Tom Hall'],
  ['John Smith', 'Joan Smith'],
  ['Daniel Park', 'Danielle Park'],
  ['王伟', '王芳'],
  ['', ''],
])('"%s" is not "%s"', (a, b) => {
  expect(sameName(a, b)).toBe(false);
});

test.each([
  ['Dana Reyes', 'my name is dana / r e y e s'],
  ['Dana Reyes', 'd a n a r e y e s'],
  ['Jon Smyth', 'John Smith.'],
  ['Will Power', 'will power'],
  ['Mark Hall', "hi it's mark hall i need a cleaning"],
  ["Siobhan O'Brien", 'siobhan o brien'],
  ['Katherine Cole', 'catherine cole / with a k'],
  ['Ana Lee-Park', 'ana lee park'],
])('%s traces to "%s"', (name, turns) => {
  expect(nameWasSaid(name, turns.split(' / '))).toBe(true);
});

test.each([
  ['John Doe', 'just book me in on tuesday'],
  ['John Doe', 'john / what do you need'],
  ['Dana Reyes', 'my name is dana'],
  ['Caller Caller', 'can you call me'],
  ['Will Book', 'i will book later'],
  ['Mae Wood', 'i would like to come in may'],
  ['Anne Knight', 'an appointment at night'],
  ['', 'dana'],
])('"%s" does not trace to "%s"', (name, turns) => {
  expect(nameWasSaid(name, turns.split(' / '))).toBe(false);
});
