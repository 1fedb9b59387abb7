// Works out which items and picks a crew can get with some content, so that checks can find dead ends.

import type { Content } from '../../shared/content/schema.ts';
import { pickBreaks } from '../../shared/features/digging/dig-rules.ts';
import type { Cost } from '../../shared/game/costs.ts';
import { ROCK_ROWS } from '../../shared/hex/tile.ts';
import { isFields, partsOf } from './shapes.ts';

interface Limits {
  /** Whether loot, drops, rewards and the ores of rituals count. */
  isLucky: boolean;
  /** The crew digs no deeper than this. */
  lastRow?: number;
}

/** The ids of the materials that each band holds, its plain rock among them. */
export function materialsByBand(content: Content): string[][] {
  const bands = content.layers.map((): string[] => []);
  for (const { file, path, shape, value, parent } of partsOf(content)) {
    const isPresent = !isFields(parent) || parent.chance !== 0;
    if (file === 'layers' && shape.refersTo?.includes('materials') && isPresent)
      bands[Number(path[0])].push(String(value));
  }
  return bands;
}

/** The items and picks that a crew can come by, from bare hands on. */
export function obtainable(content: Content, { isLucky, lastRow = ROCK_ROWS - 1 }: Limits): Set<string> {
  const materials = new Map(content.materials.map((material) => [material.id, material]));
  const bandMaterials = materialsByBand(content);
  const had = new Set<string>();
  const canPay = (cost: Cost): boolean => Object.keys(cost).every((id) => had.has(id));
  const breaks = (id: string): boolean => {
    const material = materials.get(id);
    return material !== undefined && content.tools.some((pick) => had.has(pick.id) && pickBreaks(pick, material));
  };

  for (let before = -1; before < had.size; ) {
    before = had.size;
    const dug = ['tree', 'boulder'];
    let deepestRow = 0;
    for (const [index, band] of content.layers.entries()) {
      if (band.firstRow > lastRow || !(band.byHand || breaks(band.material))) break;
      dug.push(...bandMaterials[index].filter((id) => band.byHand || breaks(id)));
      deepestRow = Math.min(lastRow, band.lastRow);
    }
    if (isLucky && canPay(content.balance.ritual.offering)) {
      const exotics = content.exotics.filter(({ material, fromRow }) => fromRow <= deepestRow && breaks(material));
      dug.push(...exotics.map(({ material }) => material));
    }
    const gains = [
      ...dug.flatMap((id) => materials.get(id)?.item ?? []),
      ...(isLucky ? findsAbove(content, deepestRow) : []),
      ...content.recipes.filter(({ cost }) => canPay(cost)).map(({ makes }) => makes),
    ];
    if (isLucky) {
      const lit = content.lanterns.byDepth.filter(({ fromRow, fuel }) => fromRow <= deepestRow && canPay(fuel));
      gains.push(...lit.flatMap(({ reward }) => Object.keys(reward)));
    }
    for (const id of gains) had.add(id);
  }
  return had;
}

/** What chests, finds, pockets and enemies give, down to a row. */
function findsAbove({ discoveries, zones, enemies }: Content, row: number): string[] {
  const isAbove = ({ fromRow }: { fromRow: number }): boolean => fromRow <= row;
  const hoards = [...discoveries.finds, ...discoveries.pockets.filter(isAbove)];
  const loot = [...discoveries.chestLoot, ...hoards.flatMap((hoard) => hoard.loot ?? [])];
  const spawns = Object.values(zones).flatMap((pool) => pool.enemies);
  // An enemy that is in no pool is a guardian, which comes wherever its lantern is.
  const met = enemies.filter(({ id }) => {
    const own = spawns.filter(({ enemy }) => enemy === id);
    return own.length === 0 || own.some(isAbove);
  });
  return [...loot.filter(isAbove).map(({ item }) => item), ...met.flatMap(({ drop }) => drop?.item ?? [])];
}
