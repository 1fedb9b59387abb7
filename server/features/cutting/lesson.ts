import { NEIGHBOURS, offsetsWithin } from '../../../shared/hex/tile.ts';
import { LESSON_TILE } from '../../../shared/worldgen/camp.ts';
import { afterOpening } from '../../world/terrain/hollows.ts';
import type { World } from '../../world/world.ts';

/** Digs the ring round the lode by the camp, except for two tiles, so that a new player's first digs make a cut. */
export function digTheLesson(world: World): void {
  if (world.terrain.generator.lesson === undefined) return;
  const necks = [2 * NEIGHBOURS[1], NEIGHBOURS[1] + NEIGHBOURS[2]];
  for (const offset of offsetsWithin(2).slice(offsetsWithin(1).length)) {
    if (necks.includes(offset)) continue;
    world.terrain.remove(LESSON_TILE + offset);
    afterOpening(world, LESSON_TILE + offset);
  }
}
