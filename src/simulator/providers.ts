/** The providers as a scenario's faults leave them. They keep their own account of what they were asked and did. */
import type { Operation } from '../actions/action.js';
import type { Calendar } from '../actions/providers.js';
import type { ProviderReply, WriteProvider } from '../actions/receipt.js';
import { ALERT_TOOL } from '../actions/reconcile.js';
import type { SmsStatus } from '../desk/delivery-reports.js';
import { type Sms, SmsRefused } from '../providers/twilio-sms.js';
import type { SimulatedClock } from './clock.js';
import { strikesWrite } from './file/trouble.js';
import type { ProviderState, ProviderWrite } from './result.js';
import type { Fault, FaultKind } from './scenario.js';

/** Long enough for a caller to speak over a write, or to hang up in it. */
const WRITE_MS = 900;
const SLOW_WRITE_MS = 8000;
const CALLBACK_EVERY_MS = 700;
/** Callbacks about these would settle the doubt before the caller could hear of it. */
const LATE_CALLBACK_MS = 20_000;
const NO_ANSWER: (FaultKind | undefined)[] = ['timeout_after', 'expired_grant', 'restart_after'];

const never = (): Promise<never> => new Promise(() => {});

/** What a fault does outside the provider. Whoever runs the agent fills these in. */
export interface Upsets {
  restart(): void;
  dropLine(): void;
  smsStatus(report: SmsStatus): Promise<void>;
}

export class Providers {
  readonly state: Pick<ProviderState, 'writes' | 'texts' | 'diaryReadAtMs'> = { writes: [], texts: [] };
  readonly upsets: Upsets = { restart() {}, dropLine() {}, smsStatus: async () => {} };
  private readonly carried: { to: string; body: string; providerId: string; write?: ProviderWrite }[] = [];
  private diaryReads = 0;

  constructor(
    private readonly faults: Fault[],
    private readonly clock: SimulatedClock,
  ) {}

  has(kind: FaultKind, count = Infinity): boolean {
    return this.faults.some((fault) => fault.kind === kind && fault.nth <= count);
  }

  private receive({ id, tool, args }: Operation): ProviderWrite {
    const nth = this.state.writes.length + 1;
    const fault = this.faults.find((each) => strikesWrite(each) && each.nth === nth)?.kind;
    const write = { id, tool, args, atMs: this.clock.nowMs(), fault };
    this.state.writes.push(write);
    return write;
  }

  private prove(write: ProviderWrite | undefined): void {
    if (write?.actedAtMs !== undefined) write.provenAtMs ??= this.clock.nowMs();
  }

  private async arrive({ fault }: Partial<ProviderWrite> = {}): Promise<void> {
    if (fault === 'line_drop') this.upsets.dropLine();
    await this.clock.sleep(fault === 'slow' ? SLOW_WRITE_MS : WRITE_MS);
    if (fault === 'restart_before') this.upsets.restart();
    if (fault === 'restart_before' || fault === 'timeout_before') await never();
  }

  private async depart({ fault }: Partial<ProviderWrite> = {}): Promise<void> {
    if (fault === 'restart_after') this.upsets.restart();
    if (NO_ANSWER.includes(fault)) await never();
  }

  /** Puts the faults in front of a provider. `rival` takes an operation's slot first. */
  guard(provider: WriteProvider, rival?: (operation: Operation) => Promise<unknown>): WriteProvider {
    return {
      perform: async (operation) => {
        const write = this.receive(operation);
        await this.arrive(write);
        if (write.fault === 'slot_taken') await rival?.(operation);
        const denial = {
          submitted: false,
          status: 'rejected',
          action: operation.tool,
          reason: 'access denied',
        } as const;
        const reply = write.fault === 'denied' ? denial : await provider.perform(operation);
        if (reply.status === 'success') write.actedAtMs = this.clock.nowMs();
        else write.rejection = reply.reason;
        await this.depart(write);
        if (write.fault === 'absent_id') return { ...reply, providerId: undefined };
        if (write.fault === 'malformed') return JSON.parse('"<html>502 Bad Gateway</html>"') as ProviderReply;
        this.prove(write);
        return reply;
      },
      lookUp: async (operation) => {
        const reply = await provider.lookUp(operation);
        this.prove(this.state.writes.find(({ id }) => id === operation.id));
        return reply;
      },
    };
  }

