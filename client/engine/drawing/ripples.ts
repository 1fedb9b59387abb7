import type { Point } from '../../../shared/hex/plane.ts';
import type { Session } from '../../../shared/replica/session.ts';
import type { Feature } from '../feature.ts';
import { sessionState } from '../session-state.ts';

interface Ripple {
  colour: number;
  radius: number;
  seconds?: number;
  height?: number;
}

const MAX_RIPPLES = 8;

const spreading = sessionState(() => new Set<Required<Ripple> & Point & { age: number }>());

/** A ring of light that spreads from a place and fades. */
export function ripple(session: Session, { x, y }: Point, look: Ripple): void {
  const live = spreading(session);
  if (!document.hidden && live.size < MAX_RIPPLES) live.add({ seconds: 0.35, height: 2, ...look, x, y, age: 0 });
}

export const ripples: Feature = {
  draw({ session, elapsed, overlay }) {
    for (const each of spreading(session)) {
      const { colour, radius, height } = each;
      const share = each.age / each.seconds;
      overlay.draw('ring', each, {
        colour,
        height,
        alpha: 0.6 * (1 - share),
        radius: radius * (0.3 + 0.7 * share ** 0.5),
      });
      each.age += elapsed;
      if (each.age >= each.seconds) spreading(session).delete(each);
    }
  },
};
