import { PlainError } from '../../plain-error.ts';
import { listBackups, readBackup } from '../../store/backups.ts';
import type { Store } from '../../store/database.ts';
import { listWorlds } from '../../store/worlds.ts';

type Named = { id: string; name: string };

export function noSuchWorld(text: string): PlainError {
  return new PlainError(`there is no world ${JSON.stringify(text)}; "deepwick world list" shows their ids and names`);
}

const folded = (name: string): string => name.trim().normalize().toLowerCase();

/** An id wins over a name, so that no owner can redirect a command to their world by renaming it. */
function pick(worlds: Named[], text: string): string | undefined {
  if (worlds.some(({ id }) => id === text)) return text;
  const ids = worlds.filter(({ name }) => folded(name) === folded(text)).map(({ id }) => id);
  if (ids.length <= 1) return ids.at(0);
  throw new PlainError(`${ids.length} worlds are called ${JSON.stringify(text)}; give one's id: ${ids.join(', ')}`);
}

/**
 * The id of the world that an id or a name stands for. Text that matches none is returned as it is, for the job to
 * refuse.
 */
export async function worldIdOf(store: Store, text: string, withDeleted: boolean): Promise<string> {
  // The newest come first, so each world's oldest is overwritten.
  const backups = withDeleted ? await listBackups(store) : [];
  const newest = new Map(backups.toReversed().map(({ world, id }) => [world, id]));
  if (newest.has(text)) return text;
  // Backups are the way out of a damaged database of worlds, so they are found without it.
  const worlds: Named[] = await listWorlds(store).catch((error) => (withDeleted ? [] : Promise.reject(error)));
  for (const { id } of worlds) newest.delete(id);
  for (const [id, backup] of newest) {
    const snapshot = await readBackup(store, id, backup).catch(() => undefined);
    if (snapshot !== undefined) worlds.push(snapshot.world);
  }
  return pick(worlds, text) ?? text;
}
