import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { files } from '../../package.json';
import { contentCommand } from '../../server/cli/content/content-command.ts';
import { loadtestCommand } from '../../server/cli/loadtest-command.ts';
import { operatorCommands } from '../../server/cli/operator-commands.ts';
import { replayCommand } from '../../server/cli/replay-command.ts';
import { runCommand } from '../../server/cli/run-command.ts';
import { serveCommand } from '../../server/cli/serve-command.ts';
import { simulateCommand } from '../../server/cli/simulate-command.ts';
import { worldCommand } from '../../server/cli/world/world-command.ts';
import { MAX_FRAME_BYTES, MAX_REQUEST_BYTES, PER_ADDRESS, REQUEST_TIMEOUT_MS } from '../../server/config.ts';
import { MAX_PLAYERS } from '../../server/loadtest/plan.ts';
import { RECORDING_LIMITS } from '../../server/recording/file.ts';
import { MAX_BACKLOG_BYTES } from '../../server/room/clients/peer.ts';
import { MAX_ARCHIVE_BYTES } from '../../server/store/archive.ts';
import { MAX_ENTRIES } from '../../shared/content/fields.ts';
import { MAX_GRAVESTONES_PER_PLAYER } from '../../shared/features/falling/state.ts';
import { MAX_REWIND_TICKS } from '../../shared/features/health/blows.ts';
import { MAX_CREW } from '../../shared/game/status.ts';
import { TICK_MS, ticksIn } from '../../shared/game/time.ts';
import { REQUESTS } from '../../shared/protocol/api.ts';
import { MAX_JOURNAL_ENTRIES, MAX_JOURNALS } from '../../shared/protocol/journal.ts';
import * as limits from '../../shared/protocol/limits.ts';
import { MAX_COMPANIONS } from '../../shared/protocol/limits.ts';
import { content } from '../support/world.ts';

const MB = 2 ** 20;
const read = (path) => readFileSync(path, 'utf8');
const docs = readdirSync('docs')
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);
const pages = ['README.md', 'CHANGELOG.md', ...docs];
const manual = docs.map(read).join('\n');
const reference = read('docs/reference.md');
const matches = (text, pattern) => [...text.matchAll(pattern)].map(([, found]) => found);
const flagsIn = (text) => matches(text, /(?<![\w-])(--[a-z][a-z-]*)/g);
const cellsOf = (text, first) =>
  text
    .split('\n')
    .find((line) => line.startsWith(`| ${first} |`))
    ?.split('|')
    .slice(2, -1)
    .map((cell) => cell.trim());

const leavesOf = (command, above = []) =>
  command.commands.length === 0
    ? [{ name: [...above, command.name()].join(' '), flags: command.options.map(({ long }) => long) }]
    : command.commands.flatMap((each) => leavesOf(each, [...above, command.name()]));
const commands = [
  serveCommand(),
  ...operatorCommands(),
  worldCommand(),
  contentCommand(),
  simulateCommand(),
  replayCommand(),
  loadtestCommand(),
  runCommand(),
].flatMap((command) => leavesOf(command));

test.each(pages)('each link in %s leads to a file that the package has, and to a heading in it', (page) => {
  const anchorsOf = (path) =>
    matches(read(path), /^#+ (.*)/gm).map((title) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const dead = matches(read(page), /\]\((?!https?:)([^)]+)\)/g).filter((link) => {
    const [file, anchor] = link.split('#');
    const path = file === '' ? page : join(dirname(page), file);
    const isPacked = [...files, 'README.md', 'LICENSE'].some((packed) => `${path}/`.startsWith(`${packed}/`));
    return !isPacked || !existsSync(path) || (anchor !== undefined && !anchorsOf(path).includes(anchor));
  });
  expect(dead).toEqual([]);
});

test('each source that the manual names exists', () => {
  const paths = matches(manual, /[` ]((?:server|client|shared|test|scripts|examples|deploy)\/[\w./-]+)/g);
  expect(paths.filter((path) => !existsSync(path) && !path.includes('smelter'))).toEqual([]);
});

test('the manual has each command and flag', () => {
  const shown = flagsIn(manual);
  const missing = commands.flatMap(({ name, flags }) => [
    ...(new RegExp(`(\`|deepwick )${name}\\b`).test(manual) ? [] : [name]),
    ...flags.filter((flag) => !shown.includes(flag)),
  ]);
  expect(missing).toEqual([]);
});

