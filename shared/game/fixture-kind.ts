import type { z } from 'zod';
import type { Catalog } from '../content/catalog.ts';
import type { Inventory } from '../state/codecs.ts';
import type { Cost } from './costs.ts';

/** What each kind of fixture must answer. The server's and the page's tables ask the rest. */
export interface FixtureKind<Codec extends z.ZodObject = z.ZodObject> {
  /** The fixture's state, with a literal `kind`. */
  codec: Codec;
  /** Whether a fill leaves the fixture standing, with a way to daylight. Otherwise it is taken apart into the stash. */
  isSpared: boolean;
  /** A machine shows on the world map from any distance. */
  isMachine: boolean;
  /** The items that it is made of, one of each. */
  parts(fixture: z.output<Codec>): string[];
  /** Where it keeps items. */
  inventories(fixture: z.output<Codec>): Inventory[];
  /** What was spent on it and comes back when it is taken apart. */
  refund(fixture: z.output<Codec>, catalog: Catalog): Cost;
  /** Whether the fixture is a link of the wick. A kind that can be has a `burning` field, which the wick maintains. */
  carriesFlame(fixture: z.output<Codec>): boolean;
}
