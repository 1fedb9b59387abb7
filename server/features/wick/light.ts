import { isInGlow } from '../../../shared/features/charms/auras.ts';
import { isKeptInBag } from '../../../shared/features/crafting/recipes.ts';
import { isCursed } from '../../../shared/features/curses/curses.ts';
import { isLit } from '../../../shared/features/wick/light.ts';
import type { Cost } from '../../../shared/game/costs.ts';
import type { Player } from '../../../shared/game/player.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import type { Tile } from '../../../shared/hex/tile.ts';
import type { Inventory } from '../../../shared/state/codecs.ts';
import { tell } from '../../world/changes.ts';
import { mint, moveItems } from '../../world/items.ts';
import type { World } from '../../world/world.ts';

export function isInLight(world: World, tile: Tile): boolean {
  return isLit(world, tile) || isInGlow(world, tile);
}

export function refillLamp(world: World, player: Player, seconds: number): void {
  if (player.lampUntilTick === 0) return;
  const fullTick = world.tick + ticksIn(world.catalog.balance.wick.lampSeconds);
  player.lampUntilTick = Math.min(fullTick, Math.max(world.tick, player.lampUntilTick) + ticksIn(seconds));
}

/** Whether the player is in light that heals them and sends their ore to the stash. */
export function isWarmed(world: World, player: Player): boolean {
  return player.light === 'lit' && !isCursed(world, 'cold');
}

function isOre({ catalog }: World, item: string): boolean {
  return catalog.ores.has(item);
}

/** Puts what was dug into `carrier`, except that on the wick its ore goes to the stash. True if any ore did. */
export function deliver(world: World, haul: Cost, carrier: Inventory, isOnTheWick: boolean): boolean {
  let isStashed = false;
  for (const [item, count] of Object.entries(haul)) {
    const goesToStash = isOnTheWick && isOre(world, item);
    mint(world, goesToStash ? world.stash : carrier, { [item]: count });
    isStashed ||= goesToStash;
  }
  return isStashed;
}

/** Ore that was risked in the dark is safe once its digger has walked back into the light. */
export function stashCarriedOre(world: World, player: Player): void {
  if (!isWarmed(world, player) || player.hp === 0) return;
  const ore = [...player.bag].filter(([item]) => isOre(world, item) && !isKeptInBag(world.catalog, player.bag, item));
  for (const [item, count] of ore) moveItems(world, player.bag, world.stash, item, count);
  if (ore.length > 0) tell(world, player, { type: 'oreStashed', items: Object.fromEntries(ore) });
}
