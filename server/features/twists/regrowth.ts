import { isCursed } from '../../../shared/features/curses/curses.ts';
import { someWithinLight } from '../../../shared/features/wick/light.ts';
import { TICKS_PER_SECOND } from '../../../shared/game/time.ts';
import { centreX, centreY, NEIGHBOURS, offsetsWithin, type Tile, tileUnder } from '../../../shared/hex/tile.ts';
import { WILDS } from '../../../shared/zones/zone-grid.ts';
import { raiseRock } from '../../world/terrain/raise-rock.ts';
import type { World } from '../../world/world.ts';
import { isUnderground } from '../enemies/enemies.ts';
import { playersUnderground } from '../enemies/spawning.ts';
import { isInLight } from '../wick/light.ts';

const REGROWTH_STEPS = 10;
/** Nothing regrows nearer than this to a player, so that their own tunnel does not close at their heels. */
const NEAREST_STEPS = 3;

/** Whether a tile is near any torch, even a cold one: a snuffed wick must be able to burn again once it is relit. */
function isByTorch({ terrain, fixtures }: World, tile: Tile): boolean {
  return someWithinLight(terrain, tile, (near) => 'burning' in (fixtures.get(near) ?? {}));
}

/** Once a second, near each player, unlit tunnel grows shut from its edges and its dead ends. Caverns and galleries stay. */
export function growTunnelsShut(world: World): void {
  if (world.tick % TICKS_PER_SECOND !== 0) return;
  const { generator } = world.terrain;
  const growsAt = (tile: Tile): boolean =>
    isCursed(world, 'regrowth') || generator.bandAt(tile).twist?.kind === 'regrowth';
  for (const player of playersUnderground(world)) {
    const centre = tileUnder(player.x, player.y);
    if (!growsAt(centre)) continue;
    for (const offset of offsetsWithin(REGROWTH_STEPS).slice(offsetsWithin(NEAREST_STEPS - 1).length)) {
      const tile = centre + offset;
      if (!isUnderground(world, tile) || world.random.next() >= world.catalog.balance.twists.regrowthChance) continue;
      const isEdge = NEIGHBOURS.some((step) => !world.connected.has(tile + step));
      const isWild = generator.zones.structureAt(centreX(tile), centreY(tile)) === WILDS;
      if (isEdge && isWild && growsAt(tile) && !isInLight(world, tile) && !isByTorch(world, tile))
        raiseRock(world, tile);
    }
  }
}
