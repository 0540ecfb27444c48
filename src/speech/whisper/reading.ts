export interface Word {
  /** Lower case, without punctuation. */
  text: string;
  /** The probability of its least likely token, before any favour. */
  chance: number;
}

/** One pass of the decoder over an utterance. */
export interface Reading {
  text: string;
  words: Word[];
  /** Whisper's own probability that the audio holds no speech. */
  noSpeech: number;
  /** True when it was cut off, in a loop or at the most tokens that the audio could hold. */
  runaway: boolean;
  /** The probability that the utterance starts with any of these words. */
  chanceOfOpening(words: readonly string[]): number;
}

/** What Whisper writes for sounds, and the lines that it learned from the silent ends of subtitled videos. */
const NEVER_SAID: Record<string, RegExp> = {
  filler: /^(?:you|the|so|oh)$/,
  sound: /^(?:(?:cough|coughs|coughing|ahem|beep|music|applause|laughter|silence|sigh|sighs|shh+|pf+t?)(?: |$))+$/,
  signOff: /\b(?:thanks|thank you)(?: so much| very much)? for watching\b/,
  plea: /\b(?:please|like and|forget to) subscribe\b/,
  credit: /\b(?:subtitles|captions|transcribed|transcription) by\b/,
  nextVideo: /\bin the next video\b/,
};
/** Callers do say these, so they are dropped only when the evidence is weak as well. */
const OFTEN_INVENTED = /^(?:thank you|thank you very much|thanks|bye|bye bye|okay)$/;

/** Joins tokens into words. Punctuation parts words, and its own probability counts for nothing. */
export function toWords(pieces: Word[]): Word[] {
  const words: Word[] = [];
  let open: Word | undefined;
  for (const piece of pieces) {
    const text = piece.text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
    if (text === '' || piece.text.startsWith(' ')) open = undefined;
    if (text === '') continue;
    if (!open) {
      open = { text: '', chance: 1 };
      words.push(open);
    }
    open.text += text;
    open.chance = Math.min(open.chance, piece.chance);
  }
  return words;
}

export function wordsOf(text: string): string[] {
  return (
    text
      .toLowerCase()
      .replace(/['’]/g, '')
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}

/** Steering is for the words that are not. */
export function isSettled(word: Word): boolean {
  return word.chance >= 0.7;
}

function plainText(reading: Reading): string {
  return reading.words.map((word) => word.text).join(' ');
}

/** The geometric mean of the words' probabilities. */
function confidence({ words }: Reading): number {
  return Math.exp(words.reduce((sum, word) => sum + Math.log(word.chance), 0) / words.length);
}

export function weakestChance({ words }: Reading): number {
  return Math.min(...words.map((word) => word.chance));
}

/** For a reading made with no prompt: a prompt makes Whisper expect speech. */
export function holdsNoWords(reading: Reading): boolean {
  const text = plainText(reading);
  if (text === '' || Object.values(NEVER_SAID).some((pattern) => pattern.test(text))) return true;
  if (OFTEN_INVENTED.test(text) && (reading.noSpeech > 0.5 || confidence(reading) < 0.15)) return true;
  // `noSpeech` runs high on clear digits and letters too, so it never counts against a number or a confident reading.
  if (text.replace(/\D/g, '').length >= 3) return false;
  const doubtful = confidence(reading) < (reading.noSpeech > 0.6 && reading.words.length <= 3 ? 0.4 : 0.1);
  return reading.noSpeech > 0.3 && doubtful;
}

export function isSure(reading: Reading): boolean {
  return !reading.runaway && confidence(reading) >= (reading.noSpeech < 0.5 ? 0.4 : 0.7);
}
