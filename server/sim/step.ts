import { applyAction } from './actions.ts';
import type { Command } from './commands.ts';
import { direct } from './director.ts';
import { removeEnemy } from './enemies.ts';
import { moveEnemies } from './enemy-moves.ts';
import { tendTheDown } from './falling.ts';
import { collectGraves } from './graves.ts';
import { applySurroundings } from './health.ts';
import { advanceStands } from './lanterns.ts';
import { applyInput, join, leave, restIdleHands } from './players.ts';
import { countVotes } from './ritual.ts';
import { moveShots } from './shots.ts';
import { isPeaceful, keepHorde, spawnEnemies } from './spawning.ts';
import { stage } from './staging.ts';
import { runTimers } from './timers.ts';
import { advanceRecalls } from './travel.ts';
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
