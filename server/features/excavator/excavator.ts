import { type ItemUse, itemUse } from '../../../shared/content/catalog.ts';
import { isCursed } from '../../../shared/features/curses/curses.ts';
import { hardness } from '../../../shared/features/digging/dig-rules.ts';
import { type Excavator, isRunning } from '../../../shared/features/excavator/state.ts';
import { isLit } from '../../../shared/features/wick/light.ts';
import { pursesOf } from '../../../shared/game/costs.ts';
import type { Player } from '../../../shared/game/player.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import { isSurface, NEIGHBOURS, type Side, type Tile } from '../../../shared/hex/tile.ts';
import type { ActionOf } from '../../../shared/protocol/actions.ts';
import type { Refusal } from '../../../shared/protocol/events.ts';
import { NOBODY } from '../../../shared/state/codecs.ts';
import { tell } from '../../world/changes.ts';
import { dismantle, isVacant, liftFixture, setFixture, workOn } from '../../world/fixtures.ts';
import { moveAll, moveItems } from '../../world/items.ts';
import type { Editable } from '../../world/tracked.ts';
import type { World } from '../../world/world.ts';
import { machineSpeedAt } from '../charms/effects.ts';
import { cutLoose } from '../cutting/cutting.ts';
import { breakTile } from '../digging/apply-dig.ts';
import { Haul } from '../digging/haul.ts';
import { crewStats } from '../digging/picks.ts';
import { wakePack } from '../enemies/packs.ts';
import { findTorchSite, setNewTorch } from '../wick/laying.ts';
import { deliver } from '../wick/light.ts';

/** An excavator looks this far past a row of torches for a tile to stop on. */
const MAX_OVERRUN_TILES = 4;

export function buildExcavator(_: World, item: string, { side }: { side: Side }): Excavator {
  return {
    kind: 'excavator',
    item,
    side,
    cycles: 0,
    freeCycles: 0,
    blocked: false,
    isStopped: false,
    hopper: new Map(),
  };
}

function start(world: World, tile: Tile, excavator: Editable<Excavator>): undefined {
  const use = itemUse(world.catalog, excavator.item, 'excavator');
  excavator.blocked = false;
  excavator.isStopped = false;
  if (use === undefined || !isRunning(excavator) || world.timers.has(tile)) return;
  world.timers.set(tile, world.tick + ticksIn(use.cycleSeconds / machineSpeedAt(world, tile)));
}

function stop(world: World, tile: Tile, excavator: Editable<Excavator>): undefined {
  excavator.isStopped = true;
  excavator.freeCycles = 0;
  world.timers.delete(tile);
}

/** An excavator digs nothing that the crew's best pick could not. */
function canBreak(world: World, { maxTier }: ItemUse<'excavator'>, tile: Tile): boolean {
  const verdict = hardness(world, crewStats(world), tile);
  return verdict.ok && verdict.material.tier <= maxTier;
}

/**
 * The tiles ahead of an excavator, up to the first that it can neither dig nor cross. It crosses torches, but stops on
 * none.
 */
function swathOf(world: World, from: Tile, { side }: Excavator, use: ItemUse<'excavator'>): Tile[] {
  const ahead: Tile[] = [];
  let stop = 0;
  for (let tile = from + NEIGHBOURS[side]; !isSurface(tile); tile += NEIGHBOURS[side]) {
    const isTorch = world.fixtures.get(tile)?.kind === 'torch';
    if (world.terrain.isOpen(tile) ? !isTorch && !isVacant(world, tile) : !canBreak(world, use, tile)) break;
    ahead.push(tile);
    if (!isTorch) stop = ahead.length;
    if (ahead.length >= use.swathTiles + (stop > 0 ? 0 : MAX_OVERRUN_TILES)) break;
  }
  return ahead.slice(0, stop);
}

export function runExcavator(world: World, tile: Tile, excavator: Editable<Excavator>): void {
  const use = itemUse(world.catalog, excavator.item, 'excavator');
  const isOnTheWick = isLit(world, tile);
  const farFirst = use === undefined ? [] : swathOf(world, tile, excavator, use).reverse();
  excavator.blocked = farFirst.length === 0;
  const isFree = excavator.freeCycles > 0;
  if (use === undefined || !isRunning(excavator) || (isFree && !isOnTheWick)) {
    stop(world, tile, excavator);
    return;
  }
  if (isFree) excavator.freeCycles--;
  else excavator.cycles--;
  digSwath(world, farFirst, excavator, use, isOnTheWick);

  const [end] = farFirst;
  liftFixture(world, tile);
  // The excavator destroys any spring or gas that it has just uncovered on the tile where it stops.
  dismantle(world, end, excavator.hopper);
  setFixture(world, end, excavator);
  const site = isOnTheWick && !isLit(world, end) ? findTorchSite(world, [...farFirst, tile]) : undefined;
  if (typeof site === 'number') setNewTorch(world, site);
  if (isFree && excavator.freeCycles === 0) stop(world, end, excavator);
  else start(world, end, excavator);
}

function digSwath(
  world: World,
  swath: Tile[],
  excavator: Editable<Excavator>,
  use: ItemUse<'excavator'>,
  isOnTheWick: boolean,
): void {
  const haul = new Haul();
  const rock = swath.filter((tile) => !world.terrain.isOpen(tile));
  for (const tile of rock) breakTile(world, tile, haul);
  deliver(world, haul.items(world), excavator.hopper, isOnTheWick && !isCursed(world, 'cold'));
  cutLoose(world, rock, crewStats(world), NOBODY);
  if (rock.length > 0 && world.random.next() < use.wakeChance) wakePack(world, swath[0], 1);
}

export function aimExcavator(world: World, player: Player, action: ActionOf<'aimExcavator'>): Refusal | undefined {
  return workOn(world, player, action.tile, 'excavator', (excavator) => {
    excavator.side = action.side;
    excavator.blocked = false;
    return stop(world, action.tile, excavator);
  });
}

export function switchExcavator(
  world: World,
  player: Player,
  { tile }: ActionOf<'switchExcavator'>,
): Refusal | undefined {
  return workOn(world, player, tile, 'excavator', (excavator) => {
    const use = itemUse(world.catalog, excavator.item, 'excavator');
    if (use === undefined) return { reason: 'unknown' };
    if (isRunning(excavator)) return stop(world, tile, excavator);
    if (isLit(world, tile)) excavator.freeCycles = use.runCycles;
    else if (excavator.cycles === 0) return { reason: 'no-flame' };
    return start(world, tile, excavator);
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
      loaded += moveItems(world, purse, world.ledger.spent, use.fuel, room - loaded, player.bag);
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
