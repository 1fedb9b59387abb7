import { shortfall } from '../../game/costs.ts';
import type { Self } from '../../game/player.ts';
import type { GameView } from '../../game/view.ts';
import { distance } from '../../hex/plane.ts';
import { offsetsWithin, type Tile } from '../../hex/tile.ts';
import type { Refusal } from '../../protocol/events.ts';
import { Lantern } from '../../zones/zone-grid.ts';
import { awaitsAnotherStand, bandsBeforeHeart, hasEmber, KINDLE_RANGE, kindlingCost } from './terms.ts';

/** A burning torch within this many steps of a lantern is beside it. */
export const BESIDE_STEPS = 2;

/** Why a player cannot kindle a lantern, if they cannot. `hasFlame` is whether the wick reaches any of the tiles beside it. */
export function judgeKindling(
  view: Pick<GameView, 'catalog' | 'terrain' | 'status' | 'lanterns' | 'stands' | 'stash'>,
  player: Self,
  hub: number,
  hasFlame: (beside: Tile[]) => boolean,
): Refusal | undefined {
  const { level } = view.terrain.generator;
  const cavern = level.hubs[hub];
  if (cavern === undefined) return { reason: 'unknown' };
  if (distance(player, cavern) > KINDLE_RANGE || !view.terrain.isOpen(cavern.tile)) return { reason: 'out-of-reach' };
  if (view.lanterns[hub] !== Lantern.dark) return { reason: 'not-needed' };
  const bands = hub === level.heart ? bandsBeforeHeart(level, view.lanterns) : [];
  if (bands.length > 0) return { reason: 'heart-locked', bands };
  if (awaitsAnotherStand(view, hub)) return { reason: 'stand-under-way' };
  const beside = offsetsWithin(BESIDE_STEPS).map((step) => cavern.tile + step);
  if (!hasEmber(view, hub) && !hasFlame(beside)) return { reason: 'no-flame' };
  const items = shortfall(kindlingCost(view, hub), [player.bag, view.stash]);
  return items && { reason: 'missing', items };
}
