import { createHash } from 'node:crypto';
import { createServer, type Server } from 'node:http';
import { networkInterfaces } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import proxyAddress from 'proxy-addr';
import { REAL_CLOCK } from '../shared/clock.ts';
import type { Release } from '../shared/protocol/api.ts';
import type { RefusalCount } from '../shared/protocol/operator.ts';
import { plausibleAddresses } from './addresses.ts';
import { startHousekeeping } from './admin/housekeeping.ts';
import { answerControlRequest, type ControlRequest } from './admin/server/control-answers.ts';
import { Countdown } from './admin/server/countdown.ts';
import { watchServer } from './admin/server/metrics.ts';
import { readProcess, shareReadings } from './admin/server/processes.ts';
import { REQUEST_TIMEOUT_MS, type ServerConfig, STOP_DEADLINE_MS } from './config.ts';
import { loadMods } from './content/load-content.ts';
import { createApp } from './http/app.ts';
import type { ApiContext } from './http/context.ts';
import { openGate } from './http/gate.ts';
import { listen, portOf } from './http/listen.ts';
import { allowsLocalCreation } from './http/local-creation.ts';
import { RefusalLog } from './log/refusal-log.ts';
import { Metrics } from './metrics.ts';
import { messageOf } from './plain-error.ts';
import { StoredRecordings } from './recording/stored-recordings.ts';
import { readRelease } from './release.ts';
import { Directory } from './room/directory.ts';
import { startMatchmaker } from './room/matchmaker.ts';
import { Ticker } from './runner/ticker.ts';
import { shareContent } from './store/contents.ts';
import { mainHostKey } from './store/host-links.ts';
import { type Addresses, databaseIdOf, noteStart, publicUrlOf, takeMigration } from './store/settings.ts';
import { recordStopVerdict } from './store/stop-verdicts.ts';
import { openStore } from './store/store.ts';
import { lacksVolume } from './volume.ts';

/** Longer than clients and proxies keep an idle connection, so that none sends a request into one as it closes. */
const KEEP_ALIVE_MS = 125_000;

export interface RunningServer extends Addresses {
  release: Release;
  /** Whether a browser on this machine can create worlds at `url`, with no host link. */
  needsNoHostLink: boolean;
  mainHostKey(): Promise<string>;
  /** Tells the players and saves every world. False if one could not be saved. */
  stop(): Promise<boolean>;
}

function newHttpServer(): Server {
  return createServer({
    headersTimeout: REQUEST_TIMEOUT_MS,
    requestTimeout: REQUEST_TIMEOUT_MS,
    keepAliveTimeout: KEEP_ALIVE_MS,
    connectionsCheckingInterval: 2000,
  });
}

