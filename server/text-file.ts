import { readFileSync, statSync } from 'node:fs';

/**
 * Reads a text file that a user saved, in the encoding named by the byte order mark that Notepad and PowerShell write.
 */
export function readTextFile(path: string, maxMegabytes: number): string {
  const stats = statSync(path);
  if (!stats.isFile() || stats.size > maxMegabytes * 2 ** 20)
    throw new Error(`it is not a file of at most ${maxMegabytes} MB`);
  const bytes = readFileSync(path);
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)] ?? 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error('it is not UTF-8 text: save it as UTF-8');
  }
}
