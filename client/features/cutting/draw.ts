// Draws cuts: the ring of tiles to dig round a lode, and the piece as it comes loose.

import { lodeOf } from '../../../shared/features/cutting/pieces.ts';
import type { Ring } from '../../../shared/features/cutting/rings.ts';
import { centreOf, type Point } from '../../../shared/hex/plane.ts';
import { centreX, centreY, NEIGHBOURS, TILE_SIZE, type Tile } from '../../../shared/hex/tile.ts';
import type { Session } from '../../../shared/replica/session.ts';
import { BARRED_COLOUR } from '../../engine/art/colour.ts';
import type { Frame } from '../../engine/drawing/frame.ts';
import { sessionState } from '../../engine/session-state.ts';
import { settings } from '../../engine/settings.ts';
import { WALL_HEIGHT } from '../../engine/terrain/space.ts';
import type { CutGuide } from './cut-guide.ts';
import { drawFlyingOre } from './flying-ore.ts';
import { rimFollowerOf } from './rim-follower.ts';

const TOP = WALL_HEIGHT - 1;
const HALF_EDGE = TILE_SIZE / Math.sqrt(3) / 2;
const GOLD = 0xffd27a;
/** With no more digs left than this, a ring is drawn at full strength. */
const NEARLY_CLOSED = 5;
const SAVOURING_MS = 2400;
const HELD_SHOWN_MS = 7000;

/** The middle of the player's last piece, where its pay is shown, and when it came loose. */
export const lastPiece = sessionState(() => ({ at: undefined as Point | undefined, atMs: -Infinity }));

/** The next ring waits until the last one's burst has been seen, unless the player has begun on it. */
export function ringShown(session: Session, { ring, dug }: CutGuide): Ring | undefined {
  const isSavouring = dug === 0 && performance.now() - lastPiece(session).atMs < SAVOURING_MS;
  return isSavouring || session.view.me.hp === 0 ? undefined : ring;
}

/** The player's last ring that was closed and did not come loose. */
export const lastHeld = sessionState(() => ({ tiles: [] as Tile[], heldBy: [] as Tile[], atMs: -Infinity }));

export function heldPiece(session: Session): { tiles: Tile[]; heldBy: Tile[] } | undefined {
  const held = lastHeld(session);
  return performance.now() - held.atMs < HELD_SHOWN_MS ? held : undefined;
}

function outline({ overlay }: Frame, piece: ReadonlySet<Tile>, colour: number, alpha: number): void {
  for (const tile of piece) {
    NEIGHBOURS.forEach((step, side) => {
      if (piece.has(tile + step)) return;
      const at = { x: (centreX(tile) + centreX(tile + step)) / 2, y: (centreY(tile) + centreY(tile + step)) / 2 };
      const yaw = (side * Math.PI) / 3 + Math.PI / 2;
      overlay.draw('lane', at, { colour, alpha, radius: HALF_EDGE + 0.7, breadth: 1.7, height: TOP, yaw });
    });
  }
}

function drawRing(frame: Frame, { toDig, piece }: Ring): void {
  const isNearlyClosed = toDig.size <= NEARLY_CLOSED;
  const beat = isNearlyClosed && !settings.reducedMotion.value ? Math.sin(frame.seconds * 6) : 0;
  outline(frame, piece, GOLD, isNearlyClosed ? 1 : 0.65);
  for (const tile of toDig) {
    const at = centreOf(tile);
    const radius = isNearlyClosed ? 7.5 + beat : 4.5;
    frame.overlay.draw('disc', at, { colour: 0x1a1008, alpha: 0.6, radius: radius + 2, height: TOP });
    frame.overlay.draw('disc', at, {
      colour: 0xfff3d0,
      alpha: isNearlyClosed ? 1 : 0.8,
      radius,
      height: TOP,
      fill: 0.6,
    });
  }
}

function drawHardTile({ overlay }: Frame, tile: Tile): void {
  const at = centreOf(tile);
  overlay.draw('hex', at, { colour: BARRED_COLOUR, radius: 18, height: TOP });
  for (const yaw of [Math.PI / 4, -Math.PI / 4])
    overlay.draw('lane', at, { colour: BARRED_COLOUR, radius: 9, breadth: 2, height: TOP, yaw });
}

export function drawCuts(frame: Frame): void {
  const { view, session } = frame;
  const cutGuide = rimFollowerOf(session).guide;
  const { prospect } = cutGuide;
  const ring = ringShown(session, cutGuide);
  const held = heldPiece(session);
  if (ring !== undefined) drawRing(frame, ring);
  if (view.terrain.loose.size > 0) outline(frame, view.terrain.loose, 0xffffff, 1);
  if (held !== undefined) outline(frame, new Set(held.tiles), BARRED_COLOUR, 0.8);
  // Ore that is itself too hard needs no cross on each tile: the tooltip names the pick.
  const beside = prospect?.heldBy.filter((tile) => lodeOf(view.terrain, tile) !== prospect.lode) ?? [];
  for (const tile of held?.heldBy ?? (beside.length === prospect?.heldBy.length ? beside : []))
    drawHardTile(frame, tile);
  drawFlyingOre(frame);
}
