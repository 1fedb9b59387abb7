import type { Ground } from '../features/digging/dig-rules.ts';
import type { Enemy } from '../features/enemies/state.ts';
import type { Gravestone } from '../features/falling/state.ts';
import type { Stand } from '../features/lanterns/state.ts';
import type { ReadonlyTileMap } from '../hex/tile-map.ts';
import type { Items } from '../state/codecs.ts';
import type { Fixture } from './fixtures.ts';
import type { Crewmate, Self } from './player.ts';
import type { Status } from './status.ts';
import type { Transients } from './transients.ts';

/**
 * The game as one player knows it. The page, the bots and the shared rules read this, whether it is the server's World
 * or a replica of it. A replica holds the tiles, enemies, fixtures and transients near its player alone.
 */
export interface GameView extends Ground, Transients {
  readonly tick: number;
  readonly me: Self;
  /** Everyone online, `me` included. */
  readonly crew: ReadonlyMap<number, Crewmate>;
  readonly enemies: ReadonlyMap<number, Enemy>;
  readonly fixtures: ReadonlyTileMap<Fixture>;
  /** In a replica: those nearby, and the player's own wherever they are. */
  readonly graves: ReadonlyMap<number, Gravestone>;
  /** A `Lantern` state for each hub. */
  readonly lanterns: ArrayLike<number>;
  /** By hub. */
  readonly stands: ReadonlyMap<number, Stand>;
  readonly stash: Items;
  readonly status: Readonly<Status>;
}
