import { accessSync, constants, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Command } from 'commander';
import { MAX_CREW } from '../../shared/game/status.ts';
import { type Plan, SCENARIO_NAMES } from '../loadtest/plan.ts';
import type { Limits } from '../loadtest/verdict/limits.ts';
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
  maxJoinMs?: number;
  maxBytes?: number;
  maxCpuPercent?: number;
  maxMemoryMb?: number;
  baseline?: string;
  maxRegression?: number;
  json?: boolean;
  report?: string;
}

const WORLDS_SHOWN = 16;
/** The first two may hold secrets, and the others change nothing that is measured. */
const UNREPORTED = ['url', 'adminToken', 'json', 'report'];

function showProgress(line: string): void {
  process.stderr.write(process.stderr.isTTY ? `\r\x1b[K${line}` : `${line}\n`);
}

function limitsOf({ ramp, limits, maxTickMs, maxAckMs, ...flags }: Flags): Limits {
  const limitsLatency = ramp || limits || (maxTickMs ?? maxAckMs) !== undefined;
  return {
    ...(limitsLatency && { tickMs: maxTickMs ?? 25, inputAckMs: maxAckMs ?? 150 }),
    joinMs: flags.maxJoinMs,
    downBytesPerPlayerSecond: flags.maxBytes,
    serverCpuPercent: flags.maxCpuPercent,
    memoryMb: flags.maxMemoryMb,
  };
}

/** With the defaults, so that the run can be made again when they have changed. */
function flagsText(command: Command, values: Record<string, unknown>): string {
  const words = command.options.flatMap((option) => {
    const value = UNREPORTED.includes(option.attributeName()) ? undefined : values[option.attributeName()];
    return value === undefined || value === false ? [] : value === true ? [option.long] : [option.long, value];
  });
  return words.join(' ');
}

async function run(flags: Flags, command: Command): Promise<void> {
  const { url, adminToken, json, report: file } = flags;
  checkUrl('--url', url, ['http', 'https']);
  if (url !== undefined && adminToken === undefined) throw new PlainError("--url needs the server's --admin-token");
  if (flags.maxRegression !== undefined && flags.baseline === undefined)
    throw new PlainError('--max-regression needs a --baseline');
  if (file !== undefined) accessSync(dirname(file), constants.W_OK);
  const [{ loadTest }, { exitCodeOf }, { summaryOf, tablesOf, verdictOf }, { htmlReport }] = await Promise.all([
    import('../loadtest/load-test.ts'),
    import('../loadtest/verdict/result.ts'),
    import('../loadtest/report/tables.ts'),
    import('../loadtest/report/html-report.ts'),
  ]);
  const interrupt = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => interrupt.abort());
  const plan = { ...flags, players: flags.players ?? (flags.ramp ? 2048 : 64) };
  const result = await loadTest(
    {
      plan,
      limits: limitsOf(flags),
      server: url === undefined ? undefined : { url, adminToken },
      isRamp: flags.ramp === true,
      baselineFile: flags.baseline,
      maxRegressionPercent: flags.maxRegression,
      flags: flagsText(command, plan),
    },
    { signal: interrupt.signal, onProgress: json && !process.stderr.isTTY ? undefined : showProgress },
  );
  if (process.stderr.isTTY) showProgress('');

  print(json, result, [
    ...table(summaryOf(result)),
    ...tablesOf(result, WORLDS_SHOWN).flatMap(({ title, head, rows }) => ['', title, ...table([head, ...rows])]),
    '',
    verdictOf(result),
  ]);
  if (file !== undefined) writeFileSync(file, htmlReport(result));
  const exitCode = exitCodeOf(result);
  if (exitCode === 1) console.error(`deepwick: the load test failed: ${result.failures.join('; ')}`);
  if (exitCode === 2) console.error('deepwick: the tool was the bottleneck, so the server may hold more players');
  process.exitCode = interrupt.signal.aborted ? 130 : exitCode;
}

export function loadtestCommand(): Command {
  const limit = numberIn(0, 1e7, false);
  return new Command('loadtest')
    .description('play real clients against real rooms, in worlds of its own')
    .option('--url <url>', 'the server to test; without it, one is started on a temporary folder')
    .addOption(setting('--admin-token <token>', "that server's admin token"))
    .option('--scenario <name|file>', `what the bots do: ${SCENARIO_NAMES.join(', ')}, or a file of your own`, 'mixed')
    .option('--players <count>', 'how many bots: 64, or for a ramp up to 2048', numberIn(1, 20_000))
    .option('--per-world <count>', 'bots in each world', numberIn(1, MAX_CREW), 8)
    .option('--seconds <count>', 'how long to measure, once all have joined', numberIn(1, 86_400), 30)
    .option('--warm-up <seconds>', 'how long to play before that', numberIn(0, 3600), 2)
    .option(
      '--arrival-rate <count>',
      'bots that join each second, measured from the first',
      numberIn(0.1, 10_000, false),
    )
    .option('--seed <number>', "of the worlds and the bots' choices", numberIn(0, 100_000), 0)
    .option('--latency <ms>', 'added to each round trip', numberIn(0, 2000), 0)
    .option('--jitter <ms>', 'up to this much more, at random', numberIn(0, 2000), 0)
    .option('--stall <ms>', 'each connection carries nothing for this long, every ten seconds', numberIn(0, 3000), 0)
    .option('--enemies <count>', 'in each world of the fight scenario', numberIn(1, 320), 40)
    .option('--dug <tiles>', 'dig this many tiles in each world first', numberIn(0, 1_500_000), 0)
    .option('--ramp', 'find the most players that keep the limits')
    .option('--limits', 'fail if the limit on the tick or on acknowledging an input is missed')
    .option('--max-tick-ms <ms>', 'the limit on the tick at p99 (default: 25)', limit)
    .option(
      '--max-ack-ms <ms>',
      'the limit on acknowledging an input at p99, on top of the network (default: 150)',
      limit,
    )
    .option('--max-join-ms <ms>', 'a limit on joining at p99', limit)
    .option('--max-bytes <count>', 'a limit on the bytes down a second for each player', limit)
    .option('--max-cpu-percent <percent>', "a limit on the server's share of one core", limit)
    .option('--max-memory-mb <mb>', "a limit on the server's memory at its peak", limit)
    .option('--baseline <file.json>', 'compare with the --json of an earlier run')
    .option('--max-regression <percent>', 'fail if a figure is this much over the baseline', limit)
    .option('--keep', 'leave the worlds on the server', false)
    .addOption(jsonOption())
    .option('--report <file.html>', 'also write a report with charts')
    .action(run);
}
