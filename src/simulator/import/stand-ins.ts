/** Fictional details. Each real value has a stand-in of its own, so that a correction is still a correction. */
import { distance } from 'fastest-levenshtein';
import type { Detail } from '../scenario.js';
import { squash } from '../spoken.js';

const FIRST_NAMES = 'Nora Felix Tessa Hugo Clara Oscar Irene Victor Paula Simon'.split(' ');
const LAST_NAMES = 'Whitlock Garner Pruitt Dalton Mercer Holt Vance Ashby Keller Sutton'.split(' ');
const STREETS = 'Larch Quarry Heron Foundry Orchard Bramble'.split(' ');
/** Words of a name that say nothing about its bearer, and are everyday words besides. */
const PARTICLES = new Set('de la del van von der di da le al el'.split(' '));

export const partsOfName = (name: string): string[] =>
  name.split(/[\s,.-]+/).filter((part) => squash(part).length > 1 && !PARTICLES.has(squash(part)));

export class StandIns {
  private readonly values = new Map<string, string>();
  private readonly nameParts = new Map<string, string>();
  private made = 0;

  /** No stand-in is taken from `real`, the text of all that was said and stored. */
  constructor(private readonly real: string) {}

  private unused(make: (count: number) => string, mark = (value: string): string => value): string {
    const taken = [...this.values.values(), ...this.nameParts.values()];
    for (let count = 0; ; count++) {
      const value = make(count);
      if (!taken.includes(value) && !this.real.toLowerCase().includes(mark(value).toLowerCase())) return value;
    }
  }

  private word(pool: string[]): string {
    return this.unused((count) => `${pool[count % pool.length]}${'a'.repeat(count / pool.length)}`);
  }

  /** The stand-in for a word that is, or is nearly, a part of a known name. */
  namePart(word: string, nearly = false): string | undefined {
    const plain = squash(word);
    const near = [...this.nameParts.keys()].find((part) => nearly && distance(part, plain) <= plain.length / 3);
    return this.nameParts.get(plain) ?? this.nameParts.get(near ?? '');
  }

  private name(real: string): string {
    const parts = partsOfName(real).map((part, index) => {
      const near = this.namePart(part, true);
      const respelled = near && this.unused((count) => `${near}${'e'.repeat(count)}`);
      const standIn = this.namePart(part) ?? respelled ?? this.word(index === 0 ? FIRST_NAMES : LAST_NAMES);
      this.nameParts.set(squash(part), standIn);
      return standIn;
    });
    return parts.join(' ') || 'Nora Whitlock';
  }

  private make(detail: Exclude<Detail, 'name'>): string {
    const step = this.made++;
    const phone = (count: number): string => `+1773555${String(140 + count).padStart(4, '0')}`;
    const born = (count: number): string => new Date(Date.UTC(1961 + 3 * step, 5 + step, 17 + count)).toISOString();
    if (detail === 'phone') return this.unused(phone, (value) => value.slice(-7));
    if (detail === 'birthDate') return this.unused((count) => born(count).slice(0, 10));
    if (detail === 'email') return this.unused((count) => `heron${count + 7}@gmail.com`);
    return this.unused((count) => `${61 + count} ${STREETS[(step + count) % STREETS.length]} Road`);
  }

  of(detail: Detail, real: string): string {
    const key = `${detail} ${squash(real)}`;
    const standIn = this.values.get(key) ?? (detail === 'name' ? this.name(real) : this.make(detail));
    this.values.set(key, standIn);
    return standIn;
  }
}