/** `onStopDue` is called when the countdown of a `stop` command ends. */
export async function serve(config: ServerConfig, log: Logger, onStopDue: () => void): Promise<RunningServer> {
  const { content, mods, warnings } = loadMods(config.content);
  for (const { name, version, folder, files } of mods) log.info({ mod: name, version, folder, files }, 'loaded a mod');
  for (const warning of warnings) log.warn({ warning }, 'part of a mod can never appear');
  const store = await openStore({
    ...config,
    role: 'server',
    onBackup: ({ world, id, reason, bytes }) => log.info({ world, backup: id, reason, bytes }, 'made a backup'),
  });
  const migration = await takeMigration(store);
  if (migration !== undefined) log.info(migration, 'migrated the database to a new format');
  if (config.databaseUrl === undefined && lacksVolume(config.data))
    log.warn(`no volume is mounted at ${config.data}, so EVERY WORLD WILL BE LOST when this container is replaced`);
  const { redisUrl } = config;
  const cluster = await startMatchmaker(
    redisUrl === undefined ? undefined : { redisUrl, databaseId: await databaseIdOf(store) },
    log,
  );
  const refusals = new RefusalLog(log);
  const refusalTopic = cluster.join<RefusalCount>('refusals', (line) => refusals.count(line));
  refusals.onLine = (line) => void refusalTopic.tellOthers(line).catch(() => {});
  const metrics = new Metrics((refusal) => refusals.add(refusal));
  const { release, pageBuild } = readRelease();
  const ticker = new Ticker(REAL_CLOCK, (lateMs) => metrics.loopDelaySeconds.observe(lateMs / 1000));
  const contentHash = createHash('sha256').update(JSON.stringify(content)).digest('hex').slice(0, 24);
  if (!store.isExclusive) await shareContent(store, contentHash, JSON.stringify(content));
  const folder = config.databaseUrl === undefined ? config.data : undefined;
  const recordings = new StoredRecordings(
    store,
    { release, folder, maxBytes: config.recordingMegabytes * 2 ** 20 },
    log,
  );
  const shared = { store, content, mods, contentHash, metrics, log };
  const socketPath = config.node === undefined ? 'socket' : `socket-${config.node}`;
  const directory: Directory = new Directory({
    ...shared,
    ticker,
    recordings,
    socketPath,
    node: config.node,
    hasFreeSeat: () =>
      [...directory.worlds].reduce((sum, { connections }) => sum + connections.seatedPlayers().size, 0) <
      config.maxPlayers,
  });

  const server = newHttpServer();
  const urlAt = (host: string): string =>
    `http://${host.includes(':') ? `[${host}]` : host}:${portOf(server)}${config.basePath}`;
  const isEverywhere = config.host === '0.0.0.0' || config.host === '::';
  const localServer = allowsLocalCreation(config)
    ? await listen(newHttpServer(), { host: '127.0.0.1', port: 0 })
    : undefined;
  const context: ApiContext = {
    ...shared,
    config,
    directory,
    refusals,
    countdown: new Countdown(cluster, directory, log, onStopDue),
    readProcesses: shareReadings(cluster, () => readProcess(metrics)),
    release,
    pageBuild,
    localPort: localServer && portOf(localServer),
  };
  watchServer(metrics, context, ticker);
  const isTrustedProxy = proxyAddress.compile(config.trustProxy);
  const app = createApp(context, isTrustedProxy, () => mainPort);
  server.on('request', app);
  localServer?.on('request', app);
  const transport = openGate(server, context, isTrustedProxy);
  const mainPort = portOf(await listen(server, config));

  // Use the same origin as a server on loopback alone, since a browser stores its players by origin.
  const url = urlAt(isEverywhere ? '127.0.0.1' : config.host);
  const lanUrls = isEverywhere ? plausibleAddresses(config.host, networkInterfaces()).map(urlAt) : [];
  // A full disk must not keep the server from starting.
  await noteStart(store, { url, lanUrls, publicUrl: config.publicUrl, basePath: config.basePath }).catch((error) =>
    log.warn({ cause: messageOf(error) }, 'could not store this address, so commands will make links for the last one'),
  );
  const publicUrl = await publicUrlOf(store, config);
  const stopHousekeeping = startHousekeeping(context, config, recordings);
  store.answerCommands((request: ControlRequest) => answerControlRequest(context, request));

  async function stop(): Promise<boolean> {
    stopHousekeeping();
    server.close();
    localServer?.close();
    const unsaved = await directory.stopAll(performance.now() + STOP_DEADLINE_MS - 1000);
    transport.shutdown();
    server.closeAllConnections();
    refusals.flush();
    await recordStopVerdict(store, context.countdown.stopIds, { unsaved }).catch((error) =>
      log.error({ cause: messageOf(error) }, 'could not record how the stop went'),
    );
    await store.close();
    await Promise.race([cluster.leave(), sleep(500)]);
    return unsaved.length === 0;
  }

  return {
    url,
    lanUrls,
    publicUrl,
    release,
    needsNoHostLink: config.openCreation || localServer !== undefined,
    mainHostKey: () => mainHostKey(store),
    stop: () => Promise.race([stop(), sleep(STOP_DEADLINE_MS, false, { ref: false })]),
  };
}
