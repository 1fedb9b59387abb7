import type { Tile } from '../../shared/hex/tile.ts';
import type { TileSet } from '../../shared/hex/tile-set.ts';
import type { SlicedJob } from '../../shared/sliced-job.ts';
import { endCollapse, planCollapse } from '../features/falling/collapse.ts';
import { endRitual, planRitual } from '../features/ritual/ritual.ts';
import type { Upheaval } from '../world/terrain/upheaval.ts';
import type { World } from '../world/world.ts';
import { protectedTiles, writeFill } from './fill.ts';

interface UpheavalRules<Kind extends Upheaval> {
  /** The tiles that stay open, or undefined if the upheaval is called off. */
  plan(world: World, upheaval: Kind, protectedTiles: Tile[]): SlicedJob<TileSet | undefined>;
  /** What else changes, once the rest is filled. */
  end(world: World, upheaval: Kind): void;
}

const UPHEAVALS: { [Kind in Upheaval['kind']]: UpheavalRules<Extract<Upheaval, { kind: Kind }>> } = {
  collapse: { plan: planCollapse, end: endCollapse },
  ritual: { plan: planRitual, end: endRitual },
};

/** Carries out the upheaval that is due. The world must not step meanwhile, and changes only at the end. */
export function* resolveUpheaval(world: World): SlicedJob<void> {
  const { upheaval } = world;
  if (upheaval === null) return;
  const { plan, end }: UpheavalRules<Upheaval> = UPHEAVALS[upheaval.kind];
  const staysOpen = yield* plan(world, upheaval, yield* protectedTiles(world));
  if (staysOpen !== undefined) {
    yield* writeFill(world, staysOpen);
    end(world, upheaval);
  }
  world.upheaval = null;
}
