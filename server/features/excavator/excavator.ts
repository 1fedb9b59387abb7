import { type ItemUse, itemUse } from '../../../shared/content/catalog.ts';
import { pursesOf } from '../../../shared/game/costs.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import { isSurface, NEIGHBOURS, type Tile } from '../../../shared/hex/tile.ts';
import type { ActionOf } from '../../../shared/protocol/actions.ts';
import type { Refusal } from '../../../shared/protocol/events.ts';
import { workOn } from '../../world/building.ts';
import { dismantle, isVacant, liftFixture, setFixture, touchFixture } from '../../world/fixtures.ts';
import { moveAll, moveItems } from '../../world/items.ts';
import { type Machine, type Player, tell, type World } from '../../world/world.ts';
import { applyDig } from '../digging/digging.ts';

function start(world: World, tile: Tile, machine: Machine): undefined {
  const use = itemUse(world.catalog, machine.item, 'excavator');
  machine.blocked = false;
  if (use === undefined || machine.cycles === 0 || world.timers.has(tile)) return;
  world.timers.set(tile, world.tick + ticksIn(use.cycleSeconds));
}

/** The tiles ahead, nearest first, up to the first that it can neither dig nor cross. */
function swathOf(world: World, from: Tile, { side }: Machine, use: ItemUse<'excavator'>): Tile[] {
  const swath: Tile[] = [];
  for (let tile = from + NEIGHBOURS[side]; swath.length < use.swathTiles; tile += NEIGHBOURS[side]) {
    const isTooHard = !world.terrain.isOpen(tile) && (world.terrain.materialAt(tile)?.tier ?? Infinity) > use.maxTier;
    if (isTooHard || isSurface(tile) || !isVacant(world, tile)) break;
    swath.push(tile);
  }
  return swath;
}

export function runExcavator(world: World, tile: Tile, machine: Machine): void {
  const use = itemUse(world.catalog, machine.item, 'excavator');
  const farFirst = use === undefined ? [] : swathOf(world, tile, machine, use).reverse();
  if (farFirst.length === 0) {
    machine.blocked = true;
    touchFixture(world, tile);
    return;
  }
  for (const ahead of farFirst) {
    const material = world.terrain.materialAt(ahead);
    if (material === undefined) continue;
    world.terrain.remove(ahead);
    applyDig(world, ahead, material, machine.hopper);
  }
  machine.cycles--;
  liftFixture(world, tile);
  // It parks on any spring or gas that it has just uncovered there, and that is the end of those.
  dismantle(world, farFirst[0], machine.hopper);
  setFixture(world, farFirst[0], machine);
  start(world, farFirst[0], machine);
}

export function aimExcavator(world: World, player: Player, action: ActionOf<'aimExcavator'>): Refusal | undefined {
  return workOn(world, player, action.tile, 'excavator', (machine) => {
    machine.side = action.side;
    return start(world, action.tile, machine);
  });
}

export function fuelExcavator(world: World, player: Player, { tile }: ActionOf<'fuelExcavator'>): Refusal | undefined {
  return workOn(world, player, tile, 'excavator', (machine) => {
    const use = itemUse(world.catalog, machine.item, 'excavator');
    if (use === undefined) return { reason: 'unknown' };
    const room = use.maxFuel - Math.ceil(machine.cycles / use.cyclesPerFuel);
    if (room <= 0) return { reason: 'not-needed' };
    let loaded = 0;
    for (const purse of pursesOf(world, player)) {
      loaded += moveItems(world, purse, world.ledger.spent, use.fuel, room - loaded);
    }
    if (loaded === 0) return { reason: 'missing', items: { [use.fuel]: 1 } };
    machine.cycles += loaded * use.cyclesPerFuel;
    return start(world, tile, machine);
  });
}

export function emptyHopper(world: World, player: Player, { tile }: ActionOf<'emptyHopper'>): Refusal | undefined {
  return workOn(world, player, tile, 'excavator', ({ hopper }) => {
    if (hopper.size === 0) return { reason: 'not-needed' };
    tell(world, player, { type: 'gained', from: 'hopper', items: moveAll(world, hopper, player.bag) });
  });
}
