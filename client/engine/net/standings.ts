// Asks the server which of this browser's keys still belong to a player.

import type { EndedKey, KeyEnding, Standing } from '../../../shared/protocol/api.ts';
import { callApi } from '../../../shared/protocol/api-client.ts';
import { MAX_KEYS_CHECKED } from '../../../shared/protocol/limits.ts';
import { SECRET, WORLD_ID } from '../../../shared/protocol/links.ts';
import { type Credentials, credentialsOf, dropKey, type KnownKey, knownKeys, noteKey } from './keyring.ts';
import { server } from './server.ts';

/** A key of this browser, and what the server says of it. With no standing, its world or its player is gone. */
export interface CheckedKey extends KnownKey {
  standing?: Standing;
  /** Why the key has no standing, if the server still knows. */
  ending?: KeyEnding;
}

/** Asks the server about the keys for one world or for all, and takes back the one in the cookie that `cookieKey` opens. */
export async function checkKeys(world?: string, cookieKey?: string): Promise<CheckedKey[]> {
  const isWanted = ({ id, key }: KnownKey): boolean => (world ?? id) === id && WORLD_ID.test(id) && SECRET.test(key);
  const unasked = knownKeys.reread().filter(isWanted).map(credentialsOf);
  const standings: Standing[] = [];
  const ended: EndedKey[] = [];
  do {
    const reply = await callApi(server, 'standings', { keys: unasked.splice(0, MAX_KEYS_CHECKED), cookieKey });
    standings.push(...reply.standings);
    ended.push(...reply.ended);
  } while (unasked.length > 0);
  for (const standing of standings) {
    const { worldName: name, playerName, player, state } = standing;
    noteKey(standing, { ...(name !== '' && { name }), playerName, player, isPending: state === 'waiting' });
  }
  return knownKeys.value.filter(isWanted).map((known) => ({
    ...known,
    standing: standings.find(({ world, key }) => world === known.id && key === known.key),
    ending: ended.find(({ world, key }) => world === known.id && key === known.key)?.why,
  }));
}

function isSamePlayer(a: KnownKey, b: KnownKey): boolean {
  return a.id === b.id && (a.key === b.key || (a.player !== undefined && a.player === b.player));
}

const USEFULNESS = { member: 3, banned: 2, waiting: 1 };
const usefulnessOf = ({ standing }: CheckedKey): number => (standing === undefined ? 0 : USEFULNESS[standing.state]);

/**
 * The best key of each player: those that work first, and then the last played. A dead key is listed only
 * if its world has no other, and never if it was no player's.
 */
export function playersAmong(keys: CheckedKey[]): CheckedKey[] {
  return keys
    .filter(({ standing, isPending }) => standing !== undefined || !isPending)
    .sort((a, b) => usefulnessOf(b) - usefulnessOf(a))
    .filter(
      (known, at, sorted) =>
        sorted.findIndex(
          (other) => isSamePlayer(known, other) || (known.standing === undefined && known.id === other.id),
        ) === at,
    );
}

/** Forgets a key. It leaves the cookies first, which would otherwise bring it back. */
export async function forgetKey(me: Credentials): Promise<void> {
  await callApi(server, 'forget', { key: me.key });
  dropKey(me);
}

/** The world's dead keys go too, or one would take the player's place in the list. */
export async function forgetPlayer(player: KnownKey): Promise<void> {
  for (const known of await checkKeys(player.id))
    if (isSamePlayer(known, player) || (known.standing === undefined && !known.isPending))
      await forgetKey(credentialsOf(known));
}
