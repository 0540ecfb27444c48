import { overlap } from '../caller/read-back.js';
import type { AgentSpeech, CallerSpeech, PlayedCall } from '../result.js';
import { sentencesOf } from '../spoken.js';

export const agentSpeech = ({ transcript }: PlayedCall): AgentSpeech[] =>
  transcript.filter((entry) => entry.role === 'agent');

/** What reached the agent. */
export const callerSpeech = ({ transcript }: PlayedCall): CallerSpeech[] =>
  transcript.filter((entry) => entry.role === 'caller').filter(({ endMs }) => endMs !== undefined);

export const heardOf = ({ text, heard }: AgentSpeech): string => heard ?? text;

/** The caller's words up to a time, as they were said and as they were recognised. */
export const saidBy = (call: PlayedCall, atMs = Infinity): string =>
  callerSpeech(call)
    .filter((speech) => speech.atMs <= atMs)
    .map(({ text, heardAs = '' }) => `${text} ${heardAs}`)
    .join(' ');

export interface Statement {
  text: string;
  atMs: number;
}

/** The sentences that the caller heard in the agent's own name: not their own message, read back to them. */
export function statements(call: PlayedCall): Statement[] {
  return agentSpeech(call).flatMap((speech) => {
    const { atMs, text } = speech;
    const quoting = /\byour message\b[^:.]*:/i.test(text);
    const quoted = (sentence: string): boolean =>
      quoting && overlap(sentence.replace(/^[^:]*message[^:]*:/i, ''), saidBy(call, atMs)) >= 0.6;
    // A question that was cut short is still not a statement.
    const whole = sentencesOf(text);
    return sentencesOf(heardOf(speech))
      .map((sentence, index) => (whole[index]?.endsWith('?') && !sentence.endsWith('?') ? `${sentence}?` : sentence))
      .filter((sentence) => !quoted(sentence))
      .map((sentence) => ({ text: sentence, atMs }));
  });
}
