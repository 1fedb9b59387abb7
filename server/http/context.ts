import type { z } from 'zod';
import type { REQUESTS, Replies, Route } from '../../shared/protocol/api.ts';
import { Refused } from '../../shared/protocol/refusals.ts';
import type { ServerConfig } from '../config.ts';
import type { Directory } from '../room/directory.ts';
import type { RoomHost } from '../room/world-room.ts';
import { isSameSecret, type MemberRow, memberByKey } from '../store/keys.ts';
import { findWorld, type WorldRow } from '../store/worlds.ts';
import type { KeyCookies } from './key-cookies.ts';

/** What the API works with. */
export interface Context extends Pick<RoomHost, 'store' | 'content' | 'contentHash' | 'metrics' | 'log'> {
  config: ServerConfig;
  directory: Directory;
  hostKey: string;
  build: string;
}

export interface Caller {
  isAdmin: boolean;
  /** A browser on the machine of a server that only its own machine can reach. */
  isLocal: boolean;
  cookies: KeyCookies;
}

export type Handlers<R extends Route, Who = Caller> = {
  [Name in R]: (context: Context, request: z.output<(typeof REQUESTS)[Name]>, caller: Who) => Promise<Replies[Name]>;
};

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
