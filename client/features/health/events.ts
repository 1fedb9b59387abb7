import { play } from '../../engine/audio/synth.ts';
import type { Context } from '../../engine/context.ts';
import type { Tally } from '../../engine/drawing/floaters.ts';
import type { Reactions, Wordings } from '../../engine/reactions.ts';
import { wholeSeconds } from '../../engine/ui/words.ts';
import { HEALTH_SOUNDS } from './sounds.ts';

export const healthRefusals: Wordings<'not-hungry'> = {
  'not-hungry': ({ me, tick }) => `You can eat again in ${Math.max(1, wholeSeconds(me.hungryTick - tick))} s.`,
};

const DAMAGE_TAKEN: Tally = { sign: '−', colour: '#ff6a5a', style: 'loud' };

function feelHit({ session, effects }: Context): void {
  effects.flash(session.view.me);
  effects.shake(6);
  play(HEALTH_SOUNDS.hurt);
}

export const healthEvents: Reactions<'struck' | 'playerHurt'> = {
  struck: { line: null, sound: null, effect: feelHit },
  playerHurt: {
    line: null,
    sound: null,
    effect(context, { player, damage, wasForeseen }) {
      const {
        session: { view },
        effects,
      } = context;
      const mate = view.crew.get(player);
      if (mate !== undefined && mate !== view.me) effects.flash(mate);
      if (mate !== view.me) return;
      if (!wasForeseen) feelHit(context);
      effects.tally(view.me, damage, DAMAGE_TAKEN);
    },
  },
};
