import { bandsBeforeHeart, lanternTerms } from '../../../shared/game/costs.ts';
import { KINDLE_RANGE } from '../../../shared/game/places.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import { distance } from '../../../shared/hex/plane.ts';
import { NO_TILE } from '../../../shared/hex/tile.ts';
import type { ActionOf } from '../../../shared/protocol/actions.ts';
import type { Refusal } from '../../../shared/protocol/events.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import { mint, pay } from '../../world/items.ts';
import { announce, type Player, type Siege, tell, type World } from '../../world/world.ts';
import { beginRest } from '../enemies/director.ts';
import { addEnemy } from '../enemies/enemies.ts';
import { isPeaceful, pickFromPool, spawnSpotNear } from '../enemies/spawning.ts';

const STAND_GRAIN_TICKS = 5;
/** The wave is sent over this much of a stand, which leaves the rest for beating it. */
export const SENDING_SHARE = 0.8;
/** A stand waits here until the last of its enemies is dead, so walls alone never win one. */
const LAST_STRETCH = 0.97;

export function kindle(world: World, player: Player, { hub }: ActionOf<'kindle'>): Refusal | undefined {
  const { level } = world.terrain.generator;
  if (hub >= level.hubs.length) return { reason: 'unknown' };
  if (distance(player, level.hubs[hub]) > KINDLE_RANGE || !world.connected.has(level.hubs[hub].tile)) {
    return { reason: 'out-of-reach' };
  }
  if (world.lanterns[hub] !== Lantern.dark) return { reason: 'not-needed' };
  const bands = hub === level.heart ? bandsBeforeHeart(level, world.lanterns) : [];
  if (bands.length > 0) return { reason: 'heart-locked', bands };
  const refusal = pay(world, player, lanternTerms(world.catalog, level, hub).fuel);
  if (refusal !== undefined) return refusal;
  world.lanterns[hub] = Lantern.kindling;
  world.stands.set(hub, { progress: 0, stalled: null, ticks: 0, sent: 0, guardianSlain: false });
  announce(world, { type: 'standBegun', hub });
}

export function advanceStands(world: World): void {
  if (world.stands.size === 0 || world.tick % STAND_GRAIN_TICKS !== 0) return;
  for (const [hub, siege] of world.stands) advance(world, hub, siege);
}

function advance(world: World, hub: number, siege: Siege): void {
  const { level, zones } = world.terrain.generator;
  const holders = [...world.crew.values()].filter((player) => player.hp > 0 && zones.hubAt(player.x, player.y) === hub);
  if (holders.length === 0) {
    siege.stalled = 'empty';
    return;
  }
  const terms = lanternTerms(world.catalog, level, hub);
  const guardian = 'guardian' in terms && !siege.guardianSlain && !isPeaceful(world) ? terms.guardian : undefined;
  sendWave(world, hub, siege, holders, guardian);
  const alive = [...world.enemies.values()].filter((foe) => foe.stand === hub).length;
  const isSmothered =
    alive >= world.catalog.balance.spawning.standSmother * holders.length ||
    (alive > 0 && siege.progress >= LAST_STRETCH);
  siege.stalled = isSmothered ? 'smothered' : null;
  if (isSmothered) return;
  siege.ticks += STAND_GRAIN_TICKS;
  siege.progress = Math.min(1, siege.ticks / ticksIn(terms.standSeconds));
  if (siege.progress === 1 && alive === 0) light(world, hub, holders);
}

function sendWave(world: World, hub: number, siege: Siege, holders: Player[], guardian: string | undefined): void {
  const { catalog } = world;
  const spotFor = (): number => spawnSpotNear(world, holders[world.random.between(0, holders.length - 1)]);
  const keeper = guardian === undefined ? undefined : catalog.enemies.get(guardian);
  if (keeper !== undefined && ![...world.enemies.values()].some((foe) => foe.kind === keeper && foe.stand === hub)) {
    const tile = spotFor();
    if (tile !== NO_TILE) addEnemy(world, keeper, tile, hub);
  }
  const size =
    lanternTerms(catalog, world.terrain.generator.level, hub).waveSize *
    (1 + catalog.balance.spawning.standCrewGrowth * (holders.length - 1)) *
    catalog.balance.difficulty[world.status.options.difficulty].pressure;
  while (size > 0 && siege.sent < 0.999 && siege.sent <= siege.progress / SENDING_SHARE) {
    const tile = spotFor();
    if (tile === NO_TILE) return;
    const kind = pickFromPool(world, 'hub_dark', tile);
    if (kind !== undefined) addEnemy(world, kind, tile, hub);
    siege.sent += 1 / size;
  }
}

/** Each player who held the hub to the end gets its reward. */
export function light(world: World, hub: number, holders: Player[]): void {
  const { level } = world.terrain.generator;
  const terms = lanternTerms(world.catalog, level, hub);
  world.stands.delete(hub);
  world.lanterns[hub] = Lantern.lit;
  world.status.lives = world.catalog.balance.world.lives;
  beginRest(world);
  announce(world, { type: 'lanternLit', hub });
  if ('reward' in terms) {
    for (const player of holders) {
      mint(world, player.bag, terms.reward);
      tell(world, player, { type: 'gained', from: 'lantern', items: terms.reward });
    }
  }
  if (hub !== level.heart) return;
  world.status.wonAtTick = world.tick;
  announce(world, { type: 'won' });
}
