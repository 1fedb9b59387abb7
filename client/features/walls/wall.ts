import { itemUse } from '../../../shared/content/catalog.ts';
import { spendable } from '../../../shared/game/costs.ts';
import { NEIGHBOURS, tileUnder } from '../../../shared/hex/tile.ts';
import { itemTint } from '../../engine/art/colour.ts';
import type { PlaceableLook } from '../../engine/feature.ts';
import type { ItemUseLook } from '../../engine/item-looks.ts';
import type { Prompt } from '../../engine/prompts.ts';
import { COLD_TORCH, TORCH } from '../torches/models.ts';
import { BROKEN_WALL, ROOTS, WALL } from './models.ts';

const MENDING = 0x7fe08a;

export const wall: PlaceableLook<'wall'> = {
  showsWithinTiles: 2,
  draw(
    { view: { catalog, fixtures }, figures, overlay, seconds },
    at,
    { item, hp, root, mending, hasSconce, burning },
  ) {
    const fill = hp / (itemUse(catalog, item, 'wall')?.hp ?? hp);
    const tile = tileUnder(at.x, at.y);
    // Doubled angles make opposite neighbours agree, so the wall lies along the line that it is part of.
    const angles = NEIGHBOURS.flatMap((step, side) =>
      fixtures.get(tile + step)?.kind === 'wall' ? (side * 2 * Math.PI) / 3 : [],
    );
    const [sin, cos] = [Math.sin, Math.cos].map((part) => angles.reduce((sum, angle) => sum + part(angle), 0));
    const yaw = Math.atan2(sin, cos + 0.01) / 2;
    figures.place(fill < 0.5 ? BROKEN_WALL : WALL, at, { yaw, scale: 1.08, tint: itemTint(catalog, item) });
    if (root !== '') figures.place(ROOTS, at);
    if (hasSconce) figures.place(burning ? TORCH : COLD_TORCH, at, { height: 16, scale: 0.7 });
    if (mending > 0)
      overlay.draw('ring', at, { colour: MENDING, radius: 21, height: 16, yaw: seconds * 4, fill: -0.7 });
    if (fill < 1)
      overlay.draw('bar', at, { colour: mending > 0 ? MENDING : 0xd9c9a8, radius: 12, breadth: 2.6, height: 32, fill });
  },
  prompts(context, tile, { item, hp, root, mending }) {
    const { catalog, me } = context.session.view;
    const use = itemUse(catalog, item, 'wall');
    const prompts: Prompt[] = [];
    if (use !== undefined && hp < use.hp && mending === 0)
      prompts.push({
        press: 'interact',
        label: `Repair wall (up to ${catalog.balance.world.wallRepairSeconds} s)`,
        cost: use.repair,
        run: () => context.act({ type: 'repairWall', tile }),
      });
    if (root !== '')
      prompts.push({ press: 'rotate', label: 'Unbind root', run: () => context.act({ type: 'unbind', tile }) });
    else if ([...spendable(context.session.view, me).keys()].some((held) => itemUse(catalog, held, 'root')))
      prompts.push({ press: 'rotate', label: 'Bind with a root', run: () => context.act({ type: 'bind', tile }) });
    return prompts;
  },
  mapMark: null,
  icon: { d: 'M2 5h9v4H2zM13 5h9v4h-9zM2 11h4v3H2zM8 11h8v3H8zM18 11h4v3h-4zM2 16h9v4H2zM13 16h9v4h-9z' },
  describe: (_catalog, { hp }) => `stops enemies, ${hp} HP`,
  inHand: { does: 'place', preview: WALL, inLines: true },
};

export const rootItem: ItemUseLook<'root'> = {
  icon: { d: 'M12 3c-3 6 3 8-1 18M11 9L5 14l1 5M12 13l6 3v4', stroke: 2.4 },
  describe: () => 'makes a wall heal',
  inHand: null,
};
