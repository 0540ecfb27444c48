import { expect, test } from 'vitest';
import { looksLikePlaceholder } from '../../src/language/placeholder.js';

test.each([
  'Caller Caller',
  'John Doe',
  'Jane Doe',
  'Test User',
  'Unknown',
  'N/A',
  'First Last',
  '[name]',
  'New Patient',
  'asdf',
  '',
  'Not Provided',
  'Dana Unknown',
  'Patient 1',
  'The Caller',
  'Your Name',
  'xxx',
  'Test Test',
  'Guest',
])('"%s" looks made up', (name) => {
  expect(looksLikePlaceholder(name)).toBe(true);
});

test.each([
  'Dana Sample',
  'Christopher Guest',
  'Maria Doe',
  'John Smith',
  'Will Power',
  'Li Na',
  'An Nguyen',
  'Chris Null',
  'Henry Ford III',
  '王伟',
  "Siobhan O'Brien",
  'Lee Lee',
])('%s is a real name', (name) => {
  expect(looksLikePlaceholder(name)).toBe(false);
});
