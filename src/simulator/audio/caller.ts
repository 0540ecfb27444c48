/** What people do on a poor line: they spell, then spell with examples, and use the keypad when it is offered. */
import type { Move, NewCaller } from '../caller/caller.js';
import { ruleCaller } from '../caller/rule-caller.js';
import type { Scenario } from '../scenario.js';
import { digitsOf, mentionsIn } from '../spoken.js';
import { byEar } from './by-ear.js';

const EXAMPLES = `apple boy Charlie David Edward Frank George Henry India John king Lincoln Mary Nancy Oscar Peter queen
  Robert Sam Tom umbrella Victor William X-ray yellow zebra`.split(/\s+/);
const MARKS: Record<string, string> = { '.': 'dot', _: 'underscore', '-': 'hyphen', "'": 'apostrophe', '+': 'plus' };

function spell(word: string, withExamples: boolean): string {
  const say = (letter: string): string => {
    const example = withExamples && EXAMPLES.find((each) => each.toUpperCase().startsWith(letter));
    return MARKS[letter] ?? (example ? `${letter} as in ${example}` : letter);
  };
  return [...word.toUpperCase()].map(say).join(', ');
}

function onTheKeypad(heard: string, move: Move, scenario: Scenario): Move | undefined {
  if (move.kind !== 'say') return undefined;
  const press = (text: string): Move => ({ ...move, kind: 'press', text });
  if (/\bpress 1\b/.test(heard)) return move.agrees ? press('1') : undefined;
  if (!/\bkeypad\b/.test(heard)) return undefined;
  if (!/\bbirth\b/.test(heard)) return digitsOf(move.text).length >= 7 ? press(`${digitsOf(move.text)}#`) : undefined;
  const [year, month, day] = mentionsIn(move.text, scenario)[0]?.date?.split('-') ?? [];
  return day ? press(/\bday, month\b/.test(heard) ? `${day}${month}${year}` : `${month}${day}${year}`) : undefined;
}

/** The rule-based caller, with its punctuation, which a voice needs for its pauses. */
export const speakingCaller: NewCaller = (scenario, seed) => {
  const caller = ruleCaller({ ...scenario, caller: { ...scenario.caller, style: 'typed' } }, seed);
  const people = [scenario.caller, ...scenario.wants.map(({ person }) => person)];
  const names = people.flatMap(({ name }) => name ?? []);
  const spellings = { name: 0, email: 0 };

  /** Only the parts that the agent had wrong, if it said what it had. */
  function spelledName(name: string, heard: string): string {
    const withExamples = spellings.name++ > 0;
    const parts = name.split(' ');
    const wrong = parts.filter((part) => !heard.split(/[\s,.:]/).includes(part));
    const [first, last] = [parts[0] ?? '', parts.at(-1) ?? ''];
    const spelled = (part: string): string => `${part}, ${spell(part, withExamples)}`;
    if (parts.length !== 2 || wrong.length !== 1) return `the name is ${parts.map(spelled).join(', ')}.`;
    return wrong[0] === first ? `the first name is ${spelled(first)}.` : `the last name is ${spelled(last)}.`;
  }

  function spelledEmail(email: string): string {
    const [local = '', domain = ''] = email.split('@');
    return `the email is ${spell(local, spellings.email++ > 0)}, at ${domain.replaceAll('.', ' dot ')}.`;
  }

  /** A name or an email address is spelled when the agent asks for that, or has read it back wrong. */
  function spelled(heard: string, move: Move): Move {
    if (move.kind !== 'say') return move;
    const corrects = move.agrees === false || /\bchange\?/.test(heard);
    if (!corrects && !/\bspell\b/.test(heard)) return move;
    const letters = move.text.toLowerCase().replace(/\bdot\b|[^a-z\d]/g, '');
    const gives = (value = ''): boolean =>
      value !== '' && letters.includes(value.toLowerCase().replace(/[^a-z\d]/g, ''));
    const isAbout = (topic: RegExp): boolean => topic.test(corrects ? move.text : heard);
    const { email } = people.find((person) => gives(person.email?.split('@')[0])) ?? {};
    const { name } = people.find((person) => person.name?.split(' ').every(gives)) ?? {};
    const text = isAbout(/\bemail\b/)
      ? email && spelledEmail(email)
      : isAbout(/\bname\b/) && name && spelledName(name, heard);
    if (!text) return move;
    return { ...move, text: move.agrees === false ? `No, ${text}` : `T${text.slice(1)}` };
  }

  return {
    async reply(texts) {
      const utterances = await Promise.all(
        texts.map((text) => (/\b(?:for|from) \p{Lu}/u.test(text) ? byEar(text, names) : text)),
      );
      const heard = utterances.join(' ');
      const moves = await caller.reply(utterances);
      const [only] = moves;
      return only && moves.length === 1 ? [onTheKeypad(heard, only, scenario) ?? spelled(heard, only)] : moves;
    },
  };
};
