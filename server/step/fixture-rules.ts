import type { ItemUse } from '../../shared/content/catalog.ts';
import type { Item } from '../../shared/content/item-schema.ts';
import type { Fixture, FixtureOf } from '../../shared/game/fixtures.ts';
import type { Player } from '../../shared/game/player.ts';
import type { Side, Tile } from '../../shared/hex/tile.ts';
import {
  aimExcavator,
  buildExcavator,
  emptyHopper,
  fuelExcavator,
  runExcavator,
  switchExcavator,
} from '../features/excavator/excavator.ts';
import { buildTorch } from '../features/torches/torches.ts';
import { bindWall, buildWall, keepWallDamage, mendWall, repairWall, unbindWall } from '../features/walls/walls.ts';
import { liftFixture } from '../world/fixtures.ts';
import type { Editable } from '../world/tracked.ts';
import type { World } from '../world/world.ts';

interface FixtureRules<Kind extends Fixture> {
  /** What the fixture does when its tile's timer runs out. Null for a kind that never sets one. */
  onTimer: ((world: World, tile: Tile, fixture: Editable<Kind>) => void) | null;
  /** What else happens when a player takes the fixture up, besides getting its items. */
  onTakenUp: ((world: World, fixture: Kind) => void) | null;
}

const FIXTURE_RULES: { [Kind in Fixture['kind']]: FixtureRules<FixtureOf<Kind>> } = {
  wall: { onTimer: mendWall, onTakenUp: keepWallDamage },
  torch: { onTimer: null, onTakenUp: null },
  excavator: { onTimer: runExcavator, onTakenUp: null },
  spring: { onTimer: null, onTakenUp: null },
  gas: { onTimer: liftFixture, onTakenUp: null },
};

export function rulesOf(fixture: Fixture): FixtureRules<Fixture> {
  return FIXTURE_RULES[fixture.kind] as FixtureRules<Fixture>;
}

export type Builder<Use = unknown> = (
  world: World,
  item: string,
  site: { use: Use; builder: Player; side: Side },
) => Fixture;

/** For each use that an item can have: the fixture that placing it makes, or null where it cannot be placed. */
export const BUILDERS: { [Kind in NonNullable<Item['use']>['kind']]: Builder<ItemUse<Kind>> | null } = {
  food: null,
  ranged: null,
  root: null,
  torch: buildTorch,
  wall: buildWall,
  excavator: buildExcavator,
};

/** For each of `FIXTURE_ACTIONS`. */
export const FIXTURE_HANDLERS = {
  repairWall,
  bind: bindWall,
  unbind: unbindWall,
  aimExcavator,
  switchExcavator,
  fuelExcavator,
  emptyHopper,
};
