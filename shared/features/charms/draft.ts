// A draft is the choice of one charm out of a few, which each player gets for each stand that is won.

import type { Catalog } from '../../content/catalog.ts';
import { type Cost, shortfall } from '../../game/costs.ts';
import type { Self } from '../../game/player.ts';
import type { GameView } from '../../game/view.ts';
import type { Items } from '../../state/codecs.ts';
import type { Terrain } from '../../terrain/terrain.ts';
import { hash } from '../../worldgen/random.ts';
import { Lantern } from '../../zones/zone-grid.ts';
import { type Charm, type CharmStat, FAMILIES, type Family } from './content.ts';
import { countOfFamily } from './sets.ts';

const FAMILY_SALT = 60;
const OFFER_SALT = 61;

/** The charm family that a hub's draft offers. Neighbouring caverns differ, so that a crew has a choice. */
export function familyOf({ generator }: Terrain, hub: number): Family {
  const round = hash(generator.genesis.seed, FAMILY_SALT, Math.floor(hub / FAMILIES.length));
  return FAMILIES[((round % FAMILIES.length) + hub) % FAMILIES.length];
}

export interface Draft {
  hub: number;
  charms: Charm[];
}

type Known = Pick<GameView, 'terrain' | 'lanterns' | 'catalog' | 'status'>;

/** The hubs whose stands were won, and at which a player has yet to draft. */
export function draftsWaiting({ terrain, lanterns, status }: Known, me: Self): number[] {
  return [...terrain.generator.level.hubs.keys()].filter(
    (hub) => lanterns[hub] === Lantern.lit && !status.sideLanterns.includes(hub) && !me.drafted.includes(hub),
  );
}

const carries =
  (kind: 'ranged' | 'excavator') =>
  ({ catalog }: Known, { bag }: Self): boolean =>
    [...bag.keys()].some((item) => catalog.items.get(item)?.use?.kind === kind);
const hasLodes = ({ terrain }: Known): boolean =>
  terrain.generator.genesis.layers.some(({ lodes }) => lodes.length > 0);

/** For some stats, the condition without which the stat is useless to a player. */
const NEEDS: Partial<Record<CharmStat, (view: Known, me: Self) => boolean>> = {
  shotPower: carries('ranged'),
  relightTiles: carries('ranged'),
  machineSpeed: carries('excavator'),
  lodeBonus: hasLodes,
  sightTiles: hasLodes,
};

/** Whether all that a charm does would work for this player now. */
export function worksFor(view: Known, me: Self, { effects }: Charm): boolean {
  return effects.every(({ stat }) => NEEDS[stat]?.(view, me) ?? true);
}

/**
 * What a player's first waiting draft offers: all but one from the cavern's family, and one of the family that the player
 * has most of, so that a set can be made. A draft for which no charm works yet waits until one does.
 */
export function draftOnOffer(view: Known, me: Self): Draft | undefined {
  const { terrain, catalog } = view;
  const [hub] = draftsWaiting(view, me);
  if (hub === undefined) return undefined;
  const { charms } = catalog.content;
  const key = hash(terrain.generator.genesis.seed, OFFER_SALT + 256 * hub, me.id);
  const luckOf = (charm: Charm): number => hash(key, 0, charms.indexOf(charm));
  const shuffled = charms
    .filter((charm) => !me.charms.includes(charm.id) && worksFor(view, me, charm))
    .sort((a, b) => luckOf(a) - luckOf(b));
  if (shuffled.length === 0) return undefined;
  const { offered } = catalog.balance.charms;
  const kin = shuffled.filter(({ family }) => family === familyOf(terrain, hub));
  const owned = ({ family }: Charm): number => countOfFamily(catalog, me.charms, family);
  const others = shuffled.filter((charm) => !kin.includes(charm)).sort((a, b) => owned(b) - owned(a));
  return { hub, charms: [...new Set([...kin.slice(0, offered - 1), ...others, ...kin])].slice(0, offered) };
}

/** The first of the prices for strengthening a charm that the player can pay, or else the first price listed. */
export function strengtheningCost({ balance }: Catalog, purses: readonly Items[]): Cost {
  const costs = balance.charms.strengthening.map(({ item, count }) => ({ [item]: count }));
  return costs.find((cost) => shortfall(cost, purses) === undefined) ?? costs[0];
}
