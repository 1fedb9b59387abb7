import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { exportName } from '../../shared/wording.ts';
import { exportWorld } from '../admin/exports.ts';
import { messageOf, PlainError } from '../plain-error.ts';
import { listWorlds } from '../store/worlds.ts';
import { openPipe, PIPE, writeNew } from './files.ts';
import { TAR_END, tarEntry } from './tar.ts';
import type { JobContext, Report } from './world-jobs.ts';
import { noSuchWorld } from './world-names.ts';

const SECRETS = "the world's invite and secrets: do not pass it on";

export async function exportOne({ store, flags }: JobContext, id: string, file = `${id}.deepwick`): Promise<Report> {
  const bytes = await exportWorld(store, id);
  if (bytes === undefined) throw noSuchWorld(id);
  if (file === PIPE) return openPipe(flags.json)(bytes).then(() => ({ value: null, lines: [] }));
  writeNew(file, bytes);
  return { value: { id, file, bytes: bytes.length }, lines: `Wrote ${file}. It holds ${SECRETS}.` };
}

function makeFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new PlainError(`cannot write to ${folder}: ${messageOf(error)}`);
  }
}

/** Into a folder, or to standard output as a tar archive. A world that fails does not keep the others from being written. */
export async function exportAll({ store, flags }: JobContext, folder: string): Promise<Report> {
  const pipe = folder === PIPE ? openPipe(flags.json) : undefined;
  if (pipe === undefined) makeFolder(folder);
  const atMs = Date.now();
  const written: { id: string; name: string; file: string; bytes: number }[] = [];
  const faults: string[] = [];
  for (const { id, name } of await listWorlds(store)) {
    try {
      const bytes = await exportWorld(store, id);
      // It was deleted meanwhile.
      if (bytes === undefined) continue;
      const file = join(folder, exportName(id, atMs));
      if (pipe === undefined) writeNew(file, bytes);
      else await pipe(tarEntry(exportName(id, atMs), bytes, atMs));
      written.push({ id, name, file, bytes: bytes.length });
    } catch (error) {
      faults.push(`${id}: ${messageOf(error)}`);
    }
  }
  await pipe?.(TAR_END);
  const lines =
    written.length + faults.length === 0 ? 'There are no worlds.' : written.map(({ file }) => `Wrote ${file}`);
  return {
    value: written,
    lines: pipe === undefined ? lines : [],
    fault: faults.length === 0 ? undefined : `${faults.length} of the worlds could not be exported; ${faults[0]}`,
  };
}
