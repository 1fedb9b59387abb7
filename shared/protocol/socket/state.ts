import { type SchemaType, schema, t } from '@colyseus/schema';
import type { z } from 'zod';
import { gravestoneCodec } from '../../features/falling/state.ts';
import { standCodec } from '../../features/lanterns/state.ts';
import { type Fixture, fixtureCodec } from '../../game/fixtures.ts';
import { crewmateFields, ownFields } from '../../game/player.ts';
import { statusCodec } from '../../game/status.ts';
import { forEachTransient, TRANSIENTS } from '../../game/transients.ts';
import { WireForm } from '../../state/wire.ts';

/*
 * The room's state: a small projection of the World. Tiles are packed by hand into integers, and all else takes its form
 * from its codec. Map keys are ids or cells. What changes many times a second is not here, but in `motion.ts`.
 */

export const WIRE = {
  status: new WireForm(statusCodec, { isUpdatedInPlace: true }),
  crewmate: new WireForm(crewmateFields, { isUpdatedInPlace: true }),
  own: new WireForm(ownFields, { isUpdatedInPlace: true }),
  stand: new WireForm(standCodec, { isUpdatedInPlace: true }),
  ...forEachTransient((name) => new WireForm<object>(TRANSIENTS[name].codec)),
  gravestone: new WireForm(gravestoneCodec),
};

export const StandState = schema(WIRE.stand.fields(), 'Stand');
export const TRANSIENT_STATES = forEachTransient((name) => schema(WIRE[name].fields(), name));
export const GravestoneState = schema(WIRE.gravestone.fields(), 'Gravestone');

/** Each kind of fixture has a subclass, which stands for its `kind`. A fixture that changes is sent anew. */
const FixtureState = schema({}, 'Fixture');
type FixtureState = SchemaType<typeof FixtureState>;

const FIXTURE_FORMS = fixtureCodec.options.map((codec: z.ZodObject) => {
  const { value: kind } = codec.shape.kind as z.ZodLiteral<Fixture['kind']>;
  const form = new WireForm<object>(codec.omit({ kind: true }));
  return { kind, form, State: FixtureState.extend(form.fields(), kind) };
});

export function writeFixture(fixture: Fixture): FixtureState {
  const [{ form, State }] = FIXTURE_FORMS.filter(({ kind }) => kind === fixture.kind);
  return form.write(new State(), fixture);
}

export function readFixture(state: FixtureState): Fixture {
  const [{ kind, form }] = FIXTURE_FORMS.filter(({ State }) => state instanceof State);
  return { kind, ...form.read(state) } as Fixture;
}

/** A chunk's state, which exists only while a client has the chunk in view. */
export const ChunkState = schema(
  {
    /** A bit for each cell. Missing words at the end are zero. */
    dug: t.array('uint32'),
    marks: t.map('uint16'),
    fixtures: t.map(FixtureState),
    ...forEachTransient((name) => t.map(TRANSIENT_STATES[name])),
    graves: t.map(GravestoneState),
  },
  'Chunk',
);
export type ChunkState = SchemaType<typeof ChunkState>;

export const CrewmateState = schema(WIRE.crewmate.fields(), 'Crewmate');
export type CrewmateState = SchemaType<typeof CrewmateState>;

/** Seen by one client alone. */
export const OwnState = schema(
  {
    ...WIRE.own.fields(),
    graves: t.map(GravestoneState),
  },
  'Own',
);
export type OwnState = SchemaType<typeof OwnState>;

export const StatusState = schema(
  {
    ...WIRE.status.fields(),
    rituals: t.uint32(),
    shaking: t.boolean().default(false),
    saveFailing: t.boolean().default(false),
    waiting: t.boolean().default(false),
  },
  'Status',
);

export const WorldState = schema(
  {
    status: t.ref(StatusState),
    crew: t.map(CrewmateState),
    lanterns: t.array('uint8'),
    stands: t.map(StandState),
    stash: t.map('number'),
    chunks: t.map(ChunkState).view(),
    own: t.map(OwnState).view(),
  },
  'World',
);
export type WorldState = SchemaType<typeof WorldState>;
