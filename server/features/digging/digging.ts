import type { Material } from '../../../shared/content/terrain-schema.ts';
import { judgeDig } from '../../../shared/features/digging/dig-rules.ts';
import type { Cost } from '../../../shared/game/costs.ts';
import type { Player } from '../../../shared/game/player.ts';
import type { Stats } from '../../../shared/game/stats.ts';
import { type Chunk, chunkOf } from '../../../shared/hex/chunk.ts';
import { isSurface, type Tile } from '../../../shared/hex/tile.ts';
import type { Holder } from '../../../shared/state/codecs.ts';
import type { Terrain } from '../../../shared/terrain/terrain.ts';
import { pickWeighted } from '../../../shared/worldgen/random.ts';
import { tell } from '../../world/changes.ts';
import { afterOpening } from '../../world/hollows.ts';
import { mint } from '../../world/items.ts';
import type { World } from '../../world/world.ts';
import { resolveDiscovery } from '../discoveries/discoveries.ts';
import { hearDigging } from '../enemies/director.ts';
import { wearPick } from './picks.ts';
import { scheduleRegrowth } from './regrowth.ts';

/** With more cracked tiles than this in one chunk, the least cracked becomes whole again. */
const MAX_CRACKS_PER_CHUNK = 64;

export interface Haul {
  items: Cost;
  special?: string;
}

/** One tick of a player's digging. */
export function dig(world: World, player: Player, stats: Stats, tile: Tile): void {
  const verdict = judgeDig(world, player, stats, tile);
  if (!verdict.ok) return;
  if (!world.terrain.marks.has(tile)) makeRoomForCrack(world.terrain, chunkOf(tile));
  if (!world.terrain.damage(tile, 1 / verdict.ticks)) return;
  const haul = applyDig(world, tile, verdict.material, player.bag, player);
  if (stats.tool !== undefined) wearPick(world, player, stats.tool, verdict.wear);
  tell(world, player, { type: 'mined', tile, ...haul });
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

/** Every dig passes through here: a tile that was just removed, by a player or a machine, takes effect and pays. */
export function applyDig(world: World, tile: Tile, material: Material, into: Holder, digger?: Player): Haul {
  afterOpening(world, tile);
  if (isSurface(tile)) scheduleRegrowth(world, tile);
  else hearDigging(world);
  const items = new Map<string, number>();
  if (material.item !== undefined) items.set(material.item, rollYield(material, world.random.next()));
  const special = resolveDiscovery(world, tile, material, items);
  const haul = Object.fromEntries(items);
  mint(world, into, haul);
  if (digger !== undefined) {
    digger.deeds.tilesDug++;
    world.deeds.tilesDug++;
  }
  return special === undefined ? { items: haul } : { items: haul, special };
}

export function rollYield({ yieldWeights }: Material, rolled: number): number {
  return yieldWeights === undefined ? 1 : 1 + pickWeighted(yieldWeights, (weight) => weight, rolled);
}
