import { afterAll, expect, test } from 'vitest';
import { loadContent } from '../../../server/content/load-content.ts';
import { figureOf } from '../../../shared/features/enemies/content.ts';
import { byId, modWith } from '../../support/mods.ts';
import { cleanUp } from '../../support/server.ts';
import { content, contentWith } from '../../support/world.ts';

afterAll(cleanUp);

const merged = (...mods) => loadContent(mods.map(modWith));
const mite = byId(content.enemies, 'mite');
const jade = { id: 'jade', name: 'Jade', colour: '#3fbf8f', plentiful: false };

test('a mod changes what it states and nothing else', () => {
  const mod = {
    'items.json': [jade],
    'enemies.json': [{ id: 'mite', drop: { chance: 1 } }],
    'balance.json': { $schema: 'schemas/balance.schema.json', player: { hp: 7 } },
    'recipes.json': [],
  };
  expect(merged(mod)).toEqual(
    contentWith(({ items, enemies, balance }) => {
      items.push(jade);
      byId(enemies, 'mite').drop.chance = 1;
      balance.player.hp = 7;
    }),
  );
});

test('a copy of the built-in files changes nothing', () => {
  const copy = Object.fromEntries(Object.entries(content).map(([name, value]) => [`${name}.json`, value]));
  expect(merged(copy, copy)).toEqual(content);
});

test('each mod is laid over the last', () => {
  const first = { 'items.json': [jade], 'enemies.json': [{ id: 'mite', hp: 1, damage: 1 }] };
  const second = { 'enemies.json': [{ id: 'mite', hp: 2, drop: { item: 'jade' } }] };
  expect(byId(merged(first, second).enemies, 'mite')).toMatchObject({ hp: 2, damage: 1, drop: { item: 'jade' } });
});

test('an entry that starts from another leaves that one alone', () => {
  const { enemies } = merged({ 'enemies.json': [{ id: 'louse', from: 'mite', drop: { chance: 1 } }] });
  expect(byId(enemies, 'louse')).toEqual({ ...mite, id: 'louse', drop: { ...mite.drop, chance: 1 } });
  expect(byId(enemies, 'mite')).toEqual(mite);
});

test('a removed entry also leaves the lists that only mention it', () => {
  const mod = {
    'enemies.json': [{ id: 'skitter', remove: true }],
    'materials.json': [{ id: 'starmetal', remove: true }],
  };
  const { enemies, zones, tools, exotics } = merged(mod);
  expect(JSON.stringify({ enemies, zones })).not.toContain('"skitter"');
  expect(tools.flatMap(({ materials }) => materials)).not.toContain('starmetal');
  expect(exotics).toEqual(content.exotics.filter(({ material }) => material !== 'starmetal'));
});

test('null takes out an optional field', () => {
  expect(byId(merged({ 'enemies.json': [{ id: 'mite', drop: null }] }).enemies, 'mite')).not.toHaveProperty('drop');
});

test('a cost merges by key, unless its recipe is written in full', () => {
  const first = { 'recipes.json': [{ id: 'sling', makes: 'sling', cost: { clay: 1, dirt: 2, coal: 3 } }] };
  const second = { 'recipes.json': [{ id: 'sling', cost: { clay: 9, dirt: null } }] };
  expect(byId(merged(first).recipes, 'sling').cost).toEqual({ clay: 1, dirt: 2, coal: 3 });
  expect(byId(merged(first, second).recipes, 'sling').cost).toEqual({ clay: 9, coal: 3 });
});

test('a list without ids merges by what its entries name, and a second mention is a second entry', () => {
  const deep = { enemy: 'mite', weight: 2, fromRow: 900, toRow: 950 };
  const { zones } = merged({ 'zones.json': { wilds: { enemies: [{ enemy: 'mite', weight: 77 }, deep] } } });
  const before = content.zones.wilds.enemies.map((entry) =>
    entry.enemy === 'mite' ? { ...entry, weight: 77 } : entry,
  );
  expect(zones.wilds.enemies).toEqual([...before, deep]);
});

test('"only" keeps just the entries that it names, and an empty list keeps none', () => {
  const { zones } = merged({
    'zones.json': { wilds: { enemies: { only: [{ enemy: 'mite' }] } }, spoke_dark: { enemies: [] } },
  });
  expect(zones.wilds.enemies).toEqual(content.zones.wilds.enemies.filter(({ enemy }) => enemy === 'mite'));
  expect(zones.spoke_dark.enemies).toEqual([]);
});

test("a pick's list gains and loses ids, and one that breaks everything still does", () => {
  const { tools } = merged({
    'tools.json': [
      { id: 'stone_pick', materials: ['gold', '-starmetal'] },
      { id: 'ember_pick', materials: ['gold'] },
    ],
  });
  const before = byId(content.tools, 'stone_pick').materials;
  expect(byId(tools, 'stone_pick').materials).toEqual([...before.filter((id) => id !== 'starmetal'), 'gold']);
  expect(byId(tools, 'ember_pick').materials).toEqual([]);
});

test('a change of kind drops the fields of the old kind, and keeps those that both have', () => {
  const hubs = [{ id: 'heart', x: 0, y: 25_000, r: 300 }];
  const { items, level } = merged({
    'items.json': [{ id: 'wall', use: { kind: 'food', heals: 3 } }],
    'level.json': { mode: 'scripted', hubs, spokes: [] },
  });
  expect(byId(items, 'wall').use).toEqual({ kind: 'food', heals: 3 });
  expect(level).toMatchObject({ hubs, plugThickness: content.level.plugThickness });
  expect(level).not.toHaveProperty('hubsPerBand');
});

test('a new band takes its place by its rows', () => {
  const { firstRow } = byId(content.layers, 'slate');
  const { layers } = merged({
    'layers.json': [
      { id: 'shale', from: 'slate', lastRow: firstRow + 39 },
      { id: 'slate', firstRow: firstRow + 40 },
    ],
  });
  expect(layers.map(({ id }) => id)).toEqual(content.layers.flatMap(({ id }) => (id === 'slate' ? ['shale', id] : id)));
});

test('bands that are written in full over every row replace the others', () => {
  const [first, second, ...rest] = content.layers;
  const layers = [{ ...second, id: 'loam', firstRow: first.firstRow }, ...rest];
  expect(merged({ 'layers.json': layers }).layers).toEqual(layers);
});

test("an enemy has the figure that it names, or else its behaviour's", () => {
  const { enemies } = merged({
    'enemies.json': [
      { id: 'mite', figure: 'golem' },
      { id: 'ramhorn', figure: null, behaviour: 'spitter' },
    ],
  });
  expect(figureOf(byId(enemies, 'mite'))).toBe('golem');
  expect(figureOf(byId(enemies, 'ramhorn'))).toBe('toadstool');
});
