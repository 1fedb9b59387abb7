import { direct } from '../features/enemies/director.ts';
import { removeEnemy } from '../features/enemies/enemies.ts';
import { moveEnemies } from '../features/enemies/hunting.ts';
import { isPeaceful, keepHorde, spawnEnemies } from '../features/enemies/spawning.ts';
import { tendTheDown } from '../features/falling/falling.ts';
import { collectGraves } from '../features/falling/gravestones.ts';
import { applySurroundings } from '../features/health/health.ts';
import { advanceStands } from '../features/lanterns/lanterns.ts';
import { countVotes } from '../features/ritual/ritual.ts';
import { moveShots } from '../features/shots/shots.ts';
import { advanceRecalls } from '../features/travel/travel.ts';
import { stage } from '../staging/staging.ts';
import { applyAction } from './actions.ts';
import type { Command } from './commands.ts';
import { applyInput, join, leave, restIdleHands } from './players.ts';
import { runTimers } from './timers.ts';
import { beginCollapse } from './upheaval.ts';
import type { World } from './world.ts';

/** One tick of the game, in the order in which things happen. */
export function step(world: World, commands: readonly Command[]): void {
  world.tick++;
  for (const command of commands) obey(world, command);
  if (world.crew.size === 0) return;
  restIdleHands(world);
  advanceRecalls(world);
  runTimers(world);
  direct(world);
  spawnEnemies(world);
  keepHorde(world);
  advanceStands(world);
  moveEnemies(world);
  moveShots(world);
  applySurroundings(world);
  tendTheDown(world);
  collectGraves(world);
  countVotes(world);
}

function obey(world: World, command: Command): void {
  switch (command.type) {
    case 'input':
    case 'action': {
      const player = world.crew.get(command.player);
      if (player === undefined) break;
      if (command.type === 'input') applyInput(world, player, command.input);
      else applyAction(world, player, command.action);
      break;
    }
    case 'join':
      join(world, command.player, command.name);
      break;
    case 'leave':
      leave(world, command.player);
      break;
    case 'options':
      Object.assign(world.status.options, command.options);
      if (isPeaceful(world)) for (const foe of world.enemies.values()) removeEnemy(world, foe);
      break;
    case 'newGeneration':
      beginCollapse(world);
      break;
    case 'stage':
      stage(world, command.staging);
      break;
  }
}
