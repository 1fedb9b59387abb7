import { noise, tone } from '../../audio/sounds.ts';
import { play } from '../../audio/synth.ts';
import type { Reactions } from '../../tables/events.ts';

const HURT = [tone('sawtooth', 200, 70, 0.22, 0.3), noise(500, 200, 0.15, 0.7)];

export const healthEvents: Reactions<'playerHurt'> = {
  playerHurt: {
    line: null,
    sound: null,
    effect({ session: { view }, game: { effects } }, { player, damage }) {
      const mate = view.crew.get(player);
      if (mate !== undefined) effects.flash(mate);
      if (mate !== view.me) return;
      effects.shake(6);
      effects.float(view.me, `−${damage}`, '#ff6a5a', true);
      play(HURT);
    },
  },
};
