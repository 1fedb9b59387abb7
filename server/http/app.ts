import type { ServerResponse } from 'node:http';
import { basename, dirname } from 'node:path';
import { gzipSync } from 'node:zlib';
import express, { type ErrorRequestHandler, type Express, type RequestHandler, Router } from 'express';
import serveCompressed from 'express-static-gzip';
import helmet from 'helmet';
import { REFUSALS, Refused } from '../../shared/protocol/refusals.ts';
import { readHealth } from '../admin/server/health.ts';
import { PER_ADDRESS } from '../config.ts';
import { builtPath } from '../paths.ts';
import { messageOf } from '../plain-error.ts';
import { findSharedContent } from '../store/contents.ts';
import { addressOf, apiRouter, limitPerAddress, requireToken } from './api.ts';
import type { ApiContext } from './context.ts';
import { ticketAt } from './gate.ts';
import { guardLocalPort, localOrigin } from './local-creation.ts';
import { whoWasRefused } from './who-was-refused.ts';

const FOR_EVER = 'public, max-age=31536000, immutable';

/** The page loads nothing from elsewhere and has no inline code. Nothing asks for HTTPS, which a home network lacks. */
export function securityHeaders({ localPort }: Pick<ApiContext, 'localPort'>): RequestHandler {
  const self = ["'self'"];
  const none = ["'none'"];
  return helmet({
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: none,
        scriptSrc: self,
        styleSrc: self,
        imgSrc: self,
        fontSrc: self,
        connectSrc: localPort === undefined ? self : [...self, localOrigin(localPort)],
        baseUri: none,
        formAction: none,
        frameAncestors: none,
      },
    },
    strictTransportSecurity: false,
    crossOriginOpenerPolicy: false,
    originAgentCluster: false,
  });
}

function site(context: ApiContext): Router {
  const router = Router({ strict: true });
  const ownContent = JSON.stringify(context.content);
  const packedContent = gzipSync(ownContent);
  router.get('/api/content/:hash', async (request, response) => {
    const { hash } = request.params;
    const isOwn = hash === context.contentHash;
    const json = isOwn ? ownContent : /^\w{1,64}$/.test(hash) && (await findSharedContent(context.store, hash));
    if (!json) throw new Refused('not-found');
    const isPacked = isOwn && request.acceptsEncodings('gzip') === 'gzip';
    if (isPacked) response.set('content-encoding', 'gzip');
    response
      .set('cache-control', FOR_EVER)
      .vary('accept-encoding')
      .type('json')
      .send(isPacked ? packedContent : json);
  });
  router.use('/api', apiRouter(context));
  // Platforms restart a process whose liveness check fails, which would lose the only copy of unsaved play.
  router.get('/healthz', async (_, response) => {
    response.set('cache-control', 'no-store').json({ ...(await readHealth(context)), ...context.release });
  });
  router.get('/readyz', async (_, response) => {
    const report = await readHealth(context);
    response
      .status(report.status === 'ok' ? 200 : 503)
      .set('cache-control', 'no-store')
      .json({ ...report, ...context.release });
  });
  router.get('/metrics', async (request, response) => {
    requireToken(request, context.config.adminToken, context.config.metricsToken);
    // For measuring leaks. It exists only under `node --expose-gc`.
    if ('collect' in request.query) globalThis.gc?.();
    const { registry } = context.metrics;
    response.type(registry.contentType).send(await registry.metrics());
  });
  router.get(['/operator', '/wfc-debug'], (request, _, next) => {
    request.url = `${request.path}.html`;
    next();
  });
  return router.use(pageFiles());
}

export function pageFiles(): RequestHandler {
  // Only the files in assets/ have a hash in their names.
  const setHeaders = (response: ServerResponse, path: string): void =>
    void response.setHeader('cache-control', basename(dirname(path)) === 'assets' ? FOR_EVER : 'no-cache');
  return serveCompressed(builtPath('client'), {
    enableBrotli: true,
    orderPreference: ['br'],
    serveStatic: { setHeaders, redirect: false },
  });
}

export function refusalFor(error: unknown): Refused | undefined {
  if (error instanceof Refused) return error;
  const { status } = error as { status?: number };
  if (status === 413) return new Refused('too-large');
  return status !== undefined && status >= 400 && status < 500 ? new Refused('bad-request') : undefined;
}

/** All that the server answers over HTTP. Colyseus's own routes are never mounted, so no stranger can reach a room. */
export function createApp(
  context: ApiContext,
  isTrustedProxy: (address: string, hop: number) => boolean,
  mainPort: () => number,
): Express {
  const { config, metrics, log } = context;
  const mount = config.basePath.slice(0, -1);
  const refuse: ErrorRequestHandler = async (error, request, response, _next) => {
    const known = refusalFor(error);
    if (known === undefined)
      log.error({ cause: messageOf(error), path: request.path.slice(0, 80) }, 'a request failed');
    const { code, message } = known ?? new Refused('unavailable');
    const who = await whoWasRefused(context.store, code, request.body);
    metrics.refusals.inc({ ...who, reason: code, route: response.locals.route, address: addressOf(request.ip) });
    if (response.headersSent) return void response.destroy();
    // The static file handler may have set these headers for a file that it then did not send.
    for (const header of ['content-encoding', 'content-type', 'content-range']) response.removeHeader(header);
    response.status(REFUSALS[code][0]).set('cache-control', 'no-store').json({ code, message });
  };
  return (
    express()
      .set('trust proxy', isTrustedProxy)
      .set('etag', false)
      .use(
        securityHeaders(context),
        guardLocalPort(context, mainPort),
        limitPerAddress(context, PER_ADDRESS.requestsPerMinute, 1),
      )
      // The page's links are relative, so its address has to end in a slash.
      .use((request, response, next) => (request.path === mount ? response.redirect(`${mount}/`) : next()))
      .use(mount || '/', site(context))
      .use((request) => {
        // A socket that arrives as a plain request has lost its Upgrade header on the way.
        throw new Refused(ticketAt(request.originalUrl, config) === undefined ? 'not-found' : 'no-websocket');
      })
      .use(refuse)
  );
}
