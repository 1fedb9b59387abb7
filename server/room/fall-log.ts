import type { Logger } from 'pino';
import type { World } from '../world/world.ts';
import type { Connections } from './clients/connections.ts';

/** Logs each fall, with what put the player down and the state of their connection at that moment. */
export class FallLog {
  private readonly lastDowns = new Map<number, { cause: string; lagMs: number; pingMs?: number }>();

  constructor(
    private readonly world: World,
    private readonly connections: Connections,
    private readonly log: Logger,
  ) {}

  /** Call once for each set of the World's changes. */
  noteChanges(): void {
    const { downs, crewEvents } = this.world.changes;
    for (const { player, ...down } of downs)
      this.lastDowns.set(player, { ...down, pingMs: new Map(this.connections.roundTrips()).get(player) });
    for (const event of crewEvents) {
      if (event.type !== 'fell') continue;
      const down = this.lastDowns.get(event.player) ?? { cause: 'they were down when the world was loaded' };
      this.log.info({ player: event.player, playerName: event.name, tick: this.world.tick, ...down }, 'fell');
    }
  }
}
