// What this browser stores about its players: their secret keys, its host key and the last name used.

import type { RequestOf } from '../../../shared/protocol/api.ts';
import { newSecret } from '../../../shared/protocol/links.ts';
import { remembered } from '../remembered.ts';

/** What names a player in the API's calls. The key is that player: the server keeps only its hash. */
export interface Credentials {
  world: string;
  key: string;
}

/** A key that this browser holds. It may hold several for one world, and drops one only when the person says so. */
export interface KnownKey {
  /** The world's id and name. */
  id: string;
  name: string;
  key: string;
  playerName: string;
  player?: number;
  /** What the key was made for: the pass that it redeems, or a word such as `invite`. */
  purpose?: string;
  /** The server has not yet confirmed that it accepted the key. */
  isPending?: boolean;
  /** The key's personal link has been shown in this browser, or is how the key got here. */
  isLinkShown?: boolean;
}

export type Creation = Omit<RequestOf<'create'>, 'hostKey'>;

const NAMES = [
  'Flint',
  'Pebble',
  'Cinder',
  'Mole',
  'Ember',
  'Shale',
  'Nugget',
  'Tinder',
  'Rubble',
  'Wick',
  'Garnet',
  'Dusty',
];
const isText = (value: unknown): boolean => typeof value === 'string';

/** This browser's keys, the last played first. */
export const knownKeys = remembered<KnownKey[]>(
  'worlds',
  [],
  (value) => Array.isArray(value) && value.every((known) => isText(known?.key)),
);
export const hostKey = remembered('hostKey', '', isText);
export const playerName = remembered('name', NAMES[Math.floor(Math.random() * NAMES.length)], isText);
/** A request to create a world, kept until its answer arrives. */
export const unfinishedCreation = remembered<Creation | null>(
  'creation',
  null,
  (value) => value === null || isText((value as Creation).key),
);

/** From a link that shares a run. It is kept until it is used or dropped, since a host link may have to be opened first. */
export const sharedRun = remembered<Pick<Creation, 'seed' | 'curse'> | null>(
  'sharedRun',
  null,
  (value) => value === null || Number.isInteger((value as Creation).seed),
);

export function credentialsOf({ id, key }: KnownKey): Credentials {
  return { world: id, key };
}

function isSame(known: KnownKey, { world, key }: Credentials): boolean {
  return known.id === world && known.key === key;
}

export function findKey(me: Credentials): KnownKey | undefined {
  return knownKeys.value.find((known) => isSame(known, me));
}

/** Adds the key at the end, or adds to what is known of it. */
export function noteKey(me: Credentials, facts: Partial<KnownKey>): void {
  const all = knownKeys.reread();
  knownKeys.value = all.some((known) => isSame(known, me))
    ? all.map((known) => (isSame(known, me) ? { ...known, ...facts } : known))
    : [...all, { id: me.world, key: me.key, name: '', playerName: '', ...facts }];
}

export function moveToFront(me: Credentials): void {
  knownKeys.value = [...knownKeys.reread()].sort((a, b) => Number(isSame(b, me)) - Number(isSame(a, me)));
}

export function dropKey(me: Credentials): void {
  knownKeys.value = knownKeys.reread().filter((known) => !isSame(known, me));
}

/**
 * A new key to offer the server. It is stored before it is sent, and is the same for each try and each tab, so that a
 * lost answer neither loses a player nor makes a second one.
 */
export function pendingKey(world: string, purpose: string): Credentials {
  const earlier = knownKeys
    .reread()
    .find((known) => known.id === world && known.isPending && known.purpose === purpose);
  const me = { world, key: earlier?.key ?? newSecret() };
  noteKey(me, { purpose, isPending: true });
  moveToFront(me);
  return me;
}
