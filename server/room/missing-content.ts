// Finds the content that a stored world needs and the server lacks. Without its mod, an ore would be dug as plain rock,
// and lost.
import { defaultContent } from '../../shared/content/defaults.ts';
import type { Content } from '../../shared/content/schema.ts';
import type { ModIdentity } from '../content/load-content.ts';
import type { WorldRow } from '../store/worlds.ts';
import type { World } from '../world/world.ts';

/** The mods that a world was last played with and that are not among `mods`. A renamed or edited mod is not missing. */
export function missingMods(row: Pick<WorldRow, 'mods'>, mods: readonly ModIdentity[]): string[] {
  return (JSON.parse(row.mods) as Pick<ModIdentity, 'name' | 'digest'>[])
    .filter(
      (needed) =>
        !mods.some(
          ({ name, folderName, digest }) => [name, folderName].includes(needed.name) || digest === needed.digest,
        ),
    )
    .map(({ name }) => `the mod ${JSON.stringify(name)}`);
}

/**
 * The materials in a world's rock, and the items that its crew owns, that came from a mod and are not in its content.
 */
export function missingEntries({ catalog, terrain, ledger }: World): string[] {
  const has = (content: Content, list: 'materials' | 'items', id: string): boolean =>
    content[list].some((entry) => entry.id === id);
  const lacking = (list: 'materials' | 'items', ids: string[]): string[] =>
    ids.filter((id) => !has(catalog.content, list, id) && !has(defaultContent(), list, id));
  const held = [...ledger.mined].filter(([item, count]) => count > (ledger.spent.get(item) ?? 0)).map(([item]) => item);
  return [
    ...lacking('materials', terrain.generator.genesis.materialIds).map((id) => `the material ${id}`),
    ...lacking('items', held).map((id) => `the item ${id}`),
  ];
}

/** Names what is missing and the host has not waived, such as `the mod "jade"`. Undefined if nothing is. */
export function missingContent(world: World, row: WorldRow, mods: readonly ModIdentity[]): string | undefined {
  const waived: string[] = JSON.parse(row.waived_content);
  const absentMods = missingMods(row, mods);
  const missing = absentMods.length > 0 ? absentMods : missingEntries(world).filter((entry) => !waived.includes(entry));
  if (missing.length === 0) return undefined;
  return missing.slice(0, 4).join(', ') + (missing.length > 4 ? ` and ${missing.length - 4} more` : '');
}

export function adviceForHost(world: string, missing: string): string {
  return `it needs ${missing}: give the mod with --content, or run "deepwick world forget-mods ${world}" to play without`;
}
