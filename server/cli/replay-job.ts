import { readFileSync, statSync } from 'node:fs';
import { UNPRINTABLE } from '../../shared/protocol/names.ts';
import { playTime } from '../../shared/wording.ts';
import { messageOf, PlainError } from '../plain-error.ts';
import { UnreadableRecording } from '../recording/bytes.ts';
import { type Recording, readRecording, requireFileSize } from '../recording/file.ts';
import { readRelease } from '../release.ts';
import type { PlayerFigures } from '../simulator/replay/players.ts';
import { type ReplayReport, replay } from '../simulator/replay/replay.ts';
import { figureLines } from './figure-lines.ts';
import { print, table } from './options.ts';

interface Flags {
  watch?: boolean;
  port: number;
  host: string;
  json?: boolean;
}

/** A recording's names and messages are a stranger's text, which must not steer the terminal. */
const printable = (line: string): string => line.replace(new RegExp(UNPRINTABLE, 'gu'), ' ');
const warn = (line: string): void => console.error(printable(`deepwick: ${line}`));

function readFile(file: string): Buffer {
  try {
    const stats = statSync(file);
    if (!stats.isFile()) throw new Error('it is not a file');
    requireFileSize(stats.size);
    return readFileSync(file);
  } catch (error) {
    throw error instanceof UnreadableRecording ? error : new PlainError(`cannot read ${file}: ${messageOf(error)}`);
  }
}

function playerLines(players: PlayerFigures[]): string[] {
  const spread = (ms: PlayerFigures['reactionMs']): string => (ms === null ? '-' : `${ms.median} ms, ${ms.p90} ms`);
  const rows = players.map(({ name, warnings, reactions, reactionMs, roundTripMs, downs }) => [
    name,
    `${reactions} of ${warnings}`,
    spread(reactionMs),
    spread(roundTripMs),
    downs.length,
  ]);
  const downs = players
    .flatMap(({ name, downs }) => downs.map((down) => ({ name, ...down })))
    .sort((a, b) => a.position - b.position)
    .map(({ position, name, cause, lagMs }) => [playTime(position), name, cause, `${lagMs} ms`]);
  return [
    ...table([['PLAYER', 'WARNINGS DODGED', 'REACTION (MEDIAN, P90)', 'ROUND TRIP (MEDIAN, P90)', 'DOWNS'], ...rows]),
    ...(downs.length === 0 ? [] : ['', ...table([['DOWN AT', 'PLAYER', 'CAUSE', 'LAG'], ...downs])]),
  ];
}

function check(recording: Recording, isJson: boolean | undefined): void {
  const report: ReplayReport = replay(recording);
  const { firstDifference, faults, players, isCutOff: _, ...figures } = report;
  print(isJson, report, [...figureLines(figures), '', ...playerLines(players)].map(printable));
  for (const { tick, position, recorded, stack } of faults) {
    const when = `tick ${tick} (${playTime(position)} into the recording)`;
    if (stack === null) warn(`the server threw "${recorded}" after ${when}, outside the rules that a replay runs`);
    else console.error([`deepwick: ${when} throws`, ...stack.split('\n')].map(printable).join('\n'));
  }
  if (firstDifference !== null) {
    const { tick, position, lastGoodTick } = firstDifference;
    const isOtherBuild = recording.build !== readRelease().release.build;
    const hint = isOtherBuild ? `. Build ${recording.build} made it, and may have had other rules` : '';
    warn(
      `it first differs at tick ${tick} (${playTime(position)} in), and last matched at tick ${lastGoodTick}${hint}`,
    );
  }
  if (firstDifference !== null || faults.length > 0) process.exitCode = 1;
}

export async function runReplay(file: string, flags: Flags): Promise<void> {
  try {
    const recording = readRecording(readFile(file), readRelease().release.version);
    if (recording.isCutOff) warn(`${file} is cut off; playing the ${playTime(recording.ticks)} of it that are whole`);
    if (!flags.watch) return check(recording, flags.json);
    const { serveRecording } = await import('../http/watch.ts');
    const links = await serveRecording(recording, flags);
    print(flags.json, { link: links[0], links }, ['Open this to watch. Ctrl-C ends it.', ...links]);
  } catch (error) {
    throw error instanceof UnreadableRecording ? new PlainError(printable(`${file} ${error.message}`)) : error;
  }
}
