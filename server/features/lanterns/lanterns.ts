import { standRecordOf, starsFor } from '../../../shared/features/lanterns/stars.ts';
import type { StandRecord } from '../../../shared/features/lanterns/state.ts';
import { guardianOf, lanternTerms } from '../../../shared/features/lanterns/terms.ts';
import type { Player } from '../../../shared/game/player.ts';
import { distanceToTile } from '../../../shared/hex/plane.ts';
import { offsetsWithin, ROW_HEIGHT } from '../../../shared/hex/tile.ts';
import type { Hub } from '../../../shared/worldgen/level.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import { announce, tell } from '../../world/changes.ts';
import type { Occupants } from '../../world/terrain/occupants.ts';
import { crewRecord } from '../../world/views.ts';
import type { World } from '../../world/world.ts';
import { beginRest } from '../enemies/director.ts';
import { deliver } from '../wick/light.ts';

/** Updates a hub's stand record, and moves it to the end of the list. */
export function noteStand(world: World, hub: number, change: Partial<StandRecord>): void {
  const others = world.status.standRecords.filter((record) => record.hub !== hub);
  world.status.standRecords = [...others, { ...standRecordOf(world, hub), ...change }];
}

/** Lights a hub's lantern, and rewards each person who defended it to the end. */
export function light(world: World, hub: number, defenders: Player[]): void {
  const { level } = world.terrain.generator;
  const terms = lanternTerms(world.catalog, level, hub);
  const stand = world.stands.get(hub);
  if (stand?.scene === 'stand') noteStand(world, hub, { stars: starsFor(world, hub, stand.flame), calledOff: null });
  else if (stand !== undefined) world.status.sideLanterns = [...world.status.sideLanterns, hub];
  const guardian = stand?.scene === 'stand' ? guardianOf(world, hub) : undefined;
  if (guardian !== undefined) world.status.slainGuardians = [...world.status.slainGuardians, guardian.id];
  world.stands.delete(hub);
  world.lanterns[hub] = Lantern.lit;
  world.litAtTick.set(hub, world.tick);
  world.wick.lanternChanged(level.hubs[hub]);
  world.status.lives = world.catalog.balance.world.lives;
  beginRest(world);
  announce(world, { type: 'lanternLit', hub });
  if ('reward' in terms) {
    for (const player of defenders.filter(({ isCompanion }) => !isCompanion)) {
      deliver(world, terms.reward, player.bag, true);
      tell(world, player, { type: 'gained', from: 'lantern', items: terms.reward });
    }
  }
  if (hub === level.heart) win(world);
}

/** Wins the game, which unlocks the curse after this world's own. */
function win(world: World): void {
  const { status, catalog } = world;
  const { curses } = catalog.content;
  const opened = curses.findIndex(({ id }) => id === status.curse) + 2;
  status.cursesOpen = Math.max(status.cursesOpen, Math.min(curses.length, opened));
  status.wonAtTick = world.tick;
  world.record ??= crewRecord(world);
  announce(world, { type: 'won' });
}

/** A fill spares the open part of each hub that is lit or kindling. */
export const LANTERNS_ON_THE_GROUND: Occupants = {
  tiles: (world) => burningHubs(world).map(({ tile }) => ['a burning lantern', tile]),
  spared: (world) =>
    burningHubs(world).flatMap((hub) =>
      offsetsWithin(Math.ceil(hub.r / ROW_HEIGHT) + 1)
        .map((offset) => hub.tile + offset)
        .filter((tile) => distanceToTile(hub, tile) <= hub.r && world.terrain.dug.has(tile)),
    ),
  clearOut() {},
};

function burningHubs({ terrain, lanterns }: World): Hub[] {
  return terrain.generator.level.hubs.filter((_, hub) => lanterns[hub] >= Lantern.kindling);
}
