// The long checks that CI samples. After `npm run build`:
//   node scripts/soak.js faults    1,000 seeds of 10,000 ticks with faults
//   node scripts/soak.js pacing    ten seeds to the Heart, for a crew of four and for a lone bot
import { execFile } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { ROOT } from './sources.js';

async function simulateSeeds(count, ...flags) {
  const reports = [];
  let started = 0;
  const simulate = (seed) =>
    new Promise((resolve) => {
      execFile(
        process.execPath,
        [join(ROOT, 'dist/cli.js'), 'simulate', '--json', '--seed', seed, ...flags],
        (_, stdout, stderr) => {
          process.stderr.write(stderr);
          resolve(JSON.parse(stdout));
        },
      );
    });
  const lane = async () => {
    for (let index = started++; index < count; index = started++) reports[index] = await simulate(String(index + 1));
  };
  await Promise.all(Array.from({ length: availableParallelism() }, lane));
  if (reports.some(({ violations }) => violations > 0)) process.exitCode = 1;
  return reports;
}

const sumOf = (reports, key) => reports.reduce((sum, report) => sum + report[key], 0);
const spread = (values) => {
  const sorted = values.toSorted((a, b) => a - b).map((value) => Math.round(value * 10) / 10);
  return `${sorted[sorted.length >> 1]} (${sorted[0]} to ${sorted.at(-1)})`;
};

async function faults() {
  const reports = await simulateSeeds(1000, '--faults', '--ticks', '10000');
  for (const key of ['violations', 'ticks', 'upheavals', 'reloads', 'falls', 'tilesDug'])
    console.log(key, sumOf(reports, key));
}

async function pacing() {
  for (const [players, winsNeeded] of [
    ['4', 9],
    ['1', 1],
  ]) {
    const wins = (await simulateSeeds(10, '--players', players, '--ticks', '720000')).filter(({ won }) => won);
    console.log(`\n${players} bots won ${wins.length} of 10. Minutes, as the median and the range:`);
    if (wins.length < winsNeeded) process.exitCode = 1;
    for (const name of Object.keys(wins[0]?.firsts ?? {}))
      console.log(' ', name, spread(wins.flatMap(({ firsts }) => firsts[name] ?? [])));
    console.log('  the Heart', spread(wins.map(({ ticks }) => ticks / 1200)));
    console.log('  between waves', spread(wins.map(({ ticks, waves }) => ticks / 1200 / waves)));
    console.log('  falls in a game', spread(wins.map(({ falls }) => falls)));
    const gaps = wins.map(({ firsts }) => {
      const minutes = Object.entries(firsts).flatMap(([name, minute]) =>
        name.startsWith('lantern') || minute < 5 ? [] : minute,
      );
      return minutes.map((minute, index) => minute - (minutes[index - 1] ?? 5));
    });
    console.log(
      '  mean wait for something new',
      spread(gaps.map((each) => each.reduce((sum, gap) => sum + gap) / each.length)),
    );
    console.log('  longest wait for something new', spread(gaps.map((each) => Math.max(...each))));
  }
}

await { faults, pacing }[process.argv[2]]();
