import type { SlicedJob } from '../../shared/sliced-job.ts';
import type { Upheaval } from '../world/terrain/upheaval.ts';
import type { World } from '../world/world.ts';
import type { Command } from './commands.ts';
import { step } from './step.ts';
import { resolveUpheaval } from './upheaval.ts';

/**
 * The command that carries an upheaval out or, with null, calls it off. It takes too long for a tick, so it is played
 * alone, between two. It holds the upheaval itself, because no save does.
 */
export interface EndUpheaval {
  type: 'endUpheaval';
  upheaval: Upheaval | null;
}

/** All that ever changes a World: the commands of one tick, or the end of an upheaval. */
export type Turn = readonly Command[] | EndUpheaval;

export function* playTurn(world: World, turn: Turn): SlicedJob<void> {
  if (!('upheaval' in turn)) return step(world, turn);
  world.upheaval = turn.upheaval;
  yield* resolveUpheaval(world);
}
