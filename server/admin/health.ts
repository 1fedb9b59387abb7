import { setTimeout as sleep } from 'node:timers/promises';
import { canBeRead } from '../store/settings.ts';
import type { AdminContext } from './context.ts';

const DATABASE_TIMEOUT_MS = 2000;

type Health = Record<'status' | 'database' | 'saving' | 'backups', 'ok' | 'failing'>;

const word = (isOk: boolean): 'ok' | 'failing' => (isOk ? 'ok' : 'failing');

/** Of this process. */
export async function readHealth({ store, directory }: AdminContext): Promise<Health> {
  const isReadable = await Promise.race([canBeRead(store), sleep(DATABASE_TIMEOUT_MS, false, { ref: false })]);
  const isSaving = ![...directory.rooms].some(({ parts }) => parts.autosave.saver.isInTrouble);
  return {
    // Backups do not count: only a later backup clears their failure, and a server that is sent no players makes none.
    status: word(isReadable && isSaving),
    database: word(isReadable),
    saving: word(isSaving),
    backups: word(!store.backupHealth.isFailing),
  };
}
