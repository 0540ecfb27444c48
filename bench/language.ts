import { Command } from 'commander';
import { claimFigures, consentFigures, handoffFigures, nameFigures, personFigures } from './language/classifiers.js';
import { CorpusError } from './language/corpus.js';
import { dateFigures } from './language/dates.js';
import { figureLine } from './language/figure.js';

const SCORERS = [dateFigures, claimFigures, consentFigures, nameFigures, personFigures, handoffFigures];

function run(folder: string, options: { json?: boolean; misses?: boolean }): void {
  const figures = SCORERS.flatMap((score) => score(folder));
  const met = figures.every((figure) => figure.met !== false);
  process.exitCode = met ? 0 : 1;
  if (options.json) {
    const listed = figures.map((figure) => ({ ...figure, misses: options.misses ? figure.misses : undefined }));
    console.log(JSON.stringify({ met, figures: listed }));
    return;
  }
  for (const figure of figures) {
    console.log(figureLine(figure));
    if (options.misses) for (const miss of figure.misses) console.log(`      ${miss}`);
  }
  console.log(met ? '\nEvery target is met.' : '\nA target is missed.');
}

const command = new Command('npm run bench:language --')
  .description('Scores the language functions on labelled corpora. Exits 1 on a missed target, 2 on bad data.')
  .argument('<folder>', 'holds dates.jsonl, claims.jsonl, consent.jsonl, names.jsonl, human.jsonl and calls.jsonl')
  .option('--json', 'print one JSON object')
  .option('--misses', 'list the rows that count against each figure')
  .action(run);

try {
  command.parse();
} catch (error) {
  if (!(error instanceof CorpusError)) throw error;
  command.error(error.message, { exitCode: 2 });
}
