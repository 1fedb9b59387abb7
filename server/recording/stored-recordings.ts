import { statfs } from 'node:fs/promises';
import { promisify } from 'node:util';
import { deflateRaw, deflateRawSync } from 'node:zlib';
import type { Logger } from 'pino';
import type { Release } from '../../shared/protocol/api.ts';
import { messageOf } from '../plain-error.ts';
import type { Store } from '../store/database.ts';
import { appendPiece, beginPart, deletePart, listParts, readPieces } from '../store/recordings.ts';
import { packRecording } from './file.ts';
import type { RecordingSink } from './recorder.ts';
import { surplusParts } from './retention.ts';

/** With less than this free on the data folder's disk, recordings give their space to saves. */
const RESERVED_BYTES = 32 * 2 ** 20;
/** How SQLite and PostgreSQL say that a disk or a quota is full. */
const DISK_FULL = /disk is full|disk I\/O error|no space left|could not extend|quota/i;
const PAUSE_MS = 10 * 60_000;

/** Up to this size, handing a piece to another thread costs more than deflating it. */
const SMALL_PIECE_BYTES = 32 * 1024;

async function compress(data: Uint8Array): Promise<Buffer> {
  return data.length <= SMALL_PIECE_BYTES ? deflateRawSync(data) : promisify(deflateRaw)(data);
}

export interface RecordingPlan {
  release: Release;
  /** The cap for all worlds together. Zero records nothing. */
  maxBytes: number;
  /** The folder that the database is in, if it is on this machine. */
  folder?: string;
}

/** A server's recordings: where they are written, and when they give way. */
export class StoredRecordings {
  private pausedUntilMs = 0;
  private trimming?: Promise<void>;

  constructor(
    private readonly store: Store,
    private readonly plan: RecordingPlan,
    private readonly log: Logger,
  ) {}

  /** Undefined if recording is switched off. */
  sinkFor(world: string): RecordingSink | undefined {
    const { store, plan } = this;
    if (plan.maxBytes === 0) return undefined;
    let place = { part: 0, piece: 0 };
    return {
      append: async (piece) => {
        if (this.isPaused) throw new Error('recording is paused');
        try {
          // A copy, since zlib hands out a slice of a far larger buffer.
          const packed = { ...piece, data: new Uint8Array(await compress(piece.data)) };
          if (piece.isSave) place = { part: await beginPart(store, world, plan.release, packed), piece: 1 };
          else await appendPiece(store, world, place.part, place.piece++, packed);
          return packed.data.length;
        } catch (error) {
          this.log.warn({ world, cause: messageOf(error) }, 'part of a recording was lost');
          this.noteFailedWrite(error);
          throw error;
        }
      },
    };
  }

  /** Call with the error of any write that fails. */
  noteFailedWrite(error: unknown): void {
    if (this.isPaused || !DISK_FULL.test(messageOf(error))) return;
    this.pause();
    void this.trim();
  }

  /** Call now and then. Never rejects. */
  trim(): Promise<void> {
    this.trimming ??= this.deleteSurplus()
      .catch((error) => this.log.warn({ cause: messageOf(error) }, 'could not delete old recordings'))
      .finally(() => {
        this.trimming = undefined;
      });
    return this.trimming;
  }

  private get isPaused(): boolean {
    return performance.now() < this.pausedUntilMs;
  }

  private pause(): void {
    if (!this.isPaused)
      this.log.warn('the disk is full or nearly so; deleting all recordings, and making none for now');
    this.pausedUntilMs = performance.now() + PAUSE_MS;
  }

  /** One part at a time, so that no save waits behind a long transaction. */
  private async deleteSurplus(): Promise<void> {
    const { store, plan } = this;
    const disk = plan.folder === undefined || plan.maxBytes === 0 ? undefined : await statfs(plan.folder);
    if (disk !== undefined && disk.blocks > 0 && disk.bavail * disk.bsize < RESERVED_BYTES) this.pause();
    const parts = await listParts(store);
    for (const part of surplusParts(parts, this.isPaused ? 0 : plan.maxBytes)) await deletePart(store, part);
  }
}

/**
 * A world's recording as a file, or undefined if there is none. Play under an earlier version is left out, since no one
 * version could play both.
 */
export async function exportRecording(store: Store, world: string): Promise<Buffer | undefined> {
  const [newest] = await listParts(store, world);
  if (newest === undefined) return undefined;
  const pieces = await readPieces(store, world, newest.version);
  return packRecording(
    newest,
    pieces.map(({ piece, data }) => ({ isSave: piece === 0, data })),
  );
}
