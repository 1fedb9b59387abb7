import type { VNode } from 'preact';
import { enemyPosition, Stance } from '../../../shared/features/enemies/state.ts';
import { standRecordOf, starsFor, starsInWords } from '../../../shared/features/lanterns/stars.ts';
import type { Stand } from '../../../shared/features/lanterns/state.ts';
import { guardianOf, isGuardian } from '../../../shared/features/lanterns/terms.ts';
import type { GameView } from '../../../shared/game/view.ts';
import { centreOf, distance, lerp } from '../../../shared/hex/plane.ts';
import { TILE_SIZE } from '../../../shared/hex/tile.ts';
import type { Session } from '../../../shared/replica/session.ts';
import type { Hub } from '../../../shared/worldgen/level.ts';
import { TROUBLE_COLOUR } from '../../engine/art/colour.ts';
import { playToward } from '../../engine/audio/synth.ts';
import type { Context } from '../../engine/context.ts';
import type { Frame } from '../../engine/drawing/frame.ts';
import type { Marker } from '../../engine/drawing/labels.ts';
import { ripple } from '../../engine/drawing/ripples.ts';
import { sessionState } from '../../engine/session-state.ts';
import { WALL_HEIGHT } from '../../engine/terrain/space.ts';
import { Meter } from '../../engine/ui/widgets.tsx';
import { DANGER_COLOUR } from '../enemies/warnings.ts';
import { lanternStruck } from './sounds.ts';

const ALARM_MS = 2000;
const FLAME_COLOUR = 0xffd27a;
/** The flame also sinks by itself once a second. A larger fall than this is a blow, or a crewmate going down. */
const STRUCK_SHARE = 0.02;

const STAND_TEXTS: Record<NonNullable<Stand['stalled']> | 'held', string> = {
  empty: 'Nobody is in the cavern',
  smothered: 'Slay the last of them!',
  breather: 'A lull: feed the flame',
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

/** Whether the flame has sunk below three stars. */
export function isFlameLow({ catalog }: GameView, { flame }: Stand): boolean {
  return flame < catalog.balance.stands.threeStars;
}

/** The nearest heap is pointed out while the flame needs it. Close by, the cut's own outline takes over. */
export function heapMarkers(view: GameView): Marker[] {
  const [, stand] = nearestStands(view).at(0) ?? [];
  if (stand === undefined || !(stand.scene === 'rockfall' || isFlameLow(view, stand))) return [];
  const [at] = stand.heaps.map(centreOf).sort((a, b) => distance(view.me, a) - distance(view.me, b));
  if (at === undefined || distance(view.me, at) < 5.5 * TILE_SIZE) return [];
  return [{ key: 'heap', at, height: 60, text: 'Cut to feed the flame', colour: '#ffd27a', pointsFromAfar: true }];
}

function drawHeaps({ overlay, lights, seconds }: Frame, { heaps }: Stand): void {
  for (const at of heaps.map(centreOf)) {
    const pulse = Math.sin(seconds * 3 + at.x);
    overlay.draw('glow', at, { colour: 0xff9a3a, alpha: 0.6 + 0.15 * pulse, radius: 34, height: WALL_HEIGHT + 4 });
    lights.push({ ...at, colour: 0xff9a3a, radius: 2.5 * TILE_SIZE, strength: 0.6 });
  }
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
      height: 30 + 22 * Math.sin(share * Math.PI),
    });
  }
}

export function drawStands(frame: Frame): void {
  const { session, view, overlay, ground, effects, seconds, isOnScreen } = frame;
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
    drawHeaps(frame, stand);
    if (scene !== 'stand') continue;
    drawDrain(frame, at);
    if (flame >= brightFlame) {
      const radius = (Math.round(burnTiles) + 0.5) * TILE_SIZE;
      ground.draw('ring', at, { colour: 0xffa640, alpha: 0.3 + 0.08 * Math.sin(seconds * 6), radius });
    }
    if (flame < 1)
      overlay.draw('bar', { x: at.x, y: at.y + 24 }, { colour: FLAME_COLOUR, radius: 26, breadth: 4.5, fill: flame });
    if (!isStruck) continue;
    ripple(session, at, { colour: DANGER_COLOUR, radius: 56, height: 34 });
    effects.burst(at, { count: 8, tint: FLAME_COLOUR, glows: true, size: 5, speed: 150 });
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
        Flame {Math.ceil(100 * flame)}%{' '}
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

function textOf(view: GameView, hub: number, { scene, stalled, surge, surges }: Stand): string {
  if (stalled === 'empty') return STAND_TEXTS.empty;
  if (scene !== 'stand') return scene === 'nest' ? 'Clear the nest' : 'Feed the lantern';
  // A guardian gives no breather.
  const isPressed =
    stalled === 'breather' && [...view.enemies.values()].some(({ kind }) => kind === guardianOf(view, hub));
  return `${STAND_TEXTS[isPressed || stalled === null ? 'held' : stalled]}${surges > 1 ? ` · ${surge}/${surges}` : ''}`;
}

export function StandMeters({ context }: { context: Context }): VNode | null {
  const [hub, stand] = nearestStands(context.view).at(0) ?? [];
  if (hub === undefined || stand === undefined) return null;
  return (
    <div class="stand">
      <Meter
        kind={stand.stalled === 'empty' || stand.stalled === 'smothered' ? 'stand stalled' : 'stand'}
        share={stand.progress}
      >
        {textOf(context.view, hub, stand)}
      </Meter>
      {stand.scene === 'stand' && <FlameMeter context={context} hub={hub} flame={stand.flame} />}
    </div>
  );
}
