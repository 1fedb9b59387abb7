import { type Cost, pursesOf, shortfall } from '../../shared/game/costs.ts';
import type { Player } from '../../shared/game/player.ts';
import type { Refusal } from '../../shared/protocol/events.ts';
import type { Inventory } from '../../shared/state/codecs.ts';
import { writeInJournal } from './journal.ts';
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

function ownerOf({ crew, players }: World, bag: Inventory): Pick<Player, 'id' | 'name'> | undefined {
  const hasBag = (player: { bag: unknown }): boolean => player.bag === bag;
  return [...crew.values()].find(hasBag) ?? [...players.values()].find(hasBag);
}

/**
 * The one way that items move between inventories. It moves up to `count`, and returns how many it moved. What leaves
 * the stash goes into the journal, under the owner of `spendersBag`.
 */
export function moveItems(
  world: World,
  from: Inventory,
  to: Inventory,
  item: string,
  count: number,
  spendersBag = to,
): number {
  const moved = Math.min(count, from.get(item) ?? 0);
  if (moved === 0) return 0;
  adjust(world, from, item, -moved);
  adjust(world, to, item, moved);
  if (from === world.stash) {
    const player = ownerOf(world, spendersBag);
    writeInJournal(world, player, player !== undefined && to === spendersBag ? 'took' : 'spent', item, moved);
  }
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

/** Takes a whole cost from the purses in turn, or nothing. The first is the bag of the player who pays, if one does. */
export function payFrom(world: World, purses: Inventory[], cost: Cost, to = world.ledger.spent): Refusal | undefined {
  const missing = shortfall(cost, purses);
  if (missing !== undefined) return { reason: 'missing', items: missing };
  for (const [item, count] of Object.entries(cost)) {
    let left = count;
    for (const purse of purses) left -= moveItems(world, purse, to, item, left, purses[0]);
  }
}

export function pay(world: World, player: Player, cost: Cost, to?: Inventory): Refusal | undefined {
  return payFrom(world, pursesOf(world, player), cost, to);
}
