/** The rule-based caller's ways of putting things. */
import { dayOf, localAt, weekdayOf } from '../../business/local-time.js';
import type { Random } from '../random.js';
import type { Detail, Moment, Scenario, Style, Want, Window } from '../scenario.js';
import { DAYS, MONTHS, ORDINALS, TENS, UNITS } from '../spoken.js';

const FILLERS = ['um', 'uh', 'so um', 'oh um', 'well uh'];
const RAMBLES = [
  'Sorry, the dog is going crazy over here.',
  "It's been such a busy month, you know how it is.",
  'My sister says you folks are wonderful, by the way.',
  "I'm just walking in from the car.",
  "I've been meaning to do this for ages.",
];
const LABELS = { name: 'name', birthDate: 'date of birth', email: 'email', phone: 'phone number', address: 'address' };
const MARKS: Record<string, string> = { '.': 'dot', _: 'underscore', '-': 'hyphen', "'": 'apostrophe', '+': 'plus' };

const number = (value: number): string =>
  UNITS[value] ?? `${TENS[Math.floor(value / 10)]} ${value % 10 ? UNITS[value % 10] : ''}`.trim();
const a = (noun: string): string => `${/^[aeiou]/i.test(noun) ? 'an' : 'a'} ${noun}`;
const letters = (word: string): string => [...word].map((letter) => MARKS[letter] ?? letter.toUpperCase()).join(' ');

export class Wording {
  private readonly inWords: boolean;

  constructor(
    private readonly scenario: Scenario,
    private readonly style: Style,
    private readonly random: Random,
  ) {
    this.inWords = style !== 'typed' && random.chance(0.7);
  }

  one(...choices: string[]): string {
    return this.random.pick(choices);
  }

  /** A whole turn, as this caller's line would transcribe it. */
  styled(text: string, mayRamble: boolean): string {
    const rambles = mayRamble && this.scenario.habits.some(({ kind }) => kind === 'rambles') && this.random.chance(0.6);
    const whole = `${rambles ? `${this.one(...RAMBLES)} ` : ''}${text.charAt(0).toUpperCase()}${text.slice(1)}`;
    if (this.style === 'typed') return whole;
    const bare = whole.toLowerCase().replace(/[.,?!](?= |$)/g, '');
    return this.style === 'fillers' && this.random.chance(0.5) ? `${this.one(...FILLERS)} ${bare}` : bare;
  }

  private ordinal(day: number): string {
    if (!this.inWords) return `${day}${(day < 11 || day > 13 ? ['', 'st', 'nd', 'rd'][day % 10] : '') || 'th'}`;
    return ORDINALS[day] ?? (day === 30 ? 'thirtieth' : `${TENS[Math.floor(day / 10)]} ${ORDINALS[day % 10]}`);
  }

  private monthDay(date: string): string {
    const [month, day] = [MONTHS[Number(date.slice(5, 7)) - 1], this.ordinal(Number(date.slice(8)))];
    return this.one(`${month} ${day}`, `${month} ${day}`, `the ${day} of ${month}`);
  }

  day(date: string): string {
    const { business, nowMs } = this.scenario;
    const ahead = dayOf(date) - localAt(business.timezone, nowMs).day;
    const weekday = DAYS[weekdayOf(dayOf(date))] ?? '';
    const near = ahead === 0 ? ['today'] : ahead === 1 ? ['tomorrow'] : ahead > 1 && ahead < 6 ? [weekday] : [];
    return this.one(this.monthDay(date), `${weekday}, ${this.monthDay(date)}`, ...near);
  }

  time(time: string): string {
    const [hour, minute] = [Number(time.slice(0, 2)), Number(time.slice(3))];
    const past = minute === 0 ? '' : this.inWords ? ` ${minute < 10 ? 'oh ' : ''}${number(minute)}` : time.slice(2);
    const clock = `${this.inWords ? number(hour % 12 || 12) : hour % 12 || 12}${past}`;
    const [half, part] = hour < 12 ? ['AM', 'morning'] : ['PM', hour < 18 ? 'afternoon' : 'evening'];
    return this.one(`${clock} ${half}`, `${clock} ${half}`, `${clock} in the ${part}`);
  }

  moment({ date, time }: Partial<Moment>): string {
    return [date && this.day(date), time && this.time(time)].filter(Boolean).join(' at ');
  }

