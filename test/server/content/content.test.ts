import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { jsonSchemas } from '../../../server/content/json-schemas.ts';
import { loadContent } from '../../../server/content/load-content.ts';
import { BadContent } from '../../../server/content/mistakes.ts';
import { simulate } from '../../../server/simulator/simulate.ts';
import { tileAtColumn } from '../../../shared/hex/tile.ts';
import { Use } from '../../../shared/protocol/input.ts';
import { cleanUp, cli, startServer, tempFolder, until } from '../../support/server.ts';
import { content, contentWith } from '../../support/world.ts';

afterAll(cleanUp);

function folderWith(files) {
  const folder = tempFolder();
  for (const [name, value] of Object.entries(files)) {
    writeFileSync(
      join(folder, name),
      typeof value === 'string' || Buffer.isBuffer(value) ? value : JSON.stringify(value, null, 2),
    );
  }
  return folder;
}

function mistakesIn(files) {
  const folder = folderWith(files);
  try {
    return loadContent(folder) && [];
  } catch (error) {
    if (!(error instanceof BadContent)) throw error;
    return error.mistakes.map((mistake) => mistake.replaceAll(`${folder}/`, ''));
  }
}

test('the built-in content and the example level are sound, and a bot can play the example', async () => {
  expect(await cli(['content', 'check'])).toMatchObject({ code: 0 });
  expect(
    simulate(loadContent('examples/three-caverns'), { seed: 1, ticks: 6000, players: 1, faults: false }),
  ).toMatchObject({ problems: [], lanternsLit: 1 });
});

test('the published JSON Schemas are those of the code, and "content init" writes a folder that loads as it is', async () => {
  const folder = tempFolder();
  await cli(['content', 'init', folder]);
  for (const [name, schema] of Object.entries(jsonSchemas()))
    expect(JSON.parse(readFileSync(`schemas/${name}.schema.json`, 'utf8')), 'run npm run schemas').toEqual(schema);
  expect([loadContent(folder), (await cli(['content', 'init', folder])).code]).toEqual([content, 1]);
});

const items = [{ ...content.items[0], name: 'Bois flotté' }, ...content.items.slice(1)];
const text = JSON.stringify(items, null, 2);

test.each([
  ['a byte order mark and CRLF', 'items.json', `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ['UTF-16', 'items.json', Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['big-endian UTF-16', 'items.json', Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
  [
    'comments and trailing commas',
    'items.json',
    `// Mine\n${text.replaceAll('\n  }', ', /* end */\n  }').replace(/\n]$/, ',\n]')}`,
  ],
  ['capitals in its name', 'Items.JSONC', text],
])('a file saved with %s gives the same as a clean one', (_, name, bytes) => {
  expect(loadContent(folderWith({ [name]: bytes, 'notes.txt': 'mine' })).items).toEqual(items);
});

test.each([
  [{ 'items.json': Buffer.from(text, 'latin1') }, /^items.json: it is not UTF-8/],
  [{ 'items.json': '[\n  {"id": "a" "name": "b"}]' }, /^items.json:2:14: comma expected$/],
  [{ 'items.json': '[{"id": "a", "id": "b"}]' }, /^items.json:1:14: "id" is given twice$/],
  [{ 'items.json': '' }, /^items.json:1:1: /],
  [{ 'items.json': '['.repeat(100_000) }, /nests more than 16 deep/],
  [{ 'items.json': ' '.repeat(2 ** 20 + 1) }, /at most 1 MB/],
  [{ 'item.json': text }, /^item.json: no content file has this name/],
  [{ 'items.json.txt': text }, /^items.json.txt: no content file has this name/],
])('a file that cannot be read is named, with the place and the cause (%#)', (files, mistake) => {
  expect(mistakesIn(files)).toEqual([expect.stringMatching(mistake)]);
});

