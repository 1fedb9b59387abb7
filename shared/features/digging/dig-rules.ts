import type { Catalog } from '../../content/catalog.ts';
import type { Material } from '../../content/terrain-schema.ts';
import type { Self } from '../../game/player.ts';
import type { Stats } from '../../game/stats.ts';
import { ticksIn } from '../../game/time.ts';
import { distanceToTile, length, type Point } from '../../hex/plane.ts';
import { NO_TILE, TILE_SIZE, type Tile, tileUnder } from '../../hex/tile.ts';
import type { Terrain } from '../../terrain/terrain.ts';
import type { Tool } from './content.ts';

export type DigVerdict =
  | { ok: true; material: Material; ticks: number; wear: number }
  | { ok: false; reason: 'empty' | 'buried' | 'out-of-reach' | 'unbreakable' | 'loose' }
  | { ok: false; reason: 'too-hard'; needs: Tool };

/** What the rules of digging and walking need to know of a world. */
export interface Ground {
  readonly terrain: Terrain;
  readonly catalog: Catalog;
}

/** The best pick that is not worn out, given each one's durability. Undefined is bare hands. */
export function toolInHand(catalog: Catalog, picks: ReadonlyMap<string, number>): Tool | undefined {
  let best: Tool | undefined;
  for (const [id, durability] of picks) {
    const tool = catalog.tools.get(id);
    if (durability > 0 && tool !== undefined && tool.tier > (best?.tier ?? -1)) best = tool;
  }
  return best;
}

/** The best pick that the player owns, even if it is worn out. */
export function bestOwnedTool({ catalog, me }: { catalog: Catalog; me: Self }): Tool | undefined {
  return [...catalog.tools.values()].findLast((tool) => me.picks.has(tool.id));
}

function yieldsToAnything({ kind }: Material): boolean {
  return kind === 'chest' || kind === 'fissure' || kind === 'seam';
}

export function pickBreaks(tool: Tool, material: Material): boolean {
  return yieldsToAnything(material) || tool.materials.length === 0 || tool.materials.includes(material.id);
}

export function isInReach({ reachTiles }: Stats, from: Point, tile: Tile): boolean {
  return distanceToTile(from, tile) <= reachTiles * TILE_SIZE;
}

/** What digging a tile takes, wherever the digger stands. */
export function hardness({ terrain, catalog }: Ground, { tool, digSpeed }: Stats, tile: Tile): DigVerdict {
  const material = terrain.materialAt(tile);
  if (material === undefined) return { ok: false, reason: terrain.isOpen(tile) ? 'empty' : 'unbreakable' };
  if (terrain.loose.has(tile)) return { ok: false, reason: 'loose' };
  const { handSpeed, overreachWear, overreachTime } = catalog.balance.player;
  const byHand = yieldsToAnything(material) || terrain.generator.bandAt(tile).byHand;
  // A pick is never worse than bare hands: a material that it cannot break, but hands can, is dug by hand.
  const pick = tool !== undefined && pickBreaks(tool, material) ? tool : undefined;
  if (pick === undefined && !byHand) {
    const needs = [...catalog.tools.values()].find((candidate) => pickBreaks(candidate, material));
    return needs === undefined ? { ok: false, reason: 'unbreakable' } : { ok: false, reason: 'too-hard', needs };
  }
  const isOverreach = pick !== undefined && material.tier === pick.maxTier + 1;
  return {
    ok: true,
    material,
    ticks: ticksIn((material.digSeconds * (isOverreach ? overreachTime : 1)) / ((pick?.speed ?? handSpeed) * digSpeed)),
    wear: material.durabilityCost * (isOverreach ? overreachWear : 1),
  };
}

/** May this digger dig this tile? The server, the prediction and the tooltip all ask here. */
export function judgeDig(ground: Ground, digger: Point, stats: Stats, tile: Tile): DigVerdict {
  if (!isInReach(stats, digger, tile)) return { ok: false, reason: 'out-of-reach' };
  if (!ground.terrain.isOpen(tile) && !ground.terrain.isExposed(tile)) return { ok: false, reason: 'buried' };
  return hardness(ground, stats, tile);
}

/** The first solid tile within `range` along a direction, or `NO_TILE`. */
export function firstSolidAlong(terrain: Terrain, from: Point, dx: number, dy: number, range: number): Tile {
  const scale = 1 / (length(dx, dy) || 1);
  for (let along = 0; along <= range; along += TILE_SIZE / 8) {
    const tile = tileUnder(from.x + dx * scale * along, from.y + dy * scale * along);
    if (!terrain.isOpen(tile)) return tile;
  }
  return NO_TILE;
}

/** Whether no rock lies between two points. */
export function isInSight(terrain: Terrain, from: Point, to: Point): boolean {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  return firstSolidAlong(terrain, from, dx, dy, length(dx, dy)) === NO_TILE;
}
