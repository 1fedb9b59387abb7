import { z } from 'zod';
import { GAS, SPRING } from '../features/discoveries/state.ts';
import { EXCAVATOR, EXCAVATOR_ACTIONS } from '../features/excavator/state.ts';
import { TORCH } from '../features/torches/state.ts';
import { WALL_ACTIONS } from '../features/walls/messages.ts';
import { WALL } from '../features/walls/state.ts';
import type { Frozen } from '../state/codecs.ts';
import type { FixtureKind } from './fixture-kind.ts';

const FIXTURES = {
  wall: WALL,
  torch: TORCH,
  excavator: EXCAVATOR,
  spring: SPRING,
  gas: GAS,
};

/** What players can do to a fixture, besides placing and removing it. */
export const FIXTURE_ACTIONS = [...WALL_ACTIONS, ...EXCAVATOR_ACTIONS] as const;

type Codec = (typeof FIXTURES)[keyof typeof FIXTURES]['codec'];

export const fixtureCodec = z.discriminatedUnion(
  'kind',
  Object.values(FIXTURES).map(({ codec }) => codec) as [Codec, ...Codec[]],
);

/** What stands on an open tile: at most one on each. */
export type Fixture = Frozen<z.output<Codec>>;
export type FixtureOf<Kind extends Fixture['kind']> = Extract<Fixture, { kind: Kind }>;

export function fixtureKindOf(fixture: Fixture): FixtureKind {
  return FIXTURES[fixture.kind];
}
