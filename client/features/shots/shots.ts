import { itemName } from '../../../shared/content/catalog.ts';
import { type Shot, shotPosition } from '../../../shared/features/shots/state.ts';
import { statsOf } from '../../../shared/game/stats.ts';
import type { GameView } from '../../../shared/game/view.ts';
import { distance, HEADINGS } from '../../../shared/hex/plane.ts';
import { TILE_SIZE } from '../../../shared/hex/tile.ts';
import { colourOf } from '../../engine/art/colour.ts';
import { FAMILY_LOOKS } from '../../engine/art/families.ts';
import type { Feature } from '../../engine/feature.ts';
import type { ItemUseLook } from '../../engine/item-looks.ts';
import type { Model } from '../../engine/models/model.ts';
import { around, FIRELIGHT } from '../../engine/models/model-kit.ts';
import { SPARK } from '../../engine/models/particle-models.ts';
import { glowing, limb, lump, own, plain } from '../../engine/models/sculpting.ts';
import { DANGER_COLOUR } from '../enemies/warnings.ts';

const SHINE = glowing(own());
const STONE: Model = [lump('ball', SHINE, [0, 0, 0], 6)];
const SHARD: Model = [lump('gem', SHINE, [0, 0, 0], [26, 6, 7])];
const BARB: Model = [
  lump('ball', glowing(plain(0xfff0d8)), [0, 1, 0], 8),
  ...around(5, (x, z) => limb('spike', SHINE, [0, 0, 0], [x * 12, 0, z * 12], 7)),
];

const LOOKS = {
  hostile: { model: BARB, tint: DANGER_COLOUR, glow: 0.7 },
  shard: { model: SHARD, tint: colourOf(FAMILY_LOOKS.cutter.colour), glow: 0.6 },
  tinder: { model: STONE, tint: FIRELIGHT, glow: 0.9 },
  stone: { model: STONE, tint: 0xe8e0d0, glow: 0 },
};
const HEIGHT = 12;
const TRAIL_TICKS = [0.5, 1, 1.5];

const sorts = new WeakMap<Shot, keyof typeof LOOKS>();

/** Picks a new shot's sound. Friendly shots that start together in one spot are shards, and a single one is a sling's. */
function sortOf({ shots, crew, catalog }: GameView, shot: Shot): keyof typeof LOOKS {
  if (shot.hostile) return 'hostile';
  if ([...shots.values()].some((other) => other !== shot && other.since === shot.since && distance(other, shot) === 0))
    return 'shard';
  const slingers = [...crew.values()].filter((mate) => distance(mate, shot) < 1.5 * TILE_SIZE);
  return slingers.some((mate) => statsOf(catalog, mate).relightTiles > 0) ? 'tinder' : 'stone';
}

export const shots: Feature = {
  draw({ view, tick, seconds, figures, ground, overlay }) {
    const at = { x: 0, y: 0 };
    for (const shot of view.shots.values()) {
      const sort = sorts.get(shot) ?? sortOf(view, shot);
      const { model, tint, glow } = LOOKS[sort];
      sorts.set(shot, sort);
      for (const ticks of TRAIL_TICKS)
        figures.place(SPARK, shotPosition(shot, tick - ticks, at), { height: HEIGHT, scale: 7 - 3 * ticks, tint });
      shotPosition(shot, tick, at);
      const yaw = shot.hostile ? seconds * 9 : (shot.heading * 2 * Math.PI) / HEADINGS;
      figures.place(model, at, { height: HEIGHT, yaw, tint });
      ground.draw('shadow', at, { colour: 0, alpha: 0.4, radius: shot.hostile ? 9 : 4 });
      if (glow > 0) overlay.draw('glow', at, { colour: tint, radius: 22, height: HEIGHT, alpha: glow });
    }
  },
};

export const rangedItem: ItemUseLook<'ranged'> = {
  icon: { d: 'M12 22v-9L6 8V3M12 13l6-5V3M6 4c3 4 9 4 12 0', stroke: 2.2 },
  describe: (catalog, { ammo, damage }) => `shoots ${itemName(catalog, ammo)} for ${damage}`,
  inHand: { does: 'shoot' },
};
