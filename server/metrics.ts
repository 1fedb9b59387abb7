import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Counter, exponentialBuckets, Gauge, Histogram, Registry } from 'prom-client';
import type { LoggedRefusal } from './log/refusal-log.ts';

const SLOW_GAUGE_WAIT_MS = 250;

/**
 * The bounds run from 0.1 ms to about a second, each a fifth above the last, so that a percentile can be read off them.
 */
export const LATENCY_BUCKETS = exponentialBuckets(0.0001, 1.2, 52).map((bound) => Number(bound.toPrecision(3)));

const ROUND_TRIP_BUCKETS = [0.01, 0.025, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.6, 1, 2, 4];

/** What `/metrics` shows. Nothing here runs a timer: each figure is counted in passing, or read when asked for. */
export class Metrics {
  readonly registry = new Registry();
  readonly tickSeconds = this.histogram('deepwick_tick_seconds', 'From when a tick was due until its patch was sent');
  readonly roundTripSeconds = this.histogram(
    'deepwick_player_round_trip_seconds',
    "Players' round trips, by a ping every two seconds",
    ROUND_TRIP_BUCKETS,
  );
  readonly loopDelaySeconds = this.histogram('deepwick_event_loop_delay_seconds', "How late the game's timers fired");
  readonly drops = this.tally('deepwick_dropped_connections_total', "Players' connections that were lost");
  readonly droppedInputs = this.tally('deepwick_dropped_inputs_total', 'Inputs that came too late to be run');
  /** Every refusal passes through here, on its way to the count and the log. */
  readonly refusals = {
    inc: (refusal: LoggedRefusal): void => {
      this.refusalCounts.inc({ reason: refusal.reason });
      this.onRefusal?.(refusal);
    },
  };
  private readonly refusalCounts = new Counter({
    name: 'deepwick_refusals_total',
    help: 'Requests refused and connections cut, by reason',
    labelNames: ['reason'],
    registers: [this.registry],
  });
  private readonly sockets = new Set<Socket>();
  private readonly closedBytes = { bytesWritten: 0, bytesRead: 0 };

  constructor(private readonly onRefusal?: (refusal: LoggedRefusal) => void) {
    const bytes = (way: 'bytesWritten' | 'bytesRead'): number =>
      [...this.sockets].reduce((sum, socket) => sum + socket[way], this.closedBytes[way]);
    const listeners = (): number => process.eventNames().reduce((sum, name) => sum + process.listenerCount(name), 0);
    this.counter('deepwick_sent_bytes_total', 'Bytes sent on game sockets', () => bytes('bytesWritten'));
    this.counter('deepwick_received_bytes_total', 'Bytes received on game sockets', () => bytes('bytesRead'));
    this.counter('process_cpu_seconds_total', 'User and system time of all threads', () => {
      const { user, system } = process.cpuUsage();
      return (user + system) / 1e6;
    });
    this.gauge('process_resident_memory_bytes', 'Resident memory', () => process.memoryUsage.rss());
    this.gauge('nodejs_heap_used_bytes', "The main thread's heap and its buffers", () => {
      const { heapUsed, arrayBuffers } = process.memoryUsage();
      return heapUsed + arrayBuffers;
    });
    this.gauge(
      'nodejs_timers',
      'Timers that keep the process awake',
      () => process.getActiveResourcesInfo().filter((kind) => kind === 'Timeout').length,
    );
    this.gauge('nodejs_listeners', 'Listeners on the process and on game sockets', () =>
      [...this.sockets].reduce((sum, socket) => sum + socket.listenerCount('close'), listeners()),
    );
  }

  countBytesOf(socket: Socket): void {
    this.sockets.add(socket);
    socket.once('close', () => {
      this.sockets.delete(socket);
      this.closedBytes.bytesWritten += socket.bytesWritten;
      this.closedBytes.bytesRead += socket.bytesRead;
    });
  }

  gauge(name: string, help: string, read: () => number): void {
    const gauge: Gauge = new Gauge({ name, help, registers: [this.registry], collect: () => gauge.set(read()) });
  }

  /**
   * A gauge that is read from the database. A scrape waits only a moment for it, and otherwise shows the last value.
   */
  slowGauge(name: string, help: string, read: () => Promise<number>): void {
    let reading: Promise<void> | undefined;
    const collect = async (): Promise<void> => {
      reading ??= read()
        .then((value) => gauge.set(value))
        .catch(() => {})
        .then(() => {
          reading = undefined;
        });
      await Promise.race([reading, sleep(SLOW_GAUGE_WAIT_MS, undefined, { ref: false })]);
    };
    const gauge: Gauge = new Gauge({ name, help, registers: [this.registry], collect });
  }

  /** Facts as the labels of a gauge that is always 1. */
  info(name: string, help: string, labels: Record<string, string>): void {
    new Gauge({ name, help, labelNames: Object.keys(labels), registers: [this.registry] }).set(labels, 1);
  }

  counter(name: string, help: string, read: () => number): void {
    const collect = (): void => {
      counter.reset();
      counter.inc(read());
    };
    const counter: Counter = new Counter({ name, help, registers: [this.registry], collect });
  }

  private tally(name: string, help: string): Counter {
    return new Counter({ name, help, registers: [this.registry] });
  }

  private histogram(name: string, help: string, buckets = LATENCY_BUCKETS): Histogram {
    return new Histogram({ name, help, buckets, registers: [this.registry] });
  }
}
