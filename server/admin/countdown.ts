import type { Logger } from 'pino';
import type { Directory } from '../room/directory.ts';
import { joinTopic } from '../room/matchmaker.ts';

/** The countdown to a stop, which every process of a cluster follows. A later one takes the place of an earlier. */
export class Countdown {
  /** In milliseconds since 1970. */
  stopsAtMs?: number;
  private timer?: NodeJS.Timeout;
  private readonly tellOthers = joinTopic<number>('countdown', (seconds) => this.follow(seconds));

  constructor(
    private readonly directory: Directory,
    private readonly log: Logger,
    private readonly onZero: () => void,
  ) {}

  /** Gives when it ends. */
  start(seconds: number): number {
    this.tellOthers(seconds);
    return this.follow(seconds);
  }

  private follow(seconds: number): number {
    this.stopsAtMs = Date.now() + seconds * 1000;
    this.log.info({ seconds }, 'counting down to a stop');
    this.directory.countDownTo(this.stopsAtMs);
    clearTimeout(this.timer);
    this.timer = setTimeout(this.onZero, seconds * 1000);
    return this.stopsAtMs;
  }
}
