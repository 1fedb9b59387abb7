import { Command, InvalidArgumentError } from 'commander';
import type { Logger } from 'pino';
import proxyAddress from 'proxy-addr';
import { makeLink } from '../../shared/protocol/links.ts';
import { asPublicUrl, type ServerConfig } from '../config.ts';
import { PlainError } from '../plain-error.ts';
import type { RunningServer } from '../serve.ts';
import { checkDatabaseUrl, checkUrl, contentOption, databaseOption, dataOption, numberIn, setting } from './options.ts';

function basePath(text: string): string {
  const parts = text.split('/').filter((part) => part !== '');
  if (!parts.every((part) => /^[\w~-][\w.~-]*$/.test(part)))
    throw new InvalidArgumentError('It must be a path such as /deepwick/.');
  return ['', ...parts, ''].join('/');
}

function addresses(text: string): string[] {
  const list = text.split(',').map((entry) => entry.trim());
  try {
    proxyAddress.compile(list);
  } catch {
    throw new InvalidArgumentError('It must list addresses or networks, such as 127.0.0.1,10.0.0.0/8.');
  }
  return list;
}

function nodeName(text: string): string {
  if (!/^[a-z0-9-]{1,40}$/.test(text))
    throw new InvalidArgumentError('It must be lower-case letters, digits or dashes.');
  return text;
}

function yesOrNo(text: string): boolean {
  if (!/^(true|false|1|0|yes|no)$/i.test(text)) throw new InvalidArgumentError('It must be true or false.');
  return /^(true|1|yes)$/i.test(text);
}

type Flags = ServerConfig & { logLevel: string };

function configOf(flags: Flags): ServerConfig {
  checkDatabaseUrl(flags.databaseUrl);
  checkUrl('--redis-url', flags.redisUrl, ['redis', 'rediss']);
  checkUrl('--public-url', flags.publicUrl, ['https', 'http']);
  if (flags.redisUrl !== undefined && flags.databaseUrl === undefined)
    throw new PlainError('--redis-url needs --database-url: a cluster keeps its worlds in PostgreSQL');
  if (flags.publicUrl === undefined) return flags;
  return { ...flags, publicUrl: asPublicUrl(flags.publicUrl, flags.basePath) };
}

/** A log is kept and passed around, so it never holds a host link. */
function logStart(log: Logger, { url, lanUrls, publicUrl, release, needsNoHostLink }: RunningServer): void {
  const advice = needsNoHostLink
    ? `Open ${url} to create a world`
    : 'To create a world, open the link that "deepwick host-link" prints';
  log.info({ ...release, url, lanUrls, publicUrl }, `Deepwick is running. ${advice}`);
}

/** For the person at a terminal. The local address comes first: the public one may be a tunnel that has since closed. */
async function greeting({ url, lanUrls, publicUrl, release, mainHostKey }: RunningServer): Promise<string> {
  // On a full disk no key can be stored, and the server runs all the same.
  const host = await mainHostKey().catch(() => undefined);
  const linkAt = (address: string): string => (host === undefined ? address : makeLink(address, { host }));
  const section = (title: string, lines: string[]): string[] =>
    lines.length === 0 ? [] : [title, '', ...lines.map((line) => `  ${line}`), ''];
  const lines = [
    '',
    ...section(`Deepwick is running (${release.version}, build ${release.build}). Open this to create a world:`, [
      linkAt(url),
    ]),
    ...(publicUrl === undefined
      ? section('Friends on your network can reach it at:', lanUrls)
      : section('Or at the public address, which invites start with ("deepwick public-url" changes it):', [
          linkAt(publicUrl),
        ])),
    '"deepwick operator-link" opens a page that shows who is online. Ctrl-C saves and stops.',
    '',
  ];
  return lines.map((line) => `${line && `  ${line}`}\n`).join('');
}

async function run(flags: Flags): Promise<void> {
  const config = configOf(flags);
  const output = await (await import('../log/output.ts')).openOutput(flags.logLevel);
  const { log } = output;
  const starting = import('../serve.ts').then(({ serve }) => serve(config, log, () => stop()));
  let isStopping = false;
  const stop = async (): Promise<void> => {
    if (isStopping) return;
    isStopping = true;
    const isSaved = await (await starting).stop();
    if (isSaved) log.info('saved every world and stopped');
    else log.error('stopped, but could not save every world');
    await output.end();
    process.exit(isSaved ? 0 : 1);
  };

  // `disconnect`: the load test that started this server has died.
  for (const event of ['SIGTERM', 'SIGINT', 'SIGHUP', 'disconnect']) process.on(event, stop);
  const running = await starting.catch(async (error) => {
    await output.end();
    throw error;
  });
  process.on('unhandledRejection', (error) =>
    log.error({ err: error }, 'a promise was rejected, and nothing handled it'),
  );
  process.send?.({ url: running.url });
  if (process.stdout.isTTY) output.print(await greeting(running));
  else logStart(log, running);
}

export function serveCommand(): Command {
  process.env.DEEPWICK_PORT ??= process.env.PORT ?? '2567';
  return new Command('serve')
    .description('run the game: page, API and sockets on one port')
    .addOption(
      setting('--port <number>', 'the port; PORT counts too, and 0 takes any free one (default: 2567)').argParser(
        numberIn(0, 65535),
      ),
    )
    .addOption(
      setting('--host <address>', 'the address to listen on; 0.0.0.0 lets other machines in').default('127.0.0.1'),
    )
    .addOption(dataOption())
    .addOption(setting('--admin-token <token>', 'opens /metrics and the routes for load tests'))
    .addOption(setting('--metrics-token <token>', 'opens /metrics, and nothing else'))
    .addOption(setting('--base-path <path>', 'serve everything under this path').default('/').argParser(basePath))
    .addOption(setting('--public-url <url>', 'the address that players use, for links'))
    .addOption(
      setting('--trust-proxy <list>', 'the proxies whose X-Forwarded-For is believed')
        .default([], 'none')
        .argParser(addresses),
    )
    .addOption(
      setting('--open-creation [yes]', 'let anyone create a world').default(false).preset('true').argParser(yesOrNo),
    )
    .addOption(contentOption())
    .addOption(databaseOption())
    .addOption(setting('--redis-url <url>', 'join a cluster through this Redis'))
    .addOption(
      setting('--node <name>', "this process's name in a cluster, by which the proxy routes sockets").argParser(
        nodeName,
      ),
    )
    .addOption(setting('--max-worlds <count>', 'the most worlds to store').default(200).argParser(numberIn(1, 1e6)))
    .addOption(
      setting('--max-players <count>', 'the most players on this process').default(300).argParser(numberIn(1, 1e6)),
    )
    .addOption(
      setting('--backup-minutes <minutes>', 'how often a world that changed is backed up; 0 is never')
        .default(15)
        .argParser(numberIn(0, 1e5, false)),
    )
    .addOption(
      setting('--backup-megabytes <size>', 'the cap on all backups together').default(500).argParser(numberIn(1, 1e7)),
    )
    .addOption(
      setting('--recording-megabytes <size>', 'the cap on all recordings of play together; 0 records nothing')
        .default(200)
        .argParser(numberIn(0, 1e7)),
    )
    .addOption(
      setting('--log-level <level>', 'how much to log').choices(['debug', 'info', 'warn', 'error']).default('info'),
    )
    .action(run);
}