test.each([
  ['layers', (layers) => Object.assign(layers[2], { firstRow: 18 }), /\[2\].firstRow: a gap: rows 16 to 17/],
  [
    'layers',
    (layers) => Object.assign(layers[1].inclusions[0], { material: 'cole' }),
    /\[1\].inclusions\[0\].material: there is no material "cole"/,
  ],
  ['layers', (layers) => layers[0].textures.fill('velvet', 3), /\[0\].textures\[3\]: Invalid option/],
  [
    'recipes',
    (recipes) => Object.assign(recipes[1].cost, { iron: 1 }),
    /\[1\].cost.iron: "bronze_pick" cannot be crafted: no earlier pick can reach "iron"/,
  ],
  ['recipes', (recipes) => Object.assign(recipes[0].cost, { tin: 1 }), /bare hands do not reach "tin"/],
  [
    'zones',
    (zones) => Object.assign(zones.wilds.enemies[0], { enemy: 'dragon' }),
    /wilds.enemies\[0\].enemy: there is no enemy "dragon"/,
  ],
  ['enemies', (enemies) => enemies.push(enemies[0]), /the id "mite" is taken/],
  ['level', (level) => Object.assign(level, { gridRadius: 9999 }), /gridRadius: Too big/],
  ['balance', (balance) => Object.assign(balance.player, { speed: 3 }), /player: Unrecognized key: "speed"/],
])('a mistake in %s is named with its line and its cause (%#)', (name, edit, cause) => {
  const [mistake, ...more] = mistakesIn({ [`${name}.json`]: contentWith((data) => edit(data[name]))[name] });
  expect([mistake, more]).toEqual([
    expect.stringMatching(new RegExp(`^${name}.json:\\d+:\\d+: .*${cause.source}`)),
    [],
  ]);
});

test('fuzz: content with any one value changed is refused, or plays without a violation', () => {
  const pathsIn = (value, path) => [
    path,
    ...(typeof value === 'object'
      ? Object.entries(value).flatMap(([key, inner]) => pathsIn(inner, [...path, key]))
      : []),
  ];
  const paths = fc.oneof(...Object.keys(content).map((name) => fc.constantFrom(...pathsIn(content[name], [name]))));
  const values = fc.oneof(
    fc.constantFrom(0, 1, 2, 0.05, 20, 100, 1023, 3600, 60_000, 'chest', 'stone', 'wall', [], {}, undefined),
    fc.jsonValue({ maxDepth: 1 }),
  );
  const outcomes = { refused: 0, played: 0 };
  fc.assert(
    fc.property(paths, values, (path, value) => {
      const edited = contentWith((data) =>
        Object.assign(
          path.slice(0, -1).reduce((part, key) => part[key], data),
          { [path.at(-1)]: value },
        ),
      );
      const files = { [`${path[0]}.json`]: JSON.stringify(edited[path[0]]) ?? '' };
      const isRefused = mistakesIn(files).length > 0;
      outcomes[isRefused ? 'refused' : 'played']++;
      if (!isRefused)
        expect(
          simulate(loadContent(folderWith(files)), { seed: 1, ticks: 300, players: 2, faults: true }).problems,
        ).toEqual([]);
    }),
    { numRuns: Number(process.env.CONTENT_FUZZ_RUNS ?? 600) },
  );
  expect(Math.min(outcomes.refused, outcomes.played)).toBeGreaterThan(30);
});

test('a new ore and a new enemy take data alone, and the clients get what the server runs', async () => {
  const modded = contentWith(({ materials, items, layers, enemies }) => {
    items.push({ id: 'amber', name: 'Amber', colour: '#ffaa00' });
    materials.push({ ...materials.find(({ id }) => id === 'coal'), id: 'amber', item: 'amber' });
    layers[0].inclusions.push({ material: 'amber', chance: 1 });
    layers[0].blendDepth = 0;
    enemies.unshift({ ...enemies[0], id: 'moth', name: 'Moth' });
  });
  const folder = folderWith(
    Object.fromEntries(['materials', 'items', 'layers', 'enemies'].map((name) => [`${name}.json`, modded[name]])),
  );
  const world = await (await startServer({ args: ['--content', folder] })).createWorld();
  const bot = await world.join();
  bot.behaviour = (_, { input }) => Object.assign(input, { use: Use.swing, target: tileAtColumn(1, 0) });
  await world.stage(
    { type: 'cave', tile: tileAtColumn(5, 9), radius: 1 },
    { type: 'enemy', kind: 'moth', tile: tileAtColumn(5, 9) },
  );
  await until(() => [...bot.view.enemies.values()][0]?.kind.name === 'Moth');
  await until(() => bot.view.me.bag.has('amber'));
  expect(bot.view.catalog.content).toEqual(modded);
});
