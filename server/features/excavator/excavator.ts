import { type ItemUse, itemUse } from '../../../shared/content/catalog.ts';
import type { Excavator } from '../../../shared/features/excavator/state.ts';
import { pursesOf } from '../../../shared/game/costs.ts';
import type { Player } from '../../../shared/game/player.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import { isSurface, NEIGHBOURS, type Tile } from '../../../shared/hex/tile.ts';
import type { ActionOf } from '../../../shared/protocol/actions.ts';
import type { Refusal } from '../../../shared/protocol/events.ts';
import { workOn } from '../../world/building.ts';
import { tell } from '../../world/changes.ts';
import { dismantle, isVacant, liftFixture, setFixture, touchFixture } from '../../world/fixtures.ts';
import { moveAll, moveItems } from '../../world/items.ts';
import type { World } from '../../world/world.ts';
import { applyDig } from '../digging/digging.ts';

function start(world: World, tile: Tile, excavator: Excavator): undefined {
  const use = itemUse(world.catalog, excavator.item, 'excavator');
  excavator.blocked = false;
  if (use === undefined || excavator.cycles === 0 || world.timers.has(tile)) return;
  world.timers.set(tile, world.tick + ticksIn(use.cycleSeconds));
}

/** The tiles ahead, nearest first, up to the first that it can neither dig nor cross. */
function swathOf(world: World, from: Tile, { side }: Excavator, use: ItemUse<'excavator'>): Tile[] {
  const swath: Tile[] = [];
  for (let tile = from + NEIGHBOURS[side]; swath.length < use.swathTiles; tile += NEIGHBOURS[side]) {
    const isTooHard = !world.terrain.isOpen(tile) && (world.terrain.materialAt(tile)?.tier ?? Infinity) > use.maxTier;
    if (isTooHard || isSurface(tile) || !isVacant(world, tile)) break;
    swath.push(tile);
  }
  return swath;
}

export function runExcavator(world: World, tile: Tile, excavator: Excavator): void {
  const use = itemUse(world.catalog, excavator.item, 'excavator');
  const farFirst = use === undefined ? [] : swathOf(world, tile, excavator, use).reverse();
  if (farFirst.length === 0) {
    excavator.blocked = true;
    touchFixture(world, tile);
    return;
  }
  for (const ahead of farFirst) {
    const material = world.terrain.materialAt(ahead);
    if (material === undefined) continue;
    world.terrain.remove(ahead);
    applyDig(world, ahead, material, excavator.hopper);
  }
  excavator.cycles--;
  liftFixture(world, tile);
  // It parks on any spring or gas that it has just uncovered there, and that is the end of those.
  dismantle(world, farFirst[0], excavator.hopper);
  setFixture(world, farFirst[0], excavator);
  start(world, farFirst[0], excavator);
}

export function aimExcavator(world: World, player: Player, action: ActionOf<'aimExcavator'>): Refusal | undefined {
  return workOn(world, player, action.tile, 'excavator', (excavator) => {
    excavator.side = action.side;
    return start(world, action.tile, excavator);
  });
}

export function fuelExcavator(world: World, player: Player, { tile }: ActionOf<'fuelExcavator'>): Refusal | undefined {
  return workOn(world, player, tile, 'excavator', (excavator) => {
    const use = itemUse(world.catalog, excavator.item, 'excavator');
    if (use === undefined) return { reason: 'unknown' };
    const room = use.maxFuel - Math.ceil(excavator.cycles / use.cyclesPerFuel);
    if (room <= 0) return { reason: 'not-needed' };
    let loaded = 0;
    for (const purse of pursesOf(world, player)) {
      loaded += moveItems(world, purse, world.ledger.spent, use.fuel, room - loaded);
    }
    if (loaded === 0) return { reason: 'missing', items: { [use.fuel]: 1 } };
    excavator.cycles += loaded * use.cyclesPerFuel;
    return start(world, tile, excavator);
  });
}

export function emptyHopper(world: World, player: Player, { tile }: ActionOf<'emptyHopper'>): Refusal | undefined {
  return workOn(world, player, tile, 'excavator', ({ hopper }) => {
    if (hopper.size === 0) return { reason: 'not-needed' };
    tell(world, player, { type: 'gained', from: 'hopper', items: moveAll(world, hopper, player.bag) });
  });
}
