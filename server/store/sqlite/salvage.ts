// Recovers backups from a damaged file. SQLite itself finds a row only through the file's header, its schema and a tree
// of pages, so one bad page can hide them all. This reads the rows straight from the pages that hold them, by
// https://www.sqlite.org/fileformat2.html, and trusts a row only if the checksum of its gzipped world is right.
import { closeSync, existsSync, fstatSync, openSync, readFileSync, readSync } from 'node:fs';
import { z } from 'zod';
import { BACKUP_REASONS, worldIdSchema } from '../../../shared/protocol/api.ts';
import { isWholeArchive } from '../archive.ts';
import type { Database } from '../database.ts';

/** SQLite's default, which Deepwick never changes. The header that states it may be the damaged part. */
const PAGE_BYTES = 4096;
const TABLE_LEAF = 0x0d;
const LOG = { headerBytes: 32, frameHeaderBytes: 24 };
/** How much of a row stays on its leaf page. The rest is on a chain of overflow pages. */
const LOCAL_BYTES = { min: Math.floor(((PAGE_BYTES - 12) * 32) / 255) - 23, max: PAGE_BYTES - 35 };
/** By a column's serial type. From 12 on, the type is that of a blob or a text, and gives its length. */
const NUMBER_BYTES = [0, 1, 2, 3, 4, 6, 8, 8, 0, 0];

/** The columns of `backups`, in their order. Format 1 ends before `made_at`. */
const rowSchema = z
  .tuple([worldIdSchema, z.int(), z.enum(BACKUP_REASONS), z.int(), z.int(), z.instanceof(Uint8Array)])
  .rest(z.number());

/** A database's pages, from 1 to `count`. One that is cut short is filled with zeros. */
interface Pages {
  count: number;
  read(page: number): Buffer;
}

/** By page number. These are newer than the file's own. */
function pagesInLog(file: string): Map<number, Buffer> {
  const log = existsSync(`${file}-wal`) ? readFileSync(`${file}-wal`) : Buffer.alloc(0);
  const frameBytes = LOG.frameHeaderBytes + PAGE_BYTES;
  const pages = new Map<number, Buffer>();
  for (let at = LOG.headerBytes; at + frameBytes <= log.length; at += frameBytes) {
    // A frame with another salt than the log's header is left over from before a checkpoint.
    if (!log.subarray(at + 8, at + 16).equals(log.subarray(16, 24))) break;
    pages.set(log.readUInt32BE(at), log.subarray(at + LOG.frameHeaderBytes, at + frameBytes));
  }
  return pages;
}

function pagesOf(descriptor: number, logged: Map<number, Buffer>): Pages {
  return {
    count: Math.ceil(fstatSync(descriptor).size / PAGE_BYTES) + logged.size,
    read(page) {
      const bytes = Buffer.alloc(PAGE_BYTES);
      readSync(descriptor, bytes, 0, PAGE_BYTES, (page - 1) * PAGE_BYTES);
      return logged.get(page) ?? bytes;
    },
  };
}

function readVarint(bytes: Buffer, start: number): [value: number, end: number] {
  for (let value = 0, at = start; ; at++) {
    value = value * 128 + (bytes.readUInt8(at) & 127);
    if (bytes[at] < 128) return [value, at + 1];
  }
}

function readPayload(pages: Pages, leaf: Buffer, cell: number): Buffer {
  const [length, rowIdAt] = readVarint(leaf, cell);
  const [, start] = readVarint(leaf, rowIdAt);
  if (length <= LOCAL_BYTES.max) return leaf.subarray(start, start + length);
  const fitted = LOCAL_BYTES.min + ((length - LOCAL_BYTES.min) % (PAGE_BYTES - 4));
  const end = start + (fitted <= LOCAL_BYTES.max ? fitted : LOCAL_BYTES.min);
  const parts = [leaf.subarray(start, end)];
  for (let next = leaf.readUInt32BE(end); next !== 0 && parts.length < pages.count; ) {
    const page = pages.read(next);
    parts.push(page.subarray(4));
    next = page.readUInt32BE(0);
  }
  return Buffer.concat(parts).subarray(0, length);
}

function columnValue(type: number, bytes: Buffer): unknown {
  if (type >= 12) return type % 2 === 0 ? bytes : bytes.toString();
  if (type === 8 || type === 9) return type - 8;
  return type === 7 ? bytes.readDoubleBE() : bytes.readIntBE(0, bytes.length);
}

function readColumns(payload: Buffer): unknown[] {
  const [headerEnd, firstType] = readVarint(payload, 0);
  const values: unknown[] = [];
  for (let typeAt = firstType, at = headerEnd; typeAt < headerEnd; ) {
    const [type, next] = readVarint(payload, typeAt);
    const end = at + (NUMBER_BYTES[type] ?? Math.floor((type - 12) / 2));
    values.push(columnValue(type, payload.subarray(at, end)));
    [typeAt, at] = [next, end];
  }
  return values;
}

function* backupRows(pages: Pages): Generator<z.output<typeof rowSchema>> {
  for (let number = 1; number <= pages.count; number++) {
    const page = pages.read(number);
    if (page[0] !== TABLE_LEAF) continue;
    for (let index = 0; index < page.readUInt16BE(3) && 10 + 2 * index <= PAGE_BYTES; index++) {
      try {
        yield rowSchema.parse(readColumns(readPayload(pages, page, page.readUInt16BE(8 + 2 * index))));
      } catch {
        // The row is damaged, or is another table's.
      }
    }
  }
}

async function copyRows(pages: Pages, target: Database): Promise<number> {
  let count = 0;
  for (const [world, id, reason, tiles_dug, , data, made_at = id] of backupRows(pages)) {
    if (!(await isWholeArchive(data))) continue;
    const { numInsertedOrUpdatedRows } = await target.query
      .insertInto('backups')
      // Copy the data, or the whole buffer that it is a view of would be sent to SQLite's thread.
      .values({ world, id, reason, tiles_dug, made_at, bytes: data.length, data: new Uint8Array(data) })
      .onConflict((conflict) => conflict.doNothing())
      .executeTakeFirstOrThrow();
    count += Number(numInsertedOrUpdatedRows);
  }
  return count;
}

/** Copies each whole backup in `file` to `target`, and gives how many there were. */
export function salvageBackups(file: string, target: Database): Promise<number> {
  const logged = pagesInLog(file);
  const descriptor = openSync(file, 'r');
  return copyRows(pagesOf(descriptor, logged), target).finally(() => closeSync(descriptor));
}
