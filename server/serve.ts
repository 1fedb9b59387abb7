import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { networkInterfaces } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { matchMaker } from '@colyseus/core';
import type { Logger } from 'pino';
import proxyAddress from 'proxy-addr';
import { makeLink } from '../shared/protocol/links.ts';
import { isLoopback, REQUEST_TIMEOUT_MS, type ServerConfig } from './config.ts';
import { loadMods } from './content/load-content.ts';
import { createApp } from './http/app.ts';
import type { Context } from './http/context.ts';
import { openGate } from './http/gate.ts';
import { Metrics } from './metrics.ts';
import { builtPath } from './paths.ts';
import { messageOf, PlainError } from './plain-error.ts';
import { Directory } from './room/directory.ts';
import { startMatchmaker } from './room/matchmaker.ts';
import { Ticker } from './room/ticker.ts';
import type { RoomParts } from './room/world-room.ts';
import { shareContent } from './store/contents.ts';
import { hostKeyOf, openStore } from './store/store.ts';
import { startUpkeep } from './store/upkeep.ts';

/** Docker kills a container ten seconds after it asks it to stop. */
const STOP_DEADLINE_MS = 7000;
/** Longer than clients and proxies keep an idle connection, so that none sends a request into one as it closes. */
const KEEP_ALIVE_MS = 125_000;

export interface RunningServer {
  /** Where this machine's browser finds the game. */
  url: string;
  /** Where other machines on its network may find it, if it listens for them and has no public URL. */
  lanUrl?: string;
  /** What to open to create worlds. */
  hostLink: string;
  /** Tells the players and saves every world. False if one could not be saved. */
  stop(): Promise<boolean>;
}

function lanAddress(): string | undefined {
  return Object.values(networkInterfaces())
    .flat()
    .find((entry) => entry?.family === 'IPv4' && !entry.internal)?.address;
}

async function listen(server: Server, { port, host }: ServerConfig): Promise<void> {
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    const isTaken = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
    throw new PlainError(
      isTaken
        ? `port ${port} is already in use; choose another with --port`
        : `cannot listen on ${host}:${port}: ${messageOf(error)}`,
    );
  }
}

export async function serve(config: ServerConfig, log: Logger): Promise<RunningServer> {
  const { content, mods, warnings } = loadMods(config.content);
  for (const { folder, files } of mods) log.info({ folder, files }, 'loaded a mod');
  for (const warning of warnings) log.warn({ warning }, 'part of a mod can never appear');
  const store = await openStore({ ...config, role: 'server' });
  const stopMatchmaker = await startMatchmaker(config.redisUrl, log);
  const metrics = new Metrics();
  const ticker = new Ticker((lateMs) => metrics.loopDelaySeconds.observe(lateMs / 1000));
  const contentHash = createHash('sha256').update(JSON.stringify(content)).digest('hex').slice(0, 24);
  if (!store.isExclusive) await shareContent(store, contentHash, JSON.stringify(content));
  const shared = { store, content, contentHash, metrics, log };
  const overRooms = (count: (room: RoomParts) => number): number =>
    [...directory.rooms].reduce((sum, { parts }) => sum + count(parts), 0);
  const socketPath = config.node === undefined ? 'socket' : `socket-${config.node}`;
  const directory: Directory = new Directory({
    ...shared,
    ticker,
    socketPath,
    hasFreeSeat: () => overRooms(({ connections }) => connections.seatedPlayers().size) < config.maxPlayers,
  });
  metrics.gauge('deepwick_players', 'Players connected', () => overRooms(({ connections }) => connections.size));
  metrics.gauge('deepwick_worlds', 'Worlds loaded', () => directory.rooms.size);
  metrics.gauge('deepwick_rooms', 'Rooms that Colyseus holds', () => matchMaker.stats.local.roomCount);
  metrics.gauge('deepwick_game_timers', 'Timers that run ticks', () => ticker.timers);
  metrics.gauge('deepwick_save_lag_seconds', 'The longest that a save has now been waiting for the database', () =>
    Math.max(0, ...[...directory.rooms].map(({ parts }) => parts.autosave.saver.lagMs / 1000)),
  );

  const server = createServer({
    headersTimeout: REQUEST_TIMEOUT_MS,
    requestTimeout: REQUEST_TIMEOUT_MS,
    keepAliveTimeout: KEEP_ALIVE_MS,
    connectionsCheckingInterval: 2000,
  });
  const urlAt = (host: string): string =>
    `http://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}${config.basePath}`;
  const isEverywhere = config.host === '0.0.0.0' || config.host === '::';
  const context: Context = {
    ...shared,
    config,
    directory,
    hostKey: await hostKeyOf(store),
    build: readFileSync(builtPath('build-id'), 'utf8'),
  };
  const isTrustedProxy = proxyAddress.compile(config.trustProxy);
  server.on('request', createApp(context, isTrustedProxy));
  const transport = openGate(server, context, isTrustedProxy);
  await listen(server, config);

  const stopUpkeep = startUpkeep(store, config, log);

  async function stop(): Promise<boolean> {
    stopUpkeep();
    server.close();
    const isSaved = await directory.stopAll(performance.now() + STOP_DEADLINE_MS - 1000);
    transport.shutdown();
    server.closeAllConnections();
    await store.close();
    await Promise.race([stopMatchmaker(), sleep(500)]);
    return isSaved;
  }

  // The same origin as on loopback alone, since a browser keeps its players by origin.
  const url = urlAt(isEverywhere ? '127.0.0.1' : config.host);
  const isPrivate = isLoopback(config.host) && config.publicUrl === undefined;
  return {
    url,
    lanUrl: isEverywhere && config.publicUrl === undefined ? urlAt(lanAddress() ?? 'localhost') : undefined,
    hostLink:
      isPrivate || config.openCreation
        ? (config.publicUrl ?? url)
        : makeLink(config.publicUrl ?? url, { host: context.hostKey }),
    stop: () => Promise.race([stop(), sleep(STOP_DEADLINE_MS, false, { ref: false })]),
  };
}
