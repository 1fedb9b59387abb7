import { COMPANIONS } from '../../shared/features/companions/state.ts';
import type { Player } from '../../shared/game/player.ts';
import type { GameView } from '../../shared/game/view.ts';
import { distanceToTile } from '../../shared/hex/plane.ts';
import { TILE_SIZE, type Tile } from '../../shared/hex/tile.ts';
import { idleInput } from '../../shared/protocol/input.ts';
import { hash } from '../../shared/worldgen/random.ts';
import { Brain } from '../bots/brain.ts';
import { Follower } from '../bots/following/follower.ts';
import { COMPANION_HABITS } from '../bots/habits.ts';
import type { Command } from '../step/commands.ts';
import { viewOf } from '../world/views.ts';
import type { World } from '../world/world.ts';
import type { CommandSource, RunnerState } from './ports.ts';

const SEED_SALT = 54;
/** A ping this near to whoever made it calls every companion back. */
const RECALL_RADIUS = 1.5 * TILE_SIZE;
/** A companion is shown the enemies on its screen, and of a horde only the nearest. */
const SCREEN_RADIUS = 24 * TILE_SIZE;
const MAX_ENEMIES_SEEN = 24;

interface Companion {
  me: Player;
  view: GameView;
  enemies: Map<number, unknown>;
  brain: Brain<Follower>;
}

/**
 * Thinks for the companions that a World has seated. None of it is saved: a companion that is loaded or called again
 * looks about and carries on. It must be the last source, so that it hears the others' pings.
 */
export class Companions implements CommandSource {
  private readonly seated = new Map<number, Companion>();

  constructor(private readonly world: World) {}

  collect(commands: Command[], state: RunnerState): void {
    this.takeSeats();
    if (this.seated.size === 0 || state !== 'running') return;
    for (const command of commands)
      if (command.type === 'action' && command.action.type === 'ping') this.hear(command.player, command.action.tile);
    // Companions' commands go first, so that they act on the World that they saw, and none closes a cut that a person's
    // blow has just readied.
    commands.unshift(...[...this.seated.values()].flatMap((companion) => this.think(companion)));
  }

  private takeSeats(): void {
    const { world, seated } = this;
    for (const { id } of COMPANIONS) {
      const me = world.crew.get(id);
      if (me === undefined) seated.delete(id);
      else if (!seated.has(id)) {
        const enemies = new Map();
        const seed = hash(world.terrain.generator.genesis.seed, SEED_SALT, id);
        const brain = new Brain(COMPANION_HABITS, seed, (skills) => new Follower(skills));
        seated.set(id, { me, enemies, view: Object.assign(viewOf(world, me), { enemies }), brain });
      }
    }
  }

  /** A ping goes to the nearest companion that has no task yet, or else to the nearest. */
  private hear(player: number, tile: Tile): void {
    const person = this.world.crew.get(player);
    if (person === undefined) return;
    const all = [...this.seated.values()].sort((a, b) => distanceToTile(a.me, tile) - distanceToTile(b.me, tile));
    if (distanceToTile(person, tile) < RECALL_RADIUS && this.world.terrain.isOpen(tile))
      for (const { brain } of all) brain.role.hear(player);
    else (all.find(({ me, brain }) => me.hp > 0 && !brain.role.hasTask) ?? all[0]).brain.role.hear(player, tile);
  }

  private think({ me, view, enemies, brain }: Companion): Command[] {
    if (me.isAway) return [];
    const inSight = [...this.world.enemies.values()].filter(({ to }) => distanceToTile(me, to) < SCREEN_RADIUS);
    if (inSight.length > MAX_ENEMIES_SEEN) inSight.sort((a, b) => distanceToTile(me, a.to) - distanceToTile(me, b.to));
    enemies.clear();
    for (const enemy of inSight.slice(0, MAX_ENEMIES_SEEN)) enemies.set(enemy.id, enemy);
    const commands: Command[] = [];
    const input = { ...idleInput(), facing: me.facing };
    brain.think(view, { input, act: (action) => void commands.push({ type: 'action', player: me.id, action }) });
    return [...commands, { type: 'input', player: me.id, input }];
  }
}
