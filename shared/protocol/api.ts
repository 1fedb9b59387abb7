import { z } from 'zod';
import { id } from '../content/fields.ts';
import { optionsSchema } from '../game/status.ts';
import type { Genesis } from '../worldgen/genesis.ts';
import type { Journal } from './journal.ts';
import { MAX_KEYS_CHECKED, MAX_NAME_LENGTH, MAX_PLAYER_NUMBER, MAX_STAGINGS, MAX_WORLD_NAME_LENGTH } from './limits.ts';
import { SECRET, WORLD_ID } from './links.ts';
import { nameProblem } from './names.ts';
import type { ServerReading } from './readings.ts';
import type { Role } from './roles.ts';
import { stagingSchema } from './staging.ts';

function label(maxLength: number): z.ZodString {
  return z
    .string()
    .trim()
    .superRefine((name, context) => {
      const problem = nameProblem(name, maxLength);
      if (problem !== undefined) context.addIssue(problem);
    });
}

export const worldIdSchema = z.string().regex(WORLD_ID, 'a world id is 12 lower-case letters or digits');
const playerNameSchema = label(MAX_NAME_LENGTH);
const worldNameSchema = label(MAX_WORLD_NAME_LENGTH);

const key = z.string().regex(SECRET, 'a key is 22 to 64 letters, digits, _ or -');
/** Loose, so that a link that was cut short is refused as a wrong link and not as a malformed request. */
const secret = z.string().max(256);
const seed = z.int().min(0).max(0xffffffff);
const options = optionsSchema.partial();
const player = z.int().min(0).max(MAX_PLAYER_NUMBER);
const code = z.int().min(0).max(9999);
const world = worldIdSchema;
const member = { world, key };

