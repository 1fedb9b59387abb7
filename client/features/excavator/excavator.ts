import { itemName, itemUse } from '../../../shared/content/catalog.ts';
import { type Excavator, isRunning } from '../../../shared/features/excavator/state.ts';
import { isLit } from '../../../shared/features/wick/light.ts';
import { TILE_SIZE, type Tile } from '../../../shared/hex/tile.ts';
import { itemTint } from '../../engine/art/colour.ts';
import type { Shape } from '../../engine/art/shapes.ts';
import type { Context } from '../../engine/context.ts';
import type { PlaceableLook } from '../../engine/feature.ts';
import { FIRELIGHT } from '../../engine/models/model-kit.ts';
import type { Prompt } from '../../engine/prompts.ts';
import { EXCAVATOR } from './models.ts';

const ICON: Shape = { d: 'M2 8h11v8H2zM14 6l9 6-9 6zM2 18h11v3H2zM4 3h3v4H4z' };

function startOrStop(context: Context, tile: Tile, machine: Excavator): Prompt[] {
  const { view } = context.session;
  const use = itemUse(view.catalog, machine.item, 'excavator');
  if (use === undefined) return [];
  const offer = (label: string, type: 'switchExcavator' | 'fuelExcavator' = 'switchExcavator'): Prompt[] => [
    { press: 'interact', label, run: () => context.act({ type, tile }) },
  ];
  const fuel = itemName(view.catalog, use.fuel);
  if (isRunning(machine)) return offer('Stop');
  if (isLit(view, tile)) return offer(`Run ${use.runCycles * use.swathTiles} tiles, free on the wick`);
  if (machine.cycles > 0) return offer(`Run on its ${Math.ceil(machine.cycles / use.cyclesPerFuel)} ${fuel}`);
  return offer(`Fuel it with up to ${use.maxFuel} ${fuel}, and run`, 'fuelExcavator');
}

export const excavator: PlaceableLook<'excavator'> = {
  showsWithinTiles: 2,
  draw({ view, figures, overlay, lights, seconds }, at, machine) {
    const { item, side, freeCycles } = machine;
    const fill = freeCycles / (itemUse(view.catalog, item, 'excavator')?.runCycles ?? 1);
    if (fill > 0) overlay.draw('bar', at, { colour: FIRELIGHT, radius: 13, breadth: 2.6, height: 42, fill });
    const stride = isRunning(machine) ? Math.sin(seconds * 45) : 0;
    figures.place(EXCAVATOR, at, { tint: itemTint(view.catalog, item), yaw: (side * Math.PI) / 3, stride });
    lights.push({ ...at, radius: 5 * TILE_SIZE, colour: FIRELIGHT, strength: isRunning(machine) ? 1 : 0.5 });
  },
  prompts(context, tile, machine) {
    const { side, blocked, hopper } = machine;
    const loaded = [...hopper.values()].reduce((sum, count) => sum + count, 0);
    const prompts = startOrStop(context, tile, machine);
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
