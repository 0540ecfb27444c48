import { type CountryCode, parsePhoneNumberFromString } from 'libphonenumber-js';
import { IANAZone } from 'luxon';
import { foldKey } from './field.js';
import { Mistake, suggest } from './problems.js';

/* Readers of single values. Each returns the clean value or throws a `Mistake` that says how to mend it. */

const UNIT_SECONDS = { seconds: 1, minutes: 60, hours: 3600, days: 86_400, weeks: 604_800, months: 2_592_000 };
type Unit = keyof typeof UNIT_SECONDS;
const UNITS = Object.keys(UNIT_SECONDS) as Unit[];
const SHORT_UNITS: Record<string, string> = { hr: 'hour', wk: 'week' };
const AMOUNT_AND_UNIT = /(\d{1,6}(?:\.\d{1,3})?) ?([a-z]+)\.?(?:,? (?:and )?)?/g;

/** A length of time, counted in `unit`. A bare number is refused where its unit would be a guess. */
export function duration(unit: Unit, range: [number, number], bare: 'allowed' | 'refused' = 'allowed') {
  return (text: string): number => {
    const lower = text.toLowerCase().replace(/^(an?|one) /, '1 ');
    let amount = 0;
    if (/^\d+(\.\d+)?$/.test(lower)) {
      amount = Number(lower);
      if (bare === 'refused' && amount !== 0) throw new Mistake(`"${text}" has no unit. Write ${text}m or ${text}h.`);
    } else if (lower !== 'none') {
      const rest = lower.replace(AMOUNT_AND_UNIT, (whole, count: string, word: string) => {
        const stem = word.replace(/(?<=.)s$/, '');
        const named = UNITS.find((name) => name.startsWith(SHORT_UNITS[stem] ?? stem));
        if (!named || word === 'ms') return whole;
        amount += (Number(count) * UNIT_SECONDS[named]) / UNIT_SECONDS[unit];
        return '';
      });
      if (rest !== '') throw new Mistake(`"${text}" is not a length of time. Write it like 45m, 2 hours or 30 days.`);
    }
    if (!Number.isInteger(amount) || amount < range[0] || amount > range[1]) {
      throw new Mistake(`"${text}" is out of range. Use a whole number of ${unit} from ${range[0]} to ${range[1]}.`);
    }
    return amount;
  };
}

export function count(text: string): number {
  if (!/^[1-9](\d*|\d{0,2}(,\d{3})+)(\.0+)?$/.test(text)) {
    throw new Mistake(`"${text}" is not a count. Use a whole number above 0.`);
  }
  return Number(text.replaceAll(',', ''));
}

export function dollars(text: string): number {
  const digits = text.replace(/^(us)?\$ ?| ?(usd|dollars?)$/gi, '').replace(/,(?=\d{3}\b)/g, '');
  if (!/^\d+(\.\d+)?$/.test(digits) || Number(digits) === 0) {
    throw new Mistake(`"${text}" is not an amount above 0 in US dollars. Write it like 3 or $2.50.`);
  }
  return Number(digits);
}

export function yesOrNo(text: string): boolean {
  if (/^(true|yes|y|on|1)$/i.test(text)) return true;
  if (/^(false|no|n|off|0)$/i.test(text)) return false;
  throw new Mistake(`"${text}" is neither yes nor no. Write true or false.`);
}

export function oneOf<T extends string>(choices: readonly T[], aliases: Record<string, T> = {}) {
  return (text: string): T => {
    const key = foldKey(text);
    const choice = Object.hasOwn(aliases, key) ? aliases[key] : choices.find((name) => foldKey(name) === key);
    if (choice === undefined) throw new Mistake(`"${text}" is not known here. ${suggest(text, choices)}`);
    return choice;
  };
}

export function timezone(text: string): string {
  const name = text.replaceAll(' ', '_');
  // Abbreviations such as EST are valid zones, but fixed ones: every summer booking would be an hour out.
  if ((name.includes('/') || /^utc$/i.test(name)) && IANAZone.isValidZone(name)) {
    const known = new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions().timeZone;
    return known.toLowerCase() === name.toLowerCase() ? known : name;
  }
  const guess = suggest(name, Intl.supportedValuesOf('timeZone'));
  const mend = name.length > 4 && guess.startsWith('Did') ? guess : 'Use a region and city, like America/Chicago.';
  throw new Mistake(`Unknown time zone "${text}". ${mend}`);
}

/** The country that a zone lies in, for the English-speaking places where it is plain. */
export function countryOfZone(zone: string): CountryCode | undefined {
  const countries = ['US', 'CA', 'GB', 'IE', 'AU', 'NZ', 'ZA', 'SG'] as const;
  const zonesOf = (country: string): string[] => {
    const locale: Intl.Locale & { timeZones?: string[]; getTimeZones?: () => string[] } = new Intl.Locale(
      `en-${country}`,
    );
    return locale.getTimeZones?.() ?? locale.timeZones ?? [];
  };
  const known = new Intl.DateTimeFormat('en', { timeZone: zone }).resolvedOptions().timeZone;
  return countries.find((country) => zonesOf(country).includes(known));
}

export function phone(country: CountryCode | undefined) {
  return (text: string): { number: string; country: CountryCode } => {
    const parsed = parsePhoneNumberFromString(text, { defaultCountry: country, extract: false });
    const found = parsed?.country ?? parsed?.getPossibleCountries()[0] ?? country;
    if (!parsed?.isPossible() || !found) {
      throw new Mistake(`"${text}" is not a full phone number. Write it with its country code, like +13125550100.`);
    }
    if (parsed.ext) throw new Mistake(`"${text}" has an extension, which can't be dialled. Use a direct number.`);
    return { number: parsed.number, country: found };
  };
}

export function email(text: string): string {
  if (text.length > 254 || !/^[^\s@]+@[^\s@.]+(\.[^\s@.]+)+$/.test(text)) {
    throw new Mistake(`"${text}" is not an email address. Write it like office@yourbusiness.com.`);
  }
  return text.toLowerCase();
}

export function identifier(text: string): string {
  if (!/^[\p{L}\p{N}_-]{1,64}$/u.test(text)) {
    throw new Mistake(`"${text}" can't be an id. Use up to 64 letters, digits and hyphens, like ${slug(text)}.`);
  }
  return text;
}

export function slug(text: string): string {
  const plain = text
    .toLowerCase()
    .normalize('NFD')
    .replace(/[\u0300-\u036f'’]/g, '');
  return (plain.normalize('NFC').match(/[\p{L}\p{N}]+/gu) ?? ['unnamed']).join('-').slice(0, 64);
}
