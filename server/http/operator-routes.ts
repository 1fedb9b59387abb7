import type { Request, Response } from 'express';
import { makeLink } from '../../shared/protocol/links.ts';
import {
  OPERATOR_REQUESTS,
  type OperatorReplies,
  type OperatorRequest,
  type OperatorRoute,
} from '../../shared/protocol/operator.ts';
import { Refused } from '../../shared/protocol/refusals.ts';
import { exportName, recordingName } from '../../shared/wording.ts';
import { describeAct } from '../admin/act-log.ts';
import { downloadRecording, exportWorld } from '../admin/exports.ts';
import { acts } from '../admin/members.ts';
import { announce, readStatus } from '../admin/server/status.ts';
import { listHostLinks, mainHostKey, putHostLink, revokeHostLink } from '../store/host-links.ts';
import { issueOwnerPass } from '../store/members/keys.ts';
import { listMembers, type Target } from '../store/members/members.ts';
import { addressesOf, choosePublicUrl, isOperatorKey, publicUrlOf } from '../store/settings.ts';
import { findWorld } from '../store/worlds.ts';
import { type ApiContext, parseRequest } from './context.ts';

type Handlers = {
  [R in OperatorRoute]: (
    context: ApiContext,
    request: OperatorRequest<R>,
  ) => Promise<OperatorReplies[R] extends Blob ? Buffer : OperatorReplies[R]>;
};

const NO_WORLD = 'There is no such world.';
/** Routes that are not logged: they change nothing, except an announcement, which writes its own line. */
const UNLOGGED: readonly OperatorRoute[] = ['status', 'members', 'host-links', 'announce'];

const target = (player: number): Target => ({ player, by: 'operator' });
const done = (): Record<string, never> => ({});

const HANDLERS: Handlers = {
  status: readStatus,
  members: async ({ store }, { world }) => ({ members: await listMembers(store, world) }),
  announce: (context, { text }) => announce(context, text),
  kick: (context, { world, player }) => acts.kick(context, world, target(player)).then(done),
  ban: (context, { world, player }) => acts.ban(context, world, target(player)).then(done),
  unban: (context, { world, player }) => acts.unban(context, world, target(player)).then(done),
  rename: (context, { world, name }) => acts.rename(context, world, name).then(done),

  async 'owner-link'({ store }, { world }) {
    const issued = await issueOwnerPass(store, world);
    if (issued === undefined) throw new Refused('not-found', 'This world has no owner, or its owner is banned.');
    return issued;
  },

  async export({ store }, { world }) {
    const bytes = await exportWorld(store, world);
    if (bytes === undefined) throw new Refused('not-found', NO_WORLD);
    return bytes;
  },

  recording: (context, { world }) => downloadRecording(context, world),

  async 'public-url'(context, { url }) {
    await choosePublicUrl(context.store, url);
    const publicUrl = (await publicUrlOf(context.store, context.config)) ?? null;
    const hostLink = makeLink(publicUrl ?? (await addressesOf(context.store)).url, {
      host: await mainHostKey(context.store),
    });
    return { publicUrl, hostLink };
  },

  'host-links': async ({ store }) => ({ hostLinks: await listHostLinks(store) }),
  'add-host-link': async ({ store }, { name, maxWorlds }) => ({ key: await putHostLink(store, name, maxWorlds) }),
  'revoke-host-link': ({ store }, { name }) => revokeHostLink(store, name).then(done),
};

/** The key is checked first, so that without it every call gets the same refusal. */
export async function answerOperator(
  context: ApiContext,
  route: string,
  { body }: Request,
  response: Response,
): Promise<void> {
  const { operatorKey, ...fields } = body ?? {};
  if (!(await isOperatorKey(context.store, operatorKey))) throw new Refused('bad-operator-key');
  if (!Object.hasOwn(OPERATOR_REQUESTS, route)) throw new Refused('not-found');
  const act = route as OperatorRoute;
  const request = parseRequest(OPERATOR_REQUESTS[act], fields) as { world?: string };
  if (request.world !== undefined && (await findWorld(context.store, request.world)) === undefined)
    throw new Refused('not-found', NO_WORLD);
  const line = UNLOGGED.includes(act) ? undefined : await describeAct(context, act, request);
  const reply = await HANDLERS[act](context, request as never);
  if (line !== undefined) context.log.info(line, 'the operator acted');
  response.set('cache-control', 'no-store');
  if (Buffer.isBuffer(reply))
    response.attachment((act === 'export' ? exportName : recordingName)(fields.world, Date.now())).send(reply);
  else response.json(reply);
}
