import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { loadBusinesses } from '../../src/business/load.js';
import { fileWith } from './samples.js';

function folderWith(files: Record<string, string | Buffer>): string {
  const folder = mkdtempSync(join(tmpdir(), 'deskline-business-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

test('a folder gives one business for each YAML file, and a file gives one', () => {
  const folder = folderWith({
    'a.yaml': fileWith(),
    'b.yml': fileWith({ id: 'b', phone: '+13125550150' }),
    'notes.txt': '',
  });
  expect(loadBusinesses(folder).map(({ id }) => id)).toEqual(['corner-shop', 'b']);
  expect(loadBusinesses(join(folder, 'b.yml'))).toHaveLength(1);
});

test('two businesses can share neither an id nor a phone number', () => {
  const folder = folderWith({ 'a.yaml': fileWith(), 'b.yaml': fileWith() });
  expect(() => loadBusinesses(folder)).toThrow(/b\.yaml:1: The id .*a\.yaml.*\n.*b\.yaml:3: The phone/);
});

test('a missing path, an empty folder and a file that is not UTF-8 each say so', () => {
  expect(() => loadBusinesses(join(folderWith({}), 'gone.yaml'))).toThrow('no such file or folder');
  expect(() => loadBusinesses(folderWith({}))).toThrow('no .yaml or .yml file');
  expect(() => loadBusinesses(folderWith({ 'a.yaml': Buffer.from(fileWith(), 'utf16le') }))).toThrow(
    'Save it as UTF-8',
  );
});
