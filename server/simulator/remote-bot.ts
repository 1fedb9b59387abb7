import { sleepOn } from '../../shared/clock.ts';
import { TICK_MS } from '../../shared/game/time.ts';
import { Refused } from '../../shared/protocol/refusals.ts';
import { Session } from '../../shared/replica/session.ts';
import type { Random } from '../../shared/worldgen/random.ts';
import type { Behaviour } from '../bots/behaviour.ts';
import { Bot } from '../bots/bot.ts';
import { Line } from './memory/line.ts';
import type { MemoryServer } from './memory/server.ts';

const RETRY_MS = 250;

interface Conditions {
  latencyMs: number;
  /** Whether the connection also jitters, stalls and breaks. */
  faults: boolean;
  random: Random;
}

/** A bot that plays as a page does, through a replica, the prediction and a line with a delay. */
export class RemoteBot {
  private readonly line: Line;
  private bot?: Bot;

  constructor(
    private readonly server: MemoryServer,
    readonly id: number,
    behaviour: Behaviour,
    private readonly conditions: Conditions,
  ) {
    const { latencyMs, faults, random } = conditions;
    this.line = new Line(server.clock, random, { latencyMs, jitterMs: faults ? random.between(0, 400) : 0 });
    this.join(behaviour).catch((error) => server.faults.push(error));
  }

  /** Call once a tick. */
  disturb(): void {
    const { faults, random } = this.conditions;
    if (faults && random.next() < 1 / 300) this.line.stall(random.between(100, 6000));
    if (faults && random.next() < 1 / 1500) this.line.cut();
  }

  private async join(behaviour: Behaviour): Promise<void> {
    const { server, line } = this;
    const request = { world: '', key: `Bot ${this.id}` };
    while (this.bot === undefined) {
      try {
        const session = await Session.joinThrough(server.gateway(line), request);
        this.bot = new Bot(session, request.key, server.clock.now() + line.random.between(0, TICK_MS - 1));
        this.bot.behaviour = behaviour;
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
        await sleepOn(server.clock, RETRY_MS);
      }
    }
  }
}
