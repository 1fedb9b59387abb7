import { type ServerStand, serverStandCodec } from '../../../shared/features/lanterns/state.ts';
import { guardianOf, lanternTerms } from '../../../shared/features/lanterns/terms.ts';
import type { Player } from '../../../shared/game/player.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import { distance } from '../../../shared/hex/plane.ts';
import { NEIGHBOURS, offsetsWithin, TILE_SIZE } from '../../../shared/hex/tile.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import { announce } from '../../world/changes.ts';
import type { World } from '../../world/world.ts';
import { addEnemy, removeEnemy } from '../enemies/enemies.ts';
import { sourceNear } from '../enemies/packs.ts';
import { isPeaceful } from '../enemies/spawning.ts';
import { isInLight } from '../wick/light.ts';
import { light } from './lanterns.ts';
import { pressStand } from './surges.ts';

const STAND_GRAIN_TICKS = 5;
/** A stand's bar waits here until its guardian is dead. */
const LAST_STRETCH = 0.97;
/** A stand that nobody holds for this long goes out. */
const ABANDONED_SECONDS = 90;
/** A player who digs into the cavern's rim still holds it. */
const RIM_DEPTH = 5 * TILE_SIZE;
/** How far out the braziers stand, as a share of the cavern's radius. */
const BRAZIER_SHARE = 0.75;

export function beginStand(world: World, hub: number): void {
  const { tile, r } = world.terrain.generator.level.hubs[hub];
  const places = NEIGHBOURS.map((step) => tile + Math.round((r * BRAZIER_SHARE) / TILE_SIZE) * step);
  // Pillars stand on every other side, and braziers on the sides between them.
  const first = [0, 2, 4].some((side) => world.terrain.generator.isPillar(places[side])) ? 1 : 0;
  const braziers = (guardianOf(world, hub)?.hurtBy === 'braziers' ? [first, first + 2, first + 4] : []).map((side) => {
    const nudge = offsetsWithin(2).find((step) => world.connected.has(places[side] + step)) ?? 0;
    return { tile: places[side] + nudge, isLit: false };
  });
  const { surges } = lanternTerms(world.catalog, world.terrain.generator.level, hub);
  world.lanterns[hub] = Lantern.kindling;
  world.stands.set(hub, serverStandCodec.decode({ progress: 0, stalled: null, ticks: 0, surges, braziers }));
  announce(world, { type: 'standBegun', hub });
}

export function advanceStands(world: World): void {
  if (world.stands.size === 0 || world.tick % STAND_GRAIN_TICKS !== 0) return;
  for (const [hub, stand] of world.stands) advance(world, hub, stand);
}

function advance(world: World, hub: number, stand: ServerStand): void {
  const cavern = world.terrain.generator.level.hubs[hub];
  const defenders = [...world.crew.values()].filter(
    (player) => player.hp > 0 && distance(player, cavern) <= cavern.r + RIM_DEPTH,
  );
  stand.emptyTicks = defenders.length === 0 ? stand.emptyTicks + STAND_GRAIN_TICKS : 0;
  if (stand.braziers.some(({ tile, isLit }) => isLit !== isInLight(world, tile)))
    stand.braziers = stand.braziers.map(({ tile }) => ({ tile, isLit: isInLight(world, tile) }));
  if (stand.flame === 0 || stand.emptyTicks >= ticksIn(ABANDONED_SECONDS)) loseStand(world, hub);
  else if (defenders.length === 0) stand.stalled = 'empty';
  else holdStand(world, hub, stand, defenders);
}

function holdStand(world: World, hub: number, stand: ServerStand, defenders: Player[]): void {
  const { spawning, difficulty } = world.catalog.balance;
  const terms = lanternTerms(world.catalog, world.terrain.generator.level, hub);
  const { pressure } = difficulty[world.status.options.difficulty];
  const size = Math.round(terms.waveSize * (1 + spawning.standCrewGrowth * (defenders.length - 1)) * pressure);
  // It never shrinks, or stepping out of the cavern would thin it.
  stand.waveSize = pressure === 0 ? 0 : Math.max(stand.waveSize, size);
  const timeShare = Math.min(1, stand.ticks / ticksIn(terms.standSeconds));
  const isGuarded = sendGuardian(world, hub, stand);
  const slainShare = stand.waveSize === 0 ? 1 : stand.slain / stand.waveSize;
  if (timeShare === 1 && slainShare >= 1 && !isGuarded) {
    light(world, hub, defenders);
    return;
  }
  if (timeShare < 1) stand.ticks += STAND_GRAIN_TICKS;
  stand.stalled = slainShare < 1 ? pressStand(world, hub, stand, defenders) : isGuarded ? 'smothered' : null;
  stand.progress = Math.min(timeShare, slainShare, isGuarded ? LAST_STRETCH : 1);
}

/** True while the stand has a guardian to slay. */
function sendGuardian(world: World, hub: number, stand: ServerStand): boolean {
  const kind = stand.guardianSlain || isPeaceful(world) ? undefined : guardianOf(world, hub);
  if (kind !== undefined && ![...world.enemies.values()].some((enemy) => enemy.kind === kind && enemy.stand === hub)) {
    addEnemy(world, kind, sourceNear(world, world.terrain.generator.level.hubs[hub]), { stand: hub, isBuried: true });
    announce(world, { type: 'guardianCame', kind: kind.id });
  }
  return kind !== undefined;
}

/** Its enemies go back into the rock, and it can be begun again. */
function loseStand(world: World, hub: number): void {
  for (const enemy of world.enemies.values()) if (enemy.stand === hub) removeEnemy(world, enemy);
  world.status.packs = world.status.packs.filter(({ stand }) => stand !== hub);
  world.stands.delete(hub);
  world.lanterns[hub] = Lantern.dark;
  announce(world, { type: 'standLost', hub });
}
