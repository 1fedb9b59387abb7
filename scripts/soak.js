// The long checks that CI samples. After `npm run build`:
//   node scripts/soak.js faults    1,000 seeds of 10,000 ticks with faults
//   node scripts/soak.js pacing    20 seeds to the Heart, for each crew of docs/pacing.md
//   node scripts/soak.js habits    three of them with each family of charms, and without charms or gear
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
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
  const sorted = values.toSorted((a, b) => a - b).map((value) => Math.round(value * 100) / 100);
  return `${sorted[sorted.length >> 1]} (${sorted[0]} to ${sorted.at(-1)})`;
};

async function faults() {
  const reports = await simulateSeeds(1000, '--faults', '--ticks', '10000');
  for (const key of ['violations', 'ticks', 'upheavals', 'reloads', 'falls', 'tilesDug'])
    console.log(key, sumOf(reports, key));
  const hazards = reports.map((report) => report.hazards);
  for (const key of Object.keys(hazards[0])) console.log(key, sumOf(hazards, key));
  for (const [index, { problems }] of reports.entries())
    if (problems.length > 0) console.log('seed', index + 1, problems);
}

/** The data is tuned on seeds 1 to 5, so these are games that it was not fitted to. */
const SEEDS = Array.from({ length: 20 }, (_, index) => 101 + index);
const FIVE_HOURS = 360_000;

/** The command line has no flags for a bot's habits, so these games call the simulator itself. */
function loadSimulator() {
  const folder = mkdtempSync(join(tmpdir(), 'deepwick-soak-'));
  const outfile = join(folder, 'simulator.cjs');
  const contents = `export { simulate } from './server/simulator/simulate.ts';
    export { defaultContent } from './shared/content/defaults.ts';`;
  buildSync({ stdin: { contents, resolveDir: ROOT }, outfile, bundle: true, platform: 'node' });
  const simulator = createRequire(import.meta.url)(outfile);
  rmSync(folder, { recursive: true });
  return simulator;
}

function withPricesOfOne(content) {
  const copy = structuredClone(content);
  const { byDepth, heart } = copy.lanterns;
  for (const cost of [...copy.recipes.map(({ cost }) => cost), ...[...byDepth, heart].map(({ fuel }) => fuel)]) {
    for (const item of Object.keys(cost)) cost[item] = 1;
  }
  return copy;
}

function figuresOf({ minutes, lanternsLit, cuts, downs, longestLullSeconds, timeShares, signalledShare }) {
  return { minutes, lanternsLit, cuts, downs, longestLullSeconds, ...timeShares, signalledShare };
}

/** One game at a time. It prints a line for each, and then the median and range of each crew's wins. */
function playCrews(seeds, crews) {
  const { simulate, defaultContent } = loadSimulator();
  const results = Object.entries(crews).map(([name, options]) => ({ name, options, wins: [] }));
  for (const { name, options, wins } of results) {
    for (const seed of seeds) {
      const content = options.isCheap ? withPricesOfOne(defaultContent()) : defaultContent();
      const report = simulate(content, { seed, ticks: FIVE_HOURS, players: 4, faults: false, ...options });
      const { won, stall, problems } = report;
      console.log(JSON.stringify({ name, seed, won, ...figuresOf(report), stall: stall?.reasons, problems }));
      if (won) wins.push(report);
      if (problems.length > 0) process.exitCode = 1;
    }
  }
  for (const { name, wins } of results) {
    console.log(`\n${name}: won ${wins.length} of ${seeds.length}`);
    for (const key of Object.keys(wins.length > 0 ? figuresOf(wins[0]) : {}))
      console.log(' ', key, spread(wins.map((win) => figuresOf(win)[key])));
    for (const key of Object.keys(wins[0]?.firsts ?? {}).filter((first) => /_pick$|^lantern 1$/.test(first)))
      console.log(' ', key, spread(wins.flatMap(({ firsts }) => firsts[key] ?? [])));
  }
}

function pacing() {
  playCrews(SEEDS, {
    'four careful': {},
    'one careful': { players: 1 },
    'one careful, prices of 1': { players: 1, isCheap: true },
    'four careless': { style: 'careless' },
  });
}

function habits() {
  const noGear = { usesSling: false, usesWalls: false, usesExcavator: false, usesRitual: false };
  const families = ['cutter', 'keeper', 'mason', 'gloamer', 'none'];
  playCrews(SEEDS.slice(0, 3), {
    ...Object.fromEntries(families.map((charms) => [`charms: ${charms}`, { habits: { charms } }])),
    'no gear': { habits: noGear },
  });
}

await { faults, pacing, habits }[process.argv[2]]();
