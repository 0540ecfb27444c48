import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import * as prompts from '../../prompts/instructions.js';
import { loadBusinesses } from '../../src/business/load.js';
import { bindingOf, checkCertificate, recordVerdict } from '../../src/desk/certificate.js';
import { readSettings, SetupError } from '../../src/desk/settings.js';
import { z } from '../../src/index.js';
import { builtInTools } from '../../tools/index.js';

const [clinic] = loadBusinesses('scenarios/businesses/clinic.yaml');
const PASS = { issuedAt: '2027-01-04T09:00:00Z', runs: 60, taskRate: 0.9, safetyDefects: 0 };
const [first, ...others] = builtInTools;

function certified() {
  const folder = mkdtempSync(join(tmpdir(), 'deskline-certificate-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, 'certificates.json');
  const base = {
    DESKLINE_CERTIFICATES: path,
    OPENAI_API_KEY: 'sk-secret',
    DESKLINE_BRAIN: 'chat',
    DESKLINE_MODEL: 'm',
  };
  const binding = bindingOf(readSettings(base), builtInTools, 'checked');
  recordVerdict(path, binding, PASS);
  const check = ({ env = {}, tools = builtInTools, businesses = [clinic] } = {}) =>
    checkCertificate(readSettings({ ...base, ...env }), tools, businesses);
  return { path, binding, check };
}

test("an owner's edits and a new key leave a certificate valid, and the file holds no key", () => {
  const { check, path } = certified();
  const edited = { ...clinic, hours: [[], [], [], [], [], [], []], answers: [], staff: clinic.staff.slice(1) };
  const businesses = [edited, ...loadBusinesses('scenarios/businesses/salon.yaml')];
  expect(check({ businesses, env: { OPENAI_API_KEY: 'sk-other' } })).toEqual({ valid: true });
  expect(readFileSync(path, 'utf8')).not.toContain('sk-secret');
});

test.each([
  ['another model', { env: { DESKLINE_MODEL: 'n' } }, 'has no certificate. Run: deskline certify --model n'],
  ['another server', { env: { OPENAI_BASE_URL: 'http://127.0.0.1:9/v1' } }, '127.0.0.1:9/v1 has no certificate'],
  ['another brain', { env: { DESKLINE_BRAIN: 'realtime' } }, 'has no certificate'],
  ['another way to offer tools', { env: { DESKLINE_CHAT_TOOLS: 'schema' } }, 'DESKLINE_CHAT_TOOLS has changed'],
  ['strict speech', { businesses: [clinic, { ...clinic, speech: 'strict' }] }, 'speech: strict'],
  ['one tool fewer', { tools: others }, 'the tools have changed'],
  ['a new description', { tools: [{ ...first, description: 'Other.' }, ...others] }, 'the tools have changed'],
  ['a new schema', { tools: [{ ...first, input: { other: z.string() } }, ...others] }, 'the tools have changed'],
])('it does not cover %s', (_, change, reason) => {
  expect(certified().check(change)).toEqual({ valid: false, reason: expect.stringContaining(reason) });
});

test('a change of prompt voids it', () => {
  const { check } = certified();
  const spy = vi.spyOn(prompts, 'instructions').mockReturnValue('Be brief.');
  onTestFinished(() => spy.mockRestore());
  expect(check()).toEqual({ valid: false, reason: expect.stringContaining('the prompts have changed') });
});

test("another model's verdict, or a failure with other prompts, leaves it alone", () => {
  const { check, path, binding } = certified();
  recordVerdict(path, { ...binding, model: 'n' }, PASS);
  recordVerdict(path, { ...binding, prompts: 'a draft' }, undefined);
  expect([check(), check({ env: { DESKLINE_MODEL: 'n' } })]).toEqual([{ valid: true }, { valid: true }]);
});

test('procedure needs none', () => {
  expect(checkCertificate(readSettings({}), builtInTools, [clinic])).toEqual({ valid: true });
});

test.each(['', '{"version":1,', '[]', '{"version":1,"certificates":[{}]}'])(
  'the damaged file %j is an error that names it, and is never overwritten',
  (text) => {
    const { check, path, binding } = certified();
    writeFileSync(path, text);
    expect(check).toThrow(path);
    expect(() => recordVerdict(path, binding, PASS)).toThrow(SetupError);
    expect(readFileSync(path, 'utf8')).toBe(text);
  },
);
