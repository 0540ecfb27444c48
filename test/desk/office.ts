import { onTestFinished } from 'vitest';
import type { Action, Args } from '../../src/actions/action.js';
import type { WriteProvider } from '../../src/actions/receipt.js';
import { type WriteResult, write } from '../../src/actions/write.js';
import type { Business } from '../../src/business/business.js';
import { loadBusinesses } from '../../src/business/load.js';
import { type BackOffice, type BackOfficeParts, openBackOffice } from '../../src/desk/back-office.js';
import { packageFile } from '../../src/desk/settings.js';
import type { BusinessStore } from '../../src/store/store.js';
import { ANA, authorized, testStore } from '../store/fixtures.js';
import type { FakeClock } from '../support/clock.js';
import { type SmsMessage, startTwilioMessages, type TwilioMessages } from '../support/twilio-messages.js';

export const DESK = { name: 'Front desk', phone: '+13125550111', onCall: false };
export const DANA = { name: 'Dana', phone: '+13125550112', onCall: true };
export const SAM = { name: 'Sam', phone: '+13125550113', onCall: false };
export const MESSAGE = { to: DESK.name, text: 'Please call me about my crown.', callback: ANA.phone, name: ANA.name };

const sample = loadBusinesses(packageFile('scenarios/businesses/clinic.yaml'))[0] as Business;
export const business: Business = {
  ...sample,
  id: 'clinic',
  staff: [DESK, DANA, SAM],
  emergency: { ...sample.emergency, repeatMinutes: 5 },
};

export interface TestOffice {
  office: BackOffice;
  store: BusinessStore;
  clock: FakeClock;
  twilio: TwilioMessages;
  errors: unknown[];
  /** Another back office on the same store, as after a restart. */
  reopen(changes?: Partial<BackOfficeParts>): BackOffice;
  perform(action: Action, provider: WriteProvider): Promise<WriteResult>;
  send(args?: Args): Promise<WriteResult>;
  /** Passes on a status callback for one of the stand-in's messages, as the server would. */
  report(message: SmsMessage | undefined, status: string, errorCode?: string): Promise<void>;
}

export async function testOffice(parts: Partial<BackOfficeParts> = {}): Promise<TestOffice> {
  const { clinic: store, clock } = await testStore();
  const twilio = await startTwilioMessages();
  const errors: unknown[] = [];
  onTestFinished(() => twilio.close());

  function reopen(changes?: Partial<BackOfficeParts>): BackOffice {
    const opened = openBackOffice({
      ...{ business, store, clock, twilio: twilio.settings, publicUrl: 'https://desk.example.com' },
      providerFor: () => undefined,
      onError: (error) => void errors.push(error),
      ...parts,
      ...changes,
    });
    onTestFinished(() => opened.stop());
    return opened;
  }

  async function perform(action: Action, provider: WriteProvider): Promise<WriteResult> {
    await store.ledger.add(action);
    return write(action, action.argsHash, provider, { clock, ...store });
  }

  const office = reopen();
  return {
    ...{ office, store, clock, twilio, errors, reopen, perform },
    send: (args) => perform(authorized('send_message', { ...MESSAGE, ...args }), office.messenger),
    report(message, status, errorCode) {
      const operationId = new URL(message?.statusCallback ?? '').searchParams.get('operation') ?? '';
      return office.smsStatus({ operationId, sid: message?.sid ?? '', status, errorCode });
    },
  };
}
