import { z } from 'zod';
import type { Genesis } from '../worldgen/genesis.ts';
import { optionsSchema } from './actions.ts';
import { MAX_NAME_LENGTH, MAX_STAGINGS, MAX_WORLD_NAME_LENGTH } from './limits.ts';
import { stagingSchema } from './staging.ts';

/** Control characters, and the marks that turn the text after them round. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/u;

function label(maxLength: number): z.ZodString {
  return z
    .string()
    .trim()
    .min(1)
    .max(maxLength)
    .refine((text) => !UNPRINTABLE.test(text), 'has a character that cannot be shown');
}

export const worldIdSchema = z.string().regex(/^[a-z0-9]{12}$/, 'a world id is 12 lower-case letters or digits');
export const playerNameSchema = label(MAX_NAME_LENGTH);
export const worldNameSchema = label(MAX_WORLD_NAME_LENGTH);

const key = z.string().regex(/^[\w-]{22,64}$/, 'a key is 22 to 64 letters, digits, _ or -');
/** Loose, so that a link that was cut short is refused as a wrong link and not as a malformed request. */
const secret = z.string().max(256);
const seed = z.int().min(0).max(0xffffffff);
const options = optionsSchema.partial();
const player = z.int().min(0).max(0xffff);
const world = worldIdSchema;
const member = { world, key };

/** Every call is a POST of one of these, as JSON, to `api/` and its name. So no secret is ever part of a URL. */
export const REQUESTS = {
  info: z.strictObject({ hostKey: secret.optional() }),
  /** The caller becomes the owner under `key`, and then joins like anyone else. */
  create: z.strictObject({
    key,
    hostKey: secret.optional(),
    name: worldNameSchema,
    playerName: playerNameSchema,
    seed: seed.optional(),
    options: options.optional(),
  }),
  /** What an invite or a key leads to, without joining or loading it. */
  peek: z.strictObject({ world, key: key.optional(), invite: secret.optional() }),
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
  }),
  members: z.strictObject(member),
  /** A pass for oneself, to move to another device. The owner may name a member who lost their key. */
  pass: z.strictObject({ ...member, player: player.optional() }),

  /** Ends their connection. They may come back. */
  'owner/kick': z.strictObject({ ...member, player }),
  /** Also renews the invite. */
  'owner/ban': z.strictObject({ ...member, player }),
  'owner/unban': z.strictObject({ ...member, player }),
  'owner/renew-invite': z.strictObject(member),
  'owner/options': z.strictObject({ ...member, options }),
  'owner/new-generation': z.strictObject(member),
  'owner/reset': z.strictObject({ ...member, seed: seed.optional() }),
  'owner/backups': z.strictObject(member),
  'owner/rollback': z.strictObject({ ...member, backup: z.int().min(0) }),
  'owner/delete': z.strictObject(member),

  /** These need `Authorization: Bearer` and the admin token, and touch only the worlds that `admin/create` made. */
  'admin/create': z.strictObject({
    name: worldNameSchema.default('Test world'),
    seed: seed.optional(),
    options: options.optional(),
    /** Makes an owner, with the player id 1. Players who join by the invite are numbered on from there. */
    owner: z.strictObject({ key, playerName: playerNameSchema }).optional(),
    /** Keeps it from expiring once nobody plays in it. */
    keep: z.boolean().default(false),
  }),
  /** Answers once all of them are applied. */
  'admin/stage': z.strictObject({ world, stagings: z.array(stagingSchema).min(1).max(MAX_STAGINGS) }),
  'admin/delete': z.strictObject({ world }),
};

export type Route = keyof typeof REQUESTS;
export type RequestOf<R extends Route> = z.input<(typeof REQUESTS)[R]>;
export type Role = 'owner' | 'guest';
type Done = Record<string, never>;

export interface ServerInfo {
  build: string;
  /** Whether this browser, with the host key that it sent, may create a world. */
  mayCreate: boolean;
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

export interface Admission {
  seat: Seat;
  /** Fetch `api/content/` and this, with GET. It never changes, so it is cached for good. */
  contentHash: string;
  genesis: Genesis;
  world: { id: string; name: string };
  player: number;
  playerName: string;
  role: Role;
  invite: string;
}

export interface Member {
  player: number;
  name: string;
  role: Role;
  banned: boolean;
  /** When they last joined, in milliseconds since 1970. */
  seenAtMs: number;
}

export const BACKUP_REASONS = ['scheduled', 'manual', 'collapse', 'ritual', 'reset', 'rollback', 'deletion'] as const;

export interface Backup {
  id: number;
  atMs: number;
  /** Other than `scheduled` and `manual`: what the world was about to undergo. */
  reason: (typeof BACKUP_REASONS)[number];
  tilesDug: number;
  bytes: number;
}

export interface Replies extends Record<Route, object> {
  info: ServerInfo;
  create: { world: string; invite: string };
  peek: { name: string /** Null for a newcomer. */; playerName: string | null };
  join: Admission;
  members: { members: Member[]; invite: string };
  pass: { pass: string; expiresAtMs: number };
  'owner/kick': Done;
  'owner/ban': { invite: string };
  'owner/unban': Done;
  'owner/renew-invite': { invite: string };
  'owner/options': Done;
  'owner/new-generation': Done;
  'owner/reset': Done;
  /** The newest first. */
  'owner/backups': { backups: Backup[] };
  'owner/rollback': Done;
  'owner/delete': Done;
  'admin/create': { world: string; invite: string };
  'admin/stage': Done;
  'admin/delete': Done;
}
