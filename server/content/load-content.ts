import { createHash } from 'node:crypto';
import { basename, resolve } from 'node:path';
import { defaultContent } from '../../shared/content/defaults.ts';
import type { Content } from '../../shared/content/schema.ts';
import { describeFaults, describeMistakes } from './blame.ts';
import { checkContent } from './check.ts';
import { layMods } from './lay-mods.ts';
import { BadContent } from './mistakes.ts';
import { readMod } from './read-mod.ts';

const MAX_MODS = 32;

/** How a stored world knows a mod again. `digest` is of what its files say, however they are laid out. */
export interface ModIdentity {
  name: string;
  digest: string;
}

export interface LoadedContent {
  content: Content;
  /** What was laid over the built-in content, in order. */
  mods: (ModIdentity & { folder: string; files: string[] })[];
  /** A line for each thing that can never appear or be paid for. */
  warnings: string[];
}

/** Lays each folder over the last, the first over `base`. Throws `BadContent`. */
export function loadMods(folders: readonly string[] = [], base = defaultContent()): LoadedContent {
  if (folders.length > MAX_MODS) throw new BadContent([`at most ${MAX_MODS} content folders can be given`]);
  const mods = folders.map(readMod);
  const { draft, faults } = layMods(base, mods);
  if (faults.length > 0) throw new BadContent(describeFaults(faults));
  const verdict = checkContent(draft);
  const lines = describeMistakes(base, mods, draft, verdict);
  if (verdict.content === undefined) throw new BadContent(lines);
  const loaded = mods.map(({ folder, files }) => ({
    name: basename(resolve(folder)),
    digest: createHash('sha256')
      .update(JSON.stringify(files.map(({ name, value }) => [name, value])))
      .digest('hex')
      .slice(0, 24),
    folder,
    files: files.map(({ name }) => name),
  }));
  return { content: verdict.content, mods: loaded, warnings: lines };
}

export function loadContent(folders?: readonly string[]): Content {
  return loadMods(folders).content;
}
