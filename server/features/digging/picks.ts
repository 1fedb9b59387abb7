import type { Tool } from '../../../shared/features/digging/content.ts';
import { toolInHand } from '../../../shared/features/digging/dig-rules.ts';
import { havenAt } from '../../../shared/features/travel/havens.ts';
import type { Player } from '../../../shared/game/player.ts';
import { type Stats, statsOf } from '../../../shared/game/stats.ts';
import { TICKS_PER_SECOND } from '../../../shared/game/time.ts';
import { tell } from '../../world/changes.ts';
import { setPick } from '../../world/items.ts';
import type { World } from '../../world/world.ts';

export function setDurability(world: World, player: Player, tool: string, durability: number): void {
  setPick(world, player, tool, durability);
  player.tool = toolInHand(world.catalog, player.picks)?.id ?? '';
}

export function wearPick(world: World, player: Player, tool: Tool, cost: number): void {
  const left = Math.max(0, (player.picks.get(tool.id) ?? 0) - cost);
  setDurability(world, player, tool.id, left);
  if (left === 0) tell(world, player, { type: 'pickWornOut', tool: tool.id });
}

/** Hands a player the picks that the crew has bought and that they lack. */
export function shareCrewPicks(world: World, player: Player): void {
  const lacking = world.status.picks.flatMap((id) => (player.picks.has(id) ? [] : (world.catalog.tools.get(id) ?? [])));
  const before = player.tool;
  for (const tool of lacking) setDurability(world, player, tool.id, tool.durability);
  if (player.tool !== before) tell(world, player, { type: 'gained', from: 'gift', items: { [player.tool]: 1 } });
}

/** The stats that machines and bursts dig with: the crew's best pick, even a staged one, without charms. */
export function crewStats({ catalog, status, crew }: World): Stats {
  const isOwned = (id: string): boolean =>
    status.picks.includes(id) || [...crew.values()].some(({ picks }) => picks.has(id));
  return statsOf(catalog, {
    tool: [...catalog.tools.keys()].findLast(isOwned) ?? '',
    light: 'lit',
    worn: [],
    strengthened: [],
  });
}

/** Once a second, picks mend by themselves at a haven. */
export function mendPicks(world: World): void {
  if (world.tick % TICKS_PER_SECOND !== 0) return;
  for (const player of world.crew.values()) {
    if (havenAt(world, player) === undefined) continue;
    for (const [id, left] of player.picks) {
      const full = world.catalog.tools.get(id)?.durability ?? 0;
      const mended = Math.ceil(full / world.catalog.balance.crafting.pickMendSeconds);
      if (left < full) setDurability(world, player, id, Math.min(full, left + mended));
    }
  }
}
