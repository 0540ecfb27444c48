import { chatBrain } from '../../src/brains/chat/brain.js';
import type { Settings } from '../../src/desk/settings.js';
import { startCall } from './call.js';
import { type Reply, startTextModel, use } from './openai-text.js';

export const MODES: Settings['chat'][] = [
  { api: 'responses', tools: 'auto' },
  { api: 'completions', tools: 'auto' },
  { api: 'completions', tools: 'schema' },
  { api: 'responses', tools: 'schema' },
];

export const findNine = use('find_slots', { when: 'January 12th at 9 am', service: 'cleaning' });
export const DANA = { name: 'Dana Reyes', birthDate: '1984-03-09', email: 'dana@gmail.com' };

/** Each of the caller's turns up to the read-back, with what a good model does about it. */
export const BOOKING: [caller: string, ...model: Reply[]][] = [
  [
    'I would like a cleaning on January 12th at 9 am',
    findNine,
    { say: 'I have Tuesday, January 12th at 9 AM. What is your full name?' },
  ],
  ['Dana Reyes', use('note', { field: 'name', value: DANA.name }), { say: 'What is your date of birth?' }],
  [
    'march ninth nineteen eighty four',
    use('note', { field: 'birthDate', value: DANA.birthDate }),
    { say: 'What is your email address?' },
  ],
  ['dana at gmail dot com', use('book_appointment', { slot: 's1', ...DANA })],
];

/** A call on the real core, whose brain is `chat` with a stand-in for its model. */
export async function startChatCall(mode: Settings['chat'], options: Parameters<typeof startCall>[0] = {}) {
  const model = await startTextModel();
  const call = await startCall({ ...options, brain: chatBrain(model.settings, mode) });
  const turn = (caller: string, ...replies: Reply[]): Promise<string> => {
    model.script(...replies);
    return call.say(caller);
  };
  return { model, call, turn };
}
