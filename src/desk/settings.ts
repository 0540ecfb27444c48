import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { z } from 'zod';
import { VOICE_PATHS, type VoicePath } from '../call/voice-paths.js';

/** A mistake in how Deskline was set up or invoked. The CLI prints its message alone. */
export class SetupError extends Error {}

/** One model behind OpenAI or a compatible server. */
export interface ModelSettings {
  model: string;
  /** Absent for OpenAI itself. */
  baseUrl?: string;
  apiKey?: string;
  /** How long the model may keep a caller waiting. */
  timeoutMs: number;
}

export interface Settings {
  host: string;
  port: number;
  /** The origin, and any path prefix, at which Twilio reaches this server. No trailing slash. */
  publicUrl?: string;
  databaseUrl: string;
  businessPath: string;
  pricesPath: string;
  certificatesPath: string;
  /** Whether `serve` lets a model with no certificate write, or has `procedure` take over at its first write. */
  uncertified: 'procedure' | 'allow';
  logLevel: string;
  voice: VoicePath;
  brain: 'procedure' | 'chat' | 'realtime';
  /** The brain's model. `procedure` has one only when `DESKLINE_MODEL` names it. */
  model?: ModelSettings;
  chat: { api: 'responses' | 'completions'; tools: 'native' | 'schema' | 'auto' };
  realtime: { voice: string; transcriptionModel: string };
  supervisor?: ModelSettings & { threshold: number; whenUnavailable: 'stop' | 'continue' };
  twilio: { accountSid?: string; authToken?: string; baseUrl?: string; smsFrom?: string };
  speech: { modelsDir?: string; recognizer?: string; voice?: string; hubUrl?: string };
  drainMs: number;
  /** How many calls this server puts on the agent at once. */
  maxCalls: number;
  /** Turns on `/metrics`, for whoever sends it. */
  metricsToken?: string;
  /** Every variable that is set, for the secrets that a business file names. */
  variables: Readonly<Record<string, string | undefined>>;
}

/** A file that ships with the package, whether this runs from source or from `dist`. */
export const packageFile = (path: string): string =>
  fileURLToPath(new URL(path, import.meta.url.replace(/(dist\/)?src\/desk\/[^/]+$/, '')));

const text = z.string().optional();
const url = z
  .url({ protocol: /^(https?|wss?)$/, error: 'must be a URL such as https://desk.example.com' })
  .transform((value) => value.replace(/\/+$/, ''))
  .optional();
const number = (min: number, max: number): z.ZodType<number> => {
  const error = `must be a number from ${min} to ${max}`;
  return z.coerce.number({ error }).min(min, error).max(max, error);
};
const oneOf = <const Name extends string>(...names: Name[]): z.ZodType<Name> =>
  z
    .string()
    .toLowerCase()
    .pipe(z.enum(names, `must be one of ${names.join(', ')}`));

/** On `local` every call shares one recogniser and one voice, and neither uses more than four cores. */
const DEFAULT_MAX_CALLS = { realtime: 200, relay: 500, local: 2 * Math.min(4, availableParallelism()) };

