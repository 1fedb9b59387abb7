import { type Cost, pursesOf, shortfall } from '../../shared/game/costs.ts';
import type { Player } from '../../shared/game/player.ts';
import type { Refusal } from '../../shared/protocol/events.ts';
import type { Inventory } from '../../shared/state/codecs.ts';
import type { World } from './world.ts';

function edit(world: World, inventory: Inventory): Map<string, number> {
  world.changes.inventories.add(inventory);
  return inventory as Map<string, number>;
}

function adjust(world: World, inventory: Inventory, item: string, change: number): void {
  const count = (inventory.get(item) ?? 0) + change;
  if (count === 0) edit(world, inventory).delete(item);
  else edit(world, inventory).set(item, count);
}

/** Picks are not items, so the ledger does not count them. */
export function setPick(world: World, player: Player, tool: string, durability: number): void {
  edit(world, player.picks).set(tool, durability);
}

/** The one way that items change hands. It moves as many as there are, up to `count`, and says how many. */
export function moveItems(world: World, from: Inventory, to: Inventory, item: string, count: number): number {
  const moved = Math.min(count, from.get(item) ?? 0);
  if (moved === 0) return 0;
  adjust(world, from, item, -moved);
  adjust(world, to, item, moved);
  return moved;
}

export function moveAll(world: World, from: Inventory, to: Inventory): Cost {
  const moved = Object.fromEntries(from);
  for (const [item, count] of Object.entries(moved)) moveItems(world, from, to, item, count);
  return moved;
}

/** The one way that items enter the game. */
export function mint(world: World, to: Inventory, items: Cost): void {
  for (const [item, count] of Object.entries(items)) {
    adjust(world, world.ledger.mined, item, count);
    adjust(world, to, item, count);
  }
}

/** Takes a whole cost from the purses in turn, or nothing. */
export function payFrom(world: World, purses: Inventory[], cost: Cost, to = world.ledger.spent): Refusal | undefined {
  const missing = shortfall(cost, purses);
  if (missing !== undefined) return { reason: 'missing', items: missing };
  for (const [item, count] of Object.entries(cost)) {
    let left = count;
    for (const purse of purses) left -= moveItems(world, purse, to, item, left);
  }
}

export function pay(world: World, player: Player, cost: Cost, to?: Inventory): Refusal | undefined {
  return payFrom(world, pursesOf(world, player), cost, to);
}
