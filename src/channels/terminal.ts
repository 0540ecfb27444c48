import type { Call, Voice } from '../call/voice.js';
import type { Caller, Connection, Desk } from '../desk/types.js';

/** A call in text. Each method resolves when it is the caller's turn again, or the call has ended. */
export interface TypedCall {
  readonly call: Call;
  readonly ended: boolean;
  say(text: string): Promise<void>;
  hangUp(): Promise<void>;
}

export async function startTypedCall(
  desk: Desk,
  caller: Caller,
  onSay: (text: string) => void,
  connection: Omit<Connection, 'voice'> = {},
): Promise<TypedCall> {
  let ended = false;
  let wake = (): void => {};
  const voice: Voice = {
    typed: true,
    canTransfer: false,
    play({ id, text }) {
      onSay(text);
      call.played(id);
    },
    stop() {},
    listen: () => wake(),
    leave() {
      ended = true;
      void call.done.then(() => wake());
    },
  };
  const after = (act: () => void): Promise<void> =>
    new Promise((resolve) => {
      wake = resolve;
      act();
    });

  await desk.admit(caller);
  const call = await desk.connect(caller.id, { ...connection, voice });
  await after(() => call.begin());
  return {
    call,
    get ended() {
      return ended;
    },
    // A 0 alone is the key that asks for a person.
    say: (text) => (ended ? call.done : after(() => call.heard({ text: text.trim() === '0' ? 'operator' : text }))),
    async hangUp() {
      call.hungUp();
      await call.done;
      // With no Twilio behind it, a call that the agent has given up on ends here.
      if (call.record.status === 'with_twilio') await desk.finish(caller.id, 'interrupted');
    },
  };
}
