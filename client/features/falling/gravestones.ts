import type { Gravestone } from '../../../shared/features/falling/state.ts';
import type { GameView } from '../../../shared/game/view.ts';
import { centreOf, distanceToTile } from '../../../shared/hex/plane.ts';
import { TILE_SIZE } from '../../../shared/hex/tile.ts';
import type { Advice } from '../../engine/advice.ts';
import { colourOf, crewColour } from '../../engine/art/colour.ts';
import type { Shape } from '../../engine/art/shapes.ts';
import type { Context } from '../../engine/context.ts';
import type { Frame } from '../../engine/drawing/frame.ts';
import type { Marker } from '../../engine/drawing/labels.ts';
import type { MapContents, MapMark } from '../../engine/map-marks.ts';
import { GRAVESTONE } from './models.ts';

const ICON: Shape = { d: 'M6 20V9a6 6 0 0 1 12 0v11h3v2H3v-2z' };
const FACING_SOUTH = Math.PI / 2;
const MAX_NAMED = 6;

export function drawGravestones({ view, figures, lights, isOnScreen }: Frame): void {
  for (const { tile, owner } of view.graves.values()) {
    const at = centreOf(tile);
    if (!isOnScreen(at)) continue;
    figures.place(GRAVESTONE, at, { yaw: FACING_SOUTH, tint: colourOf(crewColour(owner)) });
    lights.push({ ...at, radius: 3.5 * TILE_SIZE, colour: 0xa8c0ff, strength: 0.8 });
  }
}

function nearestGravestones({ graves, me }: GameView): Gravestone[] {
  return [...graves.values()].sort((a, b) => distanceToTile(me, a.tile) - distanceToTile(me, b.tile));
}

function markerOf({ id, tile }: Gravestone, text: string): Marker {
  return { key: `gravestone ${id}`, at: centreOf(tile), height: 54, text, colour: '#c9d6ff' };
}

export function gravestoneMarkers(view: GameView): Marker[] {
  return nearestGravestones(view)
    .slice(0, MAX_NAMED)
    .map((gravestone) => markerOf(gravestone, `${gravestone.name} lies here`));
}

export function gravestoneMapMarks({ graves }: MapContents): MapMark[] {
  return graves.map(({ tile, name }) => ({
    at: centreOf(tile),
    shape: ICON,
    colour: '#c9d6ff',
    label: `${name}'s gravestone`,
  }));
}

export function adviseGravestone({ view }: Context): Advice | undefined {
  const own = nearestGravestones(view).find(({ owner }) => owner === view.me.id);
  if (own === undefined) return undefined;
  return {
    title: 'Fetch your bag',
    hint: 'Walk up to where you fell. A crewmate can do it for you.',
    markers: [{ ...markerOf(own, 'Your gravestone'), pointsFromAfar: true }],
  };
}
