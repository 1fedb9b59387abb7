import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Logger, pino } from 'pino';
import SonicBoom from 'sonic-boom';

const MAX_WAITING_BYTES = 2 ** 20;
const LAST_LINES_WAIT_MS = 1000;

/** The server's standard output. */
export interface Output {
  log: Logger;
  /** Prints for the person at a terminal, outside the log. */
  print(text: string): void;
  /** Gives the reader a moment to take the last lines. */
  end(): Promise<unknown>;
}

/**
 * Logs JSON lines, or plain ones on a terminal. Writing never waits: while the reader is paused or gone, or its disk is
 * full, lines are kept up to a limit, and the rest are dropped and counted.
 */
export async function openOutput(level: string): Promise<Output> {
  const format = process.stdout.isTTY
    ? (await import('pino-pretty')).prettyFactory({ singleLine: true })
    : (line: string) => line;
  // Not `pino.destination`, which at exit waits for ever for a paused reader.
  const stream = new SonicBoom({ fd: 1, sync: false, maxLength: MAX_WAITING_BYTES }).on('error', () => {});
  const log = pino(
    {
      level,
      base: null,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
    },
    { write: (line) => void stream.write(format(line)) },
  );
  let dropped = 0;
  stream.on('drop', () => dropped++);
  stream.on('drain', () => {
    if (dropped > 0) log.warn({ count: dropped }, 'dropped lines of the log, because its reader did not keep up');
    dropped = 0;
  });
  return {
    log,
    print: (text) => void stream.write(text),
    end() {
      const closed = once(stream, 'close').catch(() => {});
      log.level = 'silent';
      stream.end();
      return Promise.race([closed, sleep(LAST_LINES_WAIT_MS)]);
    },
  };
}