/** Every call is a POST of one of these, as JSON, to `api/` and its name. So no secret is ever part of a URL. */
export const REQUESTS = {
  info: z.strictObject({ hostKey: secret.optional() }),
  /** The caller becomes the owner under `key`, and then joins like anyone else. One key and name make one world. */
  create: z.strictObject({
    key,
    hostKey: secret.optional(),
    name: worldNameSchema,
    playerName: playerNameSchema,
    seed: seed.optional(),
    /** Any of the server's curses, so that a run can be shared with a crew that has won nothing yet. */
    curse: id.optional(),
    options: options.optional(),
  }),
  /** What a key, a pass or an invite leads to, without joining or loading it. */
  peek: z.strictObject({ world, key: key.optional(), pass: secret.optional(), invite: secret.optional() }),
  /** The status of each of these keys, and of the one in the browser's cookies that `cookieKey` decrypts. */
  standings: z.strictObject({
    keys: z.array(z.strictObject(member)).max(MAX_KEYS_CHECKED),
    cookieKey: secret.optional(),
  }),
  /** Takes a key out of the browser's cookies, and withdraws its request to be let back in. */
  forget: z.strictObject({ key }),
  /**
   * A member needs their key alone. A newcomer sends a new key, the invite and a name. A `pass` moves its player to the
   * new key that comes with it, once. Each is safe to send again. A page sends its `build`; a bot need not.
   */
  join: z.strictObject({
    ...member,
    invite: secret.optional(),
    pass: secret.optional(),
    playerName: playerNameSchema.optional(),
    build: z.string().max(64).optional(),
    /** Sent by a session that reconnects by itself, which does not undo a kick. */
    resumeFromTick: z.int().min(0).optional(),
    /**
     * Sent with `resumeFromTick`: when the session first joined, so that it does not displace a device that joined
     * later.
     */
    joinedAtMs: z.int().min(0).optional(),
  }),
  /** Puts into the host's log that this member's sockets do not open. */
  'no-websocket': z.strictObject(member),
  members: z.strictObject(member),
  /** Makes a pass for the caller. The owner may name another member instead. */
  pass: z.strictObject({ ...member, player: player.optional() }),
  /** Makes `newKey` the caller's only key, which signs their other devices out. Safe to send again. */
  'replace-key': z.strictObject({ ...member, newKey: key }),
  /** The members' names, so that someone with an invite can ask to be let back in as one of them. */
  names: z.strictObject({ world, invite: secret }),
  /** Asks that a new key become that player's. Nothing changes until a member with a higher role agrees. */
  'ask-to-return': z.strictObject({ ...member, invite: secret, player }),

  /** Ends the player's connection. They may come back. */
  'owner/kick': z.strictObject({ ...member, player }),
  /** Also renews the invite. */
  'owner/ban': z.strictObject({ ...member, player }),
  'owner/unban': z.strictObject({ ...member, player }),
  'owner/let-in': z.strictObject({ ...member, code }),
  'owner/turn-away': z.strictObject({ ...member, code }),
  /** Frees the player's name and place. With the invite they may come again, as a newcomer. */
  'owner/remove': z.strictObject({ ...member, player }),
  'owner/role': z.strictObject({ ...member, player, role: z.enum(['moderator', 'guest']) }),
  /** The caller becomes a moderator. */
  'owner/hand-over': z.strictObject({ ...member, player }),
  'owner/rename': z.strictObject({ ...member, name: worldNameSchema }),
  'owner/renew-invite': z.strictObject(member),
  'owner/options': z.strictObject({ ...member, options }),
  'owner/new-generation': z.strictObject(member),
  /** `curse` is one of those that the crew's wins have opened. */
  'owner/reset': z.strictObject({ ...member, seed: seed.optional(), curse: id.optional() }),
  'owner/backups': z.strictObject(member),
  'owner/back-up': z.strictObject(member),
  'owner/journal': z.strictObject(member),
  /** Its answer is the file, and not JSON. */
  'owner/recording': z.strictObject(member),
  'owner/rollback': z.strictObject({ ...member, backup: z.int().min(0) }),
  'owner/delete': z.strictObject(member),

  /** These need `Authorization: Bearer` and the admin token, and touch only the worlds that `admin/create` made. */
  'admin/create': z.strictObject({
    name: worldNameSchema.default('Test world'),
    seed: seed.optional(),
    options: options.optional(),
    /** Makes an owner, with the player id 1. Players who join by the invite are numbered on from there. */
    owner: z.strictObject({ key, playerName: playerNameSchema }).optional(),
    /** Keeps the world from expiring once nobody plays in it. */
    keep: z.boolean().default(false),
  }),
  /** Answers once all the stagings are applied. */
  'admin/stage': z.strictObject({ world, stagings: z.array(stagingSchema).min(1).max(MAX_STAGINGS) }),
  /** A histogram of the world's tick times since it was loaded. */
  'admin/ticks': z.strictObject({ world }),
  /** The counters of every process of the server, whichever of them is asked. */
  'admin/processes': z.strictObject({}),
  'admin/delete': z.strictObject({ world }),
};

export type Route = keyof typeof REQUESTS;
export type OwnerRoute = Extract<Route, `owner/${string}`>;
export type RequestOf<R extends Route> = z.input<(typeof REQUESTS)[R]>;
type Done = Record<string, never>;

export interface Release {
  version: string;
  /** A hash of the sources that the server was built from. */
  build: string;
}

export interface ServerInfo {
  /** A hash of the page's sources alone. An open page reloads when it changes. */
  build: string;
  release: Release;
  /** A hash of the content that a new world here is played with. */
  contentHash: string;
  /** Whether this browser, with the host key that it sent, may create a world. */
  mayCreate: boolean;
  /** The ids of the difficulties that a world can have, with those of mods. */
  difficulties: string[];
  /** The server's mods, in the order in which they are applied. */
  mods: { name: string; version?: string }[];
  /** Whether the key that the browser sent belongs to a host link. */
  isHostKey: boolean;
  /** The server listens on loopback and has no public URL, so a link works on its own machine alone. */
  localOnly: boolean;
  /** What links start with, ending in a slash. Without one, they start with the page's own address. */
  publicUrl: string | null;
}

