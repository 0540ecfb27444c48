import { expect, test, vi } from 'vitest';
import { startConsole, textOf } from '../support/console.js';

const refuse = (): never => {
  throw new Error('it is gone');
};

test.each([
  [true, 503, "The database isn't answering"],
  [false, 500, 'Something broke'],
])('a page that fails, with the database lost: %s', async (lost, status, title) => {
  const { desk, owner, server } = await startConsole();
  expect((await fetch(`${server.url}/readyz`)).status).toBe(200);
  const { read } = desk.store.scope.database;
  const selectFrom = read.selectFrom.bind(read);
  const spy = vi
    .spyOn(read, 'selectFrom')
    .mockImplementation((table) => (lost || table === 'tasks' ? refuse() : selectFrom(table)));
  const response = await owner.send('inbox');
  spy.mockRestore();
  expect(response.status).toBe(status);
  expect(textOf(await response.text())).toContain(title);
  expect((await owner.send('inbox')).status).toBe(200);
});
