import { combined, replaced } from './days.js';
import type { Frame, Phrase } from './terms.js';

export const hasDay = (frame: Frame): boolean => Boolean(frame.day ?? frame.firstDay ?? frame.lastDay);
export const hasTime = (frame: Frame): boolean => Boolean(frame.clock ?? frame.after ?? frame.before ?? frame.part);

/** The fields that a phrase fills. */
function fieldsOf({ day, clock, part, soonest, relation }: Phrase): Frame {
  const opens = relation === 'after' || relation === 'from';
  const fields: Frame = soonest ? { soonest } : {};
  if (part) fields.part = part;
  if (clock) fields[relation === 'at' ? 'clock' : opens ? 'after' : 'before'] = clock;
  if (day && (relation === 'at' || clock || part)) fields.day = day;
  else if (day)
    fields[opens ? 'firstDay' : 'lastDay'] = { term: day, exclusive: relation === 'after' || relation === 'before' };
  return fields;
}

/** The frame with the fields added, unless one of them is taken. */
function filled(frame: Frame, fields: Frame, link: Phrase['link']): Frame | undefined {
  const day = frame.day && fields.day ? combined(frame.day, fields.day) : (fields.day ?? frame.day);
  if (frame.day && fields.day && (!day || link === 'or')) return undefined;
  if (link === 'or' && hasTime(frame) && hasTime(fields)) return undefined;
  if (link === 'or' && hasDay(frame) && hasDay(fields)) return undefined;
  for (const key of ['clock', 'after', 'before', 'firstDay', 'lastDay'] as const)
    if (frame[key] && fields[key]) return undefined;
  if (frame.part && fields.part) {
    const after = Math.max(frame.part.after ?? 0, fields.part.after ?? 0);
    const before = Math.min(frame.part.before ?? Infinity, fields.part.before ?? Infinity);
    if (after >= before) return undefined;
    const part = { ...fields.part, after: after || undefined, before: Number.isFinite(before) ? before : undefined };
    return { ...frame, ...fields, day, part };
  }
  return { ...frame, ...fields, day };
}

function corrected(frame: Frame, fields: Frame): Frame {
  const kept = { ...frame };
  if (hasDay(fields)) Object.assign(kept, { day: undefined, firstDay: undefined, lastDay: undefined });
  if (hasTime(fields)) Object.assign(kept, { clock: undefined, after: undefined, before: undefined });
  // "After three, no, four" is still a bound.
  if (fields.clock && !frame.clock && Boolean(frame.after) !== Boolean(frame.before) && fields.clock.bare) {
    return { ...kept, [frame.after ? 'after' : 'before']: fields.clock };
  }
  if (hasTime(fields) && (frame.clock || fields.clock?.half)) kept.part = undefined;
  return { ...kept, ...fields, ...(frame.day && fields.day && { day: replaced(frame.day, fields.day) }) };
}

/** Alternatives share what only one of them says: "tuesday at two or three", "monday or friday next week, mornings". */
function shared(frames: Frame[], links: Phrase['link'][]): Frame[] {
  for (let index = 1; index < frames.length; index++) {
    const [left, right] = [frames[index - 1], frames[index]] as [Frame, Frame];
    if (!hasDay(right) && right.clock && !right.clock.half && !right.part) {
      right.clock = { ...right.clock, hours: right.clock.hours ?? left.clock?.hours ?? left.part?.hours };
    }
    if (!hasDay(right)) Object.assign(right, { day: left.day, firstDay: left.firstDay, lastDay: left.lastDay });
    else if (left.day && right.day && !right.day.span && links[index] !== 'apart')
      right.day = replaced(left.day, right.day);
  }
  for (let index = frames.length - 1; index > 0; index--) {
    const [left, right] = [frames[index - 1], frames[index]] as [Frame, Frame];
    if (links[index] === 'apart') continue;
    if (!hasTime(left))
      Object.assign(left, { clock: right.clock, after: right.after, before: right.before, part: right.part });
    if (!hasDay(left)) left.day = right.day;
    if (left.clock && right.clock && !left.clock.half && left.clock.hour % 12 <= right.clock.hour % 12) {
      left.clock = { ...left.clock, half: right.clock.half === '24h' ? undefined : right.clock.half };
      left.clock.hours ??= right.clock.hours;
      left.part ??= right.part;
    }
    if (left.day?.weekday && right.day?.weekday && right.day.span && !left.day.calendar && !left.day.which) {
      left.day = { span: right.day.span, ...left.day };
    }
    if (
      left.day?.calendar &&
      right.day?.calendar &&
      left.day.calendar.month === undefined &&
      left.day.calendar.day < right.day.calendar.day
    ) {
      left.day = { ...left.day, calendar: { ...right.day.calendar, day: left.day.calendar.day } };
    }
  }
  return frames;
}

/** Gathers phrases into wishes. A correction overwrites; any other rival starts a new wish. */
export function framesOf(all: readonly Phrase[]): Frame[] {
  let frames: Frame[] = [];
  let links: Phrase['link'][] = [];
  // A correction reaches over all that follows it directly: "no, wednesday at four".
  let correcting = false;
  let fresh: Frame = {};
  for (const phrase of all) {
    const fields = fieldsOf(phrase);
    const frame = frames.at(-1);
    correcting = phrase.link === 'correction' || (correcting && phrase.link === 'adjacent');
    if (phrase.link === 'correction') fresh = {};
    const overwrites = correcting && ((hasDay(fields) && !hasDay(fresh)) || (hasTime(fields) && !hasTime(fresh)));
    fresh = { ...fresh, ...fields };
    if (frame && overwrites) {
      [frames, links] = [[corrected(shared(frames, links).at(-1) ?? frame, fields)], ['apart']];
      continue;
    }
    const merged = frame && filled(frame, fields, phrase.link);
    if (merged) frames[frames.length - 1] = merged;
    else {
      frames.push(fields);
      links.push(phrase.link);
    }
  }
  return shared(frames, links);
}
