import { play } from '../../engine/audio/synth.ts';
import type { Reactions, Wordings } from '../../engine/reactions.ts';
import { wholeSeconds } from '../../engine/ui/words.ts';
import { HEALTH_SOUNDS } from './sounds.ts';

export const healthRefusals: Wordings<'not-hungry'> = {
  'not-hungry': ({ me, tick }) => `You can eat again in ${Math.max(1, wholeSeconds(me.hungryTick - tick))} s.`,
};

export const healthEvents: Reactions<'playerHurt'> = {
  playerHurt: {
    line: null,
    sound: null,
    effect({ session: { view }, effects }, { player, damage }) {
      const mate = view.crew.get(player);
      if (mate !== undefined) effects.flash(mate);
      if (mate !== view.me) return;
      effects.shake(6);
      effects.float(view.me, `−${damage}`, '#ff6a5a', true);
      play(HEALTH_SOUNDS.hurt);
    },
  },
};
