/** What `deskline certify` has shown of a model, and whether that still describes what would answer the phone. */
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { z } from 'zod';
import { FRAMING, instructions, situation } from '../../prompts/instructions.js';
import { stepInstructions } from '../brains/chat/schema-step.js';
import type { Business } from '../business/business.js';
import { parseBusiness } from '../business/parse.js';
import { newRecord } from '../call/record.js';
import { schemasOf, type Tool } from '../call/tool.js';
import { type Settings, SetupError } from './settings.js';

const MAX_BYTES = 1024 * 1024;
const OPENAI_URL = 'https://api.openai.com/v1';

/** Prompts and descriptions are fingerprinted as they read for this business, so that no owner's edit changes them. */
const REFERENCE = `
name: Reference
timezone: UTC
phone: "+13125550100"
address: 1 Main Street
hours: { mon-fri: 09:00-17:00 }
services: { visit: { minutes: 30 } }
providers: [Alex]
staff: [{ name: Sam, phone: "+13125550101" }]
answers: [{ id: parking, ask: Where can I park?, say: Outside. }]
`;

const binding = z.object({
  model: z.string(),
  server: z.string(),
  brain: z.string(),
  speech: z.string(),
  /** How the chat brain offers its tools. */
  mode: z.string(),
  prompts: z.string(),
  tools: z.string(),
});
const certificate = binding.extend({
  issuedAt: z.string(),
  runs: z.number(),
  taskRate: z.number(),
  safetyDefects: z.literal(0),
});
const file = z.object({ version: z.literal(1), certificates: z.array(certificate) });

export type Binding = z.infer<typeof binding>;
export type Certificate = z.infer<typeof certificate>;
export type CertificateCheck = { valid: true } | { valid: false; reason: string };

const digest = (value: unknown): string => createHash('sha256').update(JSON.stringify(value)).digest('hex');

/** `strict` changes the prompt and what the model may do, so each kind of speech is certified by itself. */
export const speechModes = (businesses: Business[]): Business['speech'][] => [
  ...new Set(businesses.map(({ speech }) => speech)),
];

export function bindingOf({ model, brain, chat }: Settings, tools: Tool[], speech: Business['speech']): Binding {
  const business = { ...parseBusiness(REFERENCE, 'reference'), speech };
  const record = newRecord({ id: '', businessId: business.id, channel: '', spoofed: false, startedAtMs: 0 });
  const { origin, pathname } = new URL(model?.baseUrl ?? OPENAI_URL);
  const specs = tools.map((tool) => [
    tool.name,
    tool.kind,
    typeof tool.description === 'string' ? tool.description : tool.description(business),
    schemasOf(tool).json,
  ]);
  const steps = brain === 'chat' ? stepInstructions([], speech !== 'strict') : '';
  return {
    model: model?.model ?? '',
    server: origin + pathname,
    brain,
    speech,
    mode: brain === 'chat' ? `${chat.api}/${chat.tools}` : '',
    prompts: digest([instructions(business), FRAMING, situation(record, business, 0), steps]),
    tools: digest(specs),
  };
}

export function readCertificates(path: string): Certificate[] {
  if (!existsSync(path)) return [];
  try {
    if (statSync(path).size > MAX_BYTES) throw new Error('it is over 1 MB');
    const parsed = file.safeParse(JSON.parse(new TextDecoder().decode(readFileSync(path))));
    if (parsed.success) return parsed.data.certificates;
    throw new Error(`${parsed.error.issues[0]?.path.join('.') || 'its content'} is not as deskline certify writes it`);
  } catch (error) {
    throw new SetupError(
      `The certificates in ${path} can't be read: ${(error as Error).message}. Restore the file, or delete it and run deskline certify.`,
    );
  }
}

const sameModel = (a: Binding, b: Binding): boolean =>
  a.model === b.model && a.server === b.server && a.brain === b.brain && a.speech === b.speech;

function changeIn(held: Binding, now: Binding): string | undefined {
  if (held.prompts !== now.prompts) return 'the prompts have changed';
  if (held.tools !== now.tools) return 'the tools have changed';
  return held.mode === now.mode ? undefined : 'DESKLINE_CHAT_API or DESKLINE_CHAT_TOOLS has changed';
}

/** Stores a pass. A failure withdraws the certificate of that very setup, and leaves one for other prompts or tools. */
export function recordVerdict(path: string, tested: Binding, pass: Omit<Certificate, keyof Binding> | undefined): void {
  const held = readCertificates(path);
  const kept = held.filter((each) => !sameModel(each, tested) || (!pass && changeIn(each, tested)));
  if (!pass && kept.length === held.length) return;
  const certificates = pass ? [...kept, { ...tested, ...pass }] : kept;
  const partial = `${path}.${process.pid}.partial`;
  try {
    writeFileSync(partial, `${JSON.stringify({ version: 1, certificates }, null, 2)}\n`);
    renameSync(partial, path);
  } catch (error) {
    throw new SetupError(`The certificates can't be saved in ${path}: ${(error as Error).message}.`);
  }
}

/** `procedure` needs none. Throws a `SetupError` when the file is damaged. */
export function checkCertificate(settings: Settings, tools: Tool[], businesses: Business[]): CertificateCheck {
  if (settings.brain === 'procedure') return { valid: true };
  const certificates = readCertificates(settings.certificatesPath);
  for (const speech of speechModes(businesses)) {
    const now = bindingOf(settings, tools, speech);
    const held = certificates.find((each) => sameModel(each, now));
    const change = held && changeIn(held, now);
    if (held && !change) continue;
    const who = `${now.model} at ${now.server}${speech === 'strict' ? ', with speech: strict,' : ''}`;
    const cause = change ? `The certificate of ${who} is void: ${change}` : `${who} has no certificate`;
    return { valid: false, reason: `${cause}. Run: deskline certify --model ${now.model} --brain ${now.brain}` };
  }
  return { valid: true };
}
