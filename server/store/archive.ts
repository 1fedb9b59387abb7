import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import { z } from 'zod';
import { playerNameSchema, worldIdSchema, worldNameSchema } from '../../shared/protocol/api.ts';
import { MAX_MEMBERS } from '../../shared/protocol/limits.ts';
import { messageOf } from '../plain-error.ts';
import { RECORD_KINDS, UnreadableWorld } from '../save/records.ts';
import type { Snapshot } from './worlds.ts';

const FORMAT = 'deepwick-world';
const VERSION = 1;
export const MAX_ARCHIVE_BYTES = 64 * 2 ** 20;

const headerSchema = z.object({ format: z.literal(FORMAT), version: z.int().min(1) });

const isUnique = (keys: unknown[]): boolean => new Set(keys).size === keys.length;

const archiveSchema = z.object({
  id: worldIdSchema,
  name: worldNameSchema,
  invite: z.string().regex(/^[\w-]{22,64}$/),
  tilesDug: z.int().min(0),
  members: z
    .array(
      z.object({
        player: z.int().min(1).max(0xffff),
        name: playerNameSchema,
        role: z.enum(['owner', 'guest']),
        keyHash: z.string().regex(/^[0-9a-f]{64}$/),
        banned: z.boolean(),
        seenAtMs: z.int().min(0),
      }),
    )
    .max(2 * MAX_MEMBERS)
    .refine(
      (members) => isUnique(members.map(({ player }) => player)) && isUnique(members.map(({ keyHash }) => keyHash)),
      'a member is listed twice',
    ),
  records: z
    .array(z.object({ kind: z.enum(RECORD_KINDS), id: z.int().min(0), crc: z.int().min(0), data: z.string() }))
    .refine((records) => isUnique(records.map(({ kind, id }) => kind + id)), 'a record is listed twice'),
});

/** An export or a backup: one world as gzipped JSON. */
export function packArchive({ world, members, records }: Snapshot): Promise<Buffer> {
  const archive: z.infer<typeof archiveSchema> = {
    id: world.id,
    name: world.name,
    invite: world.invite,
    tilesDug: world.tiles_dug,
    members: members.map(({ player, name, role, key_hash, banned, seen_at }) => ({
      player,
      name,
      role,
      keyHash: key_hash,
      banned: banned === 1,
      seenAtMs: seen_at,
    })),
    records: records.map(({ kind, id, crc, data }) => ({ kind, id, crc, data: Buffer.from(data).toString('base64') })),
  };
  return promisify(gzip)(JSON.stringify({ format: FORMAT, version: VERSION, ...archive }));
}

/** Rejects with `UnreadableWorld`. The records are not looked into. */
export async function unpackArchive(bytes: Uint8Array): Promise<Snapshot> {
  let json: unknown;
  try {
    json = JSON.parse((await promisify(gunzip)(bytes, { maxOutputLength: MAX_ARCHIVE_BYTES })).toString());
  } catch (error) {
    if (error instanceof RangeError)
      throw new UnreadableWorld(`it unpacks to more than ${MAX_ARCHIVE_BYTES / 2 ** 20} MB`);
    throw new UnreadableWorld(
      `it is truncated, damaged or not an export (${error instanceof SyntaxError ? 'not JSON' : messageOf(error)})`,
    );
  }
  const header = headerSchema.safeParse(json);
  if (!header.success) throw new UnreadableWorld('it is not a Deepwick export');
  if (header.data.version > VERSION) throw new UnreadableWorld('it was made by a newer version of Deepwick');
  const { data, error } = archiveSchema.safeParse(json);
  if (error !== undefined)
    throw new UnreadableWorld(`it is damaged: ${error.issues[0].path.join('.')}: ${error.issues[0].message}`);
  return {
    world: { id: data.id, name: data.name, invite: data.invite, tiles_dug: data.tilesDug },
    members: data.members.map(({ player, name, role, keyHash, banned, seenAtMs }) => ({
      player,
      name,
      role,
      key_hash: keyHash,
      banned: Number(banned),
      seen_at: seenAtMs,
    })),
    records: data.records.map((record) => ({ ...record, data: new Uint8Array(Buffer.from(record.data, 'base64')) })),
  };
}