  calendar(real: Calendar): Calendar {
    const read = async <T>(work: () => Promise<T>): Promise<T> => {
      this.diaryReads++;
      if (this.has('diary_down', this.diaryReads)) throw new Error('the diary is unreachable');
      return this.has('diary_hangs', this.diaryReads) ? never() : work();
    };
    const rival = async ({ id, businessId, args }: Operation): Promise<unknown> => {
      const { service, provider, start, end, blockedUntil } = args;
      const theirs = { service, provider, start, end, blockedUntil, name: 'A rival' };
      return (
        end && real.perform({ id: `rival-${id}`, businessId, callId: 'rival', tool: 'book_appointment', args: theirs })
      );
    };
    return {
      ...this.guard(real, rival),
      upcoming: (...query) => read(() => real.upcoming(...query)),
      busy: async (...query) => {
        const busy = await read(() => real.busy(...query));
        this.state.diaryReadAtMs ??= this.clock.nowMs();
        return busy;
      },
    };
  }

  /** Stands in for the provider of a tool of the user's own, which is never called. */
  standIn(): WriteProvider {
    const done = new Set<string>();
    const lookUp = async ({ id, tool: action }: Operation): Promise<ProviderReply> =>
      done.has(id)
        ? { submitted: true, status: 'success', action, providerId: `simulated-${id}` }
        : { submitted: false, status: 'rejected', action, reason: 'it never arrived' };
    return this.guard({ lookUp, perform: (operation) => done.add(operation.id) && lookUp(operation) });
  }

  /** The real messenger runs, so its faults are the carrier's. */
  messenger(open: (sms: Sms) => WriteProvider): WriteProvider {
    const real = open({
      prepare: async () => {},
      send: (message) => this.carry(message),
      find: async (to, ending) => {
        const text = this.carried.find((each) => each.to === to && each.body.endsWith(ending));
        this.prove(text?.write);
        return text && { providerId: text.providerId, status: 'sent' };
      },
    });
    return {
      lookUp: real.lookUp,
      perform: (operation) => {
        if (operation.tool !== ALERT_TOOL) this.receive(operation);
        return real.perform(operation);
      },
    };
  }

  private async carry({ to, body, operationId }: Parameters<Sms['send']>[0]): ReturnType<Sms['send']> {
    const write = this.state.writes.findLast(({ id }) => id === operationId);
    await this.arrive(write);
    if (write?.fault === 'denied') {
      write.rejection = 'access denied';
      throw new SmsRefused('Twilio refused the text with HTTP 403');
    }
    const providerId = `SM${String(this.carried.length + 1).padStart(32, '0')}`;
    this.carried.push({ to, body, providerId, write });
    this.state.texts.push({ to, body });
    if (write) write.actedAtMs = this.clock.nowMs();
    if (write && write.fault !== 'expired_grant') this.callBack(write, providerId);
    await this.depart(write);
    if (write?.fault === 'absent_id') return { status: 'queued' };
    if (write?.fault === 'malformed') return {};
    this.prove(write);
    return { providerId, status: 'queued' };
  }

  private callBack(write: ProviderWrite, sid: string): void {
    const statuses = ['queued', 'sent', this.has('undelivered') ? 'undelivered' : 'delivered'];
    if (this.has('reordered_callbacks')) statuses.reverse();
    if (this.has('duplicate_callbacks')) statuses.push(...statuses);
    const firstMs = write.fault && write.fault !== 'slow' ? LATE_CALLBACK_MS : CALLBACK_EVERY_MS;
    for (const [index, status] of statuses.entries()) {
      this.clock.after(firstMs + index * CALLBACK_EVERY_MS, () => {
        if (status !== 'undelivered') this.prove(write);
        const errorCode = status === 'undelivered' ? '30003' : undefined;
        void this.upsets.smsStatus({ operationId: write.id, sid, status, errorCode });
      });
    }
  }
}
