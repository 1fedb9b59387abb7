import type { Player } from '../../../shared/game/player.ts';
import type { Stats } from '../../../shared/game/stats.ts';
import type { Dug } from '../../../shared/game/walk-then-dig.ts';
import { type Chunk, chunkOf } from '../../../shared/hex/chunk.ts';
import type { Tile } from '../../../shared/hex/tile.ts';
import type { Terrain } from '../../../shared/terrain/terrain.ts';
import { tell } from '../../world/changes.ts';
import type { World } from '../../world/world.ts';
import { cutLoose } from '../cutting/cutting.ts';
import { deliver, isWarmed } from '../wick/light.ts';
import { applyDig, breakTile } from './apply-dig.ts';
import { Haul } from './haul.ts';
import { wearPick } from './picks.ts';

/** With more cracked tiles than this in one chunk, the least cracked becomes whole again. */
const MAX_CRACKS_PER_CHUNK = 64;

/** Takes a share of a tile's strength. True if that broke it. */
export function crack({ terrain }: World, tile: Tile, share: number): boolean {
  if (!terrain.marks.has(tile)) makeRoomForCrack(terrain, chunkOf(tile));
  return terrain.damage(tile, share);
}

/** All that follows from a player's breaking a tile. */
export function finishDig(world: World, player: Player, stats: Stats, { tile, material, wear, split }: Dug): void {
  const haul = new Haul();
  applyDig(world, tile, material, haul, player);
  for (const next of split) breakTile(world, next, haul, player);
  const items = haul.items(world, stats.oreYield);
  const isStashed = deliver(world, items, player.bag, isWarmed(world, player));
  if (stats.tool !== undefined) wearPick(world, player, stats.tool, wear);
  tell(world, player, {
    type: 'mined',
    tile,
    items,
    isStashed,
    ...(haul.finds.length > 0 && { special: haul.finds[0] }),
  });
  cutLoose(world, [tile, ...split], stats, player.id);
}

function makeRoomForCrack(terrain: Terrain, chunk: Chunk): void {
  const marks = terrain.marks.inChunk(chunk);
  if (marks.size < MAX_CRACKS_PER_CHUNK) return;
  const cracks = [...marks].filter(([, { hp, maxHp }]) => hp < maxHp);
  if (cracks.length < MAX_CRACKS_PER_CHUNK) return;
  const [[tile, { material }]] = cracks.sort(
    ([a, first], [b, second]) => second.hp / second.maxHp - first.hp / first.maxHp || a - b,
  );
  if (material === terrain.generatedAt(tile)) terrain.restore(tile);
  else terrain.set(tile, material);
}
