export interface Target {
  atLeast?: number;
  atMost?: number;
}

/** One share of some rows. Without rows it has no percentage, and can neither meet nor miss a target. */
export interface Figure {
  name: string;
  source: string;
  count: number;
  total: number;
  percent: number | null;
  target?: Target;
  met?: boolean;
  /** The rows that count against the figure. */
  misses: string[];
}

export interface Measure<Row> {
  name: string;
  counts: (row: Row) => boolean;
  /** Whether the counted rows are the faults, as false alarms are. */
  isFault?: boolean;
  /** Describes a row that counts against the figure. Without it none are listed. */
  show?: (row: Row) => string;
  /** By source. */
  targets?: Record<string, Target>;
}

export function figureOf<Row>(measure: Measure<Row>, source: string, rows: Row[]): Figure {
  const { name, counts, isFault = false, show } = measure;
  const counted = rows.map(counts);
  const count = counted.filter(Boolean).length;
  const percent = rows.length > 0 ? (100 * count) / rows.length : null;
  const target = measure.targets?.[source];
  const met =
    target && percent !== null ? percent >= (target.atLeast ?? 0) && percent <= (target.atMost ?? 100) : undefined;
  const misses = show && source === 'all' ? rows.filter((_, index) => counted[index] === isFault).map(show) : [];
  return { name, source, count, total: rows.length, percent, target, met, misses };
}

export function figureLine({ name, source, count, total, percent, target, met }: Figure): string {
  const goal = target && (target.atLeast === undefined ? `≤ ${target.atMost}%` : `≥ ${target.atLeast}%`);
  return [
    (source === 'all' ? name : `  ${source}`).padEnd(48),
    `${count}/${total}`.padStart(10),
    (percent === null ? 'no rows' : `${percent.toFixed(1)}%`).padStart(8),
    met === undefined ? '' : `${met ? 'meets' : 'MISSES'} ${goal}`,
  ]
    .join('  ')
    .trimEnd();
}
