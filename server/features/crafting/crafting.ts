import { havenAt } from '../../../shared/features/travel/havens.ts';
import type { Player } from '../../../shared/game/player.ts';
import type { ActionOf } from '../../../shared/protocol/actions.ts';
import type { Refusal } from '../../../shared/protocol/events.ts';
import { tell } from '../../world/changes.ts';
import { mint, moveItems, pay } from '../../world/items.ts';
import type { World } from '../../world/world.ts';
import { setDurability } from '../digging/picks.ts';

export function craft(world: World, player: Player, action: ActionOf<'craft'>): Refusal | undefined {
  const recipe = world.catalog.recipes.get(action.recipe);
  if (recipe === undefined) return { reason: 'unknown' };
  if (!recipe.anywhere && havenAt(world, player) === undefined) return { reason: 'not-at-haven' };
  const tool = world.catalog.tools.get(recipe.makes);
  if (tool !== undefined && (player.picks.get(tool.id) ?? 0) > 0) return { reason: 'not-needed' };
  const refusal = pay(world, player, recipe.cost);
  if (refusal !== undefined) return refusal;
  const items = { [recipe.makes]: tool === undefined ? recipe.count : 1 };
  if (tool === undefined) mint(world, player.bag, items);
  else setDurability(world, player, tool.id, tool.durability);
  tell(world, player, { type: 'gained', from: 'craft', items });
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
    // Food, gear and what can be built are of use in the bag, so they stay there.
    const materials = [...player.bag].filter(([item]) => world.catalog.items.get(item)?.use === undefined);
    for (const [item, count] of materials) moveItems(world, player.bag, world.stash, item, count);
  }
}
