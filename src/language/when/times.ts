import type { Clock, Frame, Part } from './terms.js';

/** Minutes since midnight. */
export interface TimeChoice {
  time?: number;
  after?: number;
  before?: number;
}

const DAY_MINUTES = 24 * 60;
const LONGEST_WINDOW_MINUTES = 12 * 60;

function minutesOf({ hour, minute, half, hours: own }: Clock, part: Part | undefined): number[] {
  const at = (hours: number): number => (hours * 60 + minute + DAY_MINUTES) % DAY_MINUTES;
  if (half === '24h') return [at(hour)];
  if (half) return [at((hour % 12) + (half === 'pm' ? 12 : 0))];
  const [from, to] = own ?? part?.hours ?? [0, 24];
  // People say "twelve in the morning" for both noon and midnight.
  const isUnclear = hour === 12 && minute >= 0 && from === 1;
  const hours = [0, 12, 24].map((base) => base + (hour % 12)).filter((each) => each >= from && each < to);
  return (isUnclear ? [0, 12] : hours).map(at);
}

function windows(after: Clock, before: Clock, part: Part | undefined): TimeChoice[] {
  const fitting = (starts: number[], ends: number[]): TimeChoice[] =>
    starts.flatMap((start) =>
      ends
        .map((end) => end || DAY_MINUTES)
        .filter((end) => end > start && (end - start <= LONGEST_WINDOW_MINUTES || Boolean(after.half && before.half)))
        .map((end) => ({ after: start, before: end === DAY_MINUTES ? undefined : end })),
    );
  // The part of the day may belong to one end only: "eleven to two in the afternoon".
  const attempts = [
    fitting(minutesOf(after, part), minutesOf(before, part)),
    fitting(minutesOf(after, undefined), minutesOf(before, part)),
    fitting(minutesOf(after, part), minutesOf(before, undefined)),
  ];
  return attempts.find((found) => found.length > 0) ?? minutesOf(after, part).map((start) => ({ after: start }));
}

/** The times of day that a wish can mean. There are two when am or pm was left out. */
export function readTimes({ clock, after, before, part }: Frame): TimeChoice[] {
  if (clock) {
    const hours = clock.orFromHour ? windows({ hour: clock.orFromHour, minute: 0 }, { ...clock, minute: 0 }, part) : [];
    return [...minutesOf(clock, part).map((time) => ({ time })), ...hours];
  }
  if (after && before) return windows(after, before, part);
  if (after) {
    return minutesOf(after, part).map((start) => ({
      after: start,
      before: (part?.before ?? 0) > start ? part?.before : undefined,
    }));
  }
  if (before) {
    return minutesOf(before, part).map((end) => ({
      after: (part?.after ?? end) < end ? part?.after : undefined,
      before: end,
    }));
  }
  return [{ after: part?.after, before: part?.before }];
}
