import { bestRangedWeapon } from '../../../shared/game/gear.ts';
import { enemyPosition } from '../../../shared/game/things.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import { headingX, headingY, length, type Point } from '../../../shared/hex/plane.ts';
import { offsetsWithin, TILE_SIZE, tileUnder } from '../../../shared/hex/tile.ts';
import { isInSight } from '../../../shared/terrain/dig-rules.ts';
import { moveItems } from '../../world/items.ts';
import type { Player, World } from '../../world/world.ts';
import { launch } from '../shots/shots.ts';
import { hurtEnemy } from './enemies.ts';

const MAX_HITS_PER_SWING = 3;
/** An enemy this close is hit whichever way the player faces. */
const POINT_BLANK = 0.6 * TILE_SIZE;
/** The cosine of half the swing's arc. */
const ARC = 0.25;

const reaches: number[][] = [];
const at: Point = { x: 0, y: 0 };

/** Strikes the enemies ahead. A swing that hits nothing costs no time, so the first blow lands the moment it can. */
export function swing(world: World, player: Player): void {
  if (world.tick < player.readyTick || world.enemies.size === 0) return;
  const { swingTiles, swingSeconds, handDamage } = world.catalog.balance.player;
  const tile = tileUnder(player.x, player.y);
  const rings = Math.ceil(swingTiles) + 1;
  reaches[rings] ??= offsetsWithin(rings);
  let hits = 0;
  for (const step of reaches[rings]) {
    const foe = world.taken.get(tile + step);
    if (foe === undefined) continue;
    enemyPosition(foe, world.tick, at);
    const dx = at.x - player.x;
    const dy = at.y - player.y;
    const gap = length(dx, dy);
    const isAhead = dx * headingX(player.facing) + dy * headingY(player.facing) >= gap * ARC;
    if (gap > (swingTiles + foe.kind.size / 4) * TILE_SIZE || !(isAhead || gap < POINT_BLANK)) continue;
    if (!isInSight(world.terrain, player, at)) continue;
    hurtEnemy(world, foe, world.catalog.tools.get(player.tool)?.damage ?? handDamage, player);
    player.readyTick = world.tick + ticksIn(swingSeconds);
    if (++hits === MAX_HITS_PER_SWING) return;
  }
}

export function shoot(world: World, player: Player): void {
  if (world.tick < player.readyTick) return;
  const weapon = bestRangedWeapon(world.catalog, player.bag);
  if (weapon === undefined || moveItems(world, player.bag, world.ledger.spent, weapon.ammo, 1) === 0) return;
  player.readyTick = world.tick + ticksIn(weapon.reloadSeconds);
  launch(world, player, player.facing, weapon, player.id);
}
