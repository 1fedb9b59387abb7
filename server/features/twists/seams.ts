// Gas seams: veins that catch fire from a torch, and burst tile after tile.

import { veinFrom } from '../../../shared/features/twists/veins.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import { centreOf } from '../../../shared/hex/plane.ts';
import { offsetsWithin, TILE_SIZE, type Tile, tileUnder } from '../../../shared/hex/tile.ts';
import { NOBODY } from '../../../shared/state/codecs.ts';
import { mint } from '../../world/items.ts';
import type { World } from '../../world/world.ts';
import { cutLoose } from '../cutting/cutting.ts';
import { breakTile } from '../digging/apply-dig.ts';
import { Haul } from '../digging/haul.ts';
import { crewStats } from '../digging/picks.ts';
import { hurtEnemiesAround } from '../enemies/wounds.ts';
import { landBlow } from '../health/blows.ts';
import { burningTorchesAround } from '../torches/torches.ts';

const CHECK_TICKS = 10;
/** Seams catch only this near to a player, so that a long wick costs nothing. */
const WATCH_STEPS = 5;
/** From one tile's burst to the next one's. */
const CHAIN_TICKS = 2;

export function burnSeams(world: World): void {
  if (world.tick % CHECK_TICKS === 0)
    for (const player of world.crew.values()) catchSeamsNear(world, tileUnder(player.x, player.y));
  if (world.fuses.size === 0) return;
  for (const fuse of world.fuses.values()) {
    if (world.tick >= fuse.dueTick && world.fuses.delete(fuse.id)) burst(world, fuse.tile);
  }
}

/** The whole seam is marked at once, so that each burst of the chain is signalled. */
function catchSeamsNear(world: World, centre: Tile): void {
  const { terrain } = world;
  if (terrain.generator.bandAt(centre).twist?.kind !== 'seams') return;
  const { seamCatchTiles, seamFuseSeconds } = world.catalog.balance.twists;
  const hasFuse = (tile: Tile): boolean => [...world.fuses.values()].some((fuse) => fuse.tile === tile);
  for (const offset of offsetsWithin(WATCH_STEPS)) {
    const start = centre + offset;
    const material = terrain.materialAt(start);
    if (material?.kind !== 'seam' || !terrain.isExposed(start) || hasFuse(start)) continue;
    if (burningTorchesAround(world, start, seamCatchTiles).length === 0) continue;
    veinFrom(terrain, start, material).forEach((tile, index) => {
      const fuse = { id: world.nextId++, tile, dueTick: world.tick + ticksIn(seamFuseSeconds) + index * CHAIN_TICKS };
      if (!hasFuse(tile)) world.fuses.set(fuse.id, fuse);
    });
  }
}

/** A tile that a fill has walled in meanwhile does not burst, since it would leave a pocket. */
function burst(world: World, tile: Tile): void {
  const { terrain, catalog } = world;
  const { seamBurstTiles, seamDamage, seamEnemyDamage } = catalog.balance.twists;
  if (terrain.materialAt(tile)?.kind !== 'seam' || !terrain.isExposed(tile) || terrain.loose.has(tile)) return;
  const haul = new Haul();
  breakTile(world, tile, haul);
  mint(world, world.stash, haul.items(world));
  cutLoose(world, [tile], crewStats(world), NOBODY);
  hurtEnemiesAround(world, tile, Math.ceil(seamBurstTiles), { kind: 'burst', damage: seamEnemyDamage });
  landBlow(world, { ...centreOf(tile), radius: seamBurstTiles * TILE_SIZE, damage: seamDamage, kind: 'burst' });
}
