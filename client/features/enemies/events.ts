import { attackOf } from '../../../shared/features/enemies/attacks.ts';
import type { Enemy } from '../../../shared/features/enemies/state.ts';
import { distance } from '../../../shared/hex/plane.ts';
import { TILE_SIZE } from '../../../shared/hex/tile.ts';
import { colourOf } from '../../engine/art/colour.ts';
import { SOUNDS } from '../../engine/audio/sounds.ts';
import type { Context } from '../../engine/context.ts';
import type { Tally } from '../../engine/drawing/floaters.ts';
import { ripple } from '../../engine/drawing/ripples.ts';
import type { EventOf, Reactions } from '../../engine/reactions.ts';
import { sessionState } from '../../engine/session-state.ts';
import { leaveCorpse } from './corpses.ts';
import { lookOf } from './looks.ts';
import { ENEMY_SOUNDS, enemySound } from './sounds.ts';
import { showLanding } from './warnings.ts';

const GLANCE_WORDS: Record<EventOf<'glanced'>['why'], string> = {
  armour: 'Shielded: get behind it',
  cuts: 'Cut its rock loose',
  light: 'Not in the dark',
  braziers: 'Light the braziers',
};

/** The least time between two texts about a glancing blow, since blows come faster than they can be read. */
const GLANCE_WORDS_MS = 1200;

/** Enemies within this of the player show their wounds as numbers, and are heard first. */
const NEAR = 3 * TILE_SIZE;
const DAMAGE_DEALT: Tally = { sign: '', colour: '#fff3d0', style: 'plain' };

/** The least time between two cries. A horde's cries would merge into noise, and cost more than drawing it. */
const CRY_GAP_MS = { near: 60, far: 200 };

const told = sessionState(() => ({ atMs: -Infinity }));
const lastCry = sessionState(() => ({ windup: -Infinity, hurt: -Infinity }));

function cry({ session, effects }: Context, enemy: Enemy, sound: 'windup' | 'hurt'): void {
  const at = lookOf(session, enemy);
  const gapMs = CRY_GAP_MS[distance(at, session.view.me) < NEAR ? 'near' : 'far'];
  if (performance.now() - lastCry(session)[sound] < gapMs && !at.isGuardian) return;
  lastCry(session)[sound] = performance.now();
  effects.playAt(at, enemySound(enemy.kind, sound));
}

export const enemyEvents: Reactions<'waveWarning' | 'enemyWindup' | 'enemyHurt' | 'enemySlain' | 'glanced'> = {
  waveWarning: { line: null, sound: SOUNDS.rumble, effect: null },
  enemyWindup: {
    line: null,
    sound: null,
    effect: (context, { enemy }) => cry(context, enemy, 'windup'),
  },
  enemyHurt: {
    line: null,
    sound: null,
    effect(context, { enemy, damage }) {
      const { session, effects } = context;
      const at = lookOf(session, enemy);
      cry(context, enemy, 'hurt');
      effects.flash(enemy);
      effects.burst(at, { count: 3, tint: colourOf(enemy.kind.colour), glows: true, size: 4 });
      // A whole crew's numbers would hide the warnings on the ground.
      if (distance(at, session.view.me) < NEAR || enemy.kind.size > 2)
        effects.tally({ x: at.x, y: at.y - 40 * Math.max(0, enemy.kind.size - 1.3) }, damage, DAMAGE_DEALT);
    },
  },
  enemySlain: {
    line: null,
    sound: null,
    effect({ session, effects }, { enemy }) {
      const { kind } = enemy;
      const look = lookOf(session, enemy);
      const tint = colourOf(kind.colour);
      effects.playAt(look, enemySound(kind, 'death'));
      effects.burst(look, { count: Math.ceil(10 * kind.size), tint, size: 8, speed: 110 });
      // An enemy that bursts dies by its own attack.
      if (attackOf(enemy).effect === 'burst' && look.warning !== undefined && session.view.tick >= enemy.until - 1)
        showLanding({ session, view: session.view, effects }, look.warning, tint);
      else leaveCorpse(session, kind, look);
    },
  },
  glanced: {
    line: null,
    sound: ENEMY_SOUNDS.glanced,
    effect({ session, effects }, { enemy: id, why }) {
      const enemy = session.view.enemies.get(id);
      if (enemy === undefined) return;
      const { x, y } = lookOf(session, enemy);
      effects.burst({ x, y }, { count: 6, tint: 0xcfe4ff, glows: true, size: 3, speed: 170 });
      ripple(session, { x, y }, { colour: 0xcfe4ff, radius: 24 * enemy.kind.size, height: 14, seconds: 0.2 });
      if (performance.now() - told(session).atMs < GLANCE_WORDS_MS) return;
      told(session).atMs = performance.now();
      effects.float({ x, y: y - 24 }, GLANCE_WORDS[why], '#cfe4ff', true);
    },
  },
};
