// Shows a stand, which is the fight for a lantern: its flame and its progress.

import type { VNode } from 'preact';
import { enemyPosition, Stance } from '../../../shared/features/enemies/state.ts';
import { standRecordOf, starsFor, starsInWords } from '../../../shared/features/lanterns/stars.ts';
import type { Stand } from '../../../shared/features/lanterns/state.ts';
import type { GameView } from '../../../shared/game/view.ts';
import { distance, lerp } from '../../../shared/hex/plane.ts';
import { TILE_SIZE } from '../../../shared/hex/tile.ts';
import type { Session } from '../../../shared/replica/session.ts';
import type { Hub } from '../../../shared/worldgen/level.ts';
import { playToward } from '../../engine/audio/synth.ts';
import type { Context } from '../../engine/context.ts';
import type { Frame } from '../../engine/drawing/frame.ts';
import { ripple } from '../../engine/drawing/ripples.ts';
import { sessionState } from '../../engine/session-state.ts';
import { Meter } from '../../engine/ui/widgets.tsx';
import { DANGER_COLOUR } from '../enemies/warnings.ts';
import { lanternStruck } from './sounds.ts';

const ALARM_MS = 2000;
const FLAME_COLOUR = 0xffd27a;
/** The flame also sinks by itself once a second. A larger fall than this is a blow, or a crewmate going down. */
const STRUCK_SHARE = 0.02;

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

/** Sparks run from the lantern to the enemies that drain it. */
function drawDrain({ view, overlay, seconds }: Frame, cavern: Hub): void {
  for (const enemy of view.enemies.values()) {
    const to = enemyPosition(enemy, view.tick, { x: 0, y: 0 });
    if (enemy.isBuried || distance(to, cavern) > cavern.r) continue;
    const share = (seconds * 0.8 + enemy.id * 0.37) % 1;
    const at = { x: lerp(cavern.x, to.x, share), y: lerp(cavern.y, to.y, share) };
    overlay.draw('glow', at, {
      colour: FLAME_COLOUR,
      alpha: 0.9,
      radius: 8,
      height: lerp(70, 20, share) + 22 * Math.sin(share * Math.PI),
    });
  }
}

export function drawStands(frame: Frame): void {
  const { session, view, ground, effects, seconds, isOnScreen } = frame;
  const { brightFlame, burnTiles } = view.catalog.balance.stands;
  const seen = watched(session);
  for (const hub of seen.keys()) if (!view.stands.has(hub)) seen.delete(hub);
  for (const [hub, stand] of view.stands) {
    const { flame, scene } = stand;
    const at = view.terrain.generator.level.hubs[hub];
    const last = seen.get(hub) ?? { flame, struckAtMs: -Infinity };
    const isGnawed = [...view.enemies.values()].some(({ aim, stance }) => aim === at.tile && stance === Stance.recover);
    const isStruck = flame < last.flame && (isGnawed || last.flame - flame > STRUCK_SHARE);
    seen.set(hub, { flame, struckAtMs: isStruck ? performance.now() : last.struckAtMs });
    if (isStruck) playToward(view.me, at, lanternStruck(flame));
    if (!isOnScreen(at, at.r)) continue;
    if (scene !== 'stand') continue;
    drawDrain(frame, at);
    if (flame >= brightFlame) {
      const radius = (Math.round(burnTiles) + 0.5) * TILE_SIZE;
      ground.draw('ring', at, { colour: 0xffa640, alpha: 0.16 + 0.05 * Math.sin(seconds * 6), radius });
    }
    if (!isStruck) continue;
    ripple(session, at, { colour: DANGER_COLOUR, radius: 44, height: 70 });
    effects.burst(at, { count: 4, tint: FLAME_COLOUR, glows: true, size: 5, speed: 150 });
    effects.shake(2);
  }
}

function FlameMeter({ context, hub, flame }: { context: Context; hub: number; flame: number }): VNode {
  const { view, session } = context;
  const { twoStars, threeStars } = view.catalog.balance.stands;
  const stars = starsFor(view, hub, flame);
  const marks = standRecordOf(view, hub).losses > 0 ? [] : [twoStars, threeStars];
  const isAlarmed = isUnderAttack(session, hub) || flame < twoStars;
  return (
    <div class="flame-gauge">
      <Meter kind={isAlarmed ? 'flame alarm' : 'flame'} share={flame}>
        Lantern {Math.ceil(100 * flame)}%{' '}
        <span role="img" aria-label={`${stars} of 3 stars`}>
          {starsInWords(stars)}
        </span>
      </Meter>
      {marks.map((share) => (
        <b key={share} style={{ left: `${100 * share}%` }} />
      ))}
    </div>
  );
}

/** How far the fight has come. What to do about it is on the goal card alone. */
function progressText({ scene, surge, surges }: Stand): string {
  if (scene !== 'stand') return scene === 'nest' ? 'The nest' : 'The lantern';
  return surges > 1 ? `Surge ${surge} of ${surges}` : 'The wave';
}

export function StandMeters({ context }: { context: Context }): VNode | null {
  const [hub, stand] = nearestStands(context.view).at(0) ?? [];
  if (hub === undefined || stand === undefined) return null;
  return (
    <div class="stand">
      <Meter kind={stand.stalled === 'empty' ? 'stand stalled' : 'stand'} share={stand.progress}>
        {progressText(stand)}
      </Meter>
      {stand.scene === 'stand' && <FlameMeter context={context} hub={hub} flame={stand.flame} />}
    </div>
  );
}
