import { itemName, itemUse } from '../../../shared/content/catalog.ts';
import { isLit } from '../../../shared/features/wick/light.ts';
import { TILE_SIZE } from '../../../shared/hex/tile.ts';
import { itemTint } from '../../engine/art/colour.ts';
import type { Shape } from '../../engine/art/shapes.ts';
import type { PlaceableLook } from '../../engine/feature.ts';
import { FIRELIGHT } from '../../engine/models/model-kit.ts';
import type { Prompt } from '../../engine/prompts.ts';
import { EXCAVATOR } from './models.ts';

const ICON: Shape = { d: 'M2 8h11v8H2zM14 6l9 6-9 6zM2 18h11v3H2zM4 3h3v4H4z' };

export const excavator: PlaceableLook<'excavator'> = {
  showsWithinTiles: 2,
  draw({ view, figures, overlay, lights, seconds }, at, { item, side, cycles, freeCycles, blocked }) {
    const isRunning = cycles + freeCycles > 0 && !blocked;
    const fill = freeCycles / (itemUse(view.catalog, item, 'excavator')?.runCycles ?? 1);
    if (fill > 0) overlay.draw('bar', at, { colour: FIRELIGHT, radius: 13, breadth: 2.6, height: 42, fill });
    const stride = isRunning ? Math.sin(seconds * 45) : 0;
    figures.place(EXCAVATOR, at, { tint: itemTint(view.catalog, item), yaw: (side * Math.PI) / 3, stride });
    lights.push({ ...at, radius: 5 * TILE_SIZE, colour: FIRELIGHT, strength: isRunning ? 1 : 0.5 });
  },
  prompts(context, tile, { item, side, cycles, freeCycles, blocked, hopper }) {
    const { view } = context.session;
    const { catalog } = view;
    const use = itemUse(catalog, item, 'excavator');
    const loaded = [...hopper.values()].reduce((sum, count) => sum + count, 0);
    const prompts: Prompt[] = [];
    const isFree = use !== undefined && (freeCycles > 0 || isLit(view, tile));
    if (isFree) {
      const label = freeCycles > 0 ? 'Stop' : `Run ${use.runCycles * use.swathTiles} tiles, free on the wick`;
      prompts.push({ press: 'interact', label, run: () => context.act({ type: 'switchExcavator', tile }) });
    } else if (use !== undefined) {
      const label = `Fuel (${Math.ceil(cycles / use.cyclesPerFuel)}/${use.maxFuel} ${itemName(catalog, use.fuel)})`;
      prompts.push({
        press: 'interact',
        label,
        repeats: true,
        run: () => context.act({ type: 'fuelExcavator', tile }),
      });
    }
    if (loaded > 0)
      prompts.push({
        press: 'collect',
        label: `Empty hopper (${loaded})`,
        run: () => context.act({ type: 'emptyHopper', tile }),
      });
    prompts.push({
      press: 'rotate',
      repeats: true,
      label: blocked ? 'Turn (it is blocked)' : 'Turn',
      run: () => context.act({ type: 'aimExcavator', tile, side: (side + 1) % 6 }),
    });
    return prompts;
  },
  mapMark: { shape: ICON, colour: '#cfd4dd', label: 'Excavator' },
  icon: ICON,
  describe: (catalog, { fuel }) => `tunnels free on the wick, and on ${itemName(catalog, fuel)} in the dark`,
  inHand: { does: 'place', preview: EXCAVATOR, inLines: false },
};