const environment = z.object({
  HOST: z.string().default('127.0.0.1'),
  PORT: number(0, 65_535).default(3000),
  PUBLIC_URL: url,
  DATABASE_URL: z.string().default('deskline.db'),
  LOG_LEVEL: oneOf('debug', 'info', 'warn', 'error', 'silent').default('info'),
  DESKLINE_BUSINESS: text,
  DESKLINE_PRICES: text,
  DESKLINE_CERTIFICATES: z.string().default('deskline-certificates.json'),
  DESKLINE_UNCERTIFIED: oneOf('procedure', 'allow').default('procedure'),
  DESKLINE_VOICE: oneOf(...VOICE_PATHS).optional(),
  DESKLINE_BRAIN: oneOf('procedure', 'chat', 'realtime').optional(),
  DESKLINE_MODEL: text,
  DESKLINE_MODEL_TIMEOUT_MS: number(100, 600_000).default(8000),
  DESKLINE_CHAT_API: oneOf('responses', 'completions').optional(),
  DESKLINE_CHAT_TOOLS: oneOf('native', 'schema', 'auto').default('auto'),
  DESKLINE_REALTIME_VOICE: z.string().default('marin'),
  DESKLINE_TRANSCRIPTION_MODEL: z.string().default('gpt-transcribe'),
  DESKLINE_SUPERVISOR_MODEL: text,
  DESKLINE_SUPERVISOR_BASE_URL: url,
  DESKLINE_SUPERVISOR_API_KEY: text,
  DESKLINE_SUPERVISOR_TIMEOUT_MS: number(100, 600_000).default(10_000),
  DESKLINE_SUPERVISOR_THRESHOLD: number(0.5, 1).default(0.8),
  DESKLINE_SUPERVISOR_UNAVAILABLE: oneOf('stop', 'continue').default('stop'),
  DESKLINE_MODELS_DIR: text,
  DESKLINE_RECOGNIZER: text,
  DESKLINE_LOCAL_VOICE: text,
  // Twilio's Console shows a number with spaces and brackets, and its webhooks give it without.
  DESKLINE_SMS_FROM: text.transform((from) => (from?.startsWith('+') ? from.replace(/[^\d+]/g, '') : from)),
  DESKLINE_DRAIN_MS: number(0, 3_600_000).default(300_000),
  DESKLINE_MAX_CALLS: number(1, 100_000).refine(Number.isInteger, 'must be a whole number').optional(),
  DESKLINE_METRICS_TOKEN: z
    .string()
    .regex(/^[!-~]{16,}$/, 'must be 16 or more characters with no spaces, such as from: openssl rand -hex 24')
    .optional(),
  HF_ENDPOINT: url,
  OPENAI_API_KEY: text,
  OPENAI_BASE_URL: url,
  TWILIO_ACCOUNT_SID: z.string().startsWith('AC', 'must start with AC').optional(),
  TWILIO_AUTH_TOKEN: text,
  TWILIO_BASE_URL: url,
});

/** Every variable that Deskline reads, here or where it is used. */
export const SETTING_NAMES: readonly string[] = [
  ...Object.keys(environment.shape),
  'GOOGLE_BASE_URL',
  ...['MODEL', 'BASE_URL', 'API_KEY'].map((name) => `DESKLINE_CALLER_${name}`),
  ...['HOST', 'PORT', 'USER', 'PASSWORD', 'FROM', 'TLS'].map((name) => `SMTP_${name}`),
];

type Environment = z.infer<typeof environment>;

/** `typed` is for a call in text, which has no voice path and so no use for the `realtime` brain. */
export function readSettings(variables: Record<string, string | undefined>, { typed = false } = {}): Settings {
  const given = Object.entries(variables).map(([name, value]) => [name, value?.trim() || undefined]);
  const parsed = environment.safeParse(Object.fromEntries(given));
  if (!parsed.success) {
    throw new SetupError(parsed.error.issues.map(({ path, message }) => `${String(path[0])} ${message}.`).join('\n'));
  }
  const env = parsed.data;
  if (env.TWILIO_ACCOUNT_SID && !env.TWILIO_AUTH_TOKEN) {
    throw new SetupError('TWILIO_ACCOUNT_SID is set without TWILIO_AUTH_TOKEN. Set both.');
  }
  const { voice, brain } = choosePath(env, typed);
  const onOpenAi = !env.OPENAI_BASE_URL || /(^|\.)api\.openai\.com$/.test(new URL(env.OPENAI_BASE_URL).hostname);
  return {
    host: env.HOST,
    port: env.PORT,
    publicUrl: env.PUBLIC_URL,
    databaseUrl: env.DATABASE_URL,
    businessPath: env.DESKLINE_BUSINESS ?? packageFile('scenarios/businesses/clinic.yaml'),
    pricesPath: env.DESKLINE_PRICES ?? packageFile('prices.yaml'),
    certificatesPath: env.DESKLINE_CERTIFICATES,
    uncertified: env.DESKLINE_UNCERTIFIED,
    logLevel: env.LOG_LEVEL,
    voice,
    brain,
    model: brainModel(env, brain, typed),
    chat: { api: env.DESKLINE_CHAT_API ?? (onOpenAi ? 'responses' : 'completions'), tools: env.DESKLINE_CHAT_TOOLS },
    realtime: { voice: env.DESKLINE_REALTIME_VOICE, transcriptionModel: env.DESKLINE_TRANSCRIPTION_MODEL },
    supervisor: supervisorModel(env),
    twilio: {
      accountSid: env.TWILIO_ACCOUNT_SID,
      authToken: env.TWILIO_AUTH_TOKEN,
      baseUrl: env.TWILIO_BASE_URL,
      smsFrom: env.DESKLINE_SMS_FROM,
    },
    speech: {
      modelsDir: env.DESKLINE_MODELS_DIR,
      recognizer: env.DESKLINE_RECOGNIZER,
      voice: env.DESKLINE_LOCAL_VOICE,
      hubUrl: env.HF_ENDPOINT,
    },
    drainMs: env.DESKLINE_DRAIN_MS,
    maxCalls: env.DESKLINE_MAX_CALLS ?? DEFAULT_MAX_CALLS[voice],
    metricsToken: env.DESKLINE_METRICS_TOKEN,
    variables: Object.fromEntries(given),
  };
}

