// The long checks that CI samples. They use every core.
//   node scripts/soak.js faults    1,000 seeds of 10,000 ticks with faults
//   node scripts/soak.js pacing    games to the Heart, for each crew of docs/contributing.md
//   node scripts/soak.js habits    five of them with each family of charms, and without charms or gear
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { buildSync } from 'esbuild';
import { ROOT } from './sources.js';

/** The command line has no flags for a bot's habits, and would compile the game anew for each seed. */
const PLAYER = `
  import { parentPort } from 'node:worker_threads';
  import { simulate } from './server/simulator/simulate.ts';
  import { defaultContent } from './shared/content/defaults.ts';

  const cheap = structuredClone(defaultContent());
  const { byDepth, heart } = cheap.lanterns;
  for (const cost of [...cheap.recipes.map(({ cost }) => cost), ...[...byDepth, heart].map(({ fuel }) => fuel)])
    for (const item of Object.keys(cost)) cost[item] = 1;

  parentPort.on('message', async (game) => parentPort.postMessage(await simulate(game.isCheap ? cheap : defaultContent(), game)));`;

/** Gives each game with its report, and prints a line for each as it ends. */
async function play(games, lineOf) {
  const stdin = { contents: PLAYER, resolveDir: ROOT };
  const [{ text }] = buildSync({ stdin, bundle: true, platform: 'node', write: false }).outputFiles;
  const [waiting, reports] = [[...games], []];
  const lane = async () => {
    const worker = new Worker(text, { eval: true });
    for (let game = waiting.shift(); game !== undefined; game = waiting.shift()) {
      worker.postMessage({ players: 4, ...game });
      const [report] = await once(worker, 'message');
      console.log(JSON.stringify({ name: game.name, seed: game.seed, ...lineOf(report), problems: report.problems }));
      reports.push({ ...game, ...report });
    }
    await worker.terminate();
  };
  await Promise.all(Array.from({ length: availableParallelism() }, lane));
  if (reports.some(({ violations }) => violations > 0)) process.exitCode = 1;
  return reports;
}

const seedsFrom = (first, count) => Array.from({ length: count }, (_, index) => first + index);
const sumOf = (reports, key) => reports.reduce((sum, report) => sum + report[key], 0);
const spread = (values) => {
  const sorted = values.toSorted((a, b) => a - b).map((value) => Math.round(value * 100) / 100);
  return `${sorted[sorted.length >> 1]} (${sorted[0]} to ${sorted.at(-1)})`;
};

async function faults() {
  const games = seedsFrom(1, 1000).map((seed) => ({ seed, faults: true, ticks: 10_000 }));
  const reports = await play(games, ({ stateHash }) => ({ stateHash }));
  for (const key of ['violations', 'ticks', 'upheavals', 'reloads', 'falls', 'tilesDug'])
    console.log(key, sumOf(reports, key));
  const hazards = reports.map((report) => report.hazards);
  for (const key of Object.keys(hazards[0])) console.log(key, sumOf(hazards, key));
}

/** The data is tuned on seeds below 400, so these are games that it was not fitted to. */
const SEEDS = seedsFrom(401, 20);
const FIVE_HOURS = 360_000;

function figuresOf(report) {
  const { minutes, downs, harm, standsLost, stars, longestLullSeconds, timeShares, signalledShare } = report;
  const meanStars = stars.reduce((sum, each) => sum + each, 0) / (stars.length || 1);
  return { minutes, downs, harm, standsLost, meanStars, longestLullSeconds, ...timeShares, signalledShare };
}

/** It ends with the median and range of each crew's wins. A crew with `games` plays only so many of the seeds. */
async function playCrews(crews) {
  const games = Object.entries(crews).flatMap(([name, { games, ...options }]) =>
    SEEDS.slice(0, games).map((seed) => ({ name, seed, ticks: FIVE_HOURS, faults: false, ...options })),
  );
  const reports = await play(games, (report) => ({
    won: report.won,
    ...figuresOf(report),
    stall: report.stall?.reasons,
  }));
  for (const name of Object.keys(crews)) {
    const played = reports.filter((report) => report.name === name);
    const wins = played.filter(({ won }) => won);
    console.log(`
${name}: won ${wins.length} of ${played.length}, with ${sumOf(played, 'harm')} harm in all`);
    for (const key of Object.keys(wins.length > 0 ? figuresOf(wins[0]) : {}))
      console.log(' ', key, spread(wins.map((win) => figuresOf(win)[key])));
  }
}

function pacing() {
  const person = { style: 'person' };
  const variants = (values, crewOf) => Object.fromEntries(values.map(crewOf));
  return playCrews({
    'four persons': person,
    'four careful, on hard': { difficulty: 'hard' },
    ...variants([350, 550, 650], (reaction) => [`four persons at ${reaction} ms`, { ...person, reaction }]),
    'four careful': {},
    'four careless': { style: 'careless' },
    'four persons, prices of 1': { ...person, isCheap: true },
    ...variants([0, 250], (latency) => [`four persons, ${latency} ms away`, { ...person, latency, games: 6 }]),
    'four persons at 750 ms, on gentle': { ...person, reaction: 750, difficulty: 'gentle' },
    'one person': { ...person, players: 1 },
  });
}

function habits() {
  const noGear = { usesSling: false, usesWalls: false, usesExcavator: false, usesRitual: false };
  const families = ['cutter', 'keeper', 'mason', 'gloamer', 'none'];
  return playCrews({
    ...Object.fromEntries(families.map((charms) => [`charms: ${charms}`, { habits: { charms }, games: 5 }])),
    'no gear': { habits: noGear, games: 5 },
  });
}

await { faults, pacing, habits }[process.argv[2]]();
