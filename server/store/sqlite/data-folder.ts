import { accessSync, chmodSync, constants, existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join, resolve } from 'node:path';
import { messageOf, PlainError } from '../../plain-error.ts';

export const WORLDS = 'worlds.db';
export const BACKUPS = 'backups.db';
export const LOCK = 'server.lock';
export type DatabaseName = typeof WORLDS | typeof BACKUPS;

/** A database, its write-ahead log and the log's index. */
export const partsOf = (file: string): string[] => [file, `${file}-wal`, `${file}-shm`];

const filesIn = (data: string): string[] =>
  [WORLDS, BACKUPS]
    .flatMap(partsOf)
    .concat(LOCK)
    .map((name) => join(data, name));

export function allows(path: string, access: number): boolean {
  try {
    accessSync(path, access);
    return true;
  } catch {
    return false;
  }
}

const forShell = (word: string): string => (/^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** The command that gives these paths to this user. It is never recursive, since `--data` may have been mistyped. */
function cureFor(paths: string[]): string {
  const [uid, gid] = [process.getuid?.(), process.getgid?.()];
  if (uid === undefined) return 'Allow it in Properties';
  const words = paths.map((path) => forShell(resolve(path))).join(' ');
  const owner = paths.map((path) => statSync(path).uid).find((owner) => owner !== uid);
  if (owner === undefined) return `Unless the disk is read-only, mend it with: chmod u+rwX ${words}`;
  const fault = `It belongs to ${owner === 0 ? 'root' : `user ${owner}`}, and Deepwick runs as user ${uid}`;
  const chown = `chown ${uid}:${gid} ${words}`;
  if (!process.env.DEEPWICK_IN_IMAGE) return `${fault}. Mend it with: sudo ${chown}`;
  // The image's paths are not the host's. Docker names a container's host after its id.
  const onPlatform = `On a hosting platform, set the container's user to ${owner}, or the volume's owner to ${uid}`;
  return `${fault}. ${onPlatform}. With Docker: docker run --rm --volumes-from ${hostname()} busybox ${chown}`;
}

function requireAccess(data: string, paths: string[], verb: 'read' | 'write to'): void {
  const access = verb === 'read' ? constants.R_OK : constants.R_OK | constants.W_OK;
  const closed = paths.filter((path) => existsSync(path) && !allows(path, access));
  if (closed.length === 0) return;
  throw new PlainError(
    `cannot ${verb} ${closed[0] === data ? 'the data folder ' : ''}${closed[0]}. ${cureFor(closed)}`,
  );
}

export function requireReadable(data: string, name: DatabaseName): void {
  requireAccess(data, [data, ...partsOf(join(data, name))], 'read');
}

/** Refuses an empty folder, so that a mistyped `--data` is not taken for a server with no worlds. */
export function requireStored(data: string, what: 'worlds' | 'worlds or backups'): void {
  requireAccess(data, [data], 'read');
  const hasBackups = existsSync(join(data, BACKUPS));
  if (existsSync(join(data, WORLDS)) || (hasBackups && what === 'worlds or backups')) return;
  throw new PlainError(
    hasBackups
      ? `there is no ${WORLDS} in ${data}; "deepwick world backups" shows what can be restored`
      : `there is no Deepwick data in ${data}; name the server's folder with --data`,
  );
}

/** Makes the folder and checks that all in it is writable, since SQLite silently opens a file that it cannot write. */
export function prepareFolder(data: string): void {
  try {
    mkdirSync(data, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new PlainError(`cannot write to the data folder ${data}: ${messageOf(error)}`);
  }
  requireAccess(data, [data, ...filesIn(data)], 'write to');
}

/**
 * Makes a database readable by its owner alone, since it holds invites and the host's secret. SQLite gives its log the
 * same mode.
 */
export function keepPrivate(file: string): void {
  // Closing a file drops this process's locks on it, so one that exists is never opened here.
  if (!existsSync(file)) writeFileSync(file, '', { flag: 'a', mode: 0o600 });
  for (const part of partsOf(file)) {
    try {
      chmodSync(part, 0o600);
    } catch {
      // There is no log, the disk has no modes, or the file is another user's, who shares it on purpose.
    }
  }
}
