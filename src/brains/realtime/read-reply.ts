import type { BrainTurn } from '../../call/brain.js';
import type { Refusal } from '../../call/observation.js';
import type { Reply } from './reply.js';
import type { Session } from './session.js';
import type { Speech } from './speech.js';

/** Where cleared speech waits for the call to play it. */
export interface Stage {
  offer(speech: Speech): void;
}

/**
 * Passes a response's sentences to the gate as they arrive. Resolves when it has ended or the turn is over, with the
 * gate's refusal if there was one.
 */
export function readReply(reply: Reply, turn: BrainTurn, session: Session, stage: Stage): Promise<Refusal | undefined> {
  const { conversation, replies } = session;
  const staged = new Set<Speech>();
  let refusal: Refusal | undefined;

  function say(speech: Speech, sentence: string): void {
    const before = turn.record.history.length;
    // The call may play the sentence before `say` returns, so playback must already know of it.
    speech.cleared.push(sentence);
    refusal = turn.say(sentence);
    if (refusal) speech.cleared.pop();
    const added = turn.record.history.slice(before);
    conversation.alreadyHolds(added.filter((entry) => entry.role === 'agent' && entry.source === 'model'));
  }

  function read(speech: Speech): void {
    if (!staged.has(speech)) {
      staged.add(speech);
      speech.onDropped = () => {
        if (speech.unclearedWords) turn.begun?.(speech.unclearedWords);
        conversation.unsay(reply, speech);
      };
      speech.mayBegin = (words) => turn.mayBegin?.(words) ?? false;
      stage.offer(speech);
      turn.drafting?.();
    }
    const completed = reply.ending === 'completed';
    const unsound = reply.ending && (!completed || speech.transcript === undefined || speech.audio.length === 0);
    if (unsound || speech.contradicted) speech.become('spoiled');
    if (reply.ending && !completed) return;

    const said = [...speech.cleared];
    for (const sentence of speech.sentences(completed)) {
      if (refusal || turn.signal.aborted) return;
      if (said.includes(sentence)) said.splice(said.indexOf(sentence), 1);
      else say(speech, sentence);
    }
    if (refusal) return;
    if (completed) speech.become(said.length === 0 ? 'whole' : 'spoiled');
    else speech.onChange();
  }

  return new Promise((resolve) => {
    function advance(): void {
      // A later item waits until the first is known to be whole.
      const speeches = turn.business.speech === 'strict' ? [] : reply.speeches.slice(0, reply.ending ? undefined : 1);
      for (const speech of speeches) if (!refusal && !turn.signal.aborted) read(speech);
      if (refusal || turn.signal.aborted) {
        replies.cancel(reply);
        for (const speech of staged) if (speech.state === 'open') speech.become('spoiled');
      }
      if (!reply.ending && !turn.signal.aborted) return;
      reply.onChange = () => {};
      turn.signal.removeEventListener('abort', advanceLater);
      const kept = [...[...staged].map(({ itemId }) => itemId), ...reply.toolCalls.map(({ id }) => id)];
      conversation.forget(reply, kept);
      resolve(refusal);
    }
    // Later, so that a barge-in has first cut the speech at what was heard.
    const advanceLater = (): void => queueMicrotask(() => reply.onChange());
    reply.onChange = advance;
    turn.signal.addEventListener('abort', advanceLater);
    advance();
  });
}
