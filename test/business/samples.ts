import { readFileSync } from 'node:fs';
import type { Business } from '../../src/business/business.js';
import { parseBusiness } from '../../src/business/parse.js';

function sample(name: string): Business {
  const file = new URL(`../../scenarios/businesses/${name}.yaml`, import.meta.url);
  return parseBusiness(readFileSync(file, 'utf8'), name);
}

export const clinic = sample('clinic');
export const salon = sample('salon');
export const plumber = sample('plumber');

const SMALLEST = {
  name: 'Corner Shop',
  timezone: 'America/Chicago',
  phone: '+13125550140',
  hours: '{ mon-fri: 9am-5pm }',
  services: '{ fitting: 30 }',
  staff: '[{ name: Sam, phone: +13125550141 }]',
};

/** The smallest valid file, one key a line, with some keys replaced or added from line 7 on. */
export function fileWith(keys: Record<string, string> = {}): string {
  return Object.entries({ ...SMALLEST, ...keys })
    .map(([key, value]) => `${key}: ${value}\n`)
    .join('');
}

export function businessWith(keys: Record<string, string> = {}): Business {
  return parseBusiness(fileWith(keys), 'shop.yaml');
}
