import { fold, MAX_CHARS, wordSet } from './details/tokens.js';

/** Nobody's name. One of these is enough. */
const NEVER = wordSet(`
  caller customer client user username unknown unnamed anonymous placeholder firstname lastname fullname surname
  name noname undefined null none unspecified unavailable unidentified provided tbd tba todo redacted withheld
  testing tester testy dummy example lorem ipsum foobar someone somebody nobody anyone whoever pending missing
  default blank empty fake fnu lnu
`);
/** Somebody's name, perhaps, so they count only when there is nothing else: "New Patient", but not "Dana Guest". */
const GENERIC = wordSet(`
  test sample guest patient client tester person new first last middle full given family no not the a an my your our
  this valued dear mr mrs ms dr sir madam maam unknown demo temp admin visitor walk in walkin phone call contact
  account existing returning current here one two foo bar baz nil anon self me man woman son daughter wife husband
  child mother father applicable available known stated friend human string value insert enter na x y z
`);
/** Generic words that stand alone as real names in the census. */
const REAL_ALONE = wordSet('new last person man son child friend call bar an my no in me self dear x y z baz foo');
const STOCK = [
  /^(john|jane|jon|j|baby|mr|mrs|ms) ([a-z] )?doe$/,
  /^(john|jane|joe) (q )?(public|citizen|bloggs|blow|schmoe?|sixpack)$/,
  /^(jane|richard) roe$|^(max|erika) mustermann$|^fulan[oa] de tal$|^(mickey mouse|donald duck)$/,
];
const KEYBOARD = /^(asdf|sdfg|qwert?y?$|qwertyu|zxcv|hjkl|abc$|abcd|xyz$)|^(.)\2{2,}$/;

/** Whether a name looks made up to fill a field. It is a reason to check against the caller's words, not a verdict. */
export function looksLikePlaceholder(fullName: string): boolean {
  const name = fullName.slice(0, MAX_CHARS).trim();
  if (/[[\]{}<>_@$*?\d]/.test(name) || /^n[./ ] ?a\.?$/i.test(name) || name === 'NA') return true;
  const words = name
    .split(/[\s,./-]+/)
    .map(fold)
    .filter(Boolean);
  if (words.length === 0) return true;
  const plain = words.join(' ');
  if (STOCK.some((pattern) => pattern.test(plain))) return true;
  // Null, Blank and a few more are real surnames.
  const never = (word: string, at: number): boolean =>
    NEVER.has(word.replace(/(?<=caller|customer|patient)s$/, '')) &&
    !(at > 0 && /^(null|blank|fake|tester|client)$/.test(word));
  if (words.some((word, at) => never(word, at) || (KEYBOARD.test(word) && word !== 'iii'))) return true;
  if (words.length > 1 && words[0] === 'test') return true;
  if (words.length === 1)
    return /^[a-z]$/.test(plain) || (GENERIC.has(plain) && !REAL_ALONE.has(plain) && plain !== 'na');
  return words.every((word) => GENERIC.has(word) || /^[a-z]$/.test(word));
}
