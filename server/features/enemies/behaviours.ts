import type { EnemyKind } from '../../../shared/features/enemies/content.ts';
import { type Attack, BITE_TILES, type ServerEnemy } from '../../../shared/features/enemies/state.ts';
import { centreOf, distanceToTile } from '../../../shared/hex/plane.ts';
import { TILE_SIZE, type Tile } from '../../../shared/hex/tile.ts';
import type { World } from '../../world/world.ts';
import { VOLLEY_TILES } from './attacks.ts';

const VOLLEY_CHANCE = 0.2;

/** All that makes one kind of enemy play differently from another, besides its numbers. */
interface BehaviourRules {
  /** The attack to signal at a player who is this many tiles away, on the tile `aim`, if any. */
  attackAt(world: World, enemy: ServerEnemy, tiles: number, aim: Tile): Attack | undefined;
  attackOnWalls: Attack;
  /** It goes for any wall beside it, and not just one in its way. */
  seeksWalls: boolean;
  /** After an attack it backs away from a player who is fewer steps away than this. */
  comfortSteps: number;
  /** After an attack it walks on instead, or one whose shots a corner stops would block a tunnel for ever. */
  closeInChance: number;
}

const SWARMER: BehaviourRules = {
  attackAt: (_, { kind }, tiles) => (tiles <= kind.rangeTiles ? 'bite' : undefined),
  attackOnWalls: 'bite',
  seeksWalls: false,
  comfortSteps: 0,
  closeInChance: 0,
};

export const BEHAVIOURS: Record<EnemyKind['behaviour'], BehaviourRules> = {
  swarmer: SWARMER,
  breaker: { ...SWARMER, seeksWalls: true },
  charger: {
    ...SWARMER,
    attackAt: (_, { kind }, tiles) => (tiles > kind.rangeTiles ? undefined : tiles > BITE_TILES ? 'charge' : 'bite'),
  },
  spitter: {
    ...SWARMER,
    attackAt: (_, { kind }, tiles) => (tiles <= kind.rangeTiles ? 'spit' : undefined),
    attackOnWalls: 'spit',
    comfortSteps: 3,
    closeInChance: 0.35,
  },
  guardian: {
    ...SWARMER,
    attackAt(world, { kind, to }, tiles, aim) {
      const isEager = tiles <= VOLLEY_TILES && world.random.next() < VOLLEY_CHANCE;
      if (tiles > kind.rangeTiles && !isEager) return undefined;
      return distanceToTile(centreOf(aim), to) > kind.rangeTiles * TILE_SIZE ? 'volley' : 'slam';
    },
    attackOnWalls: 'slam',
  },
};
