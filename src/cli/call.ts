import { isIPv6 } from 'node:net';
import { createInterface } from 'node:readline';
import type { Command } from 'commander';
import { readSettings, type Settings, SetupError } from '../desk/settings.js';
import { CALLER_NUMBER, CALLER_VOICE, speechFailed } from '../dialer/caller.js';
import type { Turn } from '../dialer/turns.js';
import type { Recognizer, Synthesizer } from '../speech/types.js';
import { print } from './stored.js';

interface CallOptions {
  url?: string;
  from: string;
  to: string;
  out: string;
  voice: string;
  transcript: boolean;
}

interface Models {
  voice: Synthesizer;
  recognizer?: Recognizer;
  close(): Promise<void>;
}

export function addCallCommand(program: Command): void {
  program
    .command('call')
    .description('dial a running server as Twilio would, and speak to it')
    .argument(
      '[turns...]',
      'lines to say, .wav files to play, or keys:123# to press (default: lines of standard input)',
    )
    .option('--url <url>', "the server's address (default: from HOST and PORT)")
    .option('--from <number>', 'the caller\'s number, or "anonymous"', CALLER_NUMBER)
    .option('--to <number>', 'the number dialled, which chooses among several businesses', '+13125550110')
    .option('--out <file>', 'where to save what the caller heard', 'call.wav')
    .option('--voice <name>', "the caller's Piper voice", CALLER_VOICE)
    .option('--no-transcript', "don't recognise and print what the agent says")
    .action(call);
}

async function call(written: string[], options: CallOptions, command: Command): Promise<void> {
  const settings = readSettings(process.env, { typed: true });
  const target = {
    url: serverUrl(options.url, settings),
    publicUrl: settings.publicUrl,
    authToken: settings.twilio.authToken,
  };
  const [from, to] = [phoneNumber('--from', options.from), phoneNumber('--to', options.to)];
  // Loaded here, so that other commands don't wait for the Twilio SDK and the audio libraries.
  const { converse } = await import('../dialer/converse.js');
  const { recordingFile } = await import('../dialer/recording-file.js');
  const { readTurn } = await import('../dialer/turns.js');
  const { probe } = await import('../dialer/webhooks.js');
  const given = written.map(readTurn);
  const save = recordingFile(options.out);
  await probe(target);

  const typed = given.length === 0;
  const { voice, recognizer, close } = await openModels(options, settings, typed || given.some(isLine));
  const echoed = typed && process.stdin.isTTY;
  if (echoed) print(command, ['Type each turn and press Enter. Ctrl-D hangs up.']);
  const dialed = converse({
    ...{ ...target, from, to, voice, recognizer },
    turns: typed ? typedTurns(readTurn) : given.values(),
    show: (who, text) => (who === 'You' && echoed ? undefined : print(command, [`${who}:`.padEnd(8) + text])),
  });
  process.once('SIGINT', dialed.hangUp);
  try {
    await dialed.ended;
    print(command, ['', `The call has ended. To see each step: deskline trace ${dialed.id}`]);
  } finally {
    process.off('SIGINT', dialed.hangUp);
    if (typed) process.stdin.destroy();
    await close();
    const heard = dialed.handset.heard();
    if (heard.samples.length > 0) {
      save(heard);
      print(command, [`What the caller heard is in ${options.out}.`]);
    }
  }
}

const isLine = ({ kind }: Turn): boolean => kind === 'line';

async function* typedTurns(readTurn: (written: string) => Turn): AsyncGenerator<Turn> {
  for await (const line of createInterface({ input: process.stdin, terminal: false })) {
    if (line.trim()) yield readTurn(line);
  }
}

/** Only the models that this call needs, so that recordings and keys can be sent with none. */
async function openModels({ voice, transcript }: CallOptions, { speech }: Settings, speaks: boolean): Promise<Models> {
  if (!transcript && !speaks) {
    return { voice: { synthesize: () => Promise.reject(new Error('No voice was loaded.')) }, close: async () => {} };
  }
  const { openSpeech, openSynthesizer } = await import('../speech/open.js');
  const { terminalProgress } = await import('../speech/progress.js');
  const source = { ...speech, voice, onProgress: terminalProgress() };
  const both = transcript ? await openSpeech(source).catch(speechFailed) : undefined;
  const opened = both ?? (await openSynthesizer(source).catch(speechFailed));
  return { voice: opened, recognizer: both, close: () => opened.close() };
}

function serverUrl(given: string | undefined, { host, port }: Settings): string {
  const reachable = host === '0.0.0.0' ? '127.0.0.1' : isIPv6(host) ? `[${host}]` : host;
  const url = given ?? `http://${reachable}:${port}`;
  if (!/^https?:\/\/[^?#@]+$/.test(url) || !URL.canParse(url)) {
    throw new SetupError(`--url must be the server's address, such as http://127.0.0.1:3000, not "${url}".`);
  }
  return url.replace(/(\/twilio\/voice)?\/?$/, '');
}

function phoneNumber(option: '--from' | '--to', given: string): string {
  const number = given.replace(/[\s().-]/g, '');
  if (/^\+\d{7,15}$/.test(number) || (option === '--from' && /^[a-z]*$/i.test(number))) return number;
  throw new SetupError(`${option} must be a number with its country code, such as ${CALLER_NUMBER}, not "${given}".`);
}
