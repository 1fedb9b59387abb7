import { accessSync, constants, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { MAX_CREW } from '../../shared/game/status.ts';
import type { LoadTestFlags } from '../loadtest/flags.ts';
import { MAX_PLAYERS, MAX_SECONDS, SCENARIO_NAMES, type Stage, stagesSchema, stagesText } from '../loadtest/plan.ts';
import { trustOf, verdictOf } from '../loadtest/report/headline.ts';
import type { Findings, Result } from '../loadtest/verdict/result.ts';
import { PlainError } from '../plain-error.ts';
import { checkUrl, jsonOption, numberIn, print, repeated, setting, table } from './options.ts';

const WORLDS_SHOWN = 16;
const MAX_MERGED = 100;
/** Flags left out of the report: the first three may hold secrets, and the others change nothing that is measured. */
const UNREPORTED = ['url', 'adminToken', 'invite', 'json', 'report'];
/** Of the flags that do not begin with `max`, these apply to a merge too. */
const FOR_A_MERGE = ['merge', 'limits', 'baseline', 'json', 'report'];

function showProgress(line: string, isForLog: boolean): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${line.slice(0, (process.stderr.columns || 80) - 1)}`);
  else if (isForLog) process.stderr.write(`${line}\n`);
}

/** The run's flags as text, defaults included, so that the run can be repeated after the defaults change. */
function flagsText(command: Command, values: Record<string, unknown>): string {
  const words = command.options.flatMap((option) => {
    const value = UNREPORTED.includes(option.attributeName()) ? undefined : values[option.attributeName()];
    if (value === undefined || value === false) return [];
    return value === true ? [option.long] : [value].flat().flatMap((each) => [option.long, each]);
  });
  return words.join(' ');
}

async function play(flags: LoadTestFlags, command: Command, signal: AbortSignal): Promise<Findings> {
  const [{ flagLimitsOf, planOf, serverOf }, { loadTest }, { loadScenario }, { loadMods }] = await Promise.all([
    import('../loadtest/flags.ts'),
    import('../loadtest/load-test.ts'),
    import('../loadtest/scenarios/load-scenario.ts'),
    import('../content/load-content.ts'),
  ]);
  const { content = [], json, ramp = false } = flags;
  if (flags.invite !== undefined && command.getOptionValueSource('adminToken') === 'cli')
    throw new PlainError('give --admin-token or --invite, but not both');
  const server = serverOf(flags);
  // A mistake in any file shows before a server is started.
  if (content.length > 0) loadMods(content);
  const scenario = await loadScenario(flags.scenario);
  const plan = planOf(flags, scenario);
  const expects = { serverFigures: plan.invited === undefined, inputs: scenario.behaviour !== undefined };
  const limits = flagLimitsOf(flags, scenario, expects);
  const stages = plan.stages && { stages: stagesText(plan.stages), players: undefined, seconds: undefined };
  const test = { plan, scenario, limits, server, content, isRamp: ramp };
  const findings = await loadTest(
    { ...test, flags: flagsText(command, { ...flags, ...plan, ...stages }) },
    { signal, onProgress: json && !process.stderr.isTTY ? undefined : showProgress },
  );
  showProgress('', false);
  return findings;
}

async function mergeFiles(files: string[], flags: LoadTestFlags, command: Command): Promise<Findings> {
  const applies = (name: string): boolean => name.startsWith('max') || FOR_A_MERGE.includes(name);
  const stray = command.options.find(
    (option) => !applies(option.attributeName()) && command.getOptionValueSource(option.attributeName()) === 'cli',
  );
  if (stray !== undefined) throw new PlainError(`--merge runs no bots, so it takes no ${stray.long}`);
  if (files.length < 2 || files.length > MAX_MERGED)
    throw new PlainError(`--merge takes from 2 to ${MAX_MERGED} files`);
  const [{ flagLimitsOf }, { merge, readPart }] = await Promise.all([
    import('../loadtest/flags.ts'),
    import('../loadtest/verdict/merge.ts'),
  ]);
  const parts = files.map(readPart);
  const expects = {
    serverFigures: parts.some(({ serverCpuPercent }) => serverCpuPercent !== null),
    inputs: parts.some(({ scenario }) => scenario !== 'idle'),
  };
  const given = Object.fromEntries(Object.entries(flags).filter(([name]) => applies(name)));
  return merge(parts, flagLimitsOf(flags, {}, expects), flagsText(command, given));
}

async function linesOf(result: Result): Promise<string[]> {
  const { summaryOf, tablesOf } = await import('../loadtest/report/tables.ts');
  return [
    verdictOf(result),
    trustOf(result),
    ...result.doubts.map((doubt) => `- ${doubt}`),
    ...result.notes,
    '',
    ...table(summaryOf(result)),
    ...tablesOf(result, WORLDS_SHOWN).flatMap(({ title, head, rows }) => ['', title, ...table([head, ...rows])]),
    '',
    // Repeat the verdict, since the top of the report may have scrolled away.
    verdictOf(result),
  ];
}

async function run(flags: LoadTestFlags, command: Command): Promise<void> {
  const { json, report: file, maxRegression } = flags;
  checkUrl('--url', flags.url, ['http', 'https']);
  if (maxRegression !== undefined && flags.baseline === undefined)
    throw new PlainError('--max-regression needs a --baseline');
  if (file !== undefined) accessSync(dirname(file), constants.W_OK);
  const [{ readBaseline }, { conclude, exitCodeOf }, { htmlReport }] = await Promise.all([
    import('../loadtest/verdict/baseline.ts'),
    import('../loadtest/verdict/result.ts'),
    import('../loadtest/report/html-report.ts'),
  ]);
  const saved = flags.baseline === undefined ? undefined : readBaseline(flags.baseline);
  const interrupt = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => interrupt.abort());
  const findings = await (flags.merge
    ? mergeFiles(flags.merge, flags, command)
    : play(flags, command, interrupt.signal));
  const result = conclude(findings, saved && { saved, maxRegressionPercent: maxRegression });

  print(json, result, await linesOf(result));
  if (file !== undefined) writeFileSync(file, htmlReport(result));
  const exitCode = exitCodeOf(result);
  if (exitCode === 1) console.error(`deepwick: the load test failed: ${result.failures.join('; ')}`);
  if (exitCode === 2) console.error('deepwick: the tool was the bottleneck, so the server may hold more players');
  process.exitCode = interrupt.signal.aborted ? 130 : exitCode;
}

function parseStages(text: string): Stage[] {
  const stages = text.split(',').map((stage) => {
    const [, length, unit, players] = /^\s*(\d+)([smh]?)\s*:\s*(\d+)\s*$/.exec(stage) ?? [];
    if (length === undefined)
      throw new InvalidArgumentError('It must be like 30s:64,2m:64,10s:0, each a time and players.');
    return { seconds: Number(length) * ({ m: 60, h: 3600 }[unit] ?? 1), players: Number(players) };
  });
  const [issue] = stagesSchema.safeParse(stages).error?.issues ?? [];
  if (issue !== undefined) throw new InvalidArgumentError(`These are no stages: ${issue.message}.`);
  return stages;
}

export function loadtestCommand(): Command {
  const limit = numberIn(0, 1e7, false);
  return new Command('loadtest')
    .description('play real clients against real rooms, in worlds of its own')
    .option('--url <url>', 'the server to test; without it, one is started on a temporary folder')
    .addOption(setting('--admin-token <token>', "that server's admin token"))
    .addOption(
      repeated('--invite <link>', 'with no admin token: a world to play in; may be repeated').conflicts([
        'dug',
        'keep',
      ]),
    )
    .addOption(
      repeated('--content <dir>', 'a mod for the server that is started; may be repeated').conflicts(['url', 'invite']),
    )
    .option('--scenario <name|file>', `what the bots do: ${SCENARIO_NAMES.join(', ')}, or a file of your own`, 'mixed')
    .option('--players <count>', 'how many bots: 64, or for a ramp up to 2048', numberIn(1, MAX_PLAYERS))
    .option('--per-world <count>', 'bots in each world (default: 8)', numberIn(1, MAX_CREW))
    .option('--seconds <count>', 'how long to measure, once all have joined (default: 30)', numberIn(1, MAX_SECONDS))
    .option('--warm-up <seconds>', 'how long to play before that', numberIn(0, 3600), 2)
    .option(
      '--arrival-rate <count>',
      'bots that join each second, measured from the first',
      numberIn(0.1, 10_000, false),
    )
    .addOption(
      new Option('--stages <time:players,...>', 'let the bots rise, hold and fall, as in 30s:64,2m:64,10s:0')
        .argParser(parseStages)
        .conflicts(['players', 'seconds', 'arrivalRate', 'ramp']),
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
    .option('--max-freeze-ms <ms>', 'a limit on the longest freeze of any player', limit)
    .option('--max-bytes <count>', 'a limit on the bytes down a second for each player', limit)
    .option('--max-cpu-percent <percent>', "a limit on the server's share of one core", limit)
    .option('--max-memory-mb <mb>', "a limit on the server's memory at its peak", limit)
    .option('--baseline <file.json>', 'compare with the --json of an earlier run')
    .option('--max-regression <percent>', 'fail if a figure is this much over the baseline', limit)
    .option('--merge <files...>', 'run nothing, and make one report from the --json of several generators')
    .option('--keep', 'leave the worlds on the server', false)
    .addOption(jsonOption())
    .option('--report <file.html>', 'also write a report with charts')
    .action(run);
}
