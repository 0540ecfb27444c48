import type { IntakeField } from '../../../business/business.js';
import { type Heard, miss, partsOf, speak, type Work } from '../plan.js';

/** How a turn stands to one detail. */
export interface Stance {
  isAsked: boolean;
  /** It names the detail, or it corrects something that no other detail has claimed. */
  mayAmend: boolean;
}

/** True when the turn spoke to the detail. */
export type Taker = (work: Work, heard: Heard, stance: Stance) => Promise<boolean>;

export function keepPart(work: Work, field: IntakeField, part: string): true {
  work.plan.partial = { field, parts: [...partsOf(work, field), part] };
  work.understood = true;
  return true;
}

export function refuseValue(work: Work, field: IntakeField, line: string): true {
  speak(work, line);
  miss(work, field);
  return true;
}
