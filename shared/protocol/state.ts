import { type SchemaType, schema, t } from '@colyseus/schema';

/*
 * The room's state: a small projection of the World. What changes many times a second is packed into single integers
 * in flat maps, at 4 to 6 bytes a change; `packing.ts` has the layouts. Map keys are ids or cells, as text.
 */

export const GraveState = schema({ tile: t.uint32(), owner: t.uint16(), name: t.string() }, 'Grave');
export type GraveState = SchemaType<typeof GraveState>;

export const ShotState = schema(
  { x: t.int32(), y: t.int16(), heading: t.uint8(), unitsPerTick: t.uint8(), since: t.uint32(), hostile: t.boolean() },
  'Shot',
);
export type ShotState = SchemaType<typeof ShotState>;

/** It is in the state only while a client has it in view. */
export const ChunkState = schema(
  {
    /** A bit for each cell. Missing words at the end are zero. */
    dug: t.array('uint32'),
    marks: t.map('uint16'),
    fixtures: t.map('string'),
    /** An enemy has an entry in both, in the chunk of the tile that it is leaving. */
    courses: t.map('uint16'),
    bodies: t.map('uint32'),
    shots: t.map(ShotState),
    graves: t.map(GraveState),
  },
  'Chunk',
);
export type ChunkState = SchemaType<typeof ChunkState>;

export const CrewmateState = schema(
  {
    name: t.string(),
    region: t.uint16(),
    tool: t.string(),
    hp: t.uint16(),
    downTicks: t.uint32(),
    reviveTicks: t.uint32(),
    recallTicks: t.uint32(),
  },
  'Crewmate',
);
export type CrewmateState = SchemaType<typeof CrewmateState>;

/** Seen by one client alone. */
export const OwnState = schema(
  {
    /** How many of this connection's inputs the server is done with, modulo 256. */
    ack: t.uint8().default(0),
    bag: t.map('number'),
    picks: t.map('number'),
    graves: t.map(GraveState),
  },
  'Own',
);
export type OwnState = SchemaType<typeof OwnState>;

export const StatusState = schema(
  {
    difficulty: t.string(),
    /** 0 is off, 1 is on, 2 leaves it to the difficulty. */
    caveIns: t.uint8(),
    maxPlayers: t.uint8(),
    phase: t.string(),
    pressureTenths: t.uint32(),
    lives: t.uint32(),
    generation: t.uint32(),
    rituals: t.uint32(),
    digFront: t.uint32(),
    wonAtTick: t.uint32(),
    /** JSON. */
    vote: t.string(),
    shaking: t.boolean().default(false),
    saveFailing: t.boolean().default(false),
  },
  'Status',
);
export type StatusState = SchemaType<typeof StatusState>;

export const WorldState = schema(
  {
    /** The tick in two parts, since only the low byte changes with each patch. */
    tickLow: t.uint8().default(0),
    tickHigh: t.uint32().default(0),
    status: t.ref(StatusState),
    poses: t.map('uint32'),
    crew: t.map(CrewmateState),
    lanterns: t.array('uint8'),
    stands: t.map('uint16'),
    stash: t.map('number'),
    chunks: t.map(ChunkState).view(),
    own: t.map(OwnState).view(),
  },
  'World',
);
export type WorldState = SchemaType<typeof WorldState>;
