import { z } from 'zod';
import type { Catalog, ItemUse } from '../content/catalog.ts';
import type { Item } from '../content/item-schema.ts';
import { GAS, SPRING } from '../features/discoveries/state.ts';
import { buildExcavator, EXCAVATOR } from '../features/excavator/state.ts';
import { buildTorch, TORCH } from '../features/torches/state.ts';
import { buildWall, WALL } from '../features/walls/state.ts';
import type { Side } from '../hex/tile.ts';
import type { FixtureKind } from './fixture-kind.ts';

const FIXTURES = {
  wall: WALL,
  torch: TORCH,
  excavator: EXCAVATOR,
  spring: SPRING,
  gas: GAS,
};

type Codec = (typeof FIXTURES)[keyof typeof FIXTURES]['codec'];

export const fixtureCodec = z.discriminatedUnion(
  'kind',
  Object.values(FIXTURES).map(({ codec }) => codec) as [Codec, ...Codec[]],
);

/** What stands on an open tile: at most one on each. */
export type Fixture = z.output<Codec>;
export type FixtureOf<Kind extends Fixture['kind']> = Extract<Fixture, { kind: Kind }>;

export function kindOf(fixture: Fixture): FixtureKind {
  return FIXTURES[fixture.kind];
}

/** The fixture that placing an item makes, for each use that an item can have. Null where it cannot be placed. */
const BUILDERS: {
  [Kind in NonNullable<Item['use']>['kind']]: ((item: string, use: ItemUse<Kind>, side: Side) => Fixture) | null;
} = {
  food: null,
  ranged: null,
  root: null,
  torch: buildTorch,
  wall: buildWall,
  excavator: buildExcavator,
};

export function buildFixture(catalog: Catalog, item: string, side: Side): Fixture | undefined {
  const use = catalog.items.get(item)?.use;
  return use && BUILDERS[use.kind]?.(item, use as never, side);
}