/** What `consumeSeatReservation` of the Colyseus SDK takes. */
export interface Seat {
  name: string;
  sessionId: string;
  roomId: string;
  /** The first part of the socket's path, by which a proxy finds the room's process. */
  processId: string;
}

export interface JoinReply {
  seat: Seat;
  /** The content is at `GET api/content/<contentHash>`. It never changes, so it is cached for good. */
  contentHash: string;
  genesis: Genesis;
  world: { id: string; name: string };
  player: number;
  playerName: string;
  role: Role;
  invite: string;
  joinedAtMs: number;
  /** Decrypts the cookie that this reply sets. It allows nothing without that cookie, so the address bar may hold it. */
  cookieKey: string;
}

export interface Member {
  player: number;
  name: string;
  role: Role;
  banned: boolean;
  /** When they last joined, in milliseconds since 1970. */
  seenAtMs: number;
}

/** Someone with the invite says that they are this member. Their screen shows the same `code`. */
export interface ReturnRequest {
  player: number;
  name: string;
  code: number;
}

/** A key's status in its world. A key that the world does not know has none. */
export interface Standing {
  world: string;
  key: string;
  /** Empty for a banned player, who may not learn what the world is called now. */
  worldName: string;
  player: number;
  playerName: string;
  role: Role;
  state: 'member' | 'banned' | 'waiting';
  /** For a member: the crew's progress in one line. */
  progress?: string;
  /** The code of the key's request to be let back in, while that waits. */
  code?: number;
}

/** Why a key stopped being a member's, and what the player with that key is told. */
export const KEY_ENDINGS = {
  removed: 'You were removed from this world.',
  'signed-out': 'This device was signed out: your player moved to another device, or your personal link was replaced.',
  deleted: 'The owner deleted this world.',
};
export type KeyEnding = keyof typeof KEY_ENDINGS;

export interface EndedKey {
  world: string;
  key: string;
  why: KeyEnding;
}

export const BACKUP_REASONS = [
  'scheduled',
  'manual',
  'access',
  'collapse',
  'ritual',
  'reset',
  'rollback',
  'deletion',
  'upgrade',
] as const;

export interface Backup {
  id: number;
  atMs: number;
  /**
   * `access` is a backup made after a change of who may join. `collapse` and the later reasons name what the backup
   * preceded.
   */
  reason: (typeof BACKUP_REASONS)[number];
  tilesDug: number;
  bytes: number;
}

export interface Replies extends Record<Route, object> {
  info: ServerInfo;
  create: { world: string; invite: string };
  peek: { name: string /** Null for a newcomer. */; playerName: string | null };
  join: JoinReply;
  standings: { standings: Standing[]; ended: EndedKey[] };
  forget: Done;
  'no-websocket': Done;
  /** `name` is the world's, `you` the caller's number, and `requests` those that the caller may answer. */
  members: { name: string; you: number; members: Member[]; invite: string; requests: ReturnRequest[] };
  pass: { pass: string; expiresAtMs: number };
  'replace-key': Done;
  names: { members: Pick<Member, 'player' | 'name' | 'role'>[] };
  'ask-to-return': { code: number };
  'owner/kick': Done;
  'owner/ban': { invite: string };
  'owner/unban': Done;
  'owner/let-in': Done;
  'owner/turn-away': Done;
  'owner/remove': Done;
  'owner/role': Done;
  'owner/hand-over': Done;
  'owner/rename': Done;
  'owner/renew-invite': { invite: string };
  'owner/options': Done;
  'owner/new-generation': Done;
  'owner/reset': Done;
  /** The newest first. */
  'owner/backups': { backups: Backup[] };
  'owner/journal': { journals: Journal[] };
  'owner/recording': Uint8Array;
  /** The new backup's id. */
  'owner/back-up': { backup: number };
  'owner/rollback': Done;
  'owner/delete': Done;
  'admin/create': { world: string; invite: string };
  'admin/stage': Done;
  /** By each bucket's upper bound in milliseconds. Empty if the world is not running. */
  'admin/ticks': { counts: Record<string, number> };
  'admin/processes': ServerReading;
  'admin/delete': Done;
}
