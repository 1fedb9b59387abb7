import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { z } from 'zod';
import { worldIdSchema } from '../../shared/protocol/api.ts';
import { journalActSchema } from '../../shared/protocol/journal.ts';
import {
  MAX_KEYS_PER_MEMBER,
  MAX_MEMBERS,
  MAX_NAME_LENGTH,
  MAX_PLAYER_NUMBER,
  MAX_WORLD_NAME_LENGTH,
} from '../../shared/protocol/limits.ts';
import { SECRET } from '../../shared/protocol/links.ts';
import { UNPRINTABLE } from '../../shared/protocol/names.ts';
import { ROLES } from '../../shared/protocol/roles.ts';
import type { SlicedJob } from '../../shared/sliced-job.ts';
import { inSlices } from '../in-slices.ts';
import { messageOf, PlainError } from '../plain-error.ts';
import type { StoredRecord } from '../records.ts';
import { RECORD_KINDS, UnreadableWorld } from '../records.ts';
import type { Snapshot } from './worlds.ts';

const FORMAT = 'deepwick-world';
const VERSION = 3;
/**
 * The limit on an unpacked archive. A world at every limit takes about 90 MB, and one of format 1 with every tile
 * cracked about 200.
 */
export const MAX_ARCHIVE_BYTES = 400 * 2 ** 20;

const LAST_LINE = ']}';
const PIECE_LENGTH = 2 ** 18;

const headerSchema = z.object({ format: z.literal(FORMAT), version: z.int().min(1) });

const isUnique = (keys: unknown[]): boolean => new Set(keys).size === keys.length;

/** A stored name's schema is looser than the API's, since a world of format 1 can hold an invisible name. */
function storedName(maxLength: number): z.ZodString {
  return z
    .string()
    .min(1)
    .max(maxLength)
    .refine((name) => !UNPRINTABLE.test(name), 'has a character that cannot be shown');
}

const keyHash = z.string().regex(/^[0-9a-f]{64}$/);
const memberSchema = z.object({
  player: z.int().min(1).max(MAX_PLAYER_NUMBER),
  name: storedName(MAX_NAME_LENGTH),
  role: z.enum(ROLES),
  // Twice the limits, here and for members: a world may have gone a little past one, and its backup must still open.
  keyHashes: z.array(keyHash).max(2 * MAX_KEYS_PER_MEMBER),
  banned: z.boolean(),
  seenAtMs: z.int().min(0),
});

const recordSchema = z.object({
  kind: z.enum(RECORD_KINDS),
  id: z.int().min(0),
  crc: z.int().min(0),
  data: z.string().transform((base64) => new Uint8Array(Buffer.from(base64, 'base64'))),
});

const journalLineSchema = journalActSchema.extend({
  player: z.int().min(0).max(MAX_PLAYER_NUMBER),
  name: z
    .string()
    .max(MAX_NAME_LENGTH)
    .refine((name) => !UNPRINTABLE.test(name), 'has a character that cannot be shown'),
  atMs: z.int(),
  period: z.int(),
  afterBackup: z.int(),
});

const archiveSchema = z.object({
  id: worldIdSchema,
  name: storedName(MAX_WORLD_NAME_LENGTH),
  invite: z.string().regex(SECRET),
  tilesDug: z.int().min(0),
  lastPlayer: z.int().min(0).max(MAX_PLAYER_NUMBER),
  mods: z
    .array(z.looseObject({ name: z.string().max(255), digest: z.string().max(64) }))
    .max(64)
    .default([]),
  members: z
    .array(memberSchema)
    .max(2 * MAX_MEMBERS)
    .refine(
      (members) =>
        isUnique(members.map(({ player }) => player)) && isUnique(members.flatMap(({ keyHashes }) => keyHashes)),
      'a member is listed twice',
    ),
  journal: z.array(journalLineSchema).default([]),
  records: z.array(recordSchema),
});

/** In version 1 a member had one key, and none was ever removed. */
const version1Schema = z
  .looseObject({ members: z.array(z.looseObject({ keyHash })) })
  .transform((archive): unknown => ({
    ...archive,
    lastPlayer: 0,
    members: archive.members.map((member) => ({ ...member, keyHashes: [member.keyHash] })),
  }))
  .pipe(archiveSchema);

