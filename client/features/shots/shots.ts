import { itemName } from '../../../shared/content/catalog.ts';
import { shotPosition } from '../../../shared/features/shots/state.ts';
import { SPARK } from '../../actors/particle-models.ts';
import type { Feature } from '../../tables/features.ts';
import type { ItemUseLook } from '../../tables/item-uses.ts';

export const SPIT_COLOUR = 0xb6ff5c;

export const shots: Feature = {
  draw({ view, tick, seconds, figures, overlay }) {
    const at = { x: 0, y: 0 };
    for (const shot of view.shots.values()) {
      const { hostile } = shot;
      shotPosition(shot, tick, at);
      figures.place(SPARK, at, {
        height: 12,
        scale: hostile ? 11 : 6,
        yaw: seconds * 20,
        tint: hostile ? SPIT_COLOUR : 0xe8e0d0,
      });
      if (hostile) overlay.draw('glow', at, { colour: SPIT_COLOUR, radius: 20, height: 12, alpha: 0.7 });
    }
  },
};

export const rangedItem: ItemUseLook<'ranged'> = {
  icon: { d: 'M12 22v-9L6 8V3M12 13l6-5V3M6 4c3 4 9 4 12 0', stroke: 2.2 },
  describe: (catalog, { ammo, damage }) => `shoots ${itemName(catalog, ammo)} for ${damage}`,
  inHand: { does: 'shoot' },
};
