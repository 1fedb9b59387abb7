import type { Tool } from '../../../shared/content/play-schema.ts';
import type { Material } from '../../../shared/content/terrain-schema.ts';
import type { Cost } from '../../../shared/game/costs.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import { isSurface, type Tile } from '../../../shared/hex/tile.ts';
import { judgeDig, toolInHand } from '../../../shared/terrain/dig-rules.ts';
import { pickWeighted } from '../../../shared/worldgen/random.ts';
import { afterOpening } from '../../world/hollows.ts';
import { mint } from '../../world/items.ts';
import { type Holder, type Player, tell, type World } from '../../world/world.ts';
import { resolveDiscovery } from '../discoveries/discoveries.ts';
import { hearDigging } from '../enemies/director.ts';

export interface Haul {
  items: Cost;
  special?: string;
}

/** One tick of a player's digging. */
export function dig(world: World, player: Player, tile: Tile): void {
  const tool = world.catalog.tools.get(player.tool);
  const verdict = judgeDig(world, player, tool, tile);
  if (!verdict.ok || !world.terrain.damage(tile, 1 / verdict.ticks)) return;
  const haul = applyDig(world, tile, verdict.material, player.bag);
  if (tool !== undefined) wear(world, player, tool, verdict.wear);
  player.deeds.tilesDug++;
  world.deeds.tilesDug++;
  tell(world, player, { type: 'mined', tile, ...haul });
}

/** The one place where a tile that was just removed, by a player or a machine, takes effect and pays. */
export function applyDig(world: World, tile: Tile, material: Material, into: Holder): Haul {
  afterOpening(world, tile);
  if (isSurface(tile)) world.timers.set(tile, world.tick + ticksIn(world.catalog.balance.world.regrowSeconds));
  else hearDigging(world);
  const items = new Map<string, number>();
  if (material.item !== undefined) items.set(material.item, rollYield(material, world.random.next()));
  const special = resolveDiscovery(world, tile, material, items);
  const haul = Object.fromEntries(items);
  mint(world, into, haul);
  return special === undefined ? { items: haul } : { items: haul, special };
}

export function rollYield({ yieldWeights }: Material, rolled: number): number {
  return yieldWeights === undefined ? 1 : 1 + pickWeighted(yieldWeights, (weight) => weight, rolled);
}

export function setDurability(world: World, player: Player, tool: string, durability: number): void {
  player.picks.set(tool, durability);
  player.tool = toolInHand(world.catalog, player.picks)?.id ?? '';
  world.changes.holders.add(player.picks);
}

function wear(world: World, player: Player, tool: Tool, cost: number): void {
  const left = Math.max(0, (player.picks.get(tool.id) ?? 0) - cost);
  setDurability(world, player, tool.id, left);
  if (left === 0) tell(world, player, { type: 'pickWornOut', tool: tool.id });
}
