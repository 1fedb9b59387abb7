import { setTimeout as sleep } from 'node:timers/promises';
import { isAnyWorldStopped } from '../../store/faults.ts';
import { canBeRead } from '../../store/settings.ts';
import type { AdminContext } from '../context.ts';

const DATABASE_TIMEOUT_MS = 2000;

type Health = Record<'status' | 'database' | 'saving' | 'backups' | 'worlds', 'ok' | 'failing'>;

const word = (isOk: boolean): 'ok' | 'failing' => (isOk ? 'ok' : 'failing');

/** The health of this process alone, even in a cluster. */
export async function readHealth({ store, directory }: AdminContext): Promise<Health> {
  const isReadable = await Promise.race([canBeRead(store), sleep(DATABASE_TIMEOUT_MS, false, { ref: false })]);
  const isSaving = ![...directory.worlds].some(({ runner }) => runner.saver.isInTrouble);
  const isAnyStopped = isReadable && (await isAnyWorldStopped(store).catch(() => false));
  return {
    // Failing backups do not count: only a later backup clears the failure, and a server that is sent no players makes
    // none. Nor does one stopped world, which is no reason to send the other worlds' players away.
    status: word(isReadable && isSaving),
    database: word(isReadable),
    saving: word(isSaving),
    backups: word(!store.backupHealth.isFailing),
    worlds: word(!isAnyStopped),
  };
}
