import { createHash } from 'node:crypto';

export interface Random {
  /** From 0 up to, but not including, `bound`. */
  below(bound: number): number;
  chance(probability: number): boolean;
  pick<T>(choices: readonly T[]): T;
}

/** The same parts always give the same draws. */
export function seeded(...parts: (string | number)[]): Random {
  let bytes = Buffer.alloc(0);
  let blocks = 0;
  function next(): number {
    if (bytes.length === 0)
      bytes = createHash('sha512')
        .update(JSON.stringify([parts, blocks++]))
        .digest();
    const drawn = bytes.readUInt32BE() / 2 ** 32;
    bytes = bytes.subarray(4);
    return drawn;
  }
  const below = (bound: number): number => Math.floor(next() * bound);
  return {
    below,
    chance: (probability) => next() < probability,
    pick: <T>(choices: readonly T[]): T => choices[below(choices.length)] as T,
  };
}
