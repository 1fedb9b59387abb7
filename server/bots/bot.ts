import { TICK_MS } from '../../shared/game/time.ts';
import type { GameView } from '../../shared/game/view.ts';
import type { Endpoint } from '../../shared/protocol/api-client.ts';
import { idleInput } from '../../shared/protocol/input.ts';
import { newSecret } from '../../shared/protocol/links.ts';
import { type Probes, Session } from '../../shared/replica/session.ts';
import type { Behaviour, Controls } from './behaviour.ts';

export interface BotOptions extends Probes {
  world: string;
  /** A newcomer needs the invite and a name; a member, their key. */
  invite?: string;
  name?: string;
  key?: string;
  /** Called each tick with how late this process ran it. */
  onTick?(lateMs: number): void;
}

/** Further behind than this, a bot skips ticks instead of sending them in one burst. */
const MAX_LATE_MS = 10 * TICK_MS;

/** The headless player: a real client, which plays by a `Behaviour` on a fixed schedule, however slow the server is. */
export class Bot {
  /** Change it at any time. Without one the bot stands still and sends nothing. */
  behaviour?: Behaviour;
  private readonly controls: Controls;
  private cancel?: () => void;

  /** The bot's ticks begin at `dueMs`, on the session's clock. */
  constructor(
    readonly session: Session,
    readonly key: string,
    private dueMs: number,
    private readonly onTick?: (lateMs: number) => void,
  ) {
    this.controls = { input: session.input, act: (action) => session.act(action) };
    this.schedule();
  }

  /** Rejects with `Refused`. */
  static async join(
    server: Endpoint,
    { world, invite, name = 'Bot', key = newSecret(), onTick, ...probes }: BotOptions,
  ): Promise<Bot> {
    const session = await Session.join(server, { world, key, invite, playerName: name }, probes);
    return new Bot(session, key, Math.ceil(session.clock.now() + Math.random() * TICK_MS), onTick);
  }

  get view(): GameView {
    return this.session.view;
  }

  async leave(): Promise<void> {
    this.cancel?.();
    await this.session.leave();
  }

  private schedule(): void {
    this.cancel = this.session.clock.at(this.dueMs, () => this.tick());
  }

  private tick(): void {
    const { session } = this;
    if (session.link.state === 'closed') return;
    const nowMs = session.clock.now();
    this.onTick?.(nowMs - this.dueMs);
    if (nowMs - this.dueMs > MAX_LATE_MS) this.dueMs = Math.floor(nowMs);
    do {
      Object.assign(session.input, idleInput(), { facing: session.input.facing });
      if (session.link.state === 'open') this.behaviour?.(session.view, this.controls);
      session.advance(this.dueMs);
      this.dueMs += TICK_MS;
    } while (this.dueMs <= nowMs);
    this.schedule();
  }
}
