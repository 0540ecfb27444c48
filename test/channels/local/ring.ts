import { onTestFinished } from 'vitest';
import { procedure } from '../../../src/brains/procedure/procedure.js';
import { localPath } from '../../../src/channels/local/path.js';
import { CALLER, openDesk } from '../../support/call.js';
import { FakeSpeech } from './fake-speech.js';
import { TestLine } from './line.js';

/** The real core and `procedure`, on the local path. */
export async function ring(from: string = CALLER, speech = new FakeSpeech()) {
  const desk = await openDesk({ rehearsal: procedure() });
  const line = new TestLine(desk.clock);
  line.ears = localPath(speech).open(line, desk.business, desk.clock);
  await desk.admit({ id: 'call', channel: 'local', from });
  const call = await desk.connect('call', { voice: line.ears.voice });
  line.ears.attach(call);
  call.begin();
  onTestFinished(async () => {
    call.hungUp();
    await call.done;
    await desk.close();
  });
  return { desk, line, call, record: call.record };
}
