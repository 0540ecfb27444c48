import type { Business } from '../src/business/business.js';
import type { CallRecord, HandoffRule } from '../src/call/record.js';
import { sayPhone } from '../src/language/digits.js';
import { summaries } from './en.js';

const WHY: Record<HandoffRule, string> = {
  emergency: 'This may be an emergency.',
  requested: 'They asked for a person.',
  money: "It's about money.",
  legal: "It's a legal matter.",
  health: "It's a health question.",
  repeated: 'The assistant could not understand them.',
  format: 'The assistant could not help them.',
  limit: 'The assistant could not finish helping them.',
  failure: 'The assistant could not help them.',
};

const QUOTED_CHARS = 200;

/** What is spoken to staff. */
export const briefs = {
  transfer(record: Readonly<CallRecord>, { name: business, country }: Business): string {
    const { notes, from, handoffs, turns } = record;
    const number = notes.phone?.value ?? from;
    const sought = summaries.sought(record);
    const said = turns.slice(0, handoffs.at(-1)?.turn).findLast((turn) => turn.split(' ').length > 2);
    return [
      `A call for ${business}, from ${notes.name?.value ?? 'a caller'}${number ? `, on ${sayPhone(number, country)}` : ' whose number is withheld'}.`,
      WHY[handoffs.at(-1)?.rule ?? 'failure'],
      sought && `They wanted ${sought}.`,
      said && `They said: ${said.slice(0, QUOTED_CHARS).replace(/[.!?]*$/, '.')}`,
    ]
      .filter(Boolean)
      .join(' ');
  },
};
