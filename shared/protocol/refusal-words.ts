import type { RefusalCount } from './operator.ts';
import type { RefusalCode } from './refusals.ts';

/** Why a socket was refused or cut. */
export type CutReason =
  'garbage' | 'flood' | 'handshake' | 'slow-reader' | 'silent' | 'no-seat' | 'too-many-connections';

/** For each reason, what happened to whoever was refused. */
const WORDS: Record<RefusalCode | CutReason, string> = {
  'bad-request': 'sent a request that could not be read',
  'too-large': 'sent too large a request',
  'not-found': 'asked for something that is not there',
  'bad-token': 'had a wrong admin token',
  'bad-operator-key': 'had a wrong or old operator link',
  'host-link-needed': 'tried to create a world with no host link',
  'host-link-full': 'had used up their host link',
  'bad-invite': 'had a wrong or old invite',
  'bad-pass': 'had a used or expired private link',
  'bad-key': 'was not known as a member',
  banned: 'was turned away, being banned',
  kicked: 'was turned away after a kick',
  'owner-only': 'tried what only the owner may do',
  'name-needed': 'tried to join with no name',
  replaced: 'had joined again from another device',
  'no-websocket': 'could not open a WebSocket',
  'world-full': 'found the world full',
  'too-many-members': 'found that the world can have no more members',
  'too-many-requests': 'found too many waiting to be let back in',
  'too-many-keys': 'had too many keys',
  'too-many-worlds': 'found that the server can hold no more worlds',
  outdated: 'had a page from before an update',
  'world-damaged': 'found that the world cannot be loaded',
  'mod-missing': 'found that the world lacks a mod',
  'too-fast': 'sent requests too fast',
  'server-full': 'found the server full',
  unavailable: 'found the server unable to answer',
  unreachable: 'found the server unable to answer',
  garbage: 'was cut off for sending nonsense',
  flood: 'was cut off for sending too much',
  handshake: 'was cut off for never finishing their join',
  'slow-reader': 'was cut off for falling too far behind',
  silent: 'was cut off after their line went silent',
  'no-seat': 'opened a socket without joining',
  'too-many-connections': 'had too many connections open',
};

/** The last refusal of its kind, such as "Ann found the world full, in Old Mine". */
export function describeRefusal({ reason, playerName, worldName }: RefusalCount): string {
  const what = WORDS[reason as keyof typeof WORDS] ?? `was refused (${reason})`;
  return `${playerName ?? 'Someone'} ${what}${worldName === undefined ? '' : `, in ${worldName}`}`;
}
