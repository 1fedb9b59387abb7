import { existsSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { messageOf, PlainError } from '../plain-error.ts';
import { unmountedAbove } from './mounts.ts';

/** The file name that stands for standard output or standard input. */
export const PIPE = '-';

/**
 * Writes a new file. It never overwrites, and leaves no partial file. Only the owner can read it, since an export holds
 * the invite.
 */
export function writeNew(file: string, bytes: Uint8Array): void {
  try {
    writeFileSync(file, bytes, { flag: 'wx', mode: 0o600, flush: true });
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (syscall === 'write' || syscall === 'fsync') rmSync(file, { force: true });
    throw new PlainError(code === 'EEXIST' ? `${file} already exists` : `cannot write ${file}: ${messageOf(error)}`);
  }
}

/** Returns a function that writes to standard output, and rejects if the reader has gone or the disk is full. */
export function openPipe(isJson: boolean | undefined): (bytes: Uint8Array) => Promise<void> {
  if (isJson) throw new PlainError('with -, standard output is the export, so --json cannot be given');
  if (process.stdout.isTTY) throw new PlainError('standard output is a terminal; send it to a file or a command');
  // The write's own callback reports the error.
  process.stdout.on('error', () => {});
  return (bytes) =>
    new Promise((resolve, reject) => {
      process.stdout.write(bytes, (error) =>
        error ? reject(new PlainError(`cannot write to standard output: ${messageOf(error)}`)) : resolve(),
      );
    });
}

/** Refuses to put a backup into `folder`, which must exist, if it would land on the disk under an empty mount point. */
export function requireMounted(folder: string): void {
  if (!existsSync(folder))
    throw new PlainError(`cannot write to ${folder}: there is no such folder. Is its disk mounted?`);
  const point = unmountedAbove(realpathSync(folder));
  if (point !== undefined) throw new PlainError(`cannot write to ${folder}: nothing is mounted on ${point}`);
}
