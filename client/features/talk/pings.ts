import { centreOf, type Point } from '../../../shared/hex/plane.ts';
import type { Tile } from '../../../shared/hex/tile.ts';
import type { Session } from '../../../shared/replica/session.ts';
import { sessionState } from '../../engine/session-state.ts';

const SHOWN_MS = 8000;

/** Each player's last ping. */
const lastPings = sessionState(() => new Map<number, { tile: Tile; atMs: number }>());

export function rememberPing(session: Session, player: number, tile: Tile): void {
  lastPings(session).set(player, { tile, atMs: performance.now() });
}

export function livePings(session: Session): { player: number; at: Point; ageMs: number }[] {
  return [...lastPings(session)]
    .map(([player, { tile, atMs }]) => ({ player, at: centreOf(tile), ageMs: performance.now() - atMs }))
    .filter(({ ageMs }) => ageMs < SHOWN_MS);
}
