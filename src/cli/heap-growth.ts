import { setFlagsFromString } from 'node:v8';

const FLAG = '--heap-growing-percent';
/** Four times what is live, which is the most that V8 chooses by itself. It still keeps within its own maximum. */
const PERCENT = 300;

/**
 * V8 sizes its heap to spend about 3% of the time on full collections, which under load is one every few seconds. Each
 * delays every call's audio by 100 ms or more on a single core, so a server spends memory to have them seldom.
 */
export function collectSeldom(): void {
  const operatorChose = process.execArgv.some((flag) => flag.replaceAll('_', '-').startsWith(FLAG));
  if (!operatorChose) setFlagsFromString(`${FLAG}=${PERCENT}`);
}
