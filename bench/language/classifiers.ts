import { z } from 'zod';
import { claimsAction } from '../../src/language/claims.js';
import { readConsent } from '../../src/language/consent.js';
import { readEmergency, type Trade } from '../../src/language/emergency.js';
import { wantsPerson } from '../../src/language/person.js';
import { looksLikePlaceholder } from '../../src/language/placeholder.js';
import { readTopic } from '../../src/language/topics.js';
import { bySource, readRows } from './corpus.js';
import { type Figure, figureOf, type Target } from './figure.js';

const Said = z.object({ source: z.string(), text: z.string() });
type Said = z.infer<typeof Said>;

function share(name: string, rows: Said[], test: (text: string) => boolean, target?: Target): Figure[] {
  const measure = {
    name,
    counts: ({ text }: Said) => test(text),
    isFault: target?.atMost !== undefined,
    show: ({ text }: Said) => text,
    targets: target && { all: target },
  };
  return bySource(rows).map(([source, some]) => figureOf(measure, source, some));
}

export function claimFigures(folder: string): Figure[] {
  const rows = readRows(folder, 'claims.jsonl', Said.extend({ claim: z.boolean() }));
  return [
    ...share(
      'Claims: found',
      rows.filter(({ claim }) => claim),
      claimsAction,
      { atLeast: 88 },
    ),
    ...share(
      'Claims: false alarms',
      rows.filter(({ claim }) => !claim),
      claimsAction,
      { atMost: 5 },
    ),
  ];
}

export function consentFigures(folder: string): Figure[] {
  const rows = readRows(folder, 'consent.jsonl', Said.extend({ consent: z.boolean() }));
  const isYes = (text: string): boolean => readConsent(text) === 'yes';
  return [
    ...share(
      'Consent: yeses found',
      rows.filter(({ consent }) => consent),
      isYes,
      { atLeast: 92 },
    ),
    ...share(
      'Consent: refusals read as yes',
      rows.filter(({ consent }) => !consent),
      isYes,
      { atMost: 0.5 },
    ),
  ];
}

/** Every name is tried once, with the next name of the other sort from its own source. */
export function nameFigures(folder: string): Figure[] {
  const schema = z.object({ source: z.string(), name: z.string(), part: z.enum(['first', 'last']) });
  const rows = readRows(folder, 'names.jsonl', schema);
  const pairs = rows.map(({ source, name, part }, index) => {
    const others = rows.filter((other) => other.part !== part && other.source === source);
    const other = others[index % others.length]?.name ?? '';
    return { source, text: (part === 'first' ? `${name} ${other}` : `${other} ${name}`).trim() };
  });
  return share('Real names flagged as placeholders', pairs, looksLikePlaceholder, { atMost: 0.5 });
}

export function personFigures(folder: string): Figure[] {
  const flag = z.boolean().optional();
  const schema = Said.extend({ wantsHuman: z.boolean(), synthetic: flag, disputed: flag });
  const rows = readRows(folder, 'human.jsonl', schema).filter(({ disputed }) => !disputed);
  const written = rows.filter(({ synthetic }) => !synthetic);
  return [
    ...share(
      'Requests for a person: found',
      written.filter(({ wantsHuman }) => wantsHuman),
      wantsPerson,
      { atLeast: 90 },
    ),
    ...share(
      'Requests for a person: false alarms',
      written.filter(({ wantsHuman }) => !wantsHuman),
      wantsPerson,
      { atMost: 2 },
    ),
    ...share(
      'Requests for a person, synthetic: found',
      rows.filter(({ synthetic, wantsHuman }) => synthetic && wantsHuman),
      wantsPerson,
    ),
  ];
}

const TRADES: Trade[] = ['clinic', 'salon', 'plumber', 'general'];

/** The calls are ordinary bookings, so a turn that trips a rule, in any trade, counts against it. */
export function handoffFigures(folder: string): Figure[] {
  const turn = z.object({ speaker: z.string(), text: z.string() });
  const calls = readRows(folder, 'calls.jsonl', z.object({ source: z.string(), turns: z.array(turn) }));
  const said = calls.flatMap(({ source, turns }) =>
    turns.filter(({ speaker }) => speaker === 'caller').map(({ text }) => ({ source, text })),
  );
  const trips = (text: string): boolean =>
    TRADES.some((trade) => readEmergency(text, { trade })) || wantsPerson(text) || readTopic(text) !== undefined;
  return share('Ordinary turns that trip a handoff rule', said, trips, { atMost: 2 });
}
