import type { WorldOptions } from '../../shared/game/status.ts';
import type { Action } from '../../shared/protocol/actions.ts';
import type { Input } from '../../shared/protocol/input.ts';
import type { Staging } from '../../shared/protocol/staging.ts';
import { removeEnemy } from '../features/enemies/enemies.ts';
import { isPeaceful } from '../features/enemies/spawning.ts';
import { beginCollapse } from '../features/falling/collapse.ts';
import type { World } from '../world/world.ts';
import { applyAction } from './actions.ts';
import { applyInput } from './player-input.ts';
import { join, leave, retire, setPresence } from './players.ts';
import { stage } from './staging/staging.ts';

/** All that enters a World from outside. Whoever makes one has validated it, and has checked who may send it. */
export type Command =
  | { type: 'join'; player: number; name: string }
  | { type: 'leave'; player: number }
  | { type: 'presence'; player: number; isAway: boolean }
  /** The player is no longer a member, and their things go to the stash. */
  | { type: 'retire'; player: number }
  /** Each input is one tick of walking and digging, so the caller must limit their rate. */
  | { type: 'input'; player: number; input: Input }
  | { type: 'action'; player: number; action: Action }
  | { type: 'options'; options: Partial<WorldOptions> }
  | { type: 'newGeneration' }
  | { type: 'stage'; staging: Staging };

const COMMANDS: { [Type in Command['type']]: (world: World, command: Extract<Command, { type: Type }>) => void } = {
  join: (world, { player, name }) => join(world, player, name),
  leave: (world, { player }) => leave(world, player),
  presence: (world, { player, isAway }) => setPresence(world, player, isAway),
  retire: (world, { player }) => retire(world, player),
  input(world, { player: id, input }) {
    const player = world.crew.get(id);
    if (player !== undefined) applyInput(world, player, input);
  },
  action(world, { player: id, action }) {
    const player = world.crew.get(id);
    if (player !== undefined) applyAction(world, player, action);
  },
  options(world, { options }) {
    world.status.options = { ...world.status.options, ...options };
    if (isPeaceful(world)) for (const enemy of world.enemies.values()) removeEnemy(world, enemy);
  },
  newGeneration: beginCollapse,
  stage: (world, { staging }) => stage(world, staging),
};

export function applyCommand(world: World, command: Command): void {
  COMMANDS[command.type](world, command as never);
}
