import { isBurning } from '../../../shared/features/wick/light.ts';
import { TICKS_PER_SECOND } from '../../../shared/game/time.ts';
import { centreOf } from '../../../shared/hex/plane.ts';
import { stepsBetween, type Tile, tileUnder } from '../../../shared/hex/tile.ts';
import type { Session } from '../../../shared/replica/session.ts';
import type { Frame } from '../../engine/drawing/frame.ts';
import { sessionState } from '../../engine/session-state.ts';
import { WICK_SOUNDS } from '../wick/sounds.ts';

/** A break, or its mending, passes from one torch to the next in this time. */
const PASSING_SECONDS = 0.2;
const SMOKE = { count: 7, tint: 0x6c7080, size: 6, speed: 28 };
const SPARKS = { count: 7, tint: 0xffc15a, glows: true, size: 3.5, speed: 55 };

interface Flame {
  isAlight: boolean;
  wasSnuffed: boolean;
  /** When the drawn flame catches up with the torch's real state, if it is behind. */
  dueSeconds: number | undefined;
}

const flamesShown = sessionState(() => new Map<Tile, Flame>());

/** Whether the fixture on a tile is seen to burn. The wick changes all at once, and is shown to change torch by torch. */
export function showsFlame(session: Session, tile: Tile): boolean {
  return flamesShown(session).get(tile)?.isAlight ?? isBurning(session.view.fixtures.get(tile));
}

export function passFlames({ session, view, seconds, tick, effects }: Frame): void {
  const shown = flamesShown(session);
  const changed: [Tile, Flame][] = [];
  let origin = tileUnder(view.me.x, view.me.y);
  for (const tile of shown.keys()) if (view.fixtures.get(tile)?.kind !== 'torch') shown.delete(tile);
  for (const [tile, torch] of view.fixtures) {
    if (torch.kind !== 'torch') continue;
    const flame = shown.get(tile);
    if (flame === undefined) {
      shown.set(tile, { isAlight: torch.burning, wasSnuffed: torch.snuffed, dueSeconds: undefined });
      if (!torch.burning || tick - torch.sinceTick > TICKS_PER_SECOND) continue;
      effects.burst(centreOf(tile), SPARKS);
      effects.playAt(centreOf(tile), WICK_SOUNDS.torchSet);
      continue;
    }
    if (flame.wasSnuffed !== torch.snuffed) origin = tile;
    flame.wasSnuffed = torch.snuffed;
    if (flame.isAlight === torch.burning) flame.dueSeconds = undefined;
    else if (flame.dueSeconds === undefined) changed.push([tile, flame]);
    else if (seconds >= flame.dueSeconds) {
      flame.isAlight = torch.burning;
      effects.burst(centreOf(tile), torch.burning ? SPARKS : SMOKE);
    }
  }
  changed.sort(([a], [b]) => stepsBetween(a, origin) - stepsBetween(b, origin));
  changed.forEach(([, flame], place) => {
    flame.dueSeconds = seconds + place * PASSING_SECONDS;
  });
}
