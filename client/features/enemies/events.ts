import { type Enemy, enemyPosition } from '../../../shared/features/enemies/state.ts';
import type { Point } from '../../../shared/hex/plane.ts';
import type { Session } from '../../../shared/replica/session.ts';
import { colourOf } from '../../art/colour.ts';
import { noise, SOUNDS, tone } from '../../audio/sounds.ts';
import type { Reactions } from '../../tables/events.ts';
import { figureLook } from './figures.ts';

const HIT = [noise(1500, 400, 0.08, 0.6), tone('square', 240, 90, 0.09, 0.15)];
const SLAY = [noise(900, 200, 0.22, 0.6), tone('sawtooth', 520, 70, 0.22, 0.14)];

const placeOf = (session: Session, enemy: Enemy): Point => enemyPosition(enemy, session.renderTick, { x: 0, y: 0 });

export const enemyEvents: Reactions<'waveWarning' | 'enemyWindup' | 'enemyHurt' | 'enemySlain'> = {
  waveWarning: { line: null, sound: SOUNDS.rumble, effect: null },
  enemyWindup: {
    line: null,
    sound: null,
    effect: ({ session, game }, { enemy }) =>
      game.effects.playAt(placeOf(session, enemy), figureLook(enemy.kind).voice),
  },
  enemyHurt: {
    line: null,
    sound: null,
    effect({ session, game: { effects } }, { enemy, damage }) {
      const at = placeOf(session, enemy);
      effects.playAt(at, HIT);
      effects.flash(enemy);
      effects.burst(at, { count: 3, tint: colourOf(enemy.kind.colour), glows: true, size: 4 });
      effects.float(at, String(damage), '#ffffff');
    },
  },
  enemySlain: {
    line: null,
    sound: null,
    effect({ session, game: { effects } }, { enemy }) {
      const at = placeOf(session, enemy);
      effects.playAt(at, SLAY);
      effects.burst(at, {
        count: Math.ceil(12 * enemy.kind.size),
        tint: colourOf(enemy.kind.colour),
        size: 8,
        speed: 110,
      });
    },
  },
};
