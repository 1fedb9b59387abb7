import type { LanternEvent } from '../../../shared/features/lanterns/messages.ts';
import { standRecordOf, starsInWords } from '../../../shared/features/lanterns/stars.ts';
import type { Scene } from '../../../shared/features/lanterns/state.ts';
import { sceneOf } from '../../../shared/features/lanterns/terms.ts';
import { centreOf, distanceToTile } from '../../../shared/hex/plane.ts';
import { TILE_SIZE } from '../../../shared/hex/tile.ts';
import type { Tally } from '../../engine/drawing/floaters.ts';
import { ripple } from '../../engine/drawing/ripples.ts';
import type { Reactions, Wordings } from '../../engine/reactions.ts';
import { throwOre } from '../cutting/flying-ore.ts';
import { FINALE_MS, playFinale } from '../victory/finale.ts';
import { LANTERN_SOUNDS } from './sounds.ts';

const FELT_RANGE = 24 * TILE_SIZE;

const FLAME_FED: Tally = { sign: '+', unit: '% flame', colour: '#ffd27a', style: 'loud' };

const BEGINNINGS: Record<Scene, string> = {
  stand: 'The stand begins',
  nest: 'The light wakes a nest!',
  rockfall: 'The roof gives way',
};

export const lanternEvents: Reactions<LanternEvent['type']> = {
  hollowOpened: {
    line: () => ({ text: 'A cavern opens in the dark', tone: 'big' }),
    sound: LANTERN_SOUNDS.cavernOpened,
    effect: null,
  },
  standBegun: {
    line: (view, { hub }) => ({ text: BEGINNINGS[sceneOf(view, hub)], tone: 'big' }),
    sound: LANTERN_SOUNDS.kindled,
    effect: null,
  },
  standLost: {
    line: () => ({ text: 'The lantern has gone out. Kindle it again.', tone: 'big' }),
    sound: LANTERN_SOUNDS.lost,
    effect({ session, effects }, { hub }) {
      const cavern = session.view.terrain.generator.level.hubs[hub];
      effects.burst(cavern, { count: 50, tint: 0x5f86d8, glows: true, speed: 150 });
      ripple(session, cavern, { colour: 0x34487a, radius: cavern.r, seconds: 1 });
      effects.shake(8);
    },
  },
  standCalledOff: {
    line: () => ({ text: 'The stand is called off. Nothing is lost.', tone: 'big' }),
    sound: LANTERN_SOUNDS.cavernOpened,
    effect: null,
  },
  rockFell: {
    line: null,
    sound: null,
    effect({ session, effects }, { heaps }) {
      for (const at of heaps.map(centreOf)) {
        effects.burst(at, { count: 26, tint: 0x9a8f82, speed: 170 });
        ripple(session, at, { colour: 0xff9a3a, radius: 80, seconds: 0.6 });
      }
      const { me } = session.view;
      if (heaps.some((heap) => distanceToTile(me, heap) < FELT_RANGE)) effects.shake(6);
      effects.playAt(centreOf(heaps[0]), LANTERN_SOUNDS.rockFell);
    },
  },
  flameFed: {
    line: null,
    sound: null,
    effect({ session, effects }, { hub, tile, share }) {
      const cavern = session.view.terrain.generator.level.hubs[hub];
      throwOre(session, centreOf(tile), 0xffb347, Math.ceil(60 * share), [cavern]);
      ripple(session, cavern, { colour: 0xffd27a, radius: 60 + 400 * share, seconds: 0.7, height: 20 });
      effects.tally({ x: cavern.x, y: cavern.y - 70 }, Math.max(1, Math.round(100 * share)), FLAME_FED);
      effects.playAt(cavern, LANTERN_SOUNDS.fed);
    },
  },
  lanternLit: {
    line(view, { hub }) {
      if (hub === view.terrain.generator.level.heart) return undefined;
      const { stars } = standRecordOf(view, hub);
      return {
        text: `${stars > 0 ? `${starsInWords(stars)} ` : ''}The lantern is lit. Craft, rest and travel here.`,
        tone: 'big',
      };
    },
    sound: LANTERN_SOUNDS.lit,
    effect: ({ session, effects }, { hub }) =>
      effects.burst(session.view.terrain.generator.level.hubs[hub], {
        count: 90,
        tint: 0xffd27a,
        glows: true,
        speed: 260,
      }),
  },
  won: {
    line: null,
    sound: LANTERN_SOUNDS.won,
    effect(context) {
      context.clearScreen('The Heart is lit', FINALE_MS, 'victory');
      void playFinale(context);
    },
  },
};

export const lanternRefusals: Wordings<'not-lit' | 'heart-locked' | 'stand-under-way'> = {
  'stand-under-way': 'Win the stand that is under way first.',
  'not-lit': 'That lantern is not lit.',
  'heart-locked': ({ terrain }, { bands }) =>
    `The Heart needs a lit lantern in ${bands.map((band) => terrain.generator.genesis.layers[band].name).join(', ')} first.`,
};
