import { scorchEnemies } from '../features/charms/effects.ts';
import { shatterPieces } from '../features/cutting/cutting.ts';
import { mendPicks } from '../features/digging/picks.ts';
import { breatheGas } from '../features/discoveries/gas.ts';
import { runDirector } from '../features/enemies/director.ts';
import { moveEnemies } from '../features/enemies/hunting.ts';
import { releasePacks } from '../features/enemies/packs.ts';
import { spawnEnemies } from '../features/enemies/spawning.ts';
import { advanceRevivalsAndFalls } from '../features/falling/falling.ts';
import { collectGravestones } from '../features/falling/gravestones.ts';
import { mendTheCrew } from '../features/health/mending.ts';
import { advanceStands } from '../features/lanterns/stands.ts';
import { countVotes } from '../features/ritual/ritual.ts';
import { moveShots } from '../features/shots/shots.ts';
import { advanceRecalls } from '../features/travel/travel.ts';
import { growTunnelsShut } from '../features/twists/regrowth.ts';
import { burnSeams } from '../features/twists/seams.ts';
import { tendLamps } from '../features/wick/lamps.ts';
import type { World } from '../world/world.ts';
import { applyCommand, type Command } from './commands.ts';
import { restIdleHands } from './hands.ts';
import { runTimers } from './timers.ts';

/** One tick of the game, in the order in which things happen. */
export function step(world: World, commands: readonly Command[]): void {
  world.tick++;
  for (const command of commands) applyCommand(world, command);
  if (world.crew.size === 0) return;
  restIdleHands(world);
  advanceRecalls(world);
  runTimers(world);
  shatterPieces(world);
  burnSeams(world);
  growTunnelsShut(world);
  tendLamps(world);
  runDirector(world);
  spawnEnemies(world);
  advanceStands(world);
  releasePacks(world);
  moveEnemies(world);
  moveShots(world);
  scorchEnemies(world);
  breatheGas(world);
  mendTheCrew(world);
  mendPicks(world);
  advanceRevivalsAndFalls(world);
  collectGravestones(world);
  countVotes(world);
}
