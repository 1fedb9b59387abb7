import type { Logger } from 'pino';
import { STOP_DEADLINE_MS } from '../../config.ts';
import type { Directory } from '../../room/directory.ts';
import type { Cluster, Topic } from '../../room/matchmaker.ts';
import { newStopId } from '../../store/stop-verdicts.ts';

export interface PlannedStop {
  id: string;
  /** How many processes follow the countdown. Each records a verdict under `id` when it stops. */
  processes: number;
  /** How long after the countdown a process may take to stop. */
  deadlineMs: number;
}

interface StopMessage {
  id: string;
  seconds: number;
}

/** The countdown to a stop, which every process of a cluster follows. A later one takes the place of an earlier. */
export class Countdown {
  /** In milliseconds since 1970. */
  stopsAtMs?: number;
  /**
   * The ids of every countdown that this process has followed, since a `stop` command may still wait on an earlier one.
   */
  readonly stopIds: string[] = [];
  private timer?: NodeJS.Timeout;
  private readonly topic: Topic<StopMessage>;

  constructor(
    cluster: Cluster,
    private readonly directory: Directory,
    private readonly log: Logger,
    private readonly onZero: () => void,
  ) {
    this.topic = cluster.join('countdown', (message) => this.follow(message));
  }

  async start(seconds: number): Promise<PlannedStop> {
    const message = { id: newStopId(), seconds };
    const others = await this.topic.tellOthers(message);
    this.follow(message);
    return { id: message.id, processes: others + 1, deadlineMs: STOP_DEADLINE_MS + 1000 };
  }

  private follow({ id, seconds }: StopMessage): void {
    this.stopIds.push(id);
    this.stopsAtMs = Date.now() + seconds * 1000;
    this.log.info({ seconds }, 'counting down to a stop');
    this.directory.countDownTo(this.stopsAtMs);
    clearTimeout(this.timer);
    this.timer = setTimeout(this.onZero, seconds * 1000);
  }
}
