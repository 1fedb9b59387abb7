import type { Torch } from '../../../shared/features/torches/state.ts';
import type { Player } from '../../../shared/game/player.ts';
import { offsetsWithin, type Tile } from '../../../shared/hex/tile.ts';
import { announce } from '../../world/changes.ts';
import { setFixture } from '../../world/fixtures.ts';
import type { World } from '../../world/world.ts';

/** The crew is shown at most this many snuffed torches, at any distance. */
const MAX_BREAKS = 16;

export function buildTorch(world: World, item: string): Torch {
  return { kind: 'torch', item, burning: false, snuffed: false, sinceTick: world.tick };
}

function torchAt(world: World, tile: Tile): Torch | undefined {
  const fixture = world.fixtures.get(tile);
  return fixture?.kind === 'torch' ? fixture : undefined;
}

/** The burning torches within `steps`, the nearest first. */
export function burningTorchesAround(world: World, centre: Tile, steps: number): Tile[] {
  if (!world.fixtures.mayHaveWithin(centre, steps)) return [];
  return offsetsWithin(steps)
    .filter((offset) => torchAt(world, centre + offset)?.burning)
    .map((offset) => centre + offset);
}

export function snuffTorch(world: World, tile: Tile): void {
  const torch = torchAt(world, tile);
  if (torch === undefined || torch.snuffed) return;
  setFixture(world, tile, { ...torch, snuffed: true });
  world.status.breaks = [...world.status.breaks.filter((other) => other !== tile), tile].slice(-MAX_BREAKS);
  announce(world, { type: 'torchSnuffed', tile });
}

export function relightAround(world: World, by: Player | undefined, centre: Tile, steps: number): void {
  for (const offset of offsetsWithin(steps)) {
    const torch = torchAt(world, centre + offset);
    if (!torch?.snuffed) continue;
    setFixture(world, centre + offset, { ...torch, snuffed: false });
    world.deeds.relights++;
    if (by !== undefined) by.deeds.relights++;
    announce(world, { type: 'torchRelit', tile: centre + offset });
  }
}

export function forgetMendedBreaks(world: World): void {
  const breaks = world.status.breaks.filter((tile) => torchAt(world, tile)?.snuffed);
  if (breaks.length < world.status.breaks.length) world.status.breaks = breaks;
}