test('each example uses a command that exists, with flags that it takes', () => {
  const examples = matches(pages.map(read).join('\n'), /^```sh\n(.*?)^```/gms)
    .flatMap((block) => block.replaceAll('npm start --', 'deepwick serve').split('\n'))
    .flatMap((line) => matches(line, /^(?!docker (?:build|run))(?:.* )?deepwick ([a-z][^#]*)/g))
    .map((line) => line.replace(/^host-link(?= -| *$)/, 'host-link show'));
  const wrong = examples.filter((line) => {
    const command = commands.find(({ name }) => `${line} `.startsWith(`${name} `));
    return command === undefined || flagsIn(line).some((flag) => !command.flags.includes(flag));
  });
  expect(examples.length).toBeGreaterThan(30);
  expect(wrong).toEqual([]);
});

test("the reference has the defaults of the server's flags", () => {
  const options = serveCommand().options.filter(({ defaultValue }) => /string|number/.test(typeof defaultValue));
  expect(options.map(({ long }) => [long, cellsOf(reference, `\`${long}\``)[0]])).toEqual(
    options.map(({ long, defaultValue }) => [long, String(defaultValue)]),
  );
});

test('the reference has each route and metric', () => {
  const sources = readdirSync('server', { recursive: true }).filter((path) => path.endsWith('.ts'));
  const metrics = sources.flatMap((path) => matches(read(join('server', path)), /'(deepwick_[a-z_]+)'/g));
  expect(metrics).toContain('deepwick_players');
  expect([...Object.keys(REQUESTS), ...metrics].filter((name) => !reference.includes(`\`${name}\``))).toEqual([]);
});

const { spawning } = content.balance;

test.each([
  ["An address's connections", PER_ADDRESS.connections, PER_ADDRESS.gameSockets],
  ['Its requests', PER_ADDRESS.requestsPerMinute, PER_ADDRESS.joinsPerMinute],
  ['Its acts in an hour', PER_ADDRESS.newWorldsPerHour, PER_ADDRESS.costlyActsPerHour],
  ['A request', MAX_REQUEST_BYTES / 1024, REQUEST_TIMEOUT_MS / 1000],
  ['A socket', MAX_FRAME_BYTES, MAX_BACKLOG_BYTES / MB],
  ['Inputs', limits.MAX_QUEUED_INPUTS],
  ['Lag that is made up for', MAX_REWIND_TICKS * TICK_MS],
  ['Host links', limits.MAX_HOST_LINKS, limits.MAX_WORLDS_PER_HOST_LINK],
  ['Online in a world', MAX_CREW, MAX_COMPANIONS],
  ['Members', limits.MAX_MEMBERS, limits.MAX_PLAYER_NUMBER, limits.MAX_KEYS_PER_MEMBER, limits.MAX_RETURN_REQUESTS],
  ['Walls, torches and machines', limits.MAX_FIXTURES, limits.MAX_FIXTURES_PER_CHUNK],
  ['Gravestones', MAX_GRAVESTONES_PER_PLAYER],
  ['Enemies', spawning.capPerPlayer, spawning.capPerWorld],
  ['The journal', MAX_JOURNAL_ENTRIES, MAX_JOURNALS],
  ['Characters', limits.MAX_NAME_LENGTH, limits.MAX_WORLD_NAME_LENGTH, limits.MAX_CHAT_LENGTH],
  ['An import', MAX_ARCHIVE_BYTES / MB],
  [
    'A file to replay',
    RECORDING_LIMITS.fileBytes / MB,
    RECORDING_LIMITS.unpackedBytes / MB,
    RECORDING_LIMITS.ticks / ticksIn(3600),
    RECORDING_LIMITS.parts,
  ],
  ['Mods', MAX_ENTRIES],
  ['A load test', MAX_PLAYERS],
])('the reference states the limits of the code: %s', (row, ...values) => {
  const stated = matches(cellsOf(reference, row)[0].replaceAll(',', ''), /([\d.]+)/g).map(Number);
  expect(stated.filter((number) => values.includes(number))).toEqual(values);
});

test("the player's page has the depth of each band", () => {
  const bands = content.layers.slice(1);
  expect(bands.map(({ name }) => [name, cellsOf(read('docs/playing.md'), name)[0]])).toEqual(
    bands.map(({ name, firstRow }) => [name, String(firstRow)]),
  );
});
