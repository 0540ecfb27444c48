import { expect, test } from 'vitest';
import {
  amendEmail,
  emailWasSaid,
  hasNoEmail,
  isReservedEmail,
  readEmail,
  sayEmail,
} from '../../src/language/email.js';

test.each([
  ['dana dot reyes at gmail dot com', 'dana.reyes@gmail.com'],
  ["Sure, it's dana.reyes at gmail.com.", 'dana.reyes@gmail.com'],
  ['my email is dana reyes all one word at g mail dot com thanks', 'danareyes@gmail.com'],
  ['d r e y e s eighty four at yahoo dot com', 'dreyes84@yahoo.com'],
  ['D-R-E-Y-E-S-8-4 at Yahoo.com', 'dreyes84@yahoo.com'],
  ['dana underscore r nineteen eighty four at hot mail dot co dot uk', 'dana_r1984@hotmail.co.uk'],
  ['dana two thousand five at i cloud dot com', 'dana2005@icloud.com'],
  ['you can reach me at dana at outlook dot com and I need a cleaning', 'dana@outlook.com'],
  ['Dana Reyes, born March 9 1984, Dana+dentist@Mail.Acme-Corp.io.', 'dana+dentist@mail.acme-corp.io'],
  ['born march 9 1984 dana.reyes at gmail.com', 'dana.reyes@gmail.com'],
  ['Dana Reyes dana@gmail.com', 'dana@gmail.com'],
  ['dana dot reyes@gmail.com', 'dana.reyes@gmail.com'],
  ['Dana Reyes 84@gmail.com', 'danareyes84@gmail.com'],
  ['dana at gmail', 'dana@gmail.com'],
  ['dana at smith and sons dot com', 'dana@smithandsons.com'],
  ['dana at u c l a dot e d u', 'dana@ucla.edu'],
  ["dana dot rays that's r e y e s at gmail dot com", 'dana.reyes@gmail.com'],
  ['dana at gmail dot com no sorry dana at yahoo dot com', 'dana@yahoo.com'],
  ['dana at gmail dot com no sorry yahoo dot com', 'dana@yahoo.com'],
  ['dana at yahoo dot com not dana at gmail dot com', 'dana@yahoo.com'],
  ['will dot power at aol dot com', 'will.power@aol.com'],
  ['j smith at gmail dot com', 'jsmith@gmail.com'],
  ['o.brien@gmail.com', 'o.brien@gmail.com'],
  ['a.b@c.io', 'a.b@c.io'],
  ['one@two.com', 'one@two.com'],
  ['Dana Reyes at Gmail. Com.', 'danareyes@gmail.com'],
  ['tuesday at 3 pm', undefined],
  ['Tuesday at 3 p.m.', undefined],
  ['see you at nine on the dot ok', undefined],
  ["it's at gmail dot com", undefined],
])('the email in "%s" is %s', (text, email) => {
  expect(readEmail(text)).toBe(email);
});

test.each([
  ['dana.rays@gmail.com', "no it's r e y e s", 'dana.reyes@gmail.com'],
  ['dana.reyes@gmail.com', "no it's yahoo not gmail", 'dana.reyes@yahoo.com'],
  ['dana.reyes@gmail.com', 'at outlook dot com', 'dana.reyes@outlook.com'],
  ['dana.reyes@acme.com', 'no dot org', 'dana.reyes@acme.org'],
  ['dana.reyes@gmail.com', "there's no dot", 'danareyes@gmail.com'],
  ['dana.reyes@gmail.com', "it's an underscore not a dot", 'dana_reyes@gmail.com'],
  ['danareyes@gmail.com', "no it's dana dot reyes", 'dana.reyes@gmail.com'],
  ['danarays@gmail.com', 'no r e y e s', 'danareyes@gmail.com'],
  ['dana84@gmail.com', 'no eighty five', 'dana85@gmail.com'],
  ['john.smith@gmail.com', 'jon without an h', 'jon.smith@gmail.com'],
  ['dana@gmail.com', "no that's wrong", undefined],
  ['dana@gmail.com', 'no, make it at nine', undefined],
  ['dana@gmail.com', 'yes', undefined],
])('%s, corrected by "%s", is %s', (previous, text, email) => {
  expect(amendEmail(previous, text)).toBe(email);
});

test('an address traces to one turn, to two in a row, or to a correction', () => {
  const email = 'dana.reyes@gmail.com';
  expect(emailWasSaid(email, ['hello', 'dana dot reyes at gmail dot com'])).toBe(true);
  expect(emailWasSaid(email, ['Dana dot Reyes.', 'At gmail.com.'])).toBe(true);
  expect(emailWasSaid(email, ['dana dot rays at gmail dot com', 'no', 'r e y e s'])).toBe(true);
});

test('an address made up from the name of the caller does not trace', () => {
  expect(emailWasSaid('dana.reyes@gmail.com', ['dana reyes', 'i use gmail'])).toBe(false);
  expect(emailWasSaid('reyes@gmail.com', ['dana dot reyes at gmail dot com'])).toBe(false);
});

test('the local part is spelled, and so is a domain that is not well known', () => {
  expect(sayEmail('d.r_8@gmail.com')).toBe('D, dot, R, underscore, 8, at gmail dot com');
  expect(sayEmail('jo@acme.io')).toBe('J, O, at A, C, M, E, dot I, O');
});

test.each(['dana.reyes84@gmail.com', 'a_i@acme.io', 'mia-li@aol.com', 'pam@icloud.com'])(
  '%s, said aloud, reads back as itself',
  (email) => {
    expect(readEmail(sayEmail(email))).toBe(email);
  },
);

test('reserved domains and their subdomains are known, and lookalikes are not', () => {
  const reserved = [
    'a@example.com',
    'a@mail.EXAMPLE.org',
    'a@clinic.example',
    'a@b.test',
    'a@b.invalid',
    'a@localhost',
  ];
  expect(reserved.filter(isReservedEmail)).toEqual(reserved);
  expect(['a@myexample.com', 'test@gmail.com', 'a@b.contest'].filter(isReservedEmail)).toEqual([]);
});

test.each(["I don't have one", "I'd rather not", 'no email', "i don't use email", 'Can we skip that?', 'No.'])(
  '"%s" declines an email',
  (text) => {
    expect(hasNoEmail(text)).toBe(true);
  },
);

test.each(["no it's dana at gmail dot com", 'yes I do', 'one second', 'no my email is different'])(
  '"%s" does not decline',
  (text) => {
    expect(hasNoEmail(text)).toBe(false);
  },
);
