import { familyOf } from '../../../shared/features/charms/draft.ts';
import type { GameView } from '../../../shared/game/view.ts';
import { distance, type Point } from '../../../shared/hex/plane.ts';
import { TILE_SIZE } from '../../../shared/hex/tile.ts';
import type { Terrain } from '../../../shared/terrain/terrain.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import { colourOf } from '../../engine/art/colour.ts';
import { FAMILY_LOOKS } from '../../engine/art/families.ts';

export const HEART_COLOUR = '#ff5f8f';
/** How far beyond its rim a dark cavern glows through the rock. */
const GLOW_BEYOND = 11 * TILE_SIZE;

/** A dark cavern, sealed or not, glows in the colour of the charms that its lantern offers. */
export function glowColourOf(terrain: Terrain, hub: number): string {
  return hub === terrain.generator.level.heart ? HEART_COLOUR : FAMILY_LOOKS[familyOf(terrain, hub)].colour;
}

/** Of the dark cavern whose rim is nearest. */
export function nearestGlow(
  { terrain, lanterns }: Pick<GameView, 'terrain' | 'lanterns'>,
  from: Point,
): (Point & { radius: number; colour: number }) | undefined {
  const { hubs } = terrain.generator.level;
  const gapTo = (hub: number): number => distance(from, hubs[hub]) - hubs[hub].r;
  const [hub] = [...hubs.keys()]
    .filter((each) => lanterns[each] < Lantern.kindling)
    .sort((a, b) => gapTo(a) - gapTo(b));
  if (hub === undefined) return undefined;
  const { x, y, r } = hubs[hub];
  return { x, y, radius: r + GLOW_BEYOND, colour: colourOf(glowColourOf(terrain, hub)) };
}
