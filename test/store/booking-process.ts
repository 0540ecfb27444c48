/** One of several processes that open one new database, on a signal, and race for the same twenty hours. */
import { once } from 'node:events';
import { systemClock } from '../../src/desk/clock.js';
import { openStore } from '../../src/store/store.js';

const [path = '', name = '', minute = ''] = process.argv.slice(2);
console.log('ready');
await once(process.stdin.resume(), 'end');
const store = await openStore(path, systemClock());
const { calendar } = store.forBusiness('clinic');
for (let hour = 0; hour < 20; hour++) {
  const startMs = Date.UTC(2027, 0, 12, hour, Number(minute));
  const [start, end] = [startMs, startMs + 30 * 60_000].map((ms) => new Date(ms).toISOString());
  const args = { name, service: 'cleaning', provider: 'Dr. Lee', start, end, blockedUntil: end };
  const operation = { id: `${name}${hour}`, businessId: 'clinic', callId: name, tool: 'book_appointment', args };
  const reply = await calendar.perform(operation);
  console.log(reply.reason ?? reply.status);
}
await store.close();
