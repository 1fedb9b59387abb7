import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { PNG } from 'pngjs';
import { afterAll, expect, test } from 'vitest';
import { loadContent } from '../../../server/content/load-content.ts';
import { builtPath } from '../../../server/paths.ts';
import { rowOf, tileAtColumn, tileUnder } from '../../../shared/hex/tile.ts';
import { Use } from '../../../shared/protocol/input.ts';
import { newSecret, readLink } from '../../../shared/protocol/links.ts';
import { modWith } from '../../support/mods.ts';
import { cleanUp, cli, clientOf, onCleanup, startServer, tempFolder, until } from '../../support/server.ts';

afterAll(cleanUp);

const EXAMPLE = 'examples/three-caverns';

test('bots that stop making progress say what they lack, and "simulate" fails', async () => {
  const mod = modWith({
    'level.json': { mode: 'scripted', hubs: [{ id: 'heart', x: 0, y: 720, r: 256 }], spokes: [] },
    'lanterns.json': { heart: { fuel: { heartglass: 5 }, standSeconds: 9, waveSize: 1, guardian: 'warden' } },
  });
  const { code, stdout, stderr } = await cli([
    'simulate',
    '--content',
    mod,
    '--ticks',
    '400000',
    '--players',
    '1',
    '--json',
  ]);
  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({ won: false, stall: { lacks: { heartglass: 5 } } });
  expect(stderr).toMatch(/to light the Heart in row 26 they lack 5 heartglass \(from row 700, beyond bare hands\)/);
});

test('"content check" fails on what can never appear, which "content show" still prints', async () => {
  const mod = modWith({ 'enemies.json': [{ id: 'louse', from: 'mite' }] });
  const [checked, shown] = await Promise.all(['check', 'show'].map((job) => cli(['content', job, mod, '--json'])));
  expect(checked.code).toBe(1);
  expect(JSON.parse(checked.stdout)).toEqual({ ok: false, mistakes: [expect.stringContaining('is in no pool')] });
  expect(JSON.parse(shown.stdout)).toEqual(loadContent([mod]));
});

test('DEEPWICK_CONTENT lists several mods, and the flag takes its place', async () => {
  const [first, second] = ['a', 'b'].map((id) => modWith({ 'enemies.json': [{ id, from: 'mite' }] }));
  const warnedOf = async (...flags) => {
    const { stderr } = await cli(['simulate', '--ticks', '1', ...flags], {
      DEEPWICK_CONTENT: first + delimiter + second,
    });
    return stderr.match(/(?<=")\w(?=" is in no pool)/g);
  };
  expect(await warnedOf()).toEqual(['a', 'b']);
  expect(await warnedOf('--content', second)).toEqual(['b']);
});

test('"content init" writes nothing into a folder that holds one of its files', async () => {
  const folder = modWith({ 'recipes.json': 'mine' });
  expect((await cli(['content', 'init', folder])).code).toBe(1);
  expect(readdirSync(folder)).toEqual(['recipes.json']);
});

test('"content map" shows the untouched level down to the Heart', async () => {
  const out = join(tempFolder(), 'level.png');
  const { stdout } = await cli(['content', 'map', EXAMPLE, '--out', out, '--json']);
  expect(JSON.parse(stdout).hubs.map(({ row }) => row)).toEqual([26, 83, 195]);
  const { data, width, height } = PNG.sync.read(readFileSync(out));
  const depthOf = (colour) => data.indexOf(Buffer.from(`${colour}ff`, 'hex')) / 4 / width / height;
  expect(depthOf('f3e6c8'), 'a cavern').toBeGreaterThan(0);
  expect(depthOf('e07b00'), 'the first lantern').toBeCloseTo(0.2, 1);
  expect(depthOf('e0124f'), 'the Heart').toBeGreaterThan(0.75);
});