/** An export or a backup: one world as gzipped JSON. Each record has a line, so that it can be written and read in slices. */
export async function packArchive({ world, members, records, journal = [] }: Snapshot): Promise<Buffer> {
  const archive: z.infer<typeof archiveSchema> = {
    id: world.id,
    name: world.name,
    invite: world.invite,
    tilesDug: world.tiles_dug,
    lastPlayer: world.last_player ?? 0,
    mods: JSON.parse(world.mods ?? '[]'),
    members: members.map(({ player, name, role, key_hashes, banned, seen_at }) => ({
      player,
      name,
      role,
      keyHashes: key_hashes,
      banned: banned === 1,
      seenAtMs: seen_at,
    })),
    journal: journal.map(({ at, after_backup, ...line }) => ({ ...line, atMs: at, afterBackup: after_backup })),
    records: [],
  };
  // The stream asks for more text only once the thread pool has compressed the last.
  function* text(): Generator<string> {
    let piece = JSON.stringify({ format: FORMAT, version: VERSION, ...archive }).slice(0, -LAST_LINE.length);
    let bytes = Buffer.byteLength(piece) + LAST_LINE.length + 1;
    for (const [at, { kind, id, crc, data }] of records.entries()) {
      const line = `\n${JSON.stringify({ kind, id, crc, data: Buffer.from(data).toString('base64') })}${at + 1 < records.length ? ',' : ''}`;
      bytes += line.length;
      // An archive that is too large to read back must not pass for a backup, since a world may be deleted in reliance
      // on it.
      if (bytes > MAX_ARCHIVE_BYTES)
        throw new PlainError(`world ${world.id} packs to more than ${MAX_ARCHIVE_BYTES / 2 ** 20} MB`);
      piece += line;
      if (piece.length < PIECE_LENGTH) continue;
      yield piece;
      piece = '';
    }
    yield `${piece}\n${LAST_LINE}`;
  }
  return pipeline(text, createGzip(), buffer);
}

/** Returns the unzipped chunks without joining them, which for a large world would hold up every room. */
async function unzip(bytes: Uint8Array): Promise<Buffer[]> {
  const pieces: Buffer[] = [];
  let length = 0;
  for await (const piece of createGunzip({ chunkSize: PIECE_LENGTH }).end(bytes)) {
    length += piece.length;
    if (length > MAX_ARCHIVE_BYTES) throw new RangeError();
    pieces.push(piece);
  }
  return pieces;
}

/** Whether an archive unzips, with the right checksum. */
export function isWholeArchive(bytes: Uint8Array): Promise<boolean> {
  return unzip(bytes).then(
    () => true,
    () => false,
  );
}

function* linesOf(pieces: Buffer[]): Generator<string> {
  const begun: Buffer[] = [];
  for (let rest of pieces) {
    for (let end = rest.indexOf('\n'); end >= 0; end = rest.indexOf('\n')) {
      yield Buffer.concat([...begun.splice(0), rest.subarray(0, end)]).toString();
      rest = rest.subarray(end + 1);
    }
    begun.push(rest);
  }
  yield Buffer.concat(begun).toString();
}

/** An archive that is laid out in any other way than `packArchive`'s, such as one of version 1, is parsed in one go. */
function* parseArchive(pieces: Buffer[]): SlicedJob<{ json: unknown; records?: StoredRecord[] }> {
  const lines = linesOf(pieces);
  const firstLine: string = lines.next().value;
  const isInLines = firstLine.startsWith(`{"format":"${FORMAT}"`) && firstLine.endsWith('"records":[');
  if (!isInLines) return { json: JSON.parse(Buffer.concat(pieces).toString()) };
  const records: StoredRecord[] = [];
  for (const line of lines) {
    if (line.trim() === LAST_LINE) return { json: JSON.parse(firstLine + LAST_LINE), records };
    const record = recordSchema.safeParse(JSON.parse(line.slice(0, line.lastIndexOf('}') + 1)));
    if (!record.success) break;
    records.push(record.data);
    yield;
  }
  throw new SyntaxError();
}

/** Unpacks an archive, without checking what is inside its records. Rejects with `UnreadableWorld`. */
export async function unpackArchive(bytes: Uint8Array): Promise<Snapshot> {
  let json: unknown;
  let lines: StoredRecord[] | undefined;
  try {
    ({ json, records: lines } = await inSlices(parseArchive(await unzip(bytes))));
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
  const { data, error } = (header.data.version === 1 ? version1Schema : archiveSchema).safeParse(json);
  if (error !== undefined)
    throw new UnreadableWorld(`it is damaged: ${error.issues[0].path.join('.')}: ${error.issues[0].message}`);
  const records = lines ?? data.records;
  if (!isUnique(records.map(({ kind, id }) => id * RECORD_KINDS.length + RECORD_KINDS.indexOf(kind))))
    throw new UnreadableWorld('it is damaged: records: a record is listed twice');
  return {
    world: {
      id: data.id,
      name: data.name,
      invite: data.invite,
      tiles_dug: data.tilesDug,
      last_player: data.lastPlayer,
      mods: JSON.stringify(data.mods),
    },
    members: data.members.map(({ player, name, role, keyHashes, banned, seenAtMs }) => ({
      player,
      name,
      role,
      key_hashes: keyHashes,
      banned: Number(banned),
      seen_at: seenAtMs,
    })),
    records,
    journal: data.journal.map(({ atMs, afterBackup, ...line }) => ({ ...line, at: atMs, after_backup: afterBackup })),
  };
}
