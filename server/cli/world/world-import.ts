import { createReadStream, readdirSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { pipeline, Readable } from 'node:stream';
import { constants, createGunzip, gunzipSync } from 'node:zlib';
import { createTarDecoder } from 'modern-tar';
import { verifyWorld } from '../../admin/verify.ts';
import { ActRefused, importWorld } from '../../admin/worlds.ts';
import { messageOf } from '../../plain-error.ts';
import { MAX_ARCHIVE_BYTES } from '../../store/archive.ts';
import { PIPE } from '../files.ts';
import type { JobContext, Report } from './world-job.ts';

/** The most bytes of exports in one tar archive. They are held in memory until it has been read to its end. */
const MAX_TAR_BYTES = 2 ** 31;
const HEAD_BYTES = 4096;
/** Matches the file names that `exportName` makes. */
const DATED_NAME = /^([a-z0-9]{12})-\d{4}-[\d-]+T[\d-]+Z\.deepwick$/;

interface Source {
  name: string;
  read(): Promise<Buffer>;
}

/** macOS adds a hidden twin of each file to an archive or a foreign disk. */
const isExportName = (path: string): boolean => path.endsWith('.deepwick') && !basename(path).startsWith('.');

/** A nightly export leaves many dated files of each world. Only the newest is kept, in `sources`. */
function addIfNewest<T extends Source>(sources: Map<string, T>, source: T): void {
  const key = DATED_NAME.exec(basename(source.name))?.[1] ?? source.name;
  if (basename(sources.get(key)?.name ?? '') < basename(source.name)) sources.set(key, source);
}

async function readAll(parts: AsyncIterable<Uint8Array>): Promise<Buffer> {
  const read: Uint8Array[] = [];
  let size = 0;
  for await (const part of parts) {
    size += part.length;
    if (size > MAX_ARCHIVE_BYTES) throw new Error(`it is larger than ${MAX_ARCHIVE_BYTES / 2 ** 20} MB`);
    read.push(part);
  }
  return Buffer.concat(read);
}

/** The first bytes of a stream, and then the stream again from its start. */
async function peek(stream: Readable): Promise<{ head: Buffer; whole: Readable }> {
  const parts = stream[Symbol.asyncIterator]();
  let start = Buffer.alloc(0);
  for (let part = await parts.next(); !part.done; part = await parts.next()) {
    start = Buffer.concat([start, part.value]);
    if (start.length >= HEAD_BYTES) break;
  }
  async function* again(): AsyncGenerator<Buffer> {
    yield start;
    yield* parts;
  }
  return { head: start.subarray(0, HEAD_BYTES), whole: Readable.from(again(), { objectMode: false }) };
}

const isTar = (head: Buffer): boolean => head.toString('latin1', 257, 262) === 'ustar';

function isZippedTar(head: Buffer): boolean {
  try {
    return isTar(gunzipSync(head, { finishFlush: constants.Z_SYNC_FLUSH }));
  } catch {
    return false;
  }
}

async function sourcesInTar(path: string, tar: Readable): Promise<Source[]> {
  const sources = new Map<string, Source & { size: number }>();
  const entries = (Readable.toWeb(tar) as ReadableStream<Uint8Array>).pipeThrough(createTarDecoder({ strict: true }));
  for await (const { header, body } of entries) {
    if (header.type !== 'file' || !isExportName(header.name)) await body.cancel();
    else {
      const bytes = await readAll(body);
      addIfNewest(sources, { name: `${path}/${header.name}`, size: bytes.length, read: async () => bytes });
      if ([...sources.values()].reduce((sum, { size }) => sum + size, 0) > MAX_TAR_BYTES)
        throw new Error(`its worlds take more than ${MAX_TAR_BYTES / 2 ** 30} GB; unpack it, and import the folder`);
    }
  }
  return [...sources.values()];
}

/** The exports in a file, a tar archive or a folder. */
async function sourcesAt(path: string): Promise<Source[]> {
  if (path !== PIPE && statSync(path).isDirectory()) {
    const names = readdirSync(path).filter(isExportName);
    return names.map((name) => ({ name: join(path, name), read: () => readAll(createReadStream(join(path, name))) }));
  }
  const { head, whole } = await peek(path === PIPE ? process.stdin : createReadStream(path));
  if (isTar(head)) return sourcesInTar(path, whole);
  // A fault in the pipeline also ends its last stream, whose reader reports it.
  if (isZippedTar(head))
    return sourcesInTar(
      path,
      pipeline(whole, createGunzip(), () => {}),
    );
  return [{ name: path, read: () => readAll(whole) }];
}

/** An export that fails does not keep the others from being imported. */
export async function importAll(context: JobContext, paths: string[]): Promise<Report> {
  const sources = new Map<string, Source>();
  const faults: string[] = [];
  for (const path of paths) {
    try {
      const found = await sourcesAt(path);
      if (found.length === 0) faults.push(`there is no .deepwick file in ${path}`);
      for (const source of found) addIfNewest(sources, source);
    } catch (error) {
      faults.push(`cannot read ${path}: ${messageOf(error)}`);
    }
  }
  // Name the destination: an import sets up an empty one, so a mistyped path would otherwise go unnoticed.
  const place = context.flags.databaseUrl === undefined ? resolve(context.flags.data) : 'PostgreSQL';
  const imported: { id: string; name: string; tilesDug: number }[] = [];
  const lines: string[] = [];
  for (const source of sources.values()) {
    try {
      const { id, name, tiles_dug } = await importWorld(context, source.name, await source.read());
      imported.push({ id, name, tilesDug: tiles_dug });
      lines.push(`Imported ${id} into ${place}: ${name}`);
      for (const fault of (await verifyWorld(context, id))?.faults ?? []) lines.push(`${id}: ${fault}`);
    } catch (error) {
      faults.push(error instanceof ActRefused ? error.detail : `cannot import ${source.name}: ${messageOf(error)}`);
    }
  }
  const isOneExport = paths.length === 1 && [...sources.values()].at(0)?.name === paths[0];
  return { value: isOneExport ? imported.at(0) : imported, lines, fault: faults.join('; ') || undefined };
}
