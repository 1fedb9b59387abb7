import type { z } from 'zod';
import type { REQUESTS, Replies, Route } from '../../shared/protocol/api.ts';
import { Refused } from '../../shared/protocol/refusals.ts';
import type { Countdown } from '../admin/countdown.ts';
import type { ServerConfig } from '../config.ts';
import type { RefusalLog } from '../log/refusal-log.ts';
import type { Directory } from '../room/directory.ts';
import type { RoomHost } from '../room/world-room.ts';
import { isSameSecret, type MemberRow, memberByKey } from '../store/members/keys.ts';
import { chosenPublicUrl } from '../store/settings.ts';
import { findWorld, type WorldRow } from '../store/worlds.ts';
import type { KeyCookies } from './key-cookies.ts';

/** What the API works with. */
export interface Context extends Pick<RoomHost, 'store' | 'content' | 'contentHash' | 'metrics' | 'log'> {
  config: ServerConfig;
  directory: Directory;
  refusals: RefusalLog;
  countdown: Countdown;
  hostKey: string;
  build: string;
}

export interface Caller {
  isAdmin: boolean;
  address?: string;
  /** It looks like a browser on the machine of a server that listens on loopback. Through a raw tunnel, all do. */
  isLocal: boolean;
  cookies: KeyCookies;
}

export type Handlers<R extends Route, Who = Caller> = {
  [Name in R]: (context: Context, request: z.output<(typeof REQUESTS)[Name]>, caller: Who) => Promise<Replies[Name]>;
};

export function parseRequest<Schema extends z.ZodType>(schema: Schema, body: unknown): z.output<Schema> {
  const { data, error } = schema.safeParse(body);
  if (error === undefined) return data;
  const [{ path, message }] = error.issues;
  throw new Refused('bad-request', `${path.join('.') || 'request'}: ${message}`.slice(0, 200));
}

/** Read each time, since a command or another process may have set it. */
export async function publicUrlOf({ store, config }: Pick<Context, 'store' | 'config'>): Promise<string | undefined> {
  return (await chosenPublicUrl(store)) ?? config.publicUrl;
}

export async function requireMember(
  { store }: Context,
  { world, key }: { world: string; key: string },
): Promise<MemberRow> {
  const member = await memberByKey(store, world, key);
  if (member === undefined) throw new Refused('bad-key');
  if (member.banned) throw new Refused('banned');
  return member;
}

export async function requireWorld({ store }: Context, id: string): Promise<WorldRow> {
  const world = await findWorld(store, id);
  if (world === undefined) throw new Refused('bad-key');
  return world;
}

/** The same refusal whether the world is missing or the invite is wrong. */
export async function requireInvite({ store }: Context, id: string, invite: string | undefined): Promise<WorldRow> {
  const world = await findWorld(store, id);
  if (world === undefined || !isSameSecret(invite, world.invite))
    throw new Refused(invite === undefined ? 'bad-key' : 'bad-invite');
  return world;
}
