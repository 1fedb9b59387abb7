import { GNAW } from '../../../shared/features/enemies/attacks.ts';
import type { ServerEnemy } from '../../../shared/features/enemies/state.ts';
import { retryShareOf } from '../../../shared/features/lanterns/stars.ts';
import type { ServerStand } from '../../../shared/features/lanterns/state.ts';
import { isGuardian, lanternTerms } from '../../../shared/features/lanterns/terms.ts';
import { difficultyOf } from '../../../shared/game/difficulty.ts';
import type { Player } from '../../../shared/game/player.ts';
import { centreOf } from '../../../shared/hex/plane.ts';
import type { Tile } from '../../../shared/hex/tile.ts';
import { announce } from '../../world/changes.ts';
import { takingPart } from '../../world/taking-part.ts';
import type { World } from '../../world/world.ts';
import { isInCavern, isInStand } from './defenders.ts';

/* What drains a kindled lantern's flame, and what feeds it. */

/** How many heaps the crew must cut to fill the lantern in a rockfall. */
function heapsToFill({ crewSize }: ServerStand): number {
  return Math.min(8, 2 + Math.floor(crewSize));
}

/** The size of this stand's wave, as a multiple of a lone player's. */
export function crewFactor(world: World, { crewSize }: ServerStand): number {
  return 1 + world.catalog.balance.spawning.standCrewGrowth * (crewSize - 1);
}

/** Takes `share` of a full flame, scaled for the difficulty, a retry and the crew's size. Only a stand's flame drains. */
function drain(world: World, hub: number, stand: ServerStand, share: number): void {
  if (stand.scene !== 'stand') return;
  const scale = (difficultyOf(world).drain * retryShareOf(world, hub)) / crewFactor(world, stand);
  stand.flame = Math.max(0, stand.flame - share * scale);
}

/** Drains for what enemies do, by the lantern's own rate. It is less for a small crew, who cannot fight and cut at once. */
function drainByFight(world: World, hub: number, stand: ServerStand, share: number): void {
  const relief = 1 - world.catalog.balance.stands.loneRelief / stand.crewSize;
  drain(world, hub, stand, share * relief * lanternTerms(world.catalog, world.terrain.generator.level, hub).drain);
}

/** Each of the stand's unburied enemies in the cavern dims the flame, a larger one more. */
export function drainByEnemies(world: World, hub: number, stand: ServerStand, seconds: number): void {
  let size = 0;
  for (const enemy of world.enemies.values())
    if (enemy.stand === hub && !enemy.isBuried && isInCavern(world, hub, centreOf(enemy.to))) size += enemy.kind.size;
  drainByFight(world, hub, stand, (size * seconds) / world.catalog.balance.stands.drainSeconds);
}

/** A wound to anyone in the fight dims it too, by the share of a plain player's health that it took. */
export function drainByWound(world: World, player: Player, damage: number): void {
  const { stands, player: rules } = world.catalog.balance;
  for (const [hub, stand] of world.stands) {
    if (isInStand(world, hub, player) && takingPart(world).includes(player))
      drainByFight(world, hub, stand, (stands.woundDrain * damage) / rules.hp);
  }
}

/** Dims the flame for each player who has gone down. `crew` is the players in the fight, down or not. */
export function drainByDowns(world: World, hub: number, stand: ServerStand, crew: Player[]): void {
  const down = crew.filter(({ hp }) => hp === 0).map(({ id }) => id);
  const newlyDown = down.filter((id) => !stand.down.includes(id)).length;
  stand.hadDown ||= newlyDown > 0;
  drain(world, hub, stand, newlyDown * world.catalog.balance.stands.downDrain);
  // A player who is down and drops out for a moment is counted once.
  stand.down = [...new Set([...down, ...stand.down.filter((id) => world.players.get(id)?.hp === 0)])];
}

/**
 * An enemy's attack dims its stand's flame, a larger enemy's more. It does nothing unless it was aimed at the lantern.
 */
export function strikeLantern(world: World, enemy: ServerEnemy): void {
  const stand = world.stands.get(enemy.stand);
  if (stand === undefined || enemy.attack !== GNAW) return;
  if (enemy.aim === world.terrain.generator.level.hubs[enemy.stand].tile)
    drainByFight(world, enemy.stand, stand, enemy.kind.size / world.catalog.balance.spawning.lanternBlows);
}

/** Feeds each flame for which this piece of rock counts. Call it as the piece shatters. */
export function feedFlames(world: World, piece: readonly Tile[]): void {
  const { heapFeed, tileFeed } = world.catalog.balance.stands;
  for (const [hub, stand] of world.stands) {
    const heaps = stand.heaps.filter((tile) => piece.includes(tile));
    if (stand.scene === 'nest' || (heaps.length === 0 && !isInStand(world, hub, centreOf(piece[0])))) continue;
    const perHeap = stand.scene === 'rockfall' ? Math.ceil(100 / heapsToFill(stand)) / 100 : heapFeed;
    const share = Math.max(heaps.length * perHeap, Math.min(heapFeed, piece.length * tileFeed));
    stand.flame = Math.min(1, stand.flame + share);
    stand.heaps = stand.heaps.filter((tile) => !heaps.includes(tile));
    announce(world, { type: 'flameFed', hub, tile: heaps[0] ?? piece[0], share });
  }
}

export function onEnemySlain(world: World, enemy: ServerEnemy): void {
  const stand = world.stands.get(enemy.stand);
  if (stand === undefined) return;
  if (!isGuardian(world, enemy)) {
    stand.slain++;
    stand.flame = Math.min(1, stand.flame + world.catalog.balance.spawning.standFeeding / Math.max(1, stand.waveSize));
    return;
  }
  stand.guardianSlain = true;
  announce(world, { type: 'guardianSlain', kind: enemy.kind.id });
}
