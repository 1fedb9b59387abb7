import { REQUESTS } from '../../shared/protocol/api.ts';
import { SECRET, WORLD_ID } from '../../shared/protocol/links.ts';
import type { RefusalCode } from '../../shared/protocol/refusals.ts';
import type { LoggedRefusal } from '../log/refusal-log.ts';
import type { Store } from '../store/database.ts';
import { memberByKey } from '../store/members/keys.ts';
import { findWorld } from '../store/worlds.ts';

/**
 * Refusals for which no query is made: the request was not read, comes in a flood, or has found the database failing.
 */
const ANONYMOUS: readonly RefusalCode[] = [
  'bad-request',
  'too-large',
  'too-fast',
  'unavailable',
  'not-found',
  'bad-token',
];
/** Only a newcomer with a good invite gets as far as these, so the name that they gave may be logged. */
const AFTER_AN_INVITE: readonly RefusalCode[] = ['world-full', 'server-full', 'too-many-members'];

/** The world and the player of a refused request, as far as it shows them. Never rejects. */
export async function whoWasRefused(
  store: Store,
  code: RefusalCode,
  body: Record<string, unknown> | undefined,
): Promise<Pick<LoggedRefusal, 'world' | 'worldName' | 'playerName'>> {
  const { world, key, playerName } = body ?? {};
  if (ANONYMOUS.includes(code) || typeof world !== 'string' || !WORLD_ID.test(world)) return {};
  const [row, member] = await Promise.all([
    findWorld(store, world),
    typeof key === 'string' && SECRET.test(key) ? memberByKey(store, world, key) : undefined,
  ]).catch(() => []);
  const given = AFTER_AN_INVITE.includes(code) ? REQUESTS.join.shape.playerName.safeParse(playerName).data : undefined;
  return row === undefined ? {} : { world, worldName: row.name, playerName: member?.name ?? given };
}
