import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Command } from 'commander';
import type { Tool } from '../call/tool.js';
import { systemClock } from '../desk/clock.js';
import { readSettings, type Settings, SetupError } from '../desk/settings.js';
import type { Desk } from '../desk/types.js';
import { CALLER_VOICE, speechFailed } from '../dialer/caller.js';
import { normalise } from '../language/words.js';
import type { Audio } from '../speech/types.js';
import { print } from './stored.js';

type Show = (...lines: string[]) => void;

export function addDemoCommand(program: Command, tools: Tool[]): void {
  program
    .command('demo')
    .description('hear a fictional caller book an appointment by voice, with no key or account')
    .option('--out <file>', 'where to save the conversation', 'demo.wav')
    .action(({ out }: { out: string }, command: Command) => demo(out, tools, (...lines) => print(command, lines)));
}

async function demo(out: string, tools: Tool[], show: Show): Promise<void> {
  // Loaded here and below, so that other commands don't wait for the server and the audio libraries.
  const { recordingFile } = await import('../dialer/recording-file.js');
  const save = recordingFile(out);
  const folder = mkdtempSync(join(tmpdir(), 'deskline-demo-'));
  try {
    // Only where the models are is taken from the environment, so nothing here can reach an account or real data.
    const { DESKLINE_MODELS_DIR, HF_ENDPOINT } = process.env;
    const scratch = { PORT: '0', DATABASE_URL: join(folder, 'demo.db'), DESKLINE_VOICE: 'local', LOG_LEVEL: 'error' };
    const settings = readSettings({ ...scratch, DESKLINE_MODELS_DIR, HF_ENDPOINT });
    const { id, audio } = await makeCall(settings, tools, show);
    save(audio);
    const booked = await readBooked(settings, id);
    show('', ...booked, `The conversation is in ${out}.`);
    if (booked.length === 0) throw new SetupError('The call ended with nothing booked.');
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function makeCall(settings: Settings, tools: Tool[], show: Show): Promise<{ id: string; audio: Audio }> {
  const { localPath } = await import('../channels/local/path.js');
  const { callAsDemoCaller } = await import('../dialer/demo-call.js');
  const { overhear } = await import('../dialer/overhear.js');
  const { startServer } = await import('../server/server.js');
  const { openSpeech, openSynthesizer } = await import('../speech/open.js');
  const { terminalProgress } = await import('../speech/progress.js');
  const source = { ...settings.speech, onProgress: terminalProgress() };
  const opened: { close(): Promise<void> }[] = [];
  try {
    show('Loading the speech models.');
    const speech = await openSpeech(source).catch(speechFailed);
    opened.unshift(speech);
    const voice = await openSynthesizer({ ...source, voice: CALLER_VOICE }).catch(speechFailed);
    opened.unshift(voice);
    const { path, overheard } = overhear(localPath(speech));
    const server = await startServer(settings, { paths: { local: path }, tools });
    opened.unshift(server);

    const { business } = server.desks[0] as Desk;
    show(`Calling ${business.name}, a fictional clinic, in real time.`, '');
    let line = '';
    overheard.on('said', (text) => show(`Agent:  ${text}`));
    overheard.on('recognised', (text) => normalise(text) === normalise(line) || show(`        (heard as "${text}")`));
    const onLine = (text: string): void => {
      line = text;
      show(`Caller: ${text}`);
    };
    const onTwilio = (doing: string): void => show(`Twilio: ${doing}`);
    const call = callAsDemoCaller({ url: server.url, to: business.phone, overheard, voice, onLine, onTwilio });
    process.once('SIGINT', call.hangUp);
    await call.ended.finally(() => process.off('SIGINT', call.hangUp));
    return { id: call.id, audio: call.handset.conversation() };
  } finally {
    for (const each of opened) await each.close();
  }
}

/** Read from the file once the server has closed it, so that this is what was stored and not what was said. */
async function readBooked({ databaseUrl }: Settings, callId: string): Promise<string[]> {
  const { openStore } = await import('../store/store.js');
  const store = await openStore(databaseUrl, systemClock(), { create: false });
  try {
    const [booking] = await store.bookings();
    if (!booking) return [];
    const [customer] = await store.forBusiness(booking.businessId).customers.find({ callId });
    const rows = [
      ['Service', `${booking.service} with ${booking.provider}`],
      ['Starts', booking.start],
      ['Name', booking.name],
      ['Born', customer?.birthDate],
      ['Email', booking.email],
      ['Phone', booking.phone],
    ];
    return [
      'The appointment, read from the database:',
      ...rows.map(([name, value]) => `  ${name?.padEnd(9)}${value}`),
      '',
    ];
  } finally {
    await store.close();
  }
}
