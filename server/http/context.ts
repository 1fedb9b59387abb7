import type { z } from 'zod';
import type { REQUESTS, Replies, Route } from '../../shared/protocol/api.ts';
import { Refused } from '../../shared/protocol/refusals.ts';
import type { ServerConfig } from '../config.ts';
import type { Directory } from '../room/directory.ts';
import type { RoomHost } from '../room/world-room.ts';
import { type MemberRow, memberByKey } from '../store/members.ts';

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
}

export type Handlers<R extends Route> = {
  [Name in R]: (context: Context, request: z.output<(typeof REQUESTS)[Name]>, caller: Caller) => Promise<Replies[Name]>;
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
