import { breatheGas } from '../features/discoveries/gas.ts';
import { runDirector } from '../features/enemies/director.ts';
import { moveEnemies } from '../features/enemies/hunting.ts';
import { spawnEnemies } from '../features/enemies/spawning.ts';
import { advanceRevivalsAndFalls } from '../features/falling/falling.ts';
import { collectGravestones } from '../features/falling/gravestones.ts';
import { mendTheCrew } from '../features/health/mending.ts';
import { advanceStands } from '../features/lanterns/lanterns.ts';
import { countVotes } from '../features/ritual/ritual.ts';
import { moveShots } from '../features/shots/shots.ts';
import { advanceRecalls } from '../features/travel/travel.ts';
import { applyCommand, type Command } from './commands.ts';
import { restIdleHands } from './hands.ts';
import { runTimers } from './timers.ts';
import type { World } from './world.ts';

/** One tick of the game, in the order in which things happen. */
export function step(world: World, commands: readonly Command[]): void {
  world.tick++;
  for (const command of commands) applyCommand(world, command);
  if (world.crew.size === 0) return;
  restIdleHands(world);
  advanceRecalls(world);
  runTimers(world);
  runDirector(world);
  spawnEnemies(world);
  advanceStands(world);
  moveEnemies(world);
  moveShots(world);
  breatheGas(world);
  mendTheCrew(world);
  advanceRevivalsAndFalls(world);
  collectGravestones(world);
  countVotes(world);
}
