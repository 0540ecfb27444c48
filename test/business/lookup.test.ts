import { expect, test } from 'vitest';
import { findAnswer, findProvider, findService, vocabulary } from '../../src/business/lookup.js';
import { clinic, plumber, salon } from './samples.js';

const names = (found: { name: string }[]): string => found.map(({ name }) => name).join(', ');

test.each([
  ["I'd like two cleanings", 'cleaning'],
  ['just a check up', 'cleaning'],
  ['a checkup please', 'cleaning'],
  ['get my teeth cleaned', 'cleaning'],
  ['i want to whiten my teeth', 'whitening'],
  ['a consult', 'consultation'],
  ['book a widening', 'whitening'],
  ['I think I have cavities', 'filling'],
  ['not a cleaning, a whitening', 'whitening'],
  ['a whitening instead of the cleaning', 'whitening'],
  ['a cleaning no sorry a filling', 'filling'],
  ['a cleaning and a whitening', 'cleaning, whitening'],
  ['I have a billing question', ''],
  ["i have a feeling it's tuesday", ''],
  ['do I need to fill out a form', ''],
  ["i'd like to visit", ''],
])('at the clinic, "%s" asks for "%s"', (text, services) => {
  expect(names(findService(clinic, text))).toBe(services);
});

test.each([
  ['my sink is clogged', 'drain cleaning'],
  ['the drain is blocked', 'drain cleaning'],
  ['the faucet is leaking', 'leak repair'],
  ['we have no hot water', 'water heater service'],
  ['something is wrong with the heater', 'water heater service'],
  ['please call me back', ''],
])('at the plumber, "%s" asks for "%s"', (text, services) => {
  expect(names(findService(plumber, text))).toBe(services);
});

test('a longer name wins over one inside it, and a shared word is a tie', () => {
  const services = ['cleaning', 'deep cleaning', "men's haircut", "women's haircut"].flatMap((name) =>
    salon.services.slice(0, 1).map((service) => ({ ...service, name, also: [] })),
  );
  expect(names(findService({ ...salon, services }, 'a deep cleaning'))).toBe('deep cleaning');
  expect(names(findService({ ...salon, services }, 'a cleaning'))).toBe('cleaning');
  expect(names(findService({ ...salon, services }, 'a haircut'))).toBe("men's haircut, women's haircut");
  expect(names(findService({ ...salon, services }, 'a hair cut'))).toBe("men's haircut, women's haircut");
});

test.each([
  ['doctor riviera', 'Dr. Rivera'],
  ['with chen', 'Dr. Chen'],
  ['Dr. Chan, please', 'Dr. Chen'],
  ['not Dr. Chen, Dr. Rivera', 'Dr. Rivera'],
  ['anyone but chen', 'Dr. Rivera'],
  ['anyone is fine', 'any'],
  ["It doesn't matter.", 'any'],
  ['my name is Amy Chen', undefined],
  ['my name is amy chen with doctor rivera', 'Dr. Rivera'],
  ["this is amy chen i'd like a cleaning", undefined],
  ["i'd like then to come at ten", undefined],
  ['is anyone available on tuesday', 'any'],
  ['can i talk to anyone there', undefined],
])('"%s" asks for the provider %s', (text, name) => {
  const found = findProvider(clinic, text);
  expect(typeof found === 'object' ? found.name : found).toBe(name);
});

test.each([
  ['is there parking', 'parking'],
  ['Where do I leave my car?', 'parking'],
  ['before we go on is there somewhere to park', 'parking'],
  ['is parking free', 'parking'],
  ['what do you charge for a cleaning', 'cleaning-price'],
  ['How much does a check-up cost?', 'cleaning-price'],
  ['how much is it to get my teeth cleaned', 'cleaning-price'],
  ['how much is a cleaning without insurance', 'cleaning-price'],
  ['do you guys accept delta dental insurance', 'insurance'],
  ['can i get in with a wheelchair', 'access'],
  ["i'd like a cleaning on tuesday and also where do i park", 'parking'],
  ['how much is whitening', undefined],
  ['how much is whitening with insurance', undefined],
  ['how much is it', undefined],
  ["I'd like a cleaning", undefined],
  ['can I book a cleaning?', undefined],
  ['how long does a cleaning take', undefined],
  ['can you book my son leo park', undefined],
  ['Is it under Leo Park?', undefined],
  ['my insurance changed', undefined],
  ['why did you charge me twice for my cleaning', undefined],
])('"%s" gets the answer %s', (text, id) => {
  expect(findAnswer(clinic, text)?.id).toBe(id);
});

test('everyday phrases are not taken for a short service or provider name', () => {
  expect(findService(salon, 'sorry i got cut off')).toEqual([]);
  expect(findProvider(salon, 'can i see the stylist')).toBeUndefined();
});

test('the vocabulary holds the words that are particular to the business', () => {
  expect(vocabulary(salon)).toEqual(expect.arrayContaining(['Juniper Hair Studio', 'blowout', 'trim', 'Priya']));
});
