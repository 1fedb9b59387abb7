import type { VNode } from 'preact';
import type { Stand } from '../../../shared/features/lanterns/state.ts';
import { guardianOf, isGuardian } from '../../../shared/features/lanterns/terms.ts';
import type { GameView } from '../../../shared/game/view.ts';
import { centreOf, distance } from '../../../shared/hex/plane.ts';
import type { Session } from '../../../shared/replica/session.ts';
import { TROUBLE_COLOUR } from '../../engine/art/colour.ts';
import { playToward } from '../../engine/audio/synth.ts';
import type { Context } from '../../engine/context.ts';
import type { Frame } from '../../engine/drawing/frame.ts';
import type { Marker } from '../../engine/drawing/labels.ts';
import { ripple } from '../../engine/drawing/ripples.ts';
import { sessionState } from '../../engine/session-state.ts';
import { Meter } from '../../engine/ui/widgets.tsx';
import { DANGER_COLOUR } from '../enemies/warnings.ts';
import { lanternStruck } from './sounds.ts';

const ALARM_MS = 2000;

const STAND_TEXTS: Record<NonNullable<Stand['stalled']> | 'held', string> = {
  empty: 'Nobody is in the cavern',
  smothered: 'Slay the last of them!',
  breather: 'Catch your breath',
  held: 'Hold the cavern',
};

/** By hub: each kindling lantern's flame as of the last frame, and when it was last struck. */
const watched = sessionState(() => new Map<number, { flame: number; struckAtMs: number }>());

/** The lanterns that are being kindled, the nearest first. */
export function nearestStands({ stands, terrain, me }: GameView): [hub: number, stand: Stand][] {
  const { hubs } = terrain.generator.level;
  return [...stands].sort(([a], [b]) => distance(me, hubs[a]) - distance(me, hubs[b]));
}

export function isUnderAttack(session: Session, hub: number): boolean {
  return performance.now() - (watched(session).get(hub)?.struckAtMs ?? -Infinity) < ALARM_MS;
}

/** A surge waits for its last enemies, so the nearest is pointed out while none is in sight. */
export function stragglerMarkers(view: GameView): Marker[] {
  if (nearestStands(view).at(0)?.[1].stalled !== 'smothered') return [];
  return [...view.enemies.values()]
    .filter((enemy) => !isGuardian(view, enemy))
    .map(({ to }) => centreOf(to))
    .sort((a, b) => distance(view.me, a) - distance(view.me, b))
    .slice(0, 1)
    .map((at) => ({
      key: 'straggler',
      at,
      height: 40,
      text: 'Straggler',
      colour: TROUBLE_COLOUR,
      pointsFromAfar: true,
      hidesInSight: true,
    }));
}

export function drawStands({ session, view, overlay, effects, isOnScreen }: Frame): void {
  const seen = watched(session);
  for (const hub of seen.keys()) if (!view.stands.has(hub)) seen.delete(hub);
  for (const [hub, { flame }] of view.stands) {
    const at = view.terrain.generator.level.hubs[hub];
    const last = seen.get(hub) ?? { flame, struckAtMs: -Infinity };
    const isStruck = flame < last.flame;
    seen.set(hub, { flame, struckAtMs: isStruck ? performance.now() : last.struckAtMs });
    if (isStruck) playToward(view.me, at, lanternStruck(flame));
    if (!isOnScreen(at)) continue;
    if (flame < 1)
      overlay.draw('bar', { x: at.x, y: at.y + 24 }, { colour: 0xffd27a, radius: 26, breadth: 4.5, fill: flame });
    if (!isStruck) continue;
    ripple(session, at, { colour: DANGER_COLOUR, radius: 56, height: 34 });
    effects.burst(at, { count: 8, tint: 0xffd27a, glows: true, size: 5, speed: 150 });
    effects.shake(2);
  }
}

export function StandMeters({ context }: { context: Context }): VNode | null {
  const [hub, stand] = nearestStands(context.view).at(0) ?? [];
  if (hub === undefined || stand === undefined) return null;
  // A guardian gives no breather.
  const isPressed = stand.stalled === 'breather' && guardianOf(context.view, hub) !== undefined;
  const stalled = isPressed ? null : stand.stalled;
  return (
    <div class="stand">
      <Meter kind={stalled === null || stalled === 'breather' ? 'stand' : 'stand stalled'} share={stand.progress}>
        {STAND_TEXTS[stalled ?? 'held']}
        {stand.surges > 1 && stand.stalled !== 'empty' && ` · ${stand.surge}/${stand.surges}`}
      </Meter>
      <Meter kind={isUnderAttack(context.session, hub) ? 'flame alarm' : 'flame'} share={stand.flame}>
        Lantern {Math.floor(100 * stand.flame)}%
      </Meter>
    </div>
  );
}
