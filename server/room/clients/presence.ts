import { TICKS_PER_SECOND } from '../../../shared/game/time.ts';
import type { Command } from '../../step/commands.ts';
import type { World } from '../../world/world.ts';

/**
 * A player is away after this much silence, and can be hit until then. A page that shows the game sends a heartbeat
 * more than twice a second.
 */
const AWAY_AFTER_TICKS = TICKS_PER_SECOND;

/**
 * Tracks which players are watching their screens. It goes by player and not by connection, so that neither a second
 * tab nor a reconnection makes anyone safe sooner than silence does.
 */
export class Presence {
  private readonly players = new Map<number, { unseenTicks: number; isInMenu: boolean }>();

  constructor(private readonly world: World) {}

  /** Whether the World should pause: it knows that everyone is away, or its only person has the menu open. */
  get asksToWait(): boolean {
    const { players, world } = this;
    for (const [player, { unseenTicks, isInMenu }] of players) {
      const isAway = unseenTicks >= AWAY_AFTER_TICKS && world.crew.get(player)?.isAway;
      if (!isAway && !(isInMenu && players.size === 1)) return false;
    }
    return players.size > 0;
  }

  /** Whoever enters the World is away until their page has drawn it. */
  arrive(player: number): void {
    if (!this.players.has(player)) this.players.set(player, { unseenTicks: AWAY_AFTER_TICKS, isInMenu: false });
  }

  /** Call when a player has done something, or their page has sent a heartbeat. */
  hear(player: number, isInMenu?: boolean): void {
    const known = this.players.get(player);
    if (known === undefined) return;
    known.unseenTicks = 0;
    known.isInMenu = isInMenu ?? known.isInMenu;
  }

  forget(player: number): void {
    this.players.delete(player);
  }

  /** Call once a tick, after the joins and before the inputs. */
  collect(commands: Command[], mayTell: boolean): void {
    for (const [player, known] of this.players) {
      const isAway = known.unseenTicks++ >= AWAY_AFTER_TICKS;
      const shown = this.world.crew.get(player);
      if (shown === undefined || (mayTell && shown.isAway !== isAway))
        commands.push({ type: 'presence', player, isAway });
    }
  }
}
