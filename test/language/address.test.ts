import { expect, test } from 'vitest';
import { addressWasSaid, readAddress } from '../../src/language/address.js';

test.each([
  ['four ten harbor street apartment two b', '410 Harbor Street Apartment 2B'],
  ["Um, it's 410 Harbor St., Apt. 2B, Chicago, IL 60601.", '410 Harbor St Apt 2B, Chicago, IL 60601'],
  ['twelve oh five north elm avenue and the sink is blocked', '1205 North Elm Avenue'],
  ['two hundred five oak lane in denver', '205 Oak Lane, Denver'],
  ['fifteen hundred west forty second street', '1500 West 42nd Street'],
  ['one two three first avenue', '123 1st Avenue'],
  ['apartment 4 at 88 Pine Road', '88 Pine Road Apartment 4'],
  ['221b baker street', '221B Baker Street'],
  ['ninety broadway', '90 Broadway'],
  ['77 camino real', '77 Camino Real'],
  ['12 saint james court please', '12 Saint James Court'],
  ['9 old mill road eight oh two oh three', '9 Old Mill Road, 80203'],
  ['410 harbor street no sorry 412 harbor street', '412 Harbor Street'],
  ['410 harbor street sorry four twelve', '412 Harbor Street'],
  ['four ten no sorry four twelve harbor street', '412 Harbor Street'],
  ['410 harbor street come at 3 sharp', '410 Harbor Street'],
  ['one second', undefined],
  ['tuesday at 3 pm', undefined],
  ['why do you need it', undefined],
])('asked, the address in "%s" is %s', (text, address) => {
  expect(readAddress(text, { asked: true })).toBe(address);
});

test.each([
  ['i have a leak at four ten harbor street can you come tuesday', '410 Harbor Street'],
  ['my address is 77 camino real', '77 Camino Real'],
  ["tomorrow at 9 I'm at 12 Elm Road", '12 Elm Road'],
  ['i have two blocked drains', undefined],
  ["it's a ten minute drive", undefined],
  ['3 works either way', undefined],
])('unasked, the address in "%s" is %s', (text, address) => {
  expect(readAddress(text, { asked: false })).toBe(address);
});

test('an address traces only when each of its numbers and words was said', () => {
  const turns = ['four ten harbour street', 'apartment two b'];
  expect(addressWasSaid('410 Harbor St, Apt 2B', turns)).toBe(true);
  expect(addressWasSaid('411 Harbor Street', turns)).toBe(false);
  expect(addressWasSaid('410 Main Street', turns)).toBe(false);
  expect(addressWasSaid('410 Harbor Street, Chicago', turns)).toBe(false);
  expect(addressWasSaid('', turns)).toBe(false);
});
