// Cutting: rock with open ground all round it comes loose as a piece, and then shatters and pays its ore.

import { isCursed } from '../../../shared/features/curses/curses.ts';
import { countLodes, cutFactor, oreIn, piecesBeside, tilesHolding } from '../../../shared/features/cutting/pieces.ts';
import type { ServerPiece } from '../../../shared/features/cutting/state.ts';
import { sumOf } from '../../../shared/game/costs.ts';
import type { Player } from '../../../shared/game/player.ts';
import { type Stats, statsOf } from '../../../shared/game/stats.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import { centreOf } from '../../../shared/hex/plane.ts';
import { offsetsWithin, type Tile } from '../../../shared/hex/tile.ts';
import { announce, tell } from '../../world/changes.ts';
import type { World } from '../../world/world.ts';
import { afterCut } from '../charms/after-cut.ts';
import { tilesSetOffBy } from '../charms/chain-cut.ts';
import { breakTile } from '../digging/apply-dig.ts';
import { Haul } from '../digging/haul.ts';
import { crewStats } from '../digging/picks.ts';
import { hearDigging } from '../enemies/director.ts';
import { wakePack } from '../enemies/packs.ts';
import { hurtEnemy } from '../enemies/wounds.ts';
import { feedFlames } from '../lanterns/flame.ts';
import { deliver, isWarmed } from '../wick/light.ts';

/** Cuts loose each piece beside these newly opened tiles, unless it holds a tile that the cutter cannot break. */
export function cutLoose(world: World, opened: readonly Tile[], stats: Stats, cutter: number): void {
  for (const tiles of piecesBeside(world.terrain, opened, stats.maxPieceTiles)) {
    if (tilesHolding(world, stats, tiles).length > 0) continue;
    const dueTick = world.tick + ticksIn(world.catalog.balance.cutting.shudderSeconds);
    const factor = cutFactor(world.catalog, stats, countLodes(world.terrain, tiles));
    const piece = { id: world.nextId++, tile: tiles[0], dueTick, cutter, tiles, factor };
    world.pieces.set(piece.id, piece);
    for (const tile of tiles) world.terrain.loose.add(tile);
  }
}

export function shatterPieces(world: World): void {
  if (world.pieces.size === 0) return;
  for (const piece of world.pieces.values()) {
    if (world.tick < piece.dueTick) continue;
    world.pieces.delete(piece.id);
    for (const tile of piece.tiles) world.terrain.loose.delete(tile);
    // A fill may have enclosed the piece meanwhile, and shattering it would then leave a sealed pocket.
    if (piece.tiles.some((tile) => world.terrain.isExposed(tile))) shatter(world, piece);
  }
}

/** Breaks a loose piece and pays its ore. What a machine or a burst cut loose goes to the stash. */
function shatter(world: World, piece: ServerPiece, mayChain = true): void {
  const cutter = world.players.editById(piece.cutter);
  const stats = cutter === undefined ? crewStats(world) : statsOf(world.catalog, cutter);
  const lodes = countLodes(world.terrain, piece.tiles);
  const worth = oreIn(world.terrain, piece.tiles, piece.factor);
  const haul = new Haul();
  for (const tile of piece.tiles) breakTile(world, tile, haul, cutter);
  const items = sumOf(Object.fromEntries(haul.other), worth);
  const isStashed = deliver(world, items, cutter?.bag ?? world.stash, cutter !== undefined && isWarmed(world, cutter));
  hearDigging(world, lodes * world.catalog.balance.cutting.noisePerLode);
  feedFlames(world, piece.tiles);
  strikeEnemiesBeside(world, piece.tiles, stats, cutter);
  if (haul.ore.size > 0) world.deeds.cuts++;
  if (haul.ore.size > 0 && isCursed(world, 'waking')) wakePack(world, piece.tile, 1 + lodes);
  if (cutter === undefined) return;
  if (haul.ore.size > 0) cutter.deeds.cuts++;
  tell(world, cutter, {
    type: 'cut',
    tile: piece.tile,
    items,
    worth,
    factor: piece.factor,
    lodes,
    finds: haul.finds,
    isStashed,
  });
  afterCut(world, cutter, piece, haul.ore.size > 0);
  const chained = mayChain && haul.ore.size > 0 && stats.chainTiles > 0 ? tilesSetOffBy(world, stats, piece.tiles) : [];
  if (chained.length === 0) return;
  announce(world, { type: 'powerStruck', stat: 'chainTiles', tiles: chained });
  shatter(world, { ...piece, tile: chained[chained.length - 1], tiles: chained }, false);
  cutLoose(world, chained, stats, cutter.id);
}

function strikeEnemiesBeside(world: World, tiles: Tile[], stats: Stats, by: Player | undefined): void {
  if (world.enemies.size === 0) return;
  const damage = stats.damage * world.catalog.balance.cutting.damageFactor;
  const beside = new Set(tiles.flatMap((tile) => offsetsWithin(1).map((step) => tile + step)));
  for (const enemy of [...world.enemies.values()]) {
    const isStruck = enemy.isBuried ? tiles.includes(enemy.to) : beside.has(enemy.to) || beside.has(enemy.from);
    if (isStruck) hurtEnemy(world, enemy, { kind: 'cut', damage, by, from: centreOf(tiles[0]) });
  }
}
