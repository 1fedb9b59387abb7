import { itemName } from '../../../shared/content/catalog.ts';
import { lodeOf } from '../../../shared/features/cutting/pieces.ts';
import { distanceToTile } from '../../../shared/hex/plane.ts';
import { NO_TILE, TILE_SIZE } from '../../../shared/hex/tile.ts';
import { LESSON_TILE } from '../../../shared/worldgen/camp.ts';
import type { Advice } from '../../engine/advice.ts';
import type { Context } from '../../engine/context.ts';
import { remembered } from '../../engine/remembered.ts';
import { rimFollowerOf } from './rim-follower.ts';

/** The cut is taught until this browser's player has first been paid for one. */
export const hasCut = remembered('hasCut', false, (value) => typeof value === 'boolean');

/** The lesson is hidden while the player is further than this from the lode by the camp. */
const LESSON_RANGE = 12 * TILE_SIZE;
const OUTLINE_RANGE = 5 * TILE_SIZE;

export function adviseFirstCut(context: Context): Advice | undefined {
  const { terrain, me } = context.view;
  if (hasCut.peek() || distanceToTile(me, LESSON_TILE) > LESSON_RANGE) return undefined;
  if (terrain.generator.lesson === undefined || lodeOf(terrain, LESSON_TILE) === NO_TILE) return undefined;
  const ore = terrain.materialAt(LESSON_TILE)?.name.toLowerCase();
  const hint =
    context.device.value === 'touch'
      ? 'Drag on the left to walk up to it. Drag on the right, toward it, to dig the marked tiles.'
      : `Walk with ${context.key('walk')}. Aim at it and hold ${context.key('dig')} to dig the marked tiles.`;
  return { title: `Cut the ${ore} loose`, hint, isLesson: true };
}

/**
 * For a player who came after the lode by the camp was cut: teaches the cut on the first lode that is outlined beside
 * them.
 */
export function adviseOutlinedLode(context: Context): Advice | undefined {
  const { session, view } = context;
  const ring = hasCut.peek() ? undefined : rimFollowerOf(session).guide.ring;
  const [ore] = Object.keys(ring?.worth ?? {});
  if (ore === undefined || distanceToTile(view.me, ring?.lode ?? NO_TILE) > OUTLINE_RANGE) return undefined;
  const hint = `Dig the dotted tiles round it, and it pays ${view.catalog.balance.cutting.oreFactor} times its ore.`;
  return { title: `Cut the ${itemName(view.catalog, ore).toLowerCase()} loose`, hint, isLesson: true };
}
