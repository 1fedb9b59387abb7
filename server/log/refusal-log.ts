import type { Logger } from 'pino';
import type { RefusalCount } from '../../shared/protocol/operator.ts';
import { ThrottledLines } from './throttled-lines.ts';

const WINDOW_MS = 10_000;
const NO_WEBSOCKET =
  "a player's WebSocket does not get through; make the proxy or tunnel pass on the Upgrade and Connection headers";

/** A refusal as it is logged. It holds no text that a stranger chose. */
export type LoggedRefusal = Pick<RefusalCount, 'reason' | 'route' | 'address' | 'world' | 'worldName' | 'playerName'>;

/** Logs refusals, and keeps a count of each reason for the operator. */
export class RefusalLog {
  /** Called with each line, to pass it on to a cluster's other processes. */
  onLine?: (line: RefusalCount) => void;
  private readonly byReason = new Map<string, RefusalCount>();
  private readonly lines = new ThrottledLines<Omit<RefusalCount, 'count'>>(WINDOW_MS, ({ atMs, ...refusal }, count) => {
    if (refusal.reason === 'no-websocket') this.log.warn({ ...refusal, count }, NO_WEBSOCKET);
    else this.log.info({ ...refusal, count }, 'refused');
    this.onLine?.({ ...refusal, count, atMs });
  });

  constructor(private readonly log: Logger) {}

  get latest(): RefusalCount[] {
    return [...this.byReason.values()].sort((a, b) => b.atMs - a.atMs);
  }

  add(refusal: LoggedRefusal): void {
    const entry = { ...refusal, atMs: Date.now() };
    this.count({ ...entry, count: 1 });
    this.lines.add(refusal.reason, entry);
  }

  count(more: RefusalCount): void {
    const known = this.byReason.get(more.reason) ?? { ...more, count: 0 };
    this.byReason.set(more.reason, { ...(more.atMs < known.atMs ? known : more), count: known.count + more.count });
  }

  flush(): void {
    this.lines.flush();
  }
}
