import type { Catalog } from '../content/catalog.ts';
import { CHARM_STATS, type CharmStat } from '../features/charms/content.ts';
import { powersOf } from '../features/charms/sets.ts';
import { PIECE_TILES_LIMIT } from '../features/cutting/content.ts';
import type { Tool } from '../features/digging/content.ts';
import type { Crewmate, Self } from './player.ts';

/** What a player can do just now. The server's rules, the prediction, the page and the bots all go by these. */
export interface Stats extends Record<CharmStat, number> {
  /** Undefined is bare hands. */
  tool: Tool | undefined;
  /** The damage of one hit, with `power` counted in. */
  damage: number;
  swingTiles: number;
  swingSeconds: number;
}

type Geared = Pick<Crewmate, 'tool' | 'light' | 'worn' | 'strengthened'> & Partial<Pick<Self, 'halvesHarm'>>;

/** The limits of each stat, whatever charms are worn. Walking any faster would step through rock. */
const BOUNDS: Partial<Record<CharmStat, [least: number, most: number]>> = {
  maxHp: [1, 60_000],
  tilesPerSecond: [1, 6],
  reachTiles: [1, 20],
  digSpeed: [0.1, 10],
  harm: [0.25, 10],
  sightTiles: [1, 20],
  pierceTiles: [0, 6],
  maxPieceTiles: [0, PIECE_TILES_LIMIT],
  glowTiles: [0, 6],
  relightTiles: [0, 6],
  chainTiles: [0, 10],
  machineSpeed: [0.1, 5],
};

export const boundsOf = (stat: CharmStat): [least: number, most: number] => BOUNDS[stat] ?? [0, Infinity];

/** A player's stats with no charm. */
export function baseStats(balance: Catalog['balance'], light: Geared['light']): Record<CharmStat, number> {
  const { hp, tilesPerSecond, reachTiles } = balance.player;
  return {
    ...(Object.fromEntries(Object.keys(CHARM_STATS).map((stat) => [stat, 0])) as Record<CharmStat, number>),
    ...{ maxHp: hp, tilesPerSecond, reachTiles, digSpeed: 1, power: 1, shotPower: 1, oreYield: 1, machineSpeed: 1 },
    harm: light === 'lit' ? 1 : balance.wick.darkHarm,
    sightTiles: balance.wick.sightTiles[light],
    maxPieceTiles: balance.cutting.maxPieceTiles,
    lodeBonus: balance.cutting.lodeBonus,
  };
}

function workOut(catalog: Catalog, player: Geared): Stats {
  const { tool: toolId, light, worn, strengthened } = player;
  const { balance, tools, charms } = catalog;
  const { handDamage, swingTiles, swingSeconds } = balance.player;
  const values = baseStats(balance, light);
  const effects = worn.flatMap((id) => charms.get(id)?.effects.map((effect) => ({ id, ...effect })) ?? []);
  for (const power of powersOf(catalog, worn)) effects.push(...power.effects.map((effect) => ({ id: '', ...effect })));
  for (const { id, stat, add, when } of effects) {
    if (when === 'always' || (when === 'lit') === (light === 'lit'))
      values[stat] += strengthened.includes(id) ? 2 * add : add;
  }
  for (const { stat } of effects) {
    const [least, most] = boundsOf(stat);
    values[stat] = Math.min(most, Math.max(least, values[stat]));
  }
  if (player.halvesHarm) values.harm /= 2;
  const tool = tools.get(toolId);
  const damage = (tool?.damage ?? handDamage) * values.power;
  return { ...values, maxHp: Math.round(values.maxHp), tool, damage, swingTiles, swingSeconds };
}

const known = new WeakMap<Geared, Geared & { stats: Stats }>();

/** A player's stats, from their pick, charms and light. The result is cached until one of those changes. */
export function statsOf(catalog: Catalog, player: Geared): Stats {
  const { tool, light, worn, strengthened, halvesHarm } = player;
  const last = known.get(player);
  if (
    last?.tool === tool &&
    last.light === light &&
    last.worn === worn &&
    last.strengthened === strengthened &&
    last.halvesHarm === halvesHarm
  )
    return last.stats;
  const stats = workOut(catalog, player);
  known.set(player, { tool, light, worn, strengthened, halvesHarm, stats });
  return stats;
}
