import type { Material } from '../../../shared/content/terrain-schema.ts';
import { yieldAt } from '../../../shared/features/digging/yields.ts';
import type { Player } from '../../../shared/game/player.ts';
import { isSurface, type Tile } from '../../../shared/hex/tile.ts';
import { afterOpening } from '../../world/terrain/hollows.ts';
import type { World } from '../../world/world.ts';
import { resolveDiscovery } from '../discoveries/discoveries.ts';
import { hearDigging } from '../enemies/director.ts';
import { addTo, type Haul } from './haul.ts';
import { scheduleRegrowth } from './regrowth.ts';

/**
 * Applies the consequences of a tile that was just removed. Every dig passes through here, by pick, cut, burst or
 * machine.
 */
export function applyDig(world: World, tile: Tile, material: Material, haul: Haul, digger?: Player): void {
  afterOpening(world, tile);
  if (isSurface(tile)) scheduleRegrowth(world, tile);
  else hearDigging(world, 1);
  if (material.item !== undefined)
    addTo(material.kind === 'ore' ? haul.ore : haul.other, material.item, yieldAt(world.terrain, tile, material));
  const find = resolveDiscovery(world, tile, material, haul.other);
  if (find !== undefined) haul.finds.push(find);
  world.deeds.tilesDug++;
  if (digger !== undefined) digger.deeds.tilesDug++;
}

/** Digs a tile at once, unless it is open by now. */
export function breakTile(world: World, tile: Tile, haul: Haul, digger?: Player): void {
  const material = world.terrain.materialAt(tile);
  if (material === undefined) return;
  world.terrain.remove(tile);
  applyDig(world, tile, material, haul, digger);
}
