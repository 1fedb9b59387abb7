import type { Content } from '../../shared/content/schema.ts';
import type { Status, WorldOptions } from '../../shared/game/status.ts';
import { ticksIn } from '../../shared/game/time.ts';
import { Generator } from '../../shared/worldgen/generator.ts';
import { createGenesis } from '../../shared/worldgen/genesis.ts';
import { Lantern } from '../../shared/zones/zone-grid.ts';
import { digTheLesson } from '../features/cutting/lesson.ts';
import { coreStateCodec } from '../world/core-state.ts';
import { secretHash } from '../world/secret-hash.ts';
import { untouchedWorld, type World } from '../world/world.ts';

/** What a crew takes from one world to its next. */
export type Legacy = Pick<Status, 'curse' | 'cursesOpen'>;

export interface WorldSeed {
  /** A 32-bit unsigned integer. */
  seed: number;
  /** Too long to guess, where players must not work out what the rock hides. */
  secret: string;
  options?: Partial<WorldOptions>;
  legacy?: Legacy;
}

export function createWorld(content: Content, { seed, secret, options, legacy }: WorldSeed): World {
  const generator = new Generator(createGenesis(content, seed));
  const core = coreStateCodec.decode({
    random: secretHash(secret, `random ${seed}`),
    status: { lives: content.balance.world.lives, ...legacy },
    phaseTicks: ticksIn(content.balance.director.restSeconds),
    lanterns: generator.level.hubs.map(() => Lantern.sealed),
  });
  core.status.options = { ...core.status.options, ...options };
  const world = untouchedWorld(content, generator, secret, core);
  digTheLesson(world);
  return world;
}
