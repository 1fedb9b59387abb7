import type { Tool } from '../../../shared/features/digging/content.ts';
import { toolInHand } from '../../../shared/features/digging/dig-rules.ts';
import type { Player } from '../../../shared/game/player.ts';
import { tell } from '../../world/changes.ts';
import type { World } from '../../world/world.ts';

export function setDurability(world: World, player: Player, tool: string, durability: number): void {
  player.picks.set(tool, durability);
  player.tool = toolInHand(world.catalog, player.picks)?.id ?? '';
  world.changes.holders.add(player.picks);
}

export function wearPick(world: World, player: Player, tool: Tool, cost: number): void {
  const left = Math.max(0, (player.picks.get(tool.id) ?? 0) - cost);
  setDurability(world, player, tool.id, left);
  if (left === 0) tell(world, player, { type: 'pickWornOut', tool: tool.id });
}

/** One tier below the crew's best. */
export function giveNewcomerAPick(world: World, player: Player): void {
  const owned = new Set([...world.players.values()].flatMap((other) => [...other.picks.keys()]));
  const tools = [...world.catalog.tools.values()];
  const bestTier = tools.findLast((tool) => owned.has(tool.id))?.tier ?? -1;
  const gift = tools.findLast((tool) => tool.tier < bestTier);
  if (gift === undefined) return;
  setDurability(world, player, gift.id, gift.durability);
  tell(world, player, { type: 'gained', from: 'gift', items: { [gift.id]: 1 } });
}
