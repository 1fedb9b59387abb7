import { crc32, deflateRawSync, inflateRawSync } from 'node:zlib';
import { z } from 'zod';
import { ticksIn } from '../../shared/game/time.ts';
import type { Release } from '../../shared/protocol/api.ts';
import { damaged, UnreadableRecording } from './bytes.ts';
import { type Entry, readEntries } from './entries.ts';
import type { RecordingSink } from './recorder.ts';
import { type RecordedSave, readSave } from './saves.ts';

/*
 * A recording's file. Its first line is `deepwick-recording` and JSON with the `version` that made it, and no release may
 * change that. Then come frames: a kind, a length, a CRC-32 and a deflated piece. An empty frame ends it.
 */

const MAGIC = 'deepwick-recording ';
const MAX_HEADER_BYTES = 1024;
const Kind = { end: 0, save: 1, entries: 2 } as const;
const FRAME_HEAD_BYTES = 9;

export const RECORDING_LIMITS = {
  fileBytes: 128 * 2 ** 20,
  unpackedBytes: 1024 * 2 ** 20,
  saveBytes: 128 * 2 ** 20,
  entriesBytes: 4 * 2 ** 20,
  pieces: 100_000,
  parts: 1000,
  ticks: ticksIn(24 * 3600),
};

const word = z.string().regex(/^[\w.+-]{1,64}$/);
const headerSchema = z.object({ version: word, build: word });

export interface PackedPiece {
  isSave: boolean;
  data: Uint8Array;
}

/** A file that has been read and found sound. Its pieces stay packed until they are played. */
export interface Recording extends Release {
  /** The first piece is a save. */
  pieces: PackedPiece[];
  ticks: number;
  isCutOff: boolean;
}

function frame(kind: number, data: Uint8Array): Uint8Array[] {
  const head = Buffer.alloc(FRAME_HEAD_BYTES, kind);
  head.writeUInt32LE(data.length, 1);
  head.writeUInt32LE(crc32(data, kind), 5);
  return [head, data];
}

export function packRecording({ version, build }: Release, pieces: readonly PackedPiece[]): Buffer {
  return Buffer.concat([
    Buffer.from(`${MAGIC}${JSON.stringify({ version, build })}\n`),
    ...pieces.flatMap(({ isSave, data }) => frame(isSave ? Kind.save : Kind.entries, data)),
    ...frame(Kind.end, new Uint8Array(0)),
  ]);
}

/** Keeps a whole recording in memory, for a run with no store. */
export class MemorySink implements RecordingSink {
  readonly pieces: PackedPiece[] = [];

  async append({ isSave, data }: PackedPiece): Promise<number> {
    // A copy, since zlib hands out a slice of a far larger buffer.
    const packed = Uint8Array.from(deflateRawSync(data));
    this.pieces.push({ isSave, data: packed });
    return packed.length;
  }
}

function unpack({ isSave, data }: PackedPiece): Buffer {
  try {
    return inflateRawSync(data, { maxOutputLength: RECORDING_LIMITS[isSave ? 'saveBytes' : 'entriesBytes'] });
  } catch {
    throw damaged('a piece cannot be unpacked, or is too large');
  }
}

export const saveIn = (piece: PackedPiece): RecordedSave<unknown> => readSave(unpack(piece));
export const entriesIn = (piece: PackedPiece): Generator<Entry> => readEntries(unpack(piece));

function readHeader(file: Buffer): Release & { length: number } {
  const start = file.toString('latin1', 0, MAX_HEADER_BYTES);
  if (!start.startsWith(MAGIC)) throw new UnreadableRecording('is not a Deepwick recording');
  const length = start.indexOf('\n') + 1;
  try {
    return { ...headerSchema.parse(JSON.parse(start.slice(MAGIC.length, length))), length };
  } catch {
    throw damaged('its first line does not name a version');
  }
}

function readFrames(file: Buffer, from: number): Pick<Recording, 'pieces' | 'isCutOff'> {
  const pieces: PackedPiece[] = [];
  for (let at = from; at + FRAME_HEAD_BYTES <= file.length; ) {
    const [kind, end] = [file[at], at + FRAME_HEAD_BYTES + file.readUInt32LE(at + 1)];
    if (end > file.length) break;
    const data = file.subarray(at + FRAME_HEAD_BYTES, end);
    if (kind > Kind.entries || crc32(data, kind) !== file.readUInt32LE(at + 5))
      throw damaged(`the checksum at byte ${at} is wrong`);
    if (kind === Kind.end && end < file.length) throw damaged('it goes on after its end');
    if (kind === Kind.end) return { pieces, isCutOff: false };
    requireWithin('pieces', pieces.push({ isSave: kind === Kind.save, data }));
    at = end;
  }
  return { pieces, isCutOff: true };
}

function requireWithin(what: keyof typeof RECORDING_LIMITS, count: number): void {
  const limit = RECORDING_LIMITS[what];
  if (count <= limit) return;
  const most = what.endsWith('Bytes') ? `${limit / 2 ** 20} MB` : `${limit} ${what}`;
  throw new UnreadableRecording(`is too large: it holds more than ${most}`);
}

export const requireFileSize = (bytes: number): void => requireWithin('fileBytes', bytes);

/** Reads all of it once, so that damage shows before anything is played. Throws `UnreadableRecording`. */
export function readRecording(file: Buffer, ownVersion: string): Recording {
  requireFileSize(file.length);
  const { version, build, length } = readHeader(file);
  if (version !== ownVersion)
    throw new UnreadableRecording(
      `was made by Deepwick ${version} (build ${build}), and only that version can play it. This is ${ownVersion}`,
    );
  const { pieces, isCutOff } = readFrames(file, length);
  if (pieces.length === 0 && isCutOff) throw new UnreadableRecording('is cut off before its first save is whole');
  if (!pieces[0]?.isSave) throw damaged('it does not begin with a save');
  requireWithin('parts', pieces.filter(({ isSave }) => isSave).length);
  let [ticks, unpackedBytes] = [0, 0];
  for (const piece of pieces) {
    const bytes = unpack(piece);
    unpackedBytes += bytes.length;
    requireWithin('unpackedBytes', unpackedBytes);
    if (piece.isSave) readSave(bytes);
    else for (const entry of readEntries(bytes)) if (entry.type === 'turn' && !('upheaval' in entry.turn)) ticks++;
    requireWithin('ticks', ticks);
  }
  return { version, build, pieces, ticks, isCutOff };
}
