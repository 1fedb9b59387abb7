// Applies mods to the built-in content, one after another.

import type { Path } from '../../shared/content/check-terrain.ts';
import type { Registry } from '../../shared/content/fields.ts';
import type { Content } from '../../shared/content/schema.ts';
import { merge } from './merge.ts';
import type { Mod, ModFile } from './read-mod.ts';
import { entryShape, FILE_SHAPES, type Fields, isFields, keyOf, partsOf, shapeWithin } from './shapes.ts';

/** Content that has been merged and not yet checked. */
export type UncheckedContent = Record<keyof Content, unknown>;

/** A mistake at a place in a mod's own file. */
export interface Fault {
  file: ModFile;
  path: Path;
  cause: string;
}

function idsIn(draft: UncheckedContent, files: Registry[]): unknown[] {
  return files.flatMap((file) => (draft[file] as Fields[]).map(({ id }) => id));
}

/**
 * Removes mentions of what a mod has removed: in pools, bands' ores, loot, what picks break, the count of caverns in
 * each band, and optional enemies, such as the one that an attack calls. A mention in a cost stays, or the price would
 * fall unnoticed.
 */
function dropMentions(before: UncheckedContent, after: UncheckedContent): void {
  const isGone = (id: unknown, files: Registry[] = []): boolean =>
    idsIn(before, files).includes(id) && !idsIn(after, files).includes(id);
  for (const { shape, value } of partsOf(after)) {
    if (isFields(value) && shape.propertyNames?.refersTo?.includes('layers')) {
      for (const band of Object.keys(value)) if (isGone(band, ['layers'])) delete value[band];
    }
    for (const [name, field] of Object.entries(shape.properties ?? {})) {
      const isOptionalEnemy = field.refersTo?.includes('enemies') && !shape.required?.includes(name);
      if (isOptionalEnemy && isFields(value) && isGone(value[name], ['enemies'])) delete value[name];
    }
    const key = keyOf(shape);
    const entry = entryShape(shape);
    const refersTo = (key === undefined ? entry : shapeWithin(entry, key))?.refersTo;
    if (refersTo === undefined || !Array.isArray(value)) continue;
    const kept = value.filter((mention) => !isGone(key === undefined ? mention : mention[key], refersTo));
    if (kept.length > 0 || !shape.emptyMeansAll) value.splice(0, value.length, ...kept);
  }
}

/** Lays each mod over the last, the first over `base`. */
export function layMods(base: Content, mods: Mod[]): { draft: UncheckedContent; faults: Fault[] } {
  let draft: UncheckedContent = base;
  const faults: Fault[] = [];
  for (const { files } of mods) {
    const next = { ...draft };
    for (const file of files) {
      const found: Omit<Fault, 'file'>[] = [];
      next[file.name] = merge(FILE_SHAPES[file.name], draft[file.name], file.value, { path: [], faults: found });
      for (const fault of found) faults.push({ file, ...fault });
    }
    // Copy through JSON, so that no two entries share a list, as an entry that was based on another would.
    const copy: UncheckedContent = JSON.parse(JSON.stringify(next));
    dropMentions(draft, copy);
    draft = copy;
  }
  return { draft, faults };
}