function choosePath(env: Environment, typed: boolean): Pick<Settings, 'voice' | 'brain'> {
  const asked = env.DESKLINE_BRAIN;
  const speechToSpeech = asked === 'realtime' || (!asked && env.OPENAI_API_KEY);
  const voice = env.DESKLINE_VOICE ?? (speechToSpeech ? 'realtime' : 'local');
  if (typed) return { voice, brain: asked === 'chat' ? 'chat' : 'procedure' };
  const brain = asked ?? (voice === 'realtime' ? 'realtime' : 'procedure');
  if ((voice === 'realtime') !== (brain === 'realtime')) {
    throw new SetupError(
      `DESKLINE_VOICE=${voice} can't carry DESKLINE_BRAIN=${brain}. The realtime brain and voice go together; ` +
        'procedure and chat take local or relay.',
    );
  }
  return { voice, brain };
}

function brainModel(env: Environment, brain: Settings['brain'], typed: boolean): ModelSettings | undefined {
  const server = { baseUrl: env.OPENAI_BASE_URL, apiKey: env.OPENAI_API_KEY, timeoutMs: env.DESKLINE_MODEL_TIMEOUT_MS };
  if (brain === 'procedure') {
    // In text, a model that was named for the realtime path is of no use.
    const forRealtime = typed && env.DESKLINE_MODEL?.includes('realtime');
    if (!env.DESKLINE_MODEL || forRealtime) return undefined;
  }
  if (!server.apiKey && !server.baseUrl) {
    throw new SetupError(`The ${brain} brain's model needs OPENAI_API_KEY, or OPENAI_BASE_URL for another server.`);
  }
  return { ...server, model: env.DESKLINE_MODEL ?? (brain === 'realtime' ? 'gpt-realtime-2.1' : 'gpt-6-luna') };
}

function supervisorModel(env: Environment): Settings['supervisor'] {
  if (!env.DESKLINE_SUPERVISOR_MODEL) return undefined;
  // The brain's key goes only to the brain's server.
  const ownServer = env.DESKLINE_SUPERVISOR_BASE_URL;
  const baseUrl = ownServer ?? env.OPENAI_BASE_URL;
  const apiKey = env.DESKLINE_SUPERVISOR_API_KEY ?? (ownServer ? undefined : env.OPENAI_API_KEY);
  if (!baseUrl && !apiKey) {
    throw new SetupError('DESKLINE_SUPERVISOR_MODEL needs OPENAI_API_KEY, or DESKLINE_SUPERVISOR_BASE_URL.');
  }
  return {
    model: env.DESKLINE_SUPERVISOR_MODEL,
    baseUrl,
    apiKey,
    timeoutMs: env.DESKLINE_SUPERVISOR_TIMEOUT_MS,
    threshold: env.DESKLINE_SUPERVISOR_THRESHOLD,
    whenUnavailable: env.DESKLINE_SUPERVISOR_UNAVAILABLE,
  };
}
