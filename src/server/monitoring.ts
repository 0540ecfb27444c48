import { createHash, timingSafeEqual } from 'node:crypto';
import type { FastifyInstance } from 'fastify';
import type { Store } from '../store/store.js';
import { type DatabaseCheck, watchReadiness } from './readiness.js';
import type { Switchboard } from './switchboard.js';

const digestOf = (text: string): Buffer => createHash('sha256').update(text).digest();

/** `/readyz` for anyone, and `/metrics` for whoever has the token. With no token set there are no metrics. */
export async function addMonitoring(
  app: FastifyInstance,
  board: Switchboard,
  store: Pick<Store, 'unstoredTasks'>,
  databaseAnswers: DatabaseCheck,
): Promise<void> {
  const readiness = watchReadiness(board, databaseAnswers);
  app.get('/readyz', async (_request, reply) => {
    const checks = await readiness();
    const ready = Object.values(checks).every(Boolean);
    return reply
      .code(ready ? 200 : 503)
      .header('cache-control', 'no-store')
      .send({ ready, ...checks });
  });

  const { metricsToken } = board.settings;
  if (!metricsToken) return;
  const metrics = (await import('./metrics.js')).openMetrics(board, readiness, store.unstoredTasks);
  const expected = digestOf(metricsToken);
  app.get('/metrics', async ({ headers }, reply) => {
    const [, token = ''] = /^bearer +(\S+)$/i.exec(headers.authorization ?? '') ?? [];
    reply.header('cache-control', 'no-store');
    if (timingSafeEqual(digestOf(token), expected)) return reply.type(metrics.contentType).send(await metrics.read());
    return reply.code(401).header('www-authenticate', 'Bearer').send('Send DESKLINE_METRICS_TOKEN as a bearer token.');
  });
}
