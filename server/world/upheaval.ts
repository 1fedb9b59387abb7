import type { Work } from '../../shared/work.ts';
import { type Collapse, collapse } from '../features/falling/collapse.ts';
import { holdRitual, type Ritual } from '../features/ritual/ritual.ts';
import type { World } from './world.ts';

/**
 * A fill too large for one tick. While one is due, `step` must not be called. It is never saved, so that the backup made
 * before it can be rolled back to without setting it off again.
 */
export type Upheaval = Collapse | Ritual;

const UPHEAVALS: {
  [Kind in Upheaval['kind']]: (world: World, upheaval: Extract<Upheaval, { kind: Kind }>) => Work<void>;
} = {
  collapse,
  ritual: holdRitual,
};

/** Carries out the upheaval that is due. The world must not step meanwhile, and changes only at the end. */
export function* resolveUpheaval(world: World): Work<void> {
  if (world.upheaval !== null) yield* UPHEAVALS[world.upheaval.kind](world, world.upheaval as never);
  world.upheaval = null;
}
