import { isIP } from 'node:net';
import express, { type Request, type RequestHandler, Router } from 'express';
import { rateLimit } from 'express-rate-limit';
import { type OwnerRoute, REQUESTS, type RequestOf, type Route } from '../../shared/protocol/api.ts';
import { Refused } from '../../shared/protocol/refusals.ts';
import { requireMember } from '../admin/access.ts';
import { describeAct } from '../admin/act-log.ts';
import { MAX_REQUEST_BYTES, PER_ADDRESS } from '../config.ts';
import { difficultyMistake } from '../content/difficulties.ts';
import { findHostLink } from '../store/host-links.ts';
import { isSameSecret, type MemberRow } from '../store/members/keys.ts';
import { adminRoutes } from './admin-routes.ts';
import { type ApiContext, type Caller, parseRequest } from './context.ts';
import { KeyCookies } from './key-cookies.ts';
import { isOnLocalPort, localOrigin, looksLocal } from './local-creation.ts';
import { answerOperator } from './operator-routes.ts';
import { mayCall, ownerRoutes } from './owner-routes.ts';
import { playerRoutes } from './player-routes.ts';

type Handler = (context: ApiContext, request: unknown, caller: Caller | MemberRow) => Promise<object>;
const HANDLERS = { ...playerRoutes, ...ownerRoutes, ...adminRoutes } as Record<Route, Handler>;
const COSTLY_ROUTES = [
  '/replace-key',
  '/ask-to-return',
  '/owner/reset',
  '/owner/rollback',
  '/owner/back-up',
  '/owner/recording',
  '/owner/new-generation',
  '/owner/delete',
];

/** The routes that change who may join. Each makes a backup. */
const ROSTER_ROUTES = [
  'ban',
  'unban',
  'let-in',
  'turn-away',
  'remove',
  'role',
  'hand-over',
  'rename',
  'renew-invite',
].map((name) => `/owner/${name}`);
const READING_ROUTES: readonly OwnerRoute[] = ['owner/backups', 'owner/journal'];
/** Enough to remove every member of a world. */
const ROSTER_CHANGES_PER_HOUR = 1200;

/**
 * The caller's address, checked for the log. Behind a trusted proxy it comes from a header, which could hold any text.
 */
export function addressOf(claimed: string | undefined): string | undefined {
  return claimed !== undefined && isIP(claimed) !== 0 ? claimed.split('%')[0] : undefined;
}

function bearsToken(request: Request, token: string | undefined): boolean {
  return isSameSecret(request.headers.authorization?.match(/^Bearer (.+)$/i)?.[1], token);
}

const isAdmin = ({ config }: ApiContext, request: Request): boolean => bearsToken(request, config.adminToken);

/** Checks the request's token. If no token is configured, the route answers as if it did not exist. */
export function requireToken(request: Request, ...tokens: (string | undefined)[]): void {
  if (tokens.every((token) => token === undefined)) throw new Refused('not-found');
  if (!tokens.some((token) => bearsToken(request, token))) throw new Refused('bad-token');
}

function redirectLocalCreation(context: ApiContext): RequestHandler {
  return async (request, response, next) => {
    const { store, config, localPort } = context;
    const needsProof =
      localPort !== undefined &&
      request.body !== undefined &&
      looksLocal(context, request) &&
      !isOnLocalPort(context, request) &&
      !isAdmin(context, request) &&
      (await findHostLink(store, request.body.hostKey)) === undefined;
    if (needsProof) response.redirect(307, `${localOrigin(localPort)}${config.basePath}api/create`);
    else next();
  };
}

export function limitPerAddress(
  context: ApiContext,
  limit: number,
  minutes: number,
  skipFailedRequests = false,
): RequestHandler {
  return rateLimit({
    windowMs: minutes * 60_000,
    limit,
    skipFailedRequests,
    legacyHeaders: false,
    validate: false,
    skip: (request) => isAdmin(context, request),
    handler: (_request, _response, next) => next(new Refused('too-fast')),
  });
}

async function answerOwner(context: ApiContext, route: OwnerRoute, request: RequestOf<'members'>): Promise<object> {
  const member = await requireMember(context, request);
  if (!mayCall(member.role, route)) throw new Refused('owner-only');
  const act = route.slice('owner/'.length);
  const line = READING_ROUTES.includes(route) ? undefined : await describeAct(context, act, request);
  const reply = await HANDLERS[route](context, request, member);
  if (line !== undefined) context.log.info({ ...line, by: member.name }, `the ${member.role} acted`);
  return reply;
}

export function apiRouter(context: ApiContext): Router {
  const router = Router({ caseSensitive: true, strict: true });
  // Only JSON is read. A cross-origin page cannot send that without a CORS preflight, which is not granted.
  const readBody = express.json({ limit: MAX_REQUEST_BYTES, inflate: false });
  router.post('/join', limitPerAddress(context, PER_ADDRESS.joinsPerMinute, 1));
  router.post(
    '/create',
    readBody,
    redirectLocalCreation(context),
    limitPerAddress(context, PER_ADDRESS.newWorldsPerHour, 60, true),
  );
  router.post(COSTLY_ROUTES, limitPerAddress(context, PER_ADDRESS.costlyActsPerHour, 60, true));
  router.post(ROSTER_ROUTES, limitPerAddress(context, ROSTER_CHANGES_PER_HOUR, 60, true));

  for (const route of Object.keys(REQUESTS) as Route[]) {
    router.post(`/${route}`, readBody, async (request, response) => {
      response.locals.route = route;
      if (route.startsWith('admin/')) requireToken(request, context.config.adminToken);
      const data = parseRequest(REQUESTS[route], request.body);
      const difficulty = 'options' in data ? data.options?.difficulty : undefined;
      const mistake = difficulty && difficultyMistake(context.content, difficulty);
      if (mistake) throw new Refused('bad-request', `options.difficulty: ${mistake}`);
      const reply = route.startsWith('owner/')
        ? await answerOwner(context, route as OwnerRoute, data as RequestOf<'members'>)
        : await HANDLERS[route](context, data, {
            isAdmin: isAdmin(context, request),
            isLocal: route === 'create' ? isOnLocalPort(context, request) : looksLocal(context, request),
            address: addressOf(request.ip),
            cookies: new KeyCookies(request, response),
          });
      // Express sends a Buffer as it is, and any other object as JSON.
      response.set('cache-control', 'no-store').send(reply);
    });
  }
  router.post('/operator/:route', readBody, (request, response) =>
    answerOperator(context, request.params.route, request, response),
  );
  return router;
}
