import { lodeOf } from '../../../shared/features/cutting/pieces.ts';
import { distanceToTile } from '../../../shared/hex/plane.ts';
import { NO_TILE, TILE_SIZE } from '../../../shared/hex/tile.ts';
import { LESSON_TILE } from '../../../shared/worldgen/camp.ts';
import type { Advice } from '../../engine/advice.ts';
import type { Context } from '../../engine/context.ts';
import { remembered } from '../../engine/remembered.ts';

/** The cut is taught until this browser's player has first been paid for one. */
export const hasCut = remembered('hasCut', false, (value) => typeof value === 'boolean');

/** The lesson is hidden while the player is further than this from the lode by the camp. */
const LESSON_RANGE = 12 * TILE_SIZE;

export function adviseFirstCut(context: Context): Advice | undefined {
  const { terrain, me } = context.view;
  if (hasCut.peek() || me.picks.size > 0 || distanceToTile(me, LESSON_TILE) > LESSON_RANGE) return undefined;
  if (terrain.generator.lesson === undefined || lodeOf(terrain, LESSON_TILE) === NO_TILE) return undefined;
  const ore = terrain.materialAt(LESSON_TILE)?.name.toLowerCase();
  const hint =
    context.device.value === 'touch'
      ? 'Drag on the left to walk up to it. Drag on the right, toward it, to dig the marked tiles.'
      : `Walk with ${context.key('walk')}. Aim at it and hold ${context.key('dig')} to dig the marked tiles.`;
  return { title: `Cut the ${ore} loose`, hint, isLesson: true };
}
