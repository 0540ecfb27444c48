import { Account } from './twilio-voice/account.js';
import { type CallOptions, PhoneCall } from './twilio-voice/call.js';

export { newSid, type StaffScript, type TwilioOptions } from './twilio-voice/account.js';
export { type CallOptions, PhoneCall } from './twilio-voice/call.js';
export { parseTwiml } from './twilio-voice/twiml.js';

/**
 * A stand-in for Twilio Voice. It follows the server's TwiML over real sockets, and fails the call on any document or
 * frame that Twilio would refuse.
 *
 *     const call = twilio.call({ from: '+13125550142' });
 *     await call.hears(/help/);            // <Say> or ConversationRelay. On a media stream, read `call.audio`.
 *     call.say('I need a person');         // or call.sendAudio(mulaw), call.press('0')
 *     await call.ended;                    // or call.hangUp(), call.dropSocket(), call.leaveMessage(12)
 */
export class TwilioVoice extends Account {
  private readonly calls = new Set<PhoneCall>();

  call(options: CallOptions = {}): PhoneCall {
    const call = new PhoneCall(this, options);
    this.calls.add(call);
    call.ended.then(
      () => this.calls.delete(call),
      () => undefined,
    );
    return call;
  }

  /** Hangs up every call. Throws if the server broke Twilio's rules on any of them. */
  async close(): Promise<void> {
    await Promise.all([...this.calls].map((call) => call.hangUp()));
  }
}
