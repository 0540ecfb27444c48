import type { Command } from 'commander';
import { readSettings, SetupError } from '../desk/settings.js';
import { isPostgresUrl, readAddress } from '../store/postgres/address.js';
import { print, table } from './stored.js';

const databaseUrl = (): string => readSettings(process.env, { typed: true }).databaseUrl;

export function addDbCommand(program: Command): void {
  const db = program.command('db').description('back the database up, or move it to PostgreSQL');

  db.command('backup')
    .description('write a backup of the database to a new file, while it is in use')
    .argument('<file>', 'a file that does not exist yet')
    .action(async (file: string, _options, command: Command) => {
      await (await import('../store/backup.js')).backUp(databaseUrl(), file);
      print(command, [`Backed up to ${file}.`]);
    });

  db.command('copy')
    .description('copy a SQLite installation into the empty PostgreSQL database that DATABASE_URL names')
    .argument('[file]', 'the SQLite file, which is not changed', 'deskline.db')
    .action(async (file: string, _options, command: Command) => {
      const url = databaseUrl();
      const { isPostgres } = await import('../store/store.js');
      if (!isPostgres(url) || isPostgresUrl(file)) {
        throw new SetupError('Set DATABASE_URL to the PostgreSQL database, and give the SQLite file to copy into it.');
      }
      const counts = await (await import('../store/postgres/copy.js')).copyToPostgres(file, url);
      const rows = [...counts].filter(([, count]) => count > 0).map(([name, count]) => [name, String(count)]);
      print(command, [
        ...table(['Table', 'Rows'], rows),
        `Copied ${file} to ${readAddress(url).name}. Every count matches.`,
        `A server that still runs on ${file} must be stopped: what it stores from now on is not in the copy.`,
      ]);
    });
}
