import type { EnemyKind } from '../../../shared/features/enemies/content.ts';
import type { Session } from '../../../shared/replica/session.ts';
import { colourOf } from '../../engine/art/colour.ts';
import type { Frame } from '../../engine/drawing/frame.ts';
import { sessionState } from '../../engine/session-state.ts';
import { FIGURE_SCALE } from './draw.ts';
import { figureLook } from './figures.ts';
import type { Look } from './looks.ts';

const MAX_CORPSES = 32;
const DYING_SECONDS = { enemy: 0.55, guardian: 2.2 };

const corpses = sessionState(() => new Set<{ kind: EnemyKind; look: Look; age: number }>());

export function leaveCorpse(session: Session, kind: EnemyKind, look: Look): void {
  if (!document.hidden && corpses(session).size < MAX_CORPSES) corpses(session).add({ kind, look, age: 0 });
}

/** An enemy is thrown on its back and shrivels. A guardian shudders, whitens and bursts. */
export function drawCorpses({ session, figures, effects, elapsed, seconds }: Frame): void {
  for (const corpse of corpses(session)) {
    const { kind, look } = corpse;
    const tint = colourOf(kind.colour);
    const share = corpse.age / DYING_SECONDS[look.isGuardian ? 'guardian' : 'enemy'];
    const scale = kind.size * FIGURE_SCALE;
    const pose = look.isGuardian
      ? { scale: scale * (1 + 0.2 * share), flash: share, lean: 0.06 * Math.sin(seconds * 50) - 0.4 * share, act: 1 }
      : {
          scale: scale * (1 - share ** 3),
          flash: Math.max(0, 0.4 - share * 2),
          lean: -Math.min(Math.PI, share * 7),
          height: 14 * scale * (Math.sin(share * Math.PI) + Math.min(1, share * 2)),
        };
    figures.place(figureLook(kind).model, look, { ...pose, tint, yaw: look.yaw, stride: Math.sin(seconds * 40) });
    corpse.age += elapsed;
    if (share < 1) continue;
    corpses(session).delete(corpse);
    if (!look.isGuardian) continue;
    effects.burst(look, { count: 80, tint, glows: true, size: 10, speed: 240 });
    effects.shake(12);
  }
}
