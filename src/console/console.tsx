/** The staff console: everything under `/console`. */
import cookie from '@fastify/cookie';
import formbody from '@fastify/formbody';
import helmet from '@fastify/helmet';
import multipart from '@fastify/multipart';
import rateLimit from '@fastify/rate-limit';
import type { FastifyError, FastifyInstance, FastifyReply } from 'fastify';
import type { Switchboard } from '../server/switchboard.js';
import { addEntrance } from './access/entrance.js';
import { guardedPages, identify, visitOf } from './access/guard.js';
import { addApprovalPages } from './approvals/pages.js';
import { addAssets } from './assets.js';
import { addCallPages } from './calls/pages.js';
import { addCustomerPages } from './customers/pages.js';
import { addDiaryPages } from './diary/pages.js';
import { addInboxPages } from './inbox/pages.js';
import { Doorway } from './layout.js';
import { addOverviewPages } from './overview/pages.js';
import { Empty } from './parts.js';
import { addPulse } from './pulse.js';
import { respond, rootOf, sendHtml } from './respond.js';
import { addSettingsPages } from './settings/pages.js';
import { addTestCallPages } from './test-call/pages.js';
import { goTo, type Pages } from './visit.js';

export const SECTIONS: ((pages: Pages) => void)[] = [
  addHome,
  addPulse,
  addInboxPages,
  addCallPages,
  addDiaryPages,
  addCustomerPages,
  addOverviewPages,
  addApprovalPages,
  addTestCallPages,
  addSettingsPages,
];

const POLICY = {
  'default-src': ["'none'"],
  'script-src': ["'self'"],
  'style-src': ["'self'"],
  'img-src': ["'self'"],
  'connect-src': ["'self'"],
  'base-uri': ["'self'"],
  'form-action': ["'self'"],
  'frame-ancestors': ["'none'"],
};

const TITLES: Record<number, string> = {
  401: 'Log in first',
  403: 'Not allowed',
  404: 'Not found',
  500: 'Something broke',
  503: "The database isn't answering",
};
const OUTAGE =
  'Until it is back, the agent books nothing, and callers reach staff or voicemail. Check before you repeat a change.';

type DatabaseCheck = () => Promise<boolean>;

/** With no number to answer yet, the first thing to do is to try the agent. */
function addHome(pages: Pages): void {
  pages.get('', ({ board }) => goTo(board.settings.twilio.authToken ? 'inbox' : 'test-call'));
}

async function showError(reply: FastifyReply, status: number, message: string): Promise<FastifyReply> {
  const title = TITLES[status] ?? "That didn't work";
  const visit = visitOf(reply.request);
  if (visit && status !== 429 && status < 500) {
    return respond(visit, reply, { title, status, body: <Empty icon="alert" title={message} /> });
  }
  const page = (
    <Doorway title={title} root={rootOf(reply.request)}>
      <p>{message}</p>
      <a class="button primary" href="./">
        Go to the console
      </a>
    </Doorway>
  );
  return sendHtml(reply, page, status);
}

async function routes(app: FastifyInstance, board: Switchboard, databaseAnswers: DatabaseCheck): Promise<void> {
  app.removeAllContentTypeParsers();
  await app.register(helmet, {
    contentSecurityPolicy: { useDefaults: false, directives: POLICY },
    // Under `no-referrer`, a browser would not name the origin of our own forms.
    referrerPolicy: { policy: 'same-origin' },
    strictTransportSecurity: { includeSubDomains: false },
    xFrameOptions: { action: 'deny' },
  });
  await app.register(cookie);
  await app.register(formbody);
  await app.register(multipart);
  await app.register(rateLimit, { global: false });
  app.addHook('onRequest', async (_request, reply) => void reply.header('cache-control', 'no-store'));
  app.setErrorHandler(async (err: FastifyError, request, reply) => {
    if (err.statusCode && err.statusCode < 500) return showError(reply, err.statusCode, err.message);
    board.log.error({ err, route: request.routeOptions.url }, 'A console request failed');
    if (!(await databaseAnswers())) return showError(reply, 503, OUTAGE);
    return showError(
      reply,
      500,
      "The request failed, and the server's log says why. Check before you repeat a change.",
    );
  });
  app.setNotFoundHandler(async (request, reply) => {
    await identify(board, request);
    return showError(reply, 404, 'There is no such page.');
  });
  addAssets(app);
  addEntrance(app, board);
  const pages = guardedPages(app, board);
  for (const addSection of SECTIONS) addSection(pages);
}

export async function addConsole(
  app: FastifyInstance,
  board: Switchboard,
  databaseAnswers: DatabaseCheck,
): Promise<void> {
  app.get('/', (_request, reply) => reply.redirect('console/'));
  await app.register((scoped) => routes(scoped, board, databaseAnswers), { prefix: '/console' });
}
