import pg from 'pg';

export const CONNECT_TIMEOUT_MS = 5000;

/** What `psql` tries for each `sslmode`, in order. `pg` tries one thing only. */
const ATTEMPTS: Record<string, string[] | undefined> = {
  prefer: ['require', 'disable'],
  allow: ['disable', 'require'],
};

async function connects(connectionString: string): Promise<boolean> {
  const client = new pg.Client({ connectionString, connectionTimeoutMillis: CONNECT_TIMEOUT_MS }).on('error', () => {});
  try {
    await client.connect();
    await client.end();
    return true;
  } catch {
    return false;
  }
}

/** Gives a URL that means to `pg` what this one means to `psql`. By itself, `pg` takes most modes for `verify-full`. */
export async function asPsqlReadsIt(url: string): Promise<string> {
  const query = new URLSearchParams(url.match(/\?(.*)/)?.[1]);
  const mode = query.get('sslmode') ?? process.env.PGSSLMODE;
  if (mode === undefined || mode === 'no-verify') return url;
  // Of a repeated parameter, `pg` takes the last.
  const withMode = (each: string): string =>
    `${url}${url.includes('?') ? '&' : '?'}sslmode=${each}&uselibpqcompat=true`;
  if (query.get('host')?.startsWith('/')) return withMode('disable');
  const [first, second] = ATTEMPTS[mode] ?? [mode];
  if (second === undefined || (await connects(withMode(first)))) return withMode(first);
  // If neither connects, the first is kept: a passing failure must not turn encryption off.
  return withMode((await connects(withMode(second))) ? second : first);
}
