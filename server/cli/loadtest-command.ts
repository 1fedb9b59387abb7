import { accessSync, constants, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Command, Option } from 'commander';
import { MAX_CREW } from '../../shared/game/status.ts';
import { type Plan, SCENARIO_NAMES } from '../loadtest/plan.ts';
import { PlainError } from '../plain-error.ts';
import { checkUrl, jsonOption, numberIn, print, setting, table } from './options.ts';

interface Flags extends Omit<Plan, 'players'> {
  players?: number;
  url?: string;
  adminToken?: string;
  ramp?: boolean;
  limits?: boolean;
  maxTickMs?: number;
  maxAckMs?: number;
  json?: boolean;
  report?: string;
}

function showProgress(line: string): void {
  process.stderr.write(process.stderr.isTTY ? `\r\x1b[K${line}` : `${line}\n`);
}

async function run({ url, adminToken, json, report: file, maxTickMs, maxAckMs, ...flags }: Flags): Promise<void> {
  checkUrl('--url', url, ['http', 'https']);
  if (url !== undefined && adminToken === undefined) throw new PlainError("--url needs the server's --admin-token");
  if (file !== undefined) accessSync(dirname(file), constants.W_OK);
  const [{ runLoad }, { ramp, failuresOf }, { startOwnServer }, { htmlReport, summaryOf }] = await Promise.all([
    import('../loadtest/run.ts'),
    import('../loadtest/ramp.ts'),
    import('../loadtest/own-server.ts'),
    import('../loadtest/report.ts'),
  ]);
  const plan = { ...flags, players: flags.players ?? (flags.ramp ? 2048 : 64) };
  const limits = { tickMs: maxTickMs ?? 25, inputAckMs: maxAckMs ?? 100 };
  const hasLimits = flags.ramp || flags.limits || (maxTickMs ?? maxAckMs) !== undefined;
  const interrupt = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => interrupt.abort());
  const watcher = { signal: interrupt.signal, onProgress: json && !process.stderr.isTTY ? undefined : showProgress };

  const own = url === undefined ? await startOwnServer({ keepsData: plan.keep }) : undefined;
  const server = { url: own?.url ?? url ?? '', adminToken: own?.adminToken ?? adminToken };
  const ramping = flags.ramp ? ramp(server, plan, limits, watcher) : undefined;
  const report = await (ramping ?? runLoad(server, plan, watcher)).finally(() => own?.stop());
  if (process.stderr.isTTY) showProgress('');

  const rows = summaryOf(report);
  const ramped = await ramping;
  for (const { players, failures, toolWasBottleneck } of ramped?.steps ?? []) {
    rows.push([
      `With ${players} players`,
      `${failures.join('; ') || 'kept the limits'}${toolWasBottleneck ? ' (the tool was the bottleneck)' : ''}`,
    ]);
  }
  if (ramped !== undefined) rows.push(['Most players', String(ramped.maxPlayers)]);
  if (own !== undefined && plan.keep) rows.push(['Worlds kept in', own.data]);
  const failures = failuresOf(report, hasLimits ? limits : undefined);
  print(json, { ...report, failures, ...(plan.keep && { data: own?.data }) }, table(rows));
  if (file !== undefined) writeFileSync(file, htmlReport(report, rows));
  if (failures.length > 0) console.error(`deepwick: the load test failed: ${failures.join('; ')}`);
  process.exitCode = interrupt.signal.aborted ? 130 : Number(failures.length > 0);
}

export function loadtestCommand(): Command {
  return new Command('loadtest')
    .description('play real clients against real rooms, in worlds of its own')
    .option('--url <url>', 'the server to test; without it, one is started on a temporary folder')
    .addOption(setting('--admin-token <token>', "that server's admin token"))
    .option('--players <count>', 'how many bots: 64, or for a ramp up to 2048', numberIn(1, 20_000))
    .option('--per-world <count>', 'bots in each world', numberIn(1, MAX_CREW), 8)
    .option('--seconds <count>', 'how long to measure, once all have joined', numberIn(1, 86_400), 30)
    .option('--warm-up <seconds>', 'how long to play before that', numberIn(0, 3600), 2)
    .addOption(new Option('--scenario <name>', 'what the bots do').choices(SCENARIO_NAMES).default('mixed'))
    .option('--latency <ms>', 'added to each round trip', numberIn(0, 2000), 0)
    .option('--enemies <count>', 'in each world of the fight scenario', numberIn(1, 320), 40)
    .option('--dug <tiles>', 'dig this many tiles in each world first', numberIn(0, 1_500_000), 0)
    .option('--ramp', 'find the most players that keep the limits')
    .option('--limits', 'fail if a limit is missed')
    .option('--max-tick-ms <ms>', 'the limit on the tick at p99 (default: 25)', numberIn(0, 1e5, false))
    .option(
      '--max-ack-ms <ms>',
      'the limit on acknowledging an input at p99, on top of the latency (default: 100)',
      numberIn(0, 1e5, false),
    )
    .option('--keep', 'leave the worlds on the server', false)
    .addOption(jsonOption())
    .option('--report <file.html>', 'also write a report with charts')
    .action(run);
}
