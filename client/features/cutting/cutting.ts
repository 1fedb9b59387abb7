// The page's side of cutting, which is digging a ring round rock so that it comes loose and shatters.

import type { Ring } from '../../../shared/features/cutting/rings.ts';
import { hardness } from '../../../shared/features/digging/dig-rules.ts';
import { statsOf } from '../../../shared/game/stats.ts';
import type { GameView } from '../../../shared/game/view.ts';
import { centreOf } from '../../../shared/hex/plane.ts';
import { ROW_HEIGHT, type Tile } from '../../../shared/hex/tile.ts';
import { LESSON_TILE } from '../../../shared/worldgen/camp.ts';
import { TROUBLE_COLOUR } from '../../engine/art/colour.ts';
import type { Marker } from '../../engine/drawing/labels.ts';
import type { Feature } from '../../engine/feature.ts';
import { listItems } from '../../engine/ui/words.ts';
import { drawCuts, heldPiece, ringShown } from './draw.ts';
import { rimFollowerOf } from './rim-follower.ts';

/** The choice of a ring is offered until so many of its tiles are dug. */
const CHOICE_DIGS = 4;

function worthMarker(view: GameView, { lode, piece, toDig, worth }: Ring): Marker {
  const centres = [...piece].map(centreOf);
  const rows = centres.map(({ y }) => y);
  const x = centres.reduce((sum, at) => sum + at.x, 0) / centres.length;
  const digs = `${toDig.size} ${toDig.size === 1 ? 'dig' : 'digs'}`;
  const isHeap = [...view.stands.values()].some(({ heaps }) => heaps.includes(lode));
  const pay = isHeap ? 'Flame' : Object.keys(worth).length > 0 ? listItems(view.catalog, worth) : `${piece.size} tiles`;
  // Above the ring's topmost tiles, so that it hides none of them.
  const at = { x, y: Math.min(...rows) - ROW_HEIGHT };
  return { key: 'worth', at, height: 52, text: `${pay} for ${digs}`, colour: '#ffe9a8', style: 'worth' };
}

function hardTileMarker(view: GameView, tile: Tile): Marker {
  const verdict = hardness(view, statsOf(view.catalog, view.me), tile);
  const why = !verdict.ok && verdict.reason === 'too-hard' ? `needs ${verdict.needs.name}` : 'unbreakable';
  return {
    key: 'hardTile',
    at: centreOf(tile),
    height: 56,
    text: `Holds it up: ${why}`,
    colour: TROUBLE_COLOUR,
    style: 'tooltip',
    isVital: true,
  };
}

export const cutting: Feature = {
  draw: drawCuts,

  markers({ view, session }) {
    const ring = ringShown(session, rimFollowerOf(session).guide);
    const [hardTile] = heldPiece(session)?.heldBy ?? [];
    if (hardTile !== undefined) return [hardTileMarker(view, hardTile)];
    return ring === undefined ? [] : [worthMarker(view, ring)];
  },

  /** The choice between a quick ring and a rich one. It holds for later lodes too. */
  prompts({ session }) {
    const { guide } = rimFollowerOf(session);
    const { narrow, wide } = guide.prospect ?? {};
    if (narrow === undefined || wide === undefined || wide.toDig.size <= narrow.toDig.size) return [];
    // The choice is not offered during the first lesson.
    if (guide.dug > CHOICE_DIGS || (guide.ring?.lode === LESSON_TILE && !guide.prefersWide)) return [];
    const label = guide.prefersWide ? 'Ring one lode' : `Ring ${wide.lodes} lodes at once`;
    const run = (): void => {
      guide.prefersWide = !guide.prefersWide;
    };
    return [{ press: 'rotate', label, run }];
  },
};
