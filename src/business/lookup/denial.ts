/** A fault or a service that the caller mentions only to rule it out. */
const FAULT = /^(leak|drip|puddle|seep|clog|block|backed|backing|plugged|stain)/;
const NO_FAULT = [
  /\b(not|isnt|arent|wasnt|doesnt|hasnt|never|nothing|nothings|nothing is)( even| really| actually| been)?( an?| any)?$/,
  /\b(not|dont|doesnt|didnt|havent|cant) (have|got|see|seen|find|think (its|it is|theres|there is))( an?| any)?$/,
  /\bno (signs? of|actual|visible|active|water|gas)( an?| any)?$/,
];
const ABSENT = /\b(without|(isnt|wasnt)(?= a))( an?| any| the)?$/;
const OPENING_NO = /^((no|oh|wait|sorry|actually|well|ok|okay|yes|yeah) )*no$/;
const STATES_ABSENCE = /\b(theres|is|are|have|has|got|with|but|and|see) no$/;
const AFTER_ABSENCE = /^(\w+ ){1,2}(or (anything|nothing)|just|needed|though|this time|at all)\b/;
const LISTED = / \w+ n?or( an?| any)?$/;

/**
 * Whether the words deny what is named at `at`: "no leak or anything", "it isn't dripping". A bare "no" that opens the
 * turn, or `followsAnother` service, is more often a correction: "a cleaning no whitening".
 */
export function isDenied(words: string[], at: number, followsAnother: boolean): boolean {
  const before = words.slice(Math.max(0, at - 8), at).join(' ');
  const isFault = FAULT.test(words[at] ?? '');
  const lead = isFault ? before.replace(LISTED, '') : before;
  if (ABSENT.test(lead) || (isFault && NO_FAULT.some((pattern) => pattern.test(lead)))) return true;
  if (!/\bno$/.test(lead)) return false;
  if (lead !== before || STATES_ABSENCE.test(lead) || AFTER_ABSENCE.test(words.slice(at, at + 5).join(' ')))
    return true;
  return !OPENING_NO.test(lead) && (isFault || !followsAnother);
}
