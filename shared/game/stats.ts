import type { Catalog } from '../content/catalog.ts';
import type { Tool } from '../features/digging/content.ts';
import type { Crewmate } from './player.ts';

/** What a player can do just now. The server's rules, the prediction, the page and the bots all go by these. */
export interface Stats {
  /** Undefined is bare hands. */
  tool: Tool | undefined;
  maxHp: number;
  tilesPerSecond: number;
  reachTiles: number;
  damage: number;
  swingTiles: number;
  swingSeconds: number;
}

export function statsOf({ balance, tools }: Catalog, player: Pick<Crewmate, 'tool'>): Stats {
  const { hp, tilesPerSecond, reachTiles, handDamage, swingTiles, swingSeconds } = balance.player;
  const tool = tools.get(player.tool);
  return { tool, maxHp: hp, tilesPerSecond, reachTiles, damage: tool?.damage ?? handDamage, swingTiles, swingSeconds };
}
