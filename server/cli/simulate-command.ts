import { rmSync } from 'node:fs';
import { Command, Option } from 'commander';
import { MAX_CREW, type WorldOptions } from '../../shared/game/status.ts';
import { MAX_COMPANIONS } from '../../shared/protocol/limits.ts';
import { STYLES, type Style } from '../bots/habits.ts';
import { difficultyMistake } from '../content/difficulties.ts';
import { PlainError } from '../plain-error.ts';
import type { RecordingSink } from '../recording/recorder.ts';
import { figureLines } from './figure-lines.ts';
import { writeNew } from './files.ts';
import { contentOption, jsonOption, numberIn, print } from './options.ts';

interface Flags {
  seed: number;
  ticks: number;
  players: number;
  companions: number;
  faults: boolean;
  difficulty: WorldOptions['difficulty'];
  style: Style;
  reaction?: number;
  latency?: number;
  content?: string[];
  record?: string;
  json?: boolean;
}

/** Starts a recording, and refuses before the run anything that would keep the file from being written or played. */
async function startRecording(file: string, ticks: number): Promise<{ sink: RecordingSink; write(): void }> {
  const [{ MemorySink, packRecording, RECORDING_LIMITS }, { readRelease }] = await Promise.all([
    import('../recording/file.ts'),
    import('../release.ts'),
  ]);
  const most = RECORDING_LIMITS.ticks / 2;
  if (ticks > most) throw new PlainError(`with --record, --ticks can be at most ${most}`);
  writeNew(file, new Uint8Array(0));
  rmSync(file);
  const sink = new MemorySink();
  return { sink, write: () => writeNew(file, packRecording(readRelease().release, sink.pieces)) };
}

async function run(flags: Flags): Promise<void> {
  const [{ simulate }, { loadMods }] = await Promise.all([
    import('../simulator/simulate.ts'),
    import('../content/load-content.ts'),
  ]);
  if (flags.players + flags.companions > MAX_CREW)
    throw new PlainError(`--players and --companions can be at most ${MAX_CREW} together`);
  const { content, mods, warnings } = loadMods(flags.content);
  const mistake = difficultyMistake(content, flags.difficulty);
  if (mistake !== undefined) throw new PlainError(`--difficulty: ${mistake}`);
  for (const warning of warnings) console.error(`warning: ${warning}`);
  const record = flags.record === undefined ? undefined : await startRecording(flags.record, flags.ticks);
  const report = await simulate(content, { ...flags, recordTo: record?.sink });
  const { problems, stall, hazards, ...figures } = report;
  print(flags.json, report, figureLines({ ...figures, ...(flags.faults && hazards) }));
  record?.write();
  if (stall !== null) {
    console.error(`the bots have made no progress since minute ${stall.sinceMinute}: ${stall.reasons.join('; ')}`);
    process.exitCode = 1;
  }
  if (problems.length === 0) return;
  const folders = mods.map(({ folder }) => ` --content ${JSON.stringify(folder)}`);
  const extras = [
    flags.companions === 0 ? '' : ` --companions ${flags.companions}`,
    flags.faults ? ' --faults' : '',
    flags.difficulty === 'normal' ? '' : ` --difficulty ${flags.difficulty}`,
    flags.style === 'careful' ? '' : ` --style ${flags.style}`,
    flags.reaction === undefined ? '' : ` --reaction ${flags.reaction}`,
    flags.latency === undefined ? '' : ` --latency ${flags.latency}`,
    ...folders,
  ].join('');
  for (const problem of problems) console.error(`violation at tick ${report.ticks}: ${problem}`);
  console.error(
    `replay it: deepwick simulate --seed ${flags.seed} --ticks ${report.ticks} --players ${flags.players}${extras}`,
  );
  process.exitCode = 1;
}

export function simulateCommand(): Command {
  return new Command('simulate')
    .description('let bots play without a network, while invariants are checked')
    .option('--seed <number>', 'decides the world, the bots and the faults', numberIn(0, 0xffffffff), 1)
    .option(
      '--ticks <count>',
      'at 20 a second; without --faults it also ends at a win or a stall',
      numberIn(1, 1e8),
      10_000,
    )
    .option('--players <count>', 'how many bots', numberIn(1, MAX_CREW), 4)
    .option('--companions <count>', 'how many companions follow them', numberIn(0, MAX_COMPANIONS), 0)
    .option(
      '--faults',
      'start from a staged world, and inject joins, leaves, nonsense, upheavals, reloads, rollbacks and resets',
      false,
    )
    .option('--difficulty <name>', "peaceful, gentle, normal, hard or a mod's", 'normal')
    .addOption(
      new Option('--style <name>', 'a person reacts late and errs; a careless bot plans no cuts and ignores warnings')
        .choices(STYLES)
        .default('careful'),
    )
    .option('--reaction <ms>', "replaces the style's median time to react", numberIn(50, 5000))
    .option(
      '--latency <ms>',
      "each bot's round trip: it plays through a replica and the prediction, as a page does",
      numberIn(0, 2000),
    )
    .option('--record <file>', 'write the game to a file, for "deepwick replay"')
    .addOption(contentOption())
    .addOption(jsonOption())
    .action(run);
}
