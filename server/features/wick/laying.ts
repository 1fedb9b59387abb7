// Lays the wick: places torches behind a player who walks out of the light.

import { isLit } from '../../../shared/features/wick/light.ts';
import type { WickEnd } from '../../../shared/features/wick/messages.ts';
import type { Player } from '../../../shared/game/player.ts';
import { offsetsWithin, stepsBetween, type Tile } from '../../../shared/hex/tile.ts';
import type { ActionOf } from '../../../shared/protocol/actions.ts';
import type { Inventory } from '../../../shared/state/codecs.ts';
import { tell } from '../../world/changes.ts';
import { hasRoomForFixture, isVacant, setFixture } from '../../world/fixtures.ts';
import { mint, payFrom } from '../../world/items.ts';
import type { World } from '../../world/world.ts';
import { buildTorch } from '../torches/torches.ts';

export function layWick(_: World, player: Player, { on }: ActionOf<'layWick'>): undefined {
  player.laysWick = on;
}

/** The first of these tiles on which a torch can stand and would burn, or why there is none. */
export function findTorchSite(world: World, tiles: readonly Tile[]): Tile | WickEnd {
  const free = tiles.filter(
    (tile) => world.connected.has(tile) && isVacant(world, tile) && hasRoomForFixture(world, tile),
  );
  return free.find((tile) => world.wick.wouldBurn(tile)) ?? (free.length === 0 ? 'no-room' : 'flame-spent');
}

/** Places a torch that is made on the spot, and not taken from a bag. */
export function setNewTorch(world: World, tile: Tile): void {
  const { torch } = world.catalog.balance.wick;
  mint(world, world.ledger.placed, { [torch]: 1 });
  setFixture(world, tile, buildTorch(world, torch));
}

/** Sets a torch on the first of these tiles where one would burn. It is taken from the purses, or made of their fuel. */
function extendWick(world: World, tiles: readonly Tile[], purses: Inventory[]): WickEnd | undefined {
  const { torch, fuel } = world.catalog.balance.wick;
  const site = findTorchSite(world, tiles);
  if (typeof site === 'string') return site;
  if (payFrom(world, purses, { [torch]: 1 }, world.ledger.placed) === undefined)
    setFixture(world, site, buildTorch(world, torch));
  else if (payFrom(world, purses, fuel) === undefined) setNewTorch(world, site);
  else return 'no-fuel';
}

/** A digger who steps out of the light sets a torch where they stood, or else as near to it as there is room. True if they did. */
export function layWickBehind(world: World, player: Player, from: Tile, to: Tile): boolean {
  if (!player.laysWick || stepsBetween(from, to) !== 1 || !isLit(world, from)) return false;
  const spots = offsetsWithin(1)
    .map((step) => from + step)
    .filter((tile) => tile === from || isLit(world, tile));
  const why = extendWick(world, spots, [player.bag, world.stash]);
  if (why !== undefined) tell(world, player, { type: 'wickEnded', why });
  return why === undefined;
}
