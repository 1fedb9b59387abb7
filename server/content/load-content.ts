import { createHash } from 'node:crypto';
import { basename, resolve } from 'node:path';
import { version as gameVersion } from '../../package.json';
import { defaultContent } from '../../shared/content/defaults.ts';
import type { Content } from '../../shared/content/schema.ts';
import { describeFaults, describeMistakes } from './blame.ts';
import { checkContent } from './check.ts';
import { layMods } from './lay-mods.ts';
import { unmetNeed } from './manifest.ts';
import { BadContent } from './mistakes.ts';
import { type Mod, placeIn, readMod } from './read-mod.ts';

const MAX_MODS = 32;

/** Identifies a mod to a stored world. `digest` is a hash of its content files' data, whatever their formatting. */
export interface ModIdentity {
  name: string;
  version?: string;
  /** A world that was played before the mod had a `mod.json` knows the mod by its folder's name. */
  folderName: string;
  digest: string;
}

export interface LoadedContent {
  content: Content;
  /** What was laid over the built-in content, in order. */
  mods: (ModIdentity & { folder: string; files: string[] })[];
  /** A line for each thing that can never appear or be paid for. */
  warnings: string[];
}

/** Checked before the content, where a missing mod would show only as ids that do not exist. */
function checkManifests(mods: Mod[]): void {
  const manifests = mods.map(({ manifest }) => manifest);
  const lines = mods.flatMap(({ manifest: { name, needs }, manifestFile }, index) => {
    if (manifestFile === undefined) return [];
    const twin = mods.slice(0, index).find((other) => other.manifestFile && other.manifest.name === name);
    if (twin !== undefined)
      return `${placeIn(manifestFile, ['name'])}: ${twin.folder} is the mod ${JSON.stringify(name)} too`;
    const others = { before: manifests.slice(0, index), after: manifests.slice(index + 1), gameVersion };
    return Object.entries(needs).flatMap((need) => {
      const unmet = unmetNeed(need, others);
      return unmet === undefined
        ? []
        : `${placeIn(manifestFile, ['needs', need[0]])}: ${JSON.stringify(name)} needs ${unmet}`;
    });
  });
  if (lines.length > 0) throw new BadContent(lines);
}

/** Lays each folder over the last, the first over `base`. Throws `BadContent`. */
export function loadMods(folders: readonly string[] = [], base = defaultContent()): LoadedContent {
  if (folders.length > MAX_MODS) throw new BadContent([`at most ${MAX_MODS} content folders can be given`]);
  const mods = folders.map(readMod);
  checkManifests(mods);
  const { draft, faults } = layMods(base, mods);
  if (faults.length > 0) throw new BadContent(describeFaults(faults));
  const verdict = checkContent(draft);
  const lines = describeMistakes(base, mods, draft, verdict);
  if (verdict.content === undefined) throw new BadContent(lines);
  const loaded = mods.map(({ folder, files, manifest: { name, version } }) => ({
    name,
    version,
    folderName: basename(resolve(folder)),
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
