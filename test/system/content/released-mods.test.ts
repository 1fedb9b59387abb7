import { readdirSync, readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { loadMods } from '../../../server/content/load-content.ts';
import { partsOf } from '../../../server/content/shapes.ts';
import { simulate } from '../../../server/simulator/simulate.ts';
import { byId, modWith } from '../../support/mods.ts';
import { cleanUp, cli } from '../../support/server.ts';
import { contentWith } from '../../support/world.ts';

afterAll(cleanUp);

// Made with version 0.1.0 by its manual: every file copied whole, and then edited. These folders never change. If a
// test here fails after a change to the content's schemas, give the new field a default, or keep the old one.
const JADE = 'test/fixtures/mods-0.1.0/jade';
const THREE_CAVERNS = 'test/fixtures/mods-0.1.0/three-caverns';

const written = Object.fromEntries(
  readdirSync(JADE).map((file) => [file.replace('.json', ''), JSON.parse(readFileSync(`${JADE}/${file}`, 'utf8'))]),
);

/** Matches whatever holds all of a value, and perhaps more. */
function holding(value) {
  if (Array.isArray(value)) return expect.arrayContaining(value.map(holding));
  if (typeof value !== 'object') return value;
  return expect.objectContaining(
    Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, holding(inner)])),
  );
}

/** The built-in content as a later version might have it: with more of everything, and other prices. */
const grown = contentWith(({ items, materials, layers, tools, enemies, zones, recipes, lanterns, balance, level }) => {
  items.push({ id: 'opal', name: 'Opal', colour: '#ffffff' });
  materials.push({ ...byId(materials, 'coal'), id: 'opal', item: 'opal' });
  byId(layers, 'clay').inclusions.push({ material: 'opal', chance: 0.01 });
  byId(tools, 'stone_pick').materials.push('opal');
  layers.push({ ...layers.at(-1), id: 'abyss', firstRow: 1000 });
  layers.at(-2).lastRow = 999;
  level.hubsPerBand.abyss = 1;
  enemies.push({ ...enemies[0], id: 'louse' });
  zones.wilds.enemies.push({ enemy: 'louse', weight: 1, fromRow: 0, toRow: 99 });
  lanterns.byDepth.push({ ...structuredClone(lanterns.byDepth[0]), fromRow: 900 });
  const prices = [...recipes.map(({ cost }) => cost), ...lanterns.byDepth.map(({ fuel }) => fuel)];
  for (const price of [...prices, lanterns.heart.fuel, balance.ritual.offering]) price.opal = 1;
});

test.each([
  ["today's content", undefined],
  ['content that has grown', grown],
])('a mod of 0.1.0 keeps all that it says over %s', (_, base) => {
  const { content, warnings } = loadMods([JADE], base);
  const costsIn = (data) => partsOf(data).filter(({ shape }) => shape.propertyNames !== undefined);
  const costs = costsIn(content).map(({ value }) => value);
  expect(warnings).toEqual([]);
  for (const [name, value] of Object.entries(written)) expect(content[name], name).toEqual(holding(value));
  for (const { file, path, value } of costsIn(written)) expect(costs, `${file} ${path}`).toContainEqual(value);
  expect(byId(content.recipes, 'bronze_pick').cost).toEqual({ jade: 30, copper: 20 });
  expect(byId(content.items, 'elixir').use).not.toHaveProperty('heals');
  expect(content.layers.map(({ id }) => id)).toEqual(written.layers.map(({ id }) => id));
  expect(content.lanterns.byDepth.map(({ fromRow }) => fromRow)).toEqual([0, 60, 170, 330, 510, 700]);
});

test('a mod of 0.1.0 gains what later versions add', () => {
  const { content } = loadMods([JADE], grown);
  expect(byId(content.layers, 'clay').inclusions).toContainEqual({ material: 'opal', chance: 0.01 });
  expect(byId(content.tools, 'stone_pick').materials).toContain('opal');
  expect(content.zones.wilds.enemies.map(({ enemy }) => enemy)).toContain('louse');
});

test.each([
  ["today's content", undefined],
  ['content that has grown', grown],
])('a mod of 0.1.0 with just the four files of a new ore loads over %s', (_, base) => {
  const files = ['items', 'materials', 'layers', 'tools'].map((name) => [`${name}.json`, written[name]]);
  const { content, warnings } = loadMods([modWith(Object.fromEntries(files))], base);
  expect(warnings).toEqual([]);
  expect(byId(content.layers, 'stone').inclusions).toContainEqual({ material: 'jade', chance: 0.01 });
});

test('bots play a mod of 0.1.0: they dig its ore, and light a lantern', async () => {
  const report = await simulate(loadMods([JADE]).content, { seed: 1, ticks: 14_000, players: 2, faults: false });
  expect(report).toMatchObject({ problems: [], stall: null });
  expect(Object.keys(report.firsts)).toEqual(expect.arrayContaining(['jade', 'lantern 1']));
});

test('the example level of 0.1.0 still loads', async () => {
  const { code, stdout } = await cli(['content', 'show', THREE_CAVERNS, '--json']);
  expect(code).toBe(0);
  expect(JSON.parse(stdout).level.hubs.map(({ id }) => id)).toEqual(['porch', 'hall', 'heart']);
});