  window({ from, to, earliest, latest }: Window): string {
    if (from === to && earliest === latest && (from || earliest)) return this.moment({ date: from, time: earliest });
    const days =
      from && to && (from === to ? this.day(from) : `between ${this.monthDay(from)} and ${this.monthDay(to)}`);
    const hours =
      earliest &&
      latest &&
      (earliest === latest ? `at ${this.time(earliest)}` : `between ${this.time(earliest)} and ${this.time(latest)}`);
    return [days, hours].filter(Boolean).join(', ') || this.one('as soon as possible', 'the first opening you have');
  }

  private year(year: number): string {
    if (!this.inWords) return String(year);
    if (year >= 2000 && year < 2010) return `two thousand ${year > 2000 ? number(year % 100) : ''}`.trim();
    return `${number(Math.floor(year / 100))} ${year % 100 < 10 ? 'oh ' : ''}${number(year % 100)}`;
  }

  value(detail: Detail, value: string, spelled = false): string {
    if (detail === 'birthDate') return `${this.monthDay(value)}, ${this.year(Number(value.slice(0, 4)))}`;
    if (detail === 'name')
      return spelled
        ? value
            .split(' ')
            .map((part) => `${part}, ${letters(part)}`)
            .join(', ')
        : value;
    if (detail === 'address') return value;
    if (detail === 'phone') {
      const groups = /^\+1(\d{3})(\d{3})(\d{4})$/.exec(value)?.slice(1) ?? [value];
      const said = (group: string): string => [...group].map((digit) => MARKS[digit] ?? UNITS[Number(digit)]).join(' ');
      return this.inWords ? groups.map(said).join(', ') : groups.join('-');
    }
    if (this.style === 'typed' && !spelled) return value;
    const [local = '', domain = ''] = value.split('@');
    const said = (text: string): string => text.replace(/[._+-]/g, (mark) => ` ${MARKS[mark]} `);
    return `${spelled ? letters(local) : said(local)} at ${said(domain)}`;
  }

  /** With its label, so that it stands without the question. */
  labelled(detail: Detail, value: string, { forOther }: Pick<Want, 'forOther'>, spelled = false): string {
    const whose = forOther && (detail === 'name' || detail === 'birthDate') ? 'the' : 'my';
    return `${whose} ${LABELS[detail]} is ${this.value(detail, value, spelled)}.`;
  }

  answer(detail: Detail, value: string, want: Pick<Want, 'forOther'>): string {
    const said = this.value(detail, value);
    return this.one(`${said}.`, `it's ${said}.`, `sure, it's ${said}.`, this.labelled(detail, value, want));
  }

  refusal(detail: Detail, has: boolean): string {
    if (!has && detail === 'email') return this.one("I don't have an email.", "I don't use email.");
    return has ? this.one("I'd rather not give that.", "I'd prefer not to say.") : "I don't know it.";
  }

  opening(want: Want, wish: Window | undefined): string {
    const ask = this.one("I'd like to", 'I need to', 'I want to', "I'm calling to", 'I was hoping to');
    const when = wish?.from && this.random.chance(0.5) ? this.window(wish) : '';
    const mine = `${want.forOther ? `${want.person.name}'s` : 'my'} appointment`;
    switch (want.kind) {
      case 'book': {
        const what = `${this.one('book', 'schedule', 'set up')} ${a(want.service ?? 'appointment')}`;
        const rest = [
          want.provider && ` with ${want.provider}`,
          want.forOther && ` for ${want.person.name}`,
          when && `, ${when}`,
        ];
        return `${ask} ${what}${rest.filter(Boolean).join('')}.`;
      }
      case 'move':
        return `${ask} ${this.one('move', 'reschedule')} ${mine}${when && ` to ${when}`}${want.provider ? ` with ${want.provider}` : ''}.`;
      case 'cancel':
        return `${ask} cancel ${mine}.`;
      case 'check':
        return this.one(`when is ${mine}?`, `can you tell me what time ${mine} is?`, `${ask} check when ${mine} is.`);
      case 'message':
        return this.one(`${ask} leave a message.`, 'can I leave a message?', 'could you take a message for me?');
      default:
        return this.one(
          'can I talk to a person?',
          `${ask} speak to someone at the front desk.`,
          'a real person, please.',
        );
    }
  }
}
