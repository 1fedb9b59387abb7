import type { Catalog } from '../../content/catalog.ts';
import type { Content } from '../../content/schema.ts';
import type { GameView } from '../../game/view.ts';
import { rowOf, TILE_SIZE } from '../../hex/tile.ts';
import type { Level } from '../../worldgen/level.ts';
import { Lantern } from '../../zones/zone-grid.ts';
import type { EnemyKind } from '../enemies/content.ts';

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

/** The guardian that kindling a hub calls up. Each guards one lantern: the first of its depth that the crew lights. */
export function guardianOf(
  { catalog, terrain, status }: Pick<GameView, 'catalog' | 'terrain' | 'status'>,
  hub: number,
): EnemyKind | undefined {
  const { level } = terrain.generator;
  const { guardian = '' } = lanternTerms(catalog, level, hub);
  return hub !== level.heart && status.slainGuardians.includes(guardian) ? undefined : catalog.enemies.get(guardian);
}

/** Whether an enemy is the guardian of a stand under way. A replica's enemies name no stand, so there any will do. */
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
