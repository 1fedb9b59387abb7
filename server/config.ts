/** How a server is set up: the flags of `serve`, parsed. */
export interface ServerConfig {
  port: number;
  host: string;
  data: string;
  adminToken?: string;
  metricsToken?: string;
  /** Begins and ends with a slash. */
  basePath: string;
  /** Ends with a slash. */
  publicUrl?: string;
  content?: string[];
  databaseUrl?: string;
  redisUrl?: string;
  /** This process's name in a cluster. */
  node?: string;
  /** The addresses and networks whose `X-Forwarded-For` is believed. */
  trustProxy: string[];
  openCreation: boolean;
  maxWorlds: number;
  maxPlayers: number;
  backupMinutes: number;
  backupMegabytes: number;
  recordingMegabytes: number;
}

/** What one address may do. A crew of 64 behind one home router stays well inside each. */
export const PER_ADDRESS = {
  /** Connections that are not game sockets. A browser opens up to six. */
  connections: 512,
  gameSockets: 128,
  requestsPerMinute: 6000,
  joinsPerMinute: 1200,
  /** Acts that make a backup or a world. */
  costlyActsPerHour: 60,
  newWorldsPerHour: 20,
};

export const MAX_REQUEST_BYTES = 16 * 1024;
export const MAX_FRAME_BYTES = 2048;
export const REQUEST_TIMEOUT_MS = 10_000;
/** Docker kills a container ten seconds after it asks it to stop. */
export const STOP_DEADLINE_MS = 7000;

/** Normalises `--public-url`. An origin with no path gets the base path. */
export function asPublicUrl(url: string, basePath: string): string {
  const { origin, pathname } = new URL(url);
  return origin + (pathname === '/' ? basePath : pathname.replace(/\/?$/, '/'));
}

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d+){3}|::1|\[::1\])$/i.test(host);
}
