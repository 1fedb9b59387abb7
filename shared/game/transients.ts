import type { z } from 'zod';
import { pieceCodec } from '../features/cutting/state.ts';
import { shotCodec } from '../features/shots/state.ts';
import { fuseCodec } from '../features/twists/state.ts';
import { type Tile, tileUnder } from '../hex/tile.ts';

interface TransientKind<Codec extends z.ZodObject> {
  /** What clients are sent. */
  codec: Codec;
  /** The thing is sent to the clients that have this tile in view. */
  tileOf(thing: z.output<Codec>): Tile;
}

const kind = <Codec extends z.ZodObject>(definition: TransientKind<Codec>): TransientKind<Codec> => definition;

/** Things that last a moment and never change, so each is sent once. The World and a replica hold each kind by id. */
export const TRANSIENTS = {
  shots: kind({ codec: shotCodec, tileOf: ({ x, y }) => tileUnder(x, y) }),
  pieces: kind({ codec: pieceCodec, tileOf: ({ tile }) => tile }),
  fuses: kind({ codec: fuseCodec, tileOf: ({ tile }) => tile }),
};

export type TransientName = keyof typeof TRANSIENTS;
export type Transients = {
  readonly [Name in TransientName]: ReadonlyMap<number, z.output<(typeof TRANSIENTS)[Name]['codec']>>;
};

export const TRANSIENT_NAMES = Object.keys(TRANSIENTS) as TransientName[];

export function forEachTransient<T>(make: (name: TransientName) => T): Record<TransientName, T> {
  return Object.fromEntries(TRANSIENT_NAMES.map((name) => [name, make(name)])) as Record<TransientName, T>;
}

export function tileOfTransient(name: TransientName, thing: object): Tile {
  return TRANSIENTS[name].tileOf(thing as never);
}
