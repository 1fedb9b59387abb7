import { setTimeout as sleep } from 'node:timers/promises';
import { LocalDriver, LocalPresence, matchMaker, Server } from '@colyseus/core';
import type { Redis } from 'ioredis';
import type { Logger } from 'pino';
import { messageOf, PlainError } from '../plain-error.ts';
import type { RoomReply, RoomRequest } from './room-requests.ts';
import type { WorldRoom } from './world-room.ts';

const REDIS_TIMEOUT_MS = 1500;

export interface Topic<Message> {
  /** Returns how many other processes received the message. */
  tellOthers(message: Message): Promise<number>;
}

/** This process among those that share its database. Without Redis it is alone. */
export interface Cluster {
  join<Message>(topic: string, hear: (message: Message) => void): Topic<Message>;
  leave(): Promise<void>;
}

async function connectRedis(url: string): Promise<Pick<typeof matchMaker, 'presence' | 'driver'> & { redis: Redis }> {
  const [{ Redis }, { RedisPresence }, { RedisDriver }] = await Promise.all([
    import('ioredis'),
    import('@colyseus/redis-presence'),
    import('@colyseus/redis-driver'),
  ]);
  // Commands wait for Redis to come back instead of failing, since Colyseus does not handle most of their rejections.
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
  return { redis, presence: new RedisPresence(redis), driver: new RedisDriver(redis) };
}

/** Undefined if the room gives no answer in time. */
export async function callRemoteRoom(
  roomId: string,
  request: RoomRequest,
  timeoutMs: number,
): Promise<RoomReply | undefined> {
  const timeout = (ms: number): Promise<undefined> => sleep(ms, undefined, { ref: false });
  // While Redis is down Colyseus starts no timeout, and would deliver the request long after its caller gave up.
  const probe = await Promise.race([matchMaker.presence.exists(roomId), timeout(REDIS_TIMEOUT_MS)]);
  if (probe === undefined) return undefined;
  const call = matchMaker.remoteRoomCall<WorldRoom>(roomId, 'handleRequest', [request], timeoutMs);
  return Promise.race([call.catch(() => undefined), timeout(timeoutMs)]);
}

function joinChannel<Message>(redis: Redis, channel: string, hear: (message: Message) => void): Topic<Message> {
  const { presence, processId } = matchMaker;
  void presence.subscribe(channel, ({ from, message }: { from: string; message: Message }) => {
    if (from !== processId) hear(message);
  });
  return {
    async tellOthers(message) {
      // A queued message would arrive long after it was meant.
      if (redis.status !== 'ready') throw new PlainError('Redis cannot be reached');
      return Math.max(0, (await redis.publish(channel, JSON.stringify({ from: processId, message }))) - 1);
    },
  };
}

/** Starts Colyseus's matchmaker, without its HTTP routes and signal handlers. */
export async function startMatchmaker(
  shared: { redisUrl: string; databaseId: string } | undefined,
  log: Logger,
): Promise<Cluster> {
  const { redis, presence, driver } =
    shared === undefined
      ? { redis: undefined, presence: new LocalPresence(), driver: new LocalDriver() }
      : await connectRedis(shared.redisUrl);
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
  // Redis's channels ignore its database number, so their names keep clusters apart. A copied database keeps its id.
  const prefix = `deepwick:${redis?.options.db}:${shared?.databaseId}`;
  return {
    join: (topic, hear) =>
      redis === undefined ? { tellOthers: async () => 0 } : joinChannel(redis, `${prefix}:${topic}`, hear),
    async leave() {
      await matchMaker.gracefullyShutdown();
      presence.shutdown();
    },
  };
}
