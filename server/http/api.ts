import express, { type Request, type RequestHandler, Router } from 'express';
import { rateLimit } from 'express-rate-limit';
import { type OwnerRoute, REQUESTS, type RequestOf, type Route } from '../../shared/protocol/api.ts';
import { Refused } from '../../shared/protocol/refusals.ts';
import { isLoopback, MAX_REQUEST_BYTES, PER_ADDRESS } from '../config.ts';
import { isSameSecret, type MemberRow } from '../store/keys.ts';
import { adminRoutes } from './admin-routes.ts';
import { type Caller, type Context, requireMember } from './context.ts';
import { KeyCookies } from './key-cookies.ts';
import { mayCall, ownerRoutes } from './owner-routes.ts';
import { playerRoutes } from './player-routes.ts';

type Handler = (context: Context, request: unknown, caller: Caller | MemberRow) => Promise<object>;
const HANDLERS = { ...playerRoutes, ...ownerRoutes, ...adminRoutes } as Record<Route, Handler>;
const COSTLY_ROUTES = [
  '/replace-key',
  '/ask-to-return',
  '/owner/reset',
  '/owner/rollback',
  '/owner/new-generation',
  '/owner/delete',
];

/** Each makes a backup, which takes the place of the last of its kind. */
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
/** Enough to remove every member of a world. */
const ROSTER_CHANGES_PER_HOUR = 1200;

function isAdmin({ config }: Context, request: Request): boolean {
  return isSameSecret(request.headers.authorization?.match(/^Bearer (.+)$/i)?.[1], config.adminToken);
}

/** Without an admin token, what needs one does not exist. */
export function requireAdmin(context: Context, request: Request): void {
  if (context.config.adminToken === undefined) throw new Refused('not-found');
  if (!isAdmin(context, request)) throw new Refused('bad-token');
}

/** The names in the request count too: a proxy on this machine, or a site that points its name here, is not local. */
function isLocal({ config }: Context, { headers }: Request): boolean {
  const isOwnName = (url: string): boolean => isLoopback(URL.parse(url)?.hostname ?? '');
  const isForwarded = ['forwarded', 'x-forwarded-for', 'x-forwarded-host', 'x-real-ip'].some((name) => name in headers);
  const isPrivate = isLoopback(config.host) && config.publicUrl === undefined;
  return (
    isPrivate && !isForwarded && isOwnName(`http://${headers.host}`) && isOwnName(headers.origin ?? 'http://localhost')
  );
}

export function limitPerAddress(
  context: Context,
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

async function requireRank(context: Context, route: OwnerRoute, request: RequestOf<'members'>): Promise<MemberRow> {
  const member = await requireMember(context, request);
  if (!mayCall(member.role, route)) throw new Refused('owner-only');
  return member;
}

export function apiRouter(context: Context): Router {
  const router = Router({ caseSensitive: true, strict: true });
  router.post('/join', limitPerAddress(context, PER_ADDRESS.joinsPerMinute, 1));
  router.post('/create', limitPerAddress(context, PER_ADDRESS.newWorldsPerHour, 60, true));
  router.post(COSTLY_ROUTES, limitPerAddress(context, PER_ADDRESS.costlyActsPerHour, 60, true));
  router.post(ROSTER_ROUTES, limitPerAddress(context, ROSTER_CHANGES_PER_HOUR, 60, true));

  // Only JSON is read. A cross-origin page cannot send that without a CORS preflight, which is never granted.
  const readBody = express.json({ limit: MAX_REQUEST_BYTES, inflate: false });
  for (const route of Object.keys(REQUESTS) as Route[]) {
    router.post(`/${route}`, readBody, async (request, response) => {
      if (route.startsWith('admin/')) requireAdmin(context, request);
      const { data, error } = REQUESTS[route].safeParse(request.body);
      if (error !== undefined) {
        const [{ path, message }] = error.issues;
        throw new Refused('bad-request', `${path.join('.') || 'request'}: ${message}`.slice(0, 200));
      }
      const caller = route.startsWith('owner/')
        ? await requireRank(context, route as OwnerRoute, data as RequestOf<'members'>)
        : {
            isAdmin: isAdmin(context, request),
            isLocal: isLocal(context, request),
            cookies: new KeyCookies(request, response),
          };
      response.set('cache-control', 'no-store').json(await HANDLERS[route](context, data, caller));
    });
  }
  return router;
}
