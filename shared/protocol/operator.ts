import { z } from 'zod';
import { type Member, REQUESTS, type Release } from './api.ts';
import { MAX_CHAT_LENGTH, MAX_WORLDS_PER_HOST_LINK } from './limits.ts';
import { makeLink } from './links.ts';
import { isVisible, UNPRINTABLE } from './names.ts';

const MAX_URL_LENGTH = 200;
const BAD_CAP = `A host link can be for 1 to ${MAX_WORLDS_PER_HOST_LINK} worlds.`;

export const announcementSchema = z
  .string()
  .trim()
  .max(MAX_CHAT_LENGTH, `An announcement can be at most ${MAX_CHAT_LENGTH} characters long.`)
  .refine((text) => isVisible(text) && !UNPRINTABLE.test(text), 'An announcement is one line of text.');

export const publicUrlSchema = z
  .url({ protocol: /^https?$/, error: 'An address starts with https:// or http://.' })
  .max(MAX_URL_LENGTH, `An address can be at most ${MAX_URL_LENGTH} characters long.`);

/** The name of the host's own link. */
export const MAIN_HOST_LINK = 'main';
export const hostLinkNameSchema = REQUESTS.create.shape.name;

const { world, player } = REQUESTS['owner/kick'].shape;

/** Each is a POST to `api/operator/` and its name, with the `operatorKey` from the operator link beside its fields. */
export const OPERATOR_REQUESTS = {
  status: z.strictObject({}),
  members: z.strictObject({ world }),
  announce: z.strictObject({ text: announcementSchema }),
  kick: z.strictObject({ world, player }),
  ban: z.strictObject({ world, player }),
  unban: z.strictObject({ world, player }),
  rename: z.strictObject({ world, name: REQUESTS['owner/rename'].shape.name }),
  'owner-link': z.strictObject({ world }),
  /** The answer to this route and the next is a file, and not JSON. */
  export: z.strictObject({ world }),
  recording: z.strictObject({ world }),
  /** Null goes back to `--public-url`, or to none. */
  'public-url': z.strictObject({ url: publicUrlSchema.nullable() }),
  'host-links': z.strictObject({}),
  /** A name that is taken keeps its link, and gets the new cap. */
  'add-host-link': z.strictObject({
    name: hostLinkNameSchema,
    maxWorlds: z.int(BAD_CAP).min(1, BAD_CAP).max(MAX_WORLDS_PER_HOST_LINK, BAD_CAP),
  }),
  /** The main link is replaced by a new one. */
  'revoke-host-link': z.strictObject({ name: hostLinkNameSchema }),
};

export type OperatorRoute = keyof typeof OPERATOR_REQUESTS;
export type OperatorRequest<R extends OperatorRoute> = z.output<(typeof OPERATOR_REQUESTS)[R]>;
type Done = Record<string, never>;

export interface OperatorReplies extends Record<OperatorRoute, object> {
  status: ServerStatus;
  members: { members: Member[] };
  /** How many worlds and players were told. */
  announce: { worlds: number; players: number };
  kick: Done;
  ban: Done;
  unban: Done;
  rename: Done;
  'owner-link': { pass: string; expiresAtMs: number };
  export: Blob;
  recording: Blob;
  'public-url': { publicUrl: string | null; hostLink: string };
  'host-links': { hostLinks: HostLink[] };
  'add-host-link': { key: string };
  'revoke-host-link': Done;
}

export interface HostLink {
  name: string;
  key: string;
  /** How many of the worlds created with this link still exist. */
  worlds: number;
  /** Null for the main link. */
  maxWorlds: number | null;
}

export interface StoredWorld {
  id: string;
  name: string;
  tilesDug: number;
  savedAtMs: number;
  backedUpAtMs: number | null;
  /** The error that the world's ticks kept throwing, if it was stopped for that. */
  fault: string | null;
}

/** One player's connection. */
export interface ConnectionReport {
  name: string;
  /** The round trip. */
  pingMs: number;
  /** Inputs that wait to be run, and inputs on this connection that came too late to be run. */
  waitingInputs: number;
  droppedInputs: number;
  /** How often their connection was lost since the world was loaded. */
  drops: number;
  isAway: boolean;
}

/** What a running world says of itself. */
export interface WorldReport {
  /** The names of those online. */
  players: string[];
  /** The names of the companions with them. */
  companions: string[];
  connections: ConnectionReport[];
  /** The mean and the slowest of its last hundred ticks, from when each was due until its patch was sent. */
  tickMs: number;
  slowestTickMs: number;
  isSaveFailing: boolean;
  /** The name of the world's process, in a cluster. */
  node?: string;
}

/** How often one reason for refusal was given since the server started, and where it was last given. */
export interface RefusalCount {
  reason: string;
  count: number;
  atMs: number;
  route?: string;
  address?: string;
  world?: string;
  worldName?: string;
  playerName?: string;
}

export interface ServerStatus extends Release {
  /** The server's current time, against which the other times are read. */
  nowMs: number;
  publicUrl: string | null;
  stopsAtMs: number | null;
  /** The worlds that are running. */
  worlds: (StoredWorld & WorldReport)[];
  /** The other worlds. `isUnreachable`: a process holds the world's lease, and does not answer. */
  otherWorlds: (StoredWorld & { isUnreachable: boolean })[];
  /** The latest first. */
  refusals: RefusalCount[];
}

export function operatorLink(pageUrl: string, operatorKey: string): string {
  return makeLink(`${pageUrl}operator`, { operator: operatorKey });
}
