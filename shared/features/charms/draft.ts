import type { Catalog } from '../../content/catalog.ts';
import { type Cost, shortfall } from '../../game/costs.ts';
import type { Self } from '../../game/player.ts';
import type { GameView } from '../../game/view.ts';
import type { Items } from '../../state/codecs.ts';
import type { Terrain } from '../../terrain/terrain.ts';
import { hash } from '../../worldgen/random.ts';
import { Lantern } from '../../zones/zone-grid.ts';
import { type Charm, FAMILIES, type Family } from './content.ts';

const FAMILY_SALT = 60;
const OFFER_SALT = 61;

/** Neighbouring caverns differ, so that a crew has a choice. */
export function familyOf({ generator }: Terrain, hub: number): Family {
  const round = hash(generator.genesis.seed, FAMILY_SALT, Math.floor(hub / FAMILIES.length));
  return FAMILIES[((round % FAMILIES.length) + hub) % FAMILIES.length];
}

export interface Draft {
  hub: number;
  charms: Charm[];
}

/** What the first lit lantern that a player has not drafted at offers: all but one from its own family, while they last. */
export function draftOnOffer(
  { terrain, lanterns, catalog }: Pick<GameView, 'terrain' | 'lanterns' | 'catalog'>,
  me: Self,
): Draft | undefined {
  const { level, genesis } = terrain.generator;
  const hub = level.hubs.findIndex((_, index) => lanterns[index] === Lantern.lit && !me.drafted.includes(index));
  const { charms } = catalog.content;
  if (hub < 0 || charms.every(({ id }) => me.charms.includes(id))) return undefined;
  const key = hash(genesis.seed, OFFER_SALT + 256 * hub, me.id);
  const luckOf = (charm: Charm): number => hash(key, 0, charms.indexOf(charm));
  const shuffled = charms.filter(({ id }) => !me.charms.includes(id)).sort((a, b) => luckOf(a) - luckOf(b));
  const { offered } = catalog.balance.charms;
  const kin = shuffled.filter(({ family }) => family === familyOf(terrain, hub));
  const others = shuffled.filter((charm) => !kin.includes(charm));
  return { hub, charms: [...new Set([...kin.slice(0, offered - 1), ...others, ...kin])].slice(0, offered) };
}

/** The first way to strengthen a charm that the purses cover, or else the first of all. */
export function strengtheningCost({ balance }: Catalog, purses: readonly Items[]): Cost {
  const costs = balance.charms.strengthening.map(({ item, count }) => ({ [item]: count }));
  return costs.find((cost) => shortfall(cost, purses) === undefined) ?? costs[0];
}
