import { setTimeout as sleep } from 'node:timers/promises';
import { LocalDriver, LocalPresence, matchMaker, Server } from '@colyseus/core';
import type { Logger } from 'pino';
import { messageOf, PlainError } from '../plain-error.ts';
import type { Order, Outcome } from './orders.ts';
import type { WorldRoom } from './world-room.ts';

const REDIS_TIMEOUT_MS = 1500;

async function connectRedis(url: string): Promise<Pick<typeof matchMaker, 'presence' | 'driver'>> {
  const [{ Redis }, { RedisPresence }, { RedisDriver }] = await Promise.all([
    import('ioredis'),
    import('@colyseus/redis-presence'),
    import('@colyseus/redis-driver'),
  ]);
  // Commands wait for Redis to come back instead of failing, since Colyseus leaves most of their promises unheard.
  const redis = new Redis(url, { lazyConnect: true, maxRetriesPerRequest: null });
  let cause: unknown;
  redis.on('error', (error) => {
    cause = error;
  });
  try {
    await redis.connect();
  } catch (error) {
    redis.disconnect();
    throw new PlainError(`cannot reach Redis: ${messageOf(cause ?? error)}`);
  }
  return { presence: new RedisPresence(redis), driver: new RedisDriver(redis) };
}

/** Undefined if the room gives no answer in time. */
export async function callRemoteRoom(roomId: string, order: Order, timeoutMs: number): Promise<Outcome | undefined> {
  const timeout = (ms: number): Promise<undefined> => sleep(ms, undefined, { ref: false });
  // While Redis is down Colyseus starts no timeout, and would deliver the order long after its caller gave up.
  const probe = await Promise.race([matchMaker.presence.exists(roomId), timeout(REDIS_TIMEOUT_MS)]);
  if (probe === undefined) return undefined;
  const call = matchMaker.remoteRoomCall<WorldRoom>(roomId, 'handleOrder', [order], timeoutMs);
  return Promise.race([call.catch(() => undefined), timeout(timeoutMs)]);
}

/** Hears what the cluster's other processes say on a topic, and gives the function that says something to them. */
export function joinTopic<Message>(topic: string, hear: (message: Message) => void): (message: Message) => void {
  const { presence, processId } = matchMaker;
  void presence.subscribe(topic, ({ from, message }: { from: string; message: Message }) => {
    if (from !== processId) hear(message);
  });
  return (message) => void presence.publish(topic, { from: processId, message });
}

/** Starts Colyseus's matchmaker, without its HTTP routes and signal handlers. Gives the function that stops it. */
export async function startMatchmaker(redisUrl: string | undefined, log: Logger): Promise<() => Promise<void>> {
  const { presence, driver } =
    redisUrl === undefined
      ? { presence: new LocalPresence(), driver: new LocalDriver() }
      : await connectRedis(redisUrl);
  // What Colyseus calls errors are mostly clients' mistakes, which a stranger could fill the log with.
  const quietly = (...parts: unknown[]): void => log.debug(parts.map(messageOf).join(' '));
  // `@colyseus/schema` has no logger. It warns on the console when it grows a buffer for a dense chunk, which does no harm.
  console.warn = quietly;
  const logger = {
    trace: quietly,
    debug: quietly,
    info: quietly,
    error: quietly,
    warn: (...parts: unknown[]) => log.warn(parts.join(' ')),
  };
  const transport = {} as Server['transport'];
  new Server({ presence, driver, logger, transport, gracefullyShutdown: false, greet: false });
  await matchMaker.accept();
  return async () => {
    await matchMaker.gracefullyShutdown();
    presence.shutdown();
  };
}