test('"content try" gives a link to a player at that depth with those items, and leaves nothing behind', async () => {
  const mod = modWith({ 'items.json': [{ id: 'amber', name: 'Amber', colour: '#ffaa00' }] });
  const flags = ['--row', '600', '--give', 'amber=7', '--give', 'iron_pick', '--difficulty', 'peaceful', '--json'];
  const temporary = tempFolder();
  const child = spawn(process.execPath, [builtPath('cli.js'), 'content', 'try', mod, ...flags], {
    env: { PATH: process.env.PATH, TMPDIR: temporary },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onCleanup(() => child.kill());
  const { link } = JSON.parse((await once(createInterface(child.stdout), 'line'))[0]);
  const { world, pass } = readLink(link);
  const [server, key] = [clientOf(link.split('#')[0]), newSecret()];
  await server.api('join', { world, key, pass });
  const bot = await server.joinBot({ world, key });
  const { x, y, bag, tool } = bot.view.me;
  expect({ row: rowOf(tileUnder(x, y)), amber: bag.get('amber'), tool }).toEqual({
    row: 600,
    amber: 7,
    tool: 'iron_pick',
  });
  await bot.leave();
  child.kill('SIGINT');
  await once(child, 'close');
  expect(readdirSync(temporary)).toEqual([]);
});

test('"content try" follows a save with the player still in, sets its enemies again, and outlives a mistake', async () => {
  const louse = (hp) => JSON.stringify([{ id: 'louse', from: 'mite', name: 'Louse', hp, damage: 1 }]);
  const mod = modWith({ 'enemies.json': louse(11), 'mod.json': { name: 'Lice', version: '1.0.0' } });
  const child = spawn(process.execPath, [builtPath('cli.js'), 'content', 'try', mod, '--enemy', 'louse', '--json']);
  onCleanup(() => child.kill());
  let log = '';
  child.stderr.on('data', (text) => {
    log += text;
  });
  const { link } = JSON.parse((await once(createInterface(child.stdout), 'line'))[0]);
  const { world, pass } = readLink(link);
  const [server, key] = [clientOf(link.split('#')[0]), newSecret()];
  expect((await server.api('info', {})).mods).toEqual([{ name: 'Lice', version: '1.0.0' }]);
  await server.api('join', { world, key, pass });
  const bot = await server.joinBot({ world, key });
  const seesLouseWith = (hp) =>
    until(() => [...bot.view.enemies.values()].some(({ kind }) => kind.id === 'louse' && kind.hp === hp));
  await seesLouseWith(11);
  writeFileSync(join(mod, 'enemies.json'), louse('many'));
  await until(() => /enemies\.json:1:\d+.*\nNot reloaded/.test(log));
  writeFileSync(join(mod, 'enemies.json'), louse(77));
  await seesLouseWith(77);
});

test('a server lays each --content over the last, logs them, and gives its clients the result', async () => {
  const ore = modWith({
    'items.json': [{ id: 'amber', name: 'Amber', colour: '#ffaa00' }],
    'materials.json': [{ id: 'amber', from: 'coal', item: 'amber' }],
    'layers.json': [{ id: 'surface', blendDepth: 0, inclusions: [{ material: 'amber', chance: 1 }] }],
  });
  const beast = modWith({ 'enemies.json': [{ id: 'louse', from: 'mite', name: 'Louse', drop: { item: 'amber' } }] });
  const server = await startServer({ args: ['--content', ore, '--content', beast] });
  const world = await server.createWorld();
  const bot = await world.join();
  bot.behaviour = (_, { input }) => Object.assign(input, { use: Use.swing, target: tileAtColumn(1, 0) });
  await world.stage(
    { type: 'cave', tile: tileAtColumn(5, 9), radius: 1 },
    { type: 'enemy', kind: 'louse', tile: tileAtColumn(5, 9) },
  );
  await until(() => [...bot.view.enemies.values()][0]?.kind.name === 'Louse');
  await until(() => bot.view.stash.has('amber'));
  expect(bot.view.catalog.content).toEqual(loadContent([ore, beast]));
  const log = server
    .log()
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(log.filter(({ msg }) => msg === 'loaded a mod')).toMatchObject([
    { folder: ore, files: ['items', 'layers', 'materials'] },
    { folder: beast, files: ['enemies'] },
  ]);
  expect(log.find(({ warning }) => warning)?.warning).toContain('"louse" is in no pool');
});
