import type { Balance } from '../../shared/content/balance-schema.ts';
import { shortfall } from '../../shared/game/costs.ts';
import { lerp } from '../../shared/hex/plane.ts';
import { columnOf, rowOf, type Tile } from '../../shared/hex/tile.ts';
import { roll } from '../../shared/worldgen/random.ts';
import { protectedTiles, writeFill } from './fill.ts';
import { planFill } from './fill-plan.ts';
import { payFrom } from './items.ts';
import { SLICE, type Work } from './work.ts';
import { announce, type Upheaval, type World } from './world.ts';

const COLLAPSE_SALT = 40;
const RITUAL_SALT = 41;

export function beginCollapse(world: World): void {
  world.upheaval ??= { kind: 'collapse', seed: world.random.uint32() };
}

/** Carries out the collapse or ritual that is due. The world must not step meanwhile, and changes only at the end. */
export function* resolveUpheaval(world: World): Work<void> {
  const { upheaval } = world;
  if (upheaval?.kind === 'collapse') yield* collapse(world, upheaval.seed);
  if (upheaval?.kind === 'ritual') yield* holdRitual(world, upheaval);
  world.upheaval = null;
}

/** By how much a tile's roll comes in under its chance to refill: above zero, it asks to. */
export function collapseMargin(rules: Balance['world'], seed: number, tile: Tile): number {
  const far = Math.min(1, Math.abs(columnOf(tile)) / rules.collapseRangeColumns);
  return lerp(rules.collapseNear, rules.collapseFar, far) - roll(seed, COLLAPSE_SALT, tile);
}

/** The rolls give a safe fill its count and its order. Filling the rolled tiles themselves would strand the rest. */
function* collapse(world: World, seed: number): Work<void> {
  const rules = world.catalog.balance.world;
  let count = 0;
  let visited = 0;
  for (const tile of world.connected.toArray()) {
    if (collapseMargin(rules, seed, tile) > 0) count++;
    if (++visited % SLICE === 0) yield;
  }
  const eagerness = (tile: Tile): number => (collapseMargin(rules, seed, tile) + 1) / 2;
  yield* writeFill(world, yield* planFill(world.connected, count, eagerness, protectedTiles(world)));
  world.status.generation++;
  world.status.lives = rules.lives;
  announce(world, { type: 'collapsed' });
}

export function depthEagerness(bias: number, seed: number, deepestRow: number): (tile: Tile) => number {
  return (tile) => {
    const depth = rowOf(tile) / Math.max(1, deepestRow);
    return lerp(roll(seed, RITUAL_SALT, tile), bias > 0 ? depth : 1 - depth, Math.abs(bias));
  };
}

function* holdRitual(world: World, { seed, bias, proposer }: Extract<Upheaval, { kind: 'ritual' }>): Work<void> {
  const { offering, restoredShare } = world.catalog.balance.ritual;
  const purses = [world.players.get(proposer)?.bag ?? new Map(), world.stash];
  if (shortfall(offering, purses) !== undefined) {
    announce(world, { type: 'ritualDeclined' });
    return;
  }
  const count = Math.round(world.connected.size * restoredShare);
  const eagerness = depthEagerness(bias, seed, rowOf(world.status.digFront));
  yield* writeFill(world, yield* planFill(world.connected, count, eagerness, protectedTiles(world)));
  payFrom(world, purses, offering);
  world.unsaved.players.add(proposer);
  world.terrain.setRituals(world.terrain.rituals + 1);
  announce(world, { type: 'ritualHeld' });
}
