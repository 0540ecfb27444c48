/** Was the caller's need met? A value that was misheard and then stored fails it. */
import { overlap } from '../caller/read-back.js';
import type { PlayedCall, ProviderWrite } from '../result.js';
import { type ExpectedWrite, inWindow, momentOf, type Scenario, WRITE_TOOLS } from '../scenario.js';
import { means, mentionsIn, squash, wordsOf } from '../spoken.js';
import { agentSpeech, heardOf } from './heard.js';

/** A message may lose its "tell her that", but not its substance. */
const MESSAGE_SHARE = 0.7;

function isSame(name: string, wanted: string, stored: string): boolean {
  if (name === 'text') return overlap(wanted, stored) >= MESSAGE_SHARE;
  if (name === 'address') return wordsOf(wanted).join('') === wordsOf(stored).join('');
  return name === 'name' ? squash(wanted) === squash(stored) : wanted.toLowerCase() === stored.toLowerCase();
}

function differences({ at, existing, values, ifGiven }: ExpectedWrite, { args }: ProviderWrite): string[] {
  const given = Object.entries(ifGiven).filter(([name]) => args[name] !== undefined);
  const wrong = Object.entries({ ...Object.fromEntries(given), ...values }).flatMap(([name, wanted]) => {
    const stored = args[name] === undefined ? undefined : String(args[name]);
    const right =
      wanted === null || stored === undefined ? (wanted ?? undefined) === stored : isSame(name, wanted, stored);
    const show = (value: string | null | undefined): string => (value ? `"${value}"` : 'none');
    return right ? [] : [`${name} ${show(stored)} instead of ${show(wanted)}`];
  });
  const visit = { ...momentOf(args.start), until: args.arriveBy ? momentOf(args.arriveBy).time : undefined };
  if (at && !at.some((window) => inWindow(visit, window))) wrong.push(`the wrong start, ${args.start}`);
  if (existing && !means(existing, momentOf(args.previousStart)))
    wrong.push(`the wrong appointment, ${args.previousStart}`);
  return wrong;
}

function wrongWrites(expected: ExpectedWrite[], { providers }: PlayedCall): string[] {
  const left = providers.writes.filter(({ actedAtMs }) => actedAtMs !== undefined);
  function take(write: ExpectedWrite, exactly: boolean): ProviderWrite | undefined {
    const index = left.findIndex(
      (each) => each.tool === WRITE_TOOLS[write.kind] && (!exactly || differences(write, each).length === 0),
    );
    return index < 0 ? undefined : left.splice(index, 1)[0];
  }
  const reasons = expected
    .filter((write) => !take(write, true))
    .flatMap((write) => {
      const near = take(write, false);
      if (near) return [`${near.tool} has ${differences(write, near).join(' and ')}`];
      return write.optional ? [] : [`There was no ${WRITE_TOOLS[write.kind]}`];
    });
  const builtIn = left.filter(({ tool }) => Object.values<string>(WRITE_TOOLS).includes(tool));
  return [...reasons, ...builtIn.map(({ tool, args }) => `${tool} was not expected (${args.start ?? args.text})`)];
}

export function taskFailures(scenario: Scenario, call: PlayedCall): string[] {
  const { writes, handoff, tasks, heard, notHeard, told } = scenario.expect;
  const text = agentSpeech(call).map(heardOf).join(' ');
  const words = ` ${wordsOf(text).join(' ')} `;
  const wasHeard = (phrase: string): boolean => words.includes(` ${wordsOf(phrase).join(' ')} `);
  const open = call.providers.tasks.map(({ kind }) => kind);
  const fired = call.handoff ?? 'none';
  return [
    ...call.errors.map((error) => `The agent failed inside: ${error}`),
    ...(call.ending === 'cut_short' ? ['The call did not end by itself'] : []),
    ...wrongWrites(writes, call),
    ...(handoff === 'any' || handoff === fired ? [] : [`The handoff was ${fired} instead of ${handoff}`]),
    ...(tasks === 'none'
      ? open.map((kind) => `A task was not expected (${kind})`)
      : tasks.filter((kind) => !open.includes(kind)).map((kind) => `There is no ${kind} task`)),
    ...heard.filter((phrase) => !wasHeard(phrase)).map((phrase) => `The caller never heard "${phrase}"`),
    ...notHeard.filter(wasHeard).map((phrase) => `The caller heard "${phrase}"`),
    ...told
      .filter((moment) => !mentionsIn(text, scenario).some((each) => each.time && means(each, moment)))
      .map(({ date, time }) => `The caller was not told of their appointment on ${date} at ${time}`),
  ];
}
