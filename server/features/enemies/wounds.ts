// Damage to enemies: armour, knockback and kills.

import { BLAST_STEPS } from '../../../shared/features/charms/auras.ts';
import { isCursed } from '../../../shared/features/curses/curses.ts';
import type { EnemyKind } from '../../../shared/features/enemies/content.ts';
import { type ServerEnemy, Stance } from '../../../shared/features/enemies/state.ts';
import { retryShareOf } from '../../../shared/features/lanterns/stars.ts';
import { isGuardian } from '../../../shared/features/lanterns/terms.ts';
import type { Player } from '../../../shared/game/player.ts';
import { statsOf } from '../../../shared/game/stats.ts';
import { centreOf, type Point } from '../../../shared/hex/plane.ts';
import { NEIGHBOURS, offsetsWithin, TILE_SIZE, type Tile } from '../../../shared/hex/tile.ts';
import { announce, tell } from '../../world/changes.ts';
import { crewWeight, takingPart } from '../../world/taking-part.ts';
import type { World } from '../../world/world.ts';
import { releaseGas } from '../discoveries/gas.ts';
import { heal } from '../health/health.ts';
import { onEnemySlain } from '../lanterns/flame.ts';
import { deliver, isInLight, isWarmed, refillLamp } from '../wick/light.ts';
import { isFreeFloor, removeEnemy, setCourse, sideOf } from './enemies.ts';

/** For each kind of damage: whether it pushes a small enemy back, and whether armour stops it from the front. */
const DAMAGE = {
  blow: { pushes: true, meetsArmour: true },
  shot: { pushes: false, meetsArmour: true },
  cut: { pushes: true, meetsArmour: false },
  burst: { pushes: true, meetsArmour: false },
  fire: { pushes: false, meetsArmour: false },
};

/** A player further than this from an enemy is not in its fight. It spans the widest cavern. */
const FIGHT_RADIUS = 32 * TILE_SIZE;

export interface Hit {
  kind: keyof typeof DAMAGE;
  damage: number;
  by?: Player;
  /** Where the hit comes from. */
  from?: Point;
}

/** Whether a hit can hurt an enemy at all, by what its kind is hurt by. */
const VULNERABILITIES: Record<EnemyKind['hurtBy'], (world: World, enemy: ServerEnemy, hit: Hit) => boolean> = {
  anything: () => true,
  cuts: (_, __, { kind }) => kind === 'cut',
  light: (world, { to }) => isInLight(world, to),
  braziers: (world, { stand }) => world.stands.get(stand)?.braziers.every(({ isLit }) => isLit) ?? true,
};

/** All harm to an enemy passes through here. */
export function hurtEnemy(world: World, enemy: ServerEnemy, hit: Hit): void {
  const { kind } = enemy;
  if (enemy.hp === 0) return;
  const isVulnerable = VULNERABILITIES[kind.hurtBy](world, enemy, hit);
  const isParried = kind.armour > 0 && DAMAGE[hit.kind].meetsArmour && hit.from !== undefined && faces(enemy, hit.from);
  if (hit.by !== undefined && hit.kind !== 'fire' && (!isVulnerable || isParried))
    tell(world, hit.by, {
      type: 'glanced',
      enemy: enemy.id,
      why: isVulnerable || kind.hurtBy === 'anything' ? 'armour' : kind.hurtBy,
    });
  if (!isVulnerable) return;
  const fighters =
    kind.crewToughness > 0 ? crewWeight(world, takingPart(world, { ...centreOf(enemy.to), r: FIGHT_RADIUS })) : 1;
  const retryShare = isGuardian(world, enemy) ? retryShareOf(world, enemy.stand) : 1;
  const toughness = (1 + kind.crewToughness * Math.max(0, fighters - 1)) * retryShare;
  const stand = world.stands.get(enemy.stand);
  if (stand !== undefined) stand.stuckTicks = 0;
  world.enemies.edit(enemy).hp = Math.max(
    0,
    enemy.hp - Math.max(1, Math.round((hit.damage * (isParried ? 1 - kind.armour : 1)) / toughness)),
  );
  if (enemy.hp === 0) slay(world, enemy, hit.by);
  else if (DAMAGE[hit.kind].pushes && hit.from !== undefined && !isParried) push(world, enemy, hit.from);
}

export function hurtEnemiesAround(world: World, centre: Tile, steps: number, hit: Hit): void {
  const struck = offsetsWithin(steps).flatMap((offset) => world.enemiesByTile.get(centre + offset) ?? []);
  for (const enemy of struck) hurtEnemy(world, enemy, { from: centreOf(centre), ...hit });
}

/** Sets off the blast of a charm set's power, if the player has it and it would hit anything. True if it did. */
export function blast(world: World, by: Player, stat: keyof typeof BLAST_STEPS, tile: Tile): boolean {
  const stats = statsOf(world.catalog, by);
  const steps = BLAST_STEPS[stat];
  if (stats[stat] === 0 || !offsetsWithin(steps).some((offset) => world.enemiesByTile.has(tile + offset))) return false;
  announce(world, { type: 'powerStruck', stat, tiles: [tile] });
  hurtEnemiesAround(world, tile, steps, { kind: 'burst', damage: stats.damage * stats[stat], by });
  return true;
}

/** Whether a hit meets an enemy's armoured front, which is open while it recovers from an attack. */
function faces({ to, side, stance }: ServerEnemy, from: Point): boolean {
  return stance !== Stance.recover && [5, 0, 1].includes((sideOf(to, from) - side + 6) % 6);
}

/** A small enemy loses its windup, and reels back a tile where there is room. */
function push(world: World, enemy: ServerEnemy, from: Point): void {
  if (enemy.isBuried || enemy.kind.size > world.catalog.balance.spawning.smallSize) return;
  const away = (sideOf(enemy.to, from) + 3) % 6;
  if (isFreeFloor(world, enemy.to + NEIGHBOURS[away])) setCourse(world, enemy, Stance.reel, away);
  else setCourse(world, enemy, Stance.idle);
}

/** Every kill passes through here. */
export function slay(world: World, enemy: ServerEnemy, by: Player | undefined): void {
  const { kind } = enemy;
  world.enemies.edit(enemy).hp = 0;
  removeEnemy(world, enemy);
  world.deeds.kills++;
  onEnemySlain(world, enemy);
  if (isCursed(world, 'fumes') && kind.size >= 1 && world.connected.has(enemy.to)) releaseGas(world, enemy.to);
  if (by === undefined) return;
  const { killHealing, killLampSeconds } = statsOf(world.catalog, by);
  by.deeds.kills++;
  blast(world, by, 'killBurstBlows', enemy.to);
  if (by.hp > 0) heal(world, by, killHealing);
  if (killLampSeconds > 0) refillLamp(world, by, killLampSeconds);
  if (kind.drop === undefined || world.random.next() >= kind.drop.chance) return;
  const items = { [kind.drop.item]: 1 };
  deliver(world, items, by.bag, isWarmed(world, by));
  tell(world, by, { type: 'gained', from: 'enemy', items });
}
