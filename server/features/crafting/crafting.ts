import { isKeptInBag, priceOf } from '../../../shared/features/crafting/recipes.ts';
import type { Tool } from '../../../shared/features/digging/content.ts';
import { havenAt } from '../../../shared/features/travel/havens.ts';
import type { Player } from '../../../shared/game/player.ts';
import type { ActionOf } from '../../../shared/protocol/actions.ts';
import type { Refusal } from '../../../shared/protocol/events.ts';
import { announce, tell } from '../../world/changes.ts';
import { mint, moveItems, pay } from '../../world/items.ts';
import type { World } from '../../world/world.ts';
import { setDurability } from '../digging/picks.ts';

export function craft(world: World, player: Player, action: ActionOf<'craft'>): Refusal | undefined {
  const recipe = world.catalog.recipes.get(action.recipe);
  if (recipe === undefined) return { reason: 'unknown' };
  if (!recipe.anywhere && havenAt(world, player) === undefined) return { reason: 'not-at-haven' };
  const tool = world.catalog.tools.get(recipe.makes);
  if (tool !== undefined && world.status.picks.includes(tool.id)) return { reason: 'not-needed' };
  const refusal = pay(world, player, priceOf(world, recipe));
  if (refusal !== undefined) return refusal;
  const items = { [recipe.makes]: tool === undefined ? recipe.count : 1 };
  if (tool === undefined) mint(world, player.bag, items);
  else buyPick(world, player, tool);
  tell(world, player, { type: 'gained', from: 'craft', items });
}

/** Gives the whole crew a pick. Players who are offline get theirs when they next join. */
function buyPick(world: World, buyer: Player, tool: Tool): void {
  world.status.picks = [...world.status.picks, tool.id];
  for (const player of world.crew.values()) setDurability(world, player, tool.id, tool.durability);
  announce(world, { type: 'pickBought', player: buyer.id, name: buyer.name, tool: tool.id });
}

/** Works anywhere, so that a worn-out pick is no reason to walk home. */
export function repairPick(world: World, player: Player, action: ActionOf<'repairPick'>): Refusal | undefined {
  const tool = world.catalog.tools.get(action.tool);
  const durability = player.picks.get(action.tool);
  if (tool === undefined || durability === undefined) return { reason: 'unknown' };
  if (durability >= tool.durability) return { reason: 'not-needed' };
  const refusal = pay(world, player, tool.repair);
  if (refusal === undefined) setDurability(world, player, tool.id, tool.durability);
  return refusal;
}

export function useStash(
  world: World,
  player: Player,
  action: ActionOf<'store' | 'take' | 'storeAll'>,
): Refusal | undefined {
  if (havenAt(world, player) === undefined) return { reason: 'not-at-haven' };
  if (action.type === 'take') moveItems(world, world.stash, player.bag, action.item, action.count);
  else if (action.type === 'store') moveItems(world, player.bag, world.stash, action.item, action.count);
  else {
    const materials = [...player.bag].filter(([item]) => !isKeptInBag(world.catalog, player.bag, item));
    for (const [item, count] of materials) moveItems(world, player.bag, world.stash, item, count);
  }
}
