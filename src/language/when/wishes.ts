import type { Moment } from './calendar.js';
import { readDays, replaced } from './days.js';
import { isBareWeekday, weekdaysBetween } from './evaluate.js';
import { framesOf, hasDay, hasTime } from './frames.js';
import type { Frame, Phrase } from './terms.js';

const WEEK = [1, 2, 3, 4, 5, 6, 7];

function refusedWeekdays({ day, firstDay, lastDay }: Frame): number[] {
  if (firstDay?.term.weekday && lastDay?.term.weekday)
    return weekdaysBetween(firstDay.term.weekday, lastDay.term.weekday);
  if (isBareWeekday(day)) return [day.weekday];
  return day?.span && !day.span.from ? (day.span.weekdays ?? []) : [];
}

/** Narrows a wish by one refusal, as far as a range can express it. */
function narrowed(wish: Frame, refusal: Frame, moment: Moment): Frame {
  if (hasDay(refusal) && hasTime(refusal)) {
    // "Friday at three is no good, how about four" is still about Friday.
    return hasTime(wish) && !hasDay(wish) ? { ...wish, day: refusal.day } : wish;
  }
  // "I work nine to five" asks for later.
  if (refusal.after && refusal.before && !hasTime(wish)) return { ...wish, after: refusal.before };
  if (refusal.part && !refusal.clock && !hasTime(wish)) {
    const { after, before } = refusal.part;
    if (after === undefined) return { ...wish, part: { after: before } };
    return before === undefined || before >= 17 * 60 ? { ...wish, part: { before: after } } : wish;
  }
  if (wish.day && refusal.day && (wish.day.weekday || wish.day.calendar)) {
    const isSameWeekday = wish.day.weekday !== undefined && wish.day.weekday === refusal.day.weekday;
    return refusal.day.calendar && !isSameWeekday ? { ...wish, day: replaced(refusal.day, wish.day) } : wish;
  }
  if (wish.day?.date || !hasDay(refusal)) return wish;
  const refused = refusedWeekdays(refusal);
  if (refused.length > 0) {
    const weekdays = (wish.day?.span?.weekdays ?? WEEK).filter((weekday) => !refused.includes(weekday));
    return { ...wish, day: { span: { ...wish.day?.span, weekdays } } };
  }
  const [days] = refusal.day && !hasDay(wish) ? readDays(refusal.day, moment).choices : [];
  const start = days?.date ?? days?.from;
  const isImminent = start && start >= moment.today && start <= moment.today.plus({ days: 1 });
  return isImminent && refusal.day ? { ...wish, firstDay: { term: refusal.day, exclusive: true } } : wish;
}

/** What the caller wants, after corrections and refusals. */
export function wishesOf(all: readonly Phrase[], moment: Moment): Frame[] {
  const wishes = framesOf(all.filter(({ negated }) => !negated));
  const refused: Phrase[][] = [];
  for (const [index, phrase] of all.entries()) {
    if (!phrase.negated) continue;
    const continues = all[index - 1]?.negated && phrase.link !== 'apart' && phrase.link !== 'correction';
    if (continues) refused.at(-1)?.push(phrase);
    else refused.push([phrase]);
  }
  const refusals = refused.flatMap(framesOf);
  return (wishes.length > 0 ? wishes : [{}]).map((wish) =>
    refusals.reduce((kept: Frame, refusal) => narrowed(kept, refusal, moment), wish),
  );
}
