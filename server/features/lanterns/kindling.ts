import { BESIDE_STEPS, judgeKindling } from '../../../shared/features/lanterns/kindling.ts';
import { kindlingCost } from '../../../shared/features/lanterns/terms.ts';
import { isBurning } from '../../../shared/features/wick/light.ts';
import type { Player } from '../../../shared/game/player.ts';
import { offsetsWithin, type Tile } from '../../../shared/hex/tile.ts';
import type { ActionOf } from '../../../shared/protocol/actions.ts';
import type { Refusal } from '../../../shared/protocol/events.ts';
import { payFrom } from '../../world/items.ts';
import type { World } from '../../world/world.ts';
import { findTorchSite, setNewTorch } from '../wick/laying.ts';
import { beginStand } from './stands.ts';

/** Kindling takes a burning torch beside the lantern. If there is none and one would burn there, it is set for free. */
export function kindle(world: World, player: Player, { hub }: ActionOf<'kindle'>): Refusal | undefined {
  const hasTorch = (tiles: Tile[]): boolean => tiles.some((tile) => isBurning(world.fixtures.get(tile)));
  const refusal = judgeKindling(
    world,
    player,
    hub,
    (beside) => hasTorch(beside) || typeof findTorchSite(world, beside) !== 'string',
  );
  if (refusal !== undefined) return refusal;
  payFrom(world, [player.bag, world.stash], kindlingCost(world, hub));
  beginStand(world, hub);
  const beside = offsetsWithin(BESIDE_STEPS).map((step) => world.terrain.generator.level.hubs[hub].tile + step);
  const site = hasTorch(beside) ? undefined : findTorchSite(world, beside);
  if (typeof site === 'number') setNewTorch(world, site);
}
