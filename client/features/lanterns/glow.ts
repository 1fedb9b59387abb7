import { familyOf } from '../../../shared/features/charms/draft.ts';
import { sceneOf } from '../../../shared/features/lanterns/terms.ts';
import type { GameView } from '../../../shared/game/view.ts';
import { distance, type Point } from '../../../shared/hex/plane.ts';
import { TILE_SIZE } from '../../../shared/hex/tile.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import { colourOf } from '../../engine/art/colour.ts';
import { FAMILY_LOOKS } from '../../engine/art/families.ts';

export const HEART_COLOUR = '#ff6fc8';
export const PLAIN_GLOW = '#b8a88c';
/** How far beyond its rim a dark cavern glows through the rock. */
const GLOW_BEYOND = 11 * TILE_SIZE;

type Known = Pick<GameView, 'catalog' | 'terrain' | 'status' | 'lanterns'>;

/** A dark cavern, sealed or not, glows in the colour of the charms that its stand offers, if it has one. */
export function glowColourOf(view: Known, hub: number): string {
  if (hub === view.terrain.generator.level.heart) return HEART_COLOUR;
  return sceneOf(view, hub) === 'stand' ? FAMILY_LOOKS[familyOf(view.terrain, hub)].colour : PLAIN_GLOW;
}

/** The glow of the dark cavern whose rim is nearest. */
export function nearestGlow(view: Known, from: Point): (Point & { radius: number; colour: number }) | undefined {
  const { terrain, lanterns } = view;
  const { hubs } = terrain.generator.level;
  const gapTo = (hub: number): number => distance(from, hubs[hub]) - hubs[hub].r;
  let hub: number | undefined;
  for (let each = 0; each < hubs.length; each++)
    if (lanterns[each] < Lantern.kindling && (hub === undefined || gapTo(each) < gapTo(hub))) hub = each;
  if (hub === undefined) return undefined;
  const { x, y, r } = hubs[hub];
  return { x, y, radius: r + GLOW_BEYOND, colour: colourOf(glowColourOf(view, hub)) };
}
