// What kindling each lantern takes: its fuel, its scene and its guardian.

import type { Catalog } from '../../content/catalog.ts';
import type { Content } from '../../content/schema.ts';
import type { Cost } from '../../game/costs.ts';
import { difficultyOf } from '../../game/difficulty.ts';
import type { GameView } from '../../game/view.ts';
import { rowOf, TILE_SIZE } from '../../hex/tile.ts';
import type { Level } from '../../worldgen/level.ts';
import { Lantern } from '../../zones/zone-grid.ts';
import type { EnemyKind } from '../enemies/content.ts';
import type { Scene } from './state.ts';

type Lanterns = Content['lanterns'];

/** How near to its lantern a player stands to kindle it. */
export const KINDLE_RANGE = 3 * TILE_SIZE;

/** A hub's fuel, stand and reward. */
export function lanternTerms(
  catalog: Catalog,
  level: Level,
  hub: number,
): Lanterns['heart'] | Lanterns['byDepth'][number] {
  const { heart, byDepth } = catalog.content.lanterns;
  if (hub === level.heart) return heart;
  return byDepth.findLast((terms) => terms.fromRow <= rowOf(level.hubs[hub].tile)) ?? byDepth[0];
}

/** The guardian that kindling a hub calls up. Each guards one lantern: the first of its depth that the crew lights. A peaceful world has none. */
export function guardianOf(
  { catalog, terrain, status }: Pick<GameView, 'catalog' | 'terrain' | 'status'>,
  hub: number,
): EnemyKind | undefined {
  const { level } = terrain.generator;
  if (difficultyOf({ catalog, status }).pressure === 0) return undefined;
  if (difficultyOf({ catalog, status }).pressure === 0) return undefined;
  const { guardian = '' } = lanternTerms(catalog, level, hub);
  return hub !== level.heart && status.slainGuardians.includes(guardian) ? undefined : catalog.enemies.get(guardian);
}

/**
 * Whether an enemy is the guardian of a stand under way. A replica's enemies name no stand, so there any stand matches.
 */
export function isGuardian(
  view: Pick<GameView, 'catalog' | 'terrain' | 'status' | 'stands'>,
  { kind, stand }: { kind: EnemyKind; stand?: number },
): boolean {
  for (const hub of view.stands.keys()) if ((stand ?? hub) === hub && guardianOf(view, hub) === kind) return true;
  return false;
}

/** The bands, by index, that still need a lit lantern before the Heart can be kindled. */
export function bandsBeforeHeart(level: Level, lanterns: ArrayLike<number>): number[] {
  const bands = new Set(level.hubs.map((hub) => hub.band));
  level.hubs.forEach((hub, index) => {
    if (index === level.heart || lanterns[index] === Lantern.lit) bands.delete(hub.band);
  });
  return [...bands];
}

type Known = Pick<GameView, 'catalog' | 'terrain' | 'status' | 'lanterns'>;

/** The scene that kindling a dark hub begins. A band's first lantern takes a stand, and so does one with a guardian. */
export function sceneOf(view: Known, hub: number): Scene {
  const { level, genesis } = view.terrain.generator;
  const isBandLit = level.hubs.some(
    ({ band }, other) => band === level.hubs[hub].band && view.lanterns[other] === Lantern.lit,
  );
  if (hub === level.heart || !isBandLit || guardianOf(view, hub) !== undefined) return 'stand';
  return difficultyOf(view).pressure > 0 && (genesis.seed + hub) % 2 === 0 ? 'nest' : 'rockfall';
}

/** Whether this hub must wait, because a stand for the same band or the same guardian is already under way. */
export function awaitsAnotherStand(view: Known & Pick<GameView, 'stands'>, hub: number): boolean {
  const { hubs } = view.terrain.generator.level;
  const guardian = guardianOf(view, hub);
  const isSameStand = (other: number): boolean =>
    hubs[other].band === hubs[hub].band || (guardian !== undefined && guardianOf(view, other) === guardian);
  return (
    sceneOf(view, hub) === 'stand' &&
    [...view.stands].some(([other, { scene }]) => scene === 'stand' && isSameStand(other))
  );
}

/** A lantern that has gone out keeps an ember: it can be kindled again for nothing, whatever became of its wick. */
export function hasEmber({ status }: Pick<GameView, 'status'>, hub: number): boolean {
  return status.standRecords.some((record) => record.hub === hub);
}

export function kindlingCost(view: Known, hub: number): Cost {
  return hasEmber(view, hub) ? {} : lanternTerms(view.catalog, view.terrain.generator.level, hub).fuel;
}
