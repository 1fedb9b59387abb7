import { judgeDig } from '../../../shared/features/digging/dig-rules.ts';
import { tilesSplitBy } from '../../../shared/features/digging/splitting.ts';
import type { Player } from '../../../shared/game/player.ts';
import type { Stats } from '../../../shared/game/stats.ts';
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

/** One tick of a player's digging. */
export function dig(world: World, player: Player, stats: Stats, tile: Tile): void {
  const verdict = judgeDig(world, player, stats, tile);
  if (!verdict.ok) return;
  if (!world.terrain.marks.has(tile)) makeRoomForCrack(world.terrain, chunkOf(tile));
  if (!world.terrain.damage(tile, 1 / verdict.ticks)) return;
  const haul = new Haul();
  const split = tilesSplitBy(world, player, stats, tile, verdict.material);
  applyDig(world, tile, verdict.material, haul, player);
  for (const next of split) breakTile(world, next, haul, player);
  const items = haul.items(world, stats.oreYield);
  const isStashed = deliver(world, items, player.bag, isWarmed(world, player));
  if (stats.tool !== undefined) wearPick(world, player, stats.tool, verdict.wear);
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
