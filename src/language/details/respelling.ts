/** A caller who says a name and then spells it means the letters, whatever the word before them was heard as. */
import type { Piece } from './letters.js';
import { closestRun, RESEMBLES } from './name-parts.js';
import { soundsAlike } from './name-sounds.js';

/** The words that were spelled, if every other word is only one of them being said first. */
function saidAndSpelled(pieces: Piece[]): string[] | undefined {
  const words: string[] = [];
  let said: string[] = [];
  for (const { word, spelled } of pieces) {
    if (!spelled) {
      said.push(word);
      continue;
    }
    // One name may be heard as two words, but in "Smith Jones, J-O-N-E-S" the first is a part of its own.
    const saysMore =
      said.length > 2 || (said.length === 2 && said.some((each) => soundsAlike(each, word)) && !said.includes('the'));
    if (said.length === 0 || saysMore || word.length < 3) return undefined;
    words.push(word);
    said = [];
  }
  return said.length === 0 ? words : undefined;
}

/** "The first name is Jivorn, S-I-O-B-H-A-N", or "the name is Tom, T-O-M, Web, W-E-B-B". */
export function respelledName(old: string[], pieces: Piece[]): string[] | undefined {
  const words = pieces.map(({ word }) => word);
  const at = words.findIndex((word, index) => /^(?:sur)?name$/.test(word) && words[index + 1] === 'is');
  const rest = pieces.slice(at + 2);
  if (at < 0 || rest.some(({ word }) => /^(?:name|surname|e-?mail|address|dot)$/.test(word))) return undefined;
  const spelled = saidAndSpelled(rest) ?? [];
  const label = words[at] === 'surname' ? 'last' : words[at - 1];
  const part = label === 'first' || label === 'given' ? 0 : label === 'last' || label === 'family' ? 1 : undefined;
  if (part === undefined) return spelled.length === 2 && label !== 'middle' ? spelled : undefined;
  const [word] = spelled;
  if (!word || spelled.length > 1 || old.length !== 2) return undefined;
  const { from, to, score } = closestRun(old, word);
  const spellsAnother = score >= RESEMBLES && (from !== part || to !== part + 1);
  return spellsAnother ? undefined : old.with(part, word);
}
