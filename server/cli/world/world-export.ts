import { existsSync, mkdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { createTarPacker } from 'modern-tar';
import { exportName } from '../../../shared/wording.ts';
import { exportWorld } from '../../admin/exports.ts';
import { messageOf, PlainError } from '../../plain-error.ts';
import { listWorlds } from '../../store/worlds.ts';
import { openPipe, PIPE, requireMounted, writeNew } from '../files.ts';
import type { JobContext, Report } from './world-job.ts';
import { noSuchWorld } from './world-names.ts';

const SECRETS = "the world's invite and secrets: do not pass it on";

export async function exportOne({ store, flags }: JobContext, id: string, file = `${id}.deepwick`): Promise<Report> {
  const bytes = await exportWorld(store, id);
  if (bytes === undefined) throw noSuchWorld(id);
  if (file === PIPE) return openPipe(flags.json)(bytes).then(() => ({ value: null, lines: [] }));
  requireMounted(dirname(file));
  writeNew(file, bytes);
  return { value: { id, file, bytes: bytes.length }, lines: `Wrote ${file}. It holds ${SECRETS}.` };
}

/** Where exports go, one after another. */
interface Destination {
  add(name: string, bytes: Buffer): Promise<void>;
  end(): Promise<void>;
}

/**
 * Creates only the last folder of the path: if more is missing, the disk that it should be on is probably not mounted.
 */
function folderDestination(folder: string): Destination {
  requireMounted(existsSync(folder) ? folder : dirname(resolve(folder)));
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new PlainError(`cannot write to ${folder}: ${messageOf(error)}`);
  }
  return { add: async (name, bytes) => writeNew(join(folder, name), bytes), end: async () => {} };
}

function tarDestination(write: (bytes: Uint8Array) => Promise<void>): Destination {
  const { readable, controller } = createTarPacker();
  const written = readable.pipeTo(new WritableStream({ write }));
  return {
    async add(name, bytes) {
      const entry = controller.add({ name, size: bytes.length, mode: 0o600, type: 'file' }).getWriter();
      await Promise.race([written, entry.write(bytes).then(() => entry.close())]);
    },
    async end() {
      controller.finalize();
      await written;
    },
  };
}

/**
 * Exports every world into a folder, or to standard output as a tar archive. One that fails does not stop the others.
 */
export async function exportAll({ store, flags }: JobContext, folder: string): Promise<Report> {
  const worlds = await listWorlds(store);
  if (worlds.length === 0) throw new PlainError('there are no worlds here, so nothing was exported; is --data right?');
  const destination = folder === PIPE ? tarDestination(openPipe(flags.json)) : folderDestination(folder);
  const atMs = Date.now();
  const written: { id: string; name: string; file: string; bytes: number }[] = [];
  const faults: string[] = [];
  for (const { id, name } of worlds) {
    try {
      const bytes = await exportWorld(store, id);
      // The world was deleted meanwhile.
      if (bytes === undefined) continue;
      await destination.add(exportName(id, atMs), bytes);
      written.push({ id, name, file: join(folder, exportName(id, atMs)), bytes: bytes.length });
    } catch (error) {
      faults.push(`${id}: ${messageOf(error)}`);
    }
  }
  await destination.end();
  return {
    value: written,
    lines: folder === PIPE ? [] : written.map(({ file }) => `Wrote ${file}`),
    fault: faults.length === 0 ? undefined : `${faults.length} of the worlds could not be exported; ${faults[0]}`,
  };
}
