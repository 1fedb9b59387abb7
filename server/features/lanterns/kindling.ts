import { bandsBeforeHeart, guardianOf, KINDLE_RANGE, lanternTerms } from '../../../shared/features/lanterns/terms.ts';
import type { Player } from '../../../shared/game/player.ts';
import { distance } from '../../../shared/hex/plane.ts';
import { offsetsWithin } from '../../../shared/hex/tile.ts';
import type { ActionOf } from '../../../shared/protocol/actions.ts';
import type { Refusal } from '../../../shared/protocol/events.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import { payFrom } from '../../world/items.ts';
import type { World } from '../../world/world.ts';
import { burningTorchesAround } from '../torches/torches.ts';
import { findTorchSite, setNewTorch } from '../wick/laying.ts';
import { beginStand } from './stands.ts';

/** A burning torch within this many steps of a lantern is beside it. */
const BESIDE_STEPS = 2;

/** Kindling takes a burning torch beside the lantern. If there is none and one would burn there, it is set for free. */
export function kindle(world: World, player: Player, { hub }: ActionOf<'kindle'>): Refusal | undefined {
  const { level } = world.terrain.generator;
  if (hub >= level.hubs.length) return { reason: 'unknown' };
  const { tile } = level.hubs[hub];
  if (distance(player, level.hubs[hub]) > KINDLE_RANGE || !world.connected.has(tile)) return { reason: 'out-of-reach' };
  if (world.lanterns[hub] !== Lantern.dark) return { reason: 'not-needed' };
  const bands = hub === level.heart ? bandsBeforeHeart(level, world.lanterns) : [];
  if (bands.length > 0) return { reason: 'heart-locked', bands };
  const guardian = guardianOf(world, hub);
  if (guardian !== undefined && [...world.stands.keys()].some((other) => guardianOf(world, other) === guardian)) {
    return { reason: 'not-needed' };
  }
  const [standing] = burningTorchesAround(world, tile, BESIDE_STEPS);
  const site =
    standing ??
    findTorchSite(
      world,
      offsetsWithin(BESIDE_STEPS).map((step) => tile + step),
    );
  if (typeof site === 'string') return { reason: 'no-flame' };
  const refusal = payFrom(world, [player.bag, world.stash], lanternTerms(world.catalog, level, hub).fuel);
  if (refusal !== undefined) return refusal;
  if (standing === undefined) setNewTorch(world, site);
  beginStand(world, hub);
}
