import type { Player } from '../../shared/game/player.ts';
import type { GameView } from '../../shared/game/view.ts';
import type { Heading } from '../../shared/hex/plane.ts';
import type { Action } from '../../shared/protocol/actions.ts';
import { idleInput } from '../../shared/protocol/input.ts';
import type { Behaviour } from '../bots/behaviour.ts';
import type { Command } from '../step/commands.ts';
import { viewOf } from '../world/views.ts';
import type { World } from '../world/world.ts';

/** Bots that play a World directly, with no network between. */
export class BotCrew {
  private readonly bots: { id: number; think: Behaviour; facing: Heading }[];
  private readonly views = new WeakMap<Player, GameView>();

  constructor(
    readonly ids: readonly number[],
    behaviourOf: (id: number) => Behaviour,
  ) {
    this.bots = ids.map((id) => ({ id, think: behaviourOf(id), facing: idleInput().facing }));
  }

  /** Adds what each bot that is online does in this tick. */
  play(world: World, commands: Command[]): void {
    for (const bot of this.bots) {
      const me = world.crew.get(bot.id);
      if (me === undefined) continue;
      const input = idleInput();
      input.facing = bot.facing;
      const act = (action: Action): void => void commands.push({ type: 'action', player: bot.id, action });
      bot.think(this.viewFor(world, me), { input, act });
      bot.facing = input.facing;
      commands.push({ type: 'input', player: bot.id, input });
    }
  }

  private viewFor(world: World, me: Player): GameView {
    let view = this.views.get(me);
    if (view === undefined) {
      view = viewOf(world, me);
      this.views.set(me, view);
    }
    return view;
  }
}
