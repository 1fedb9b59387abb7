import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { loadContent, loadMods } from '../../../server/content/load-content.ts';
import { simulate } from '../../../server/simulator/simulate.ts';
import { modWith, outcomeOf } from '../../support/mods.ts';
import { cleanUp } from '../../support/server.ts';
import { content } from '../../support/world.ts';

afterAll(cleanUp);

const jade = { id: 'jade', name: 'Jade vert pâle', colour: '#3fbf8f', plentiful: false };
const text = JSON.stringify([jade], null, 2);
const lineLike = (pattern) => [expect.stringMatching(pattern)];

test('the built-in content has nothing that can never appear', () => {
  expect(loadMods().warnings).toEqual([]);
});

test.each([
  ['a byte order mark and CRLF', 'items.json', `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ['UTF-16', 'items.json', Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['big-endian UTF-16', 'items.json', Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
  ['comments and trailing commas', 'items.json', `// Mine\n${text.replace('\n  }', ', /* end */\n  },')}`],
  ['capitals in its name', 'Items.JSONC', text],
])('a file saved with %s gives the same as a clean one', (_, name, bytes) => {
  expect(loadContent([modWith({ [name]: bytes, 'notes.txt': 'mine' })]).items).toEqual([...content.items, jade]);
});

test.each([
  [{ 'items.json': Buffer.from(text, 'latin1') }, /^mod1.items.json: it is not UTF-8/],
  [{ 'items.json': '[\n  {"id": "a" "name": "b"}]' }, /^mod1.items.json:2:14: comma expected$/],
  [{ 'items.json': '[{"id": "a", "id": "b"}]' }, /^mod1.items.json:1:14: "id" is given twice$/],
  [{ 'items.json': '[{“id”: "a"}]' }, /^mod1.items.json:1:3: “id” is not JSON: .* straight double quotes$/],
  [{ 'items.json': '' }, /^mod1.items.json:1:1: /],
  [{ 'items.json': '['.repeat(100_000) }, /nests more than 16 deep/],
  [{ 'items.json': ' '.repeat(2 ** 20 + 1) }, /at most 1 MB/],
  [{ 'items.json': `[${'{},'.repeat(100_000)}]` }, /at most 250 entries/],
  [{ 'item.json': text }, /^mod1.item.json: no content file has this name \(did you mean "items.json"\?\)$/],
  [{ 'items.json.txt': text }, /^mod1.items.json.txt: no content file has this name/],
])('a file that cannot be read is named, with the place and the cause (%#)', (files, mistake) => {
  expect(outcomeOf(files).errors).toEqual(lineLike(mistake));
});

test.each([
  [
    'items',
    '[{"id":"jade","name":"Jade","color":"#3fbf8f"}]',
    '1:37: [jade].color: there is no such field (did you mean "colour"?)',
  ],
  [
    'items',
    '[{"id":"coper","name":"Copper"}]',
    '1:2: [coper]: "coper" is new (did you mean "copper"?), so it needs colour',
  ],
  ['items', '[{"id":"coal"},{"id":"coal"}]', '1:22: [coal].id: "coal" is given twice'],
  [
    'items',
    '[{"id":"wall","use":{"kind":"fod"}}]',
    '1:29: [wall].use.kind: there is no kind "fod" (did you mean "food"?)',
  ],
  ['items', '[{"id":"wall","use":{"kind":"food"}}]', '1:21: [wall].use.heals: it is missing'],
  ['items', '[{"id":"coal","name":null}]', '1:22: [coal].name: it is needed, so it cannot be null'],
  ['items', '{"id":"coal"}', '1:1: it must be a list in [ ] of at most 250 entries'],
  ['enemies', '[{"id":"mtie","remove":true}]', '1:8: [mtie].id: there is no "mtie" to remove (did you mean "mite"?)'],
  ['enemies', '[{"id":"a","from":"mte"}]', '1:19: [a].from: there is no "mte" to start from (did you mean "mite"?)'],
  ['enemies', '[{"id":"mite","hp":"3"}]', '1:20: [mite].hp: it must be a number, with no quotes'],
  ['enemies', '[{"id":"mite","figure":"Ram"}]', '1:24: [mite].figure: "Ram" is not a choice (did you mean "ram"?)'],
  [
    'zones',
    '{"wilds":{"enemies":{"only":[{"enemy":"dragon","weight":1}]}}}',
    '1:39: wilds.enemies[dragon].enemy: there is no enemy "dragon"',
  ],
  ['layers', '[{"id":"clay","firstRow":18}]', '1:26: [clay].firstRow: a gap: rows 16 to 17 are in no band'],
  ['level', '{"gridRadius":9999}', '1:15: gridRadius: Too big: expected number to be <=32'],
  ['balance', '{"__proto__":{}}', expect.stringContaining('there is no such field')],
  [
    'recipes',
    '[{"id":"stone_pick","cost":{"gold":1}}]',
    '1:36: [stone_pick].cost.gold: "stone_pick" cannot be crafted: bare hands do not reach "gold"',
  ],
  [
    'recipes',
    '[{"id":"bronze_pick","cost":{"gold":1}}]',
    '1:37: [bronze_pick].cost.gold: "bronze_pick" cannot be crafted: no earlier pick can reach "gold"',
  ],
])('a mistake in %s is named with its place and its cause: %s', (name, written, line) => {
  const { errors } = outcomeOf({ [`${name}.json`]: written });
  expect(errors.map((error) => error.replace(`mod1/${name}.json:`, ''))).toEqual([line]);
});

test('a slip in an id is matched against what the mods add, and names the mod that made it', () => {
  const slip = { 'recipes.json': '[{"id":"torch","cost":{"jaed":1}}]' };
  const later = { 'recipes.json': [{ id: 'torch', count: 9 }] };
  expect(outcomeOf({ 'items.json': [jade] }, slip, later).errors).toEqual([
    'mod2/recipes.json:1:31: [torch].cost.jaed: there is no item "jaed" (did you mean "jade"?)',
  ]);
});

test.each([
  [
    'items',
    '[{"id":"coal","name":"Soot"},{"id":"sling","remove":true}]',
    /^mod1.items.json:1:53: \[sling\].remove: with this, recipes\[sling\].makes: there is no item or tool "sling"/,
  ],
  [
    'layers',
    '[{"id":"dirt","name":"Loam","lastRow":13}]',
    /^mod1.layers.json:1:39: \[dirt\].lastRow: with this, layers\[clay\].firstRow: a gap/,
  ],
  [
    'materials',
    '[{"id":"tree","item":"clay"}]',
    /^mod1.materials.json:1:22: \[tree\].item: with this, .*"stone_pick" cannot be crafted/,
  ],
])('a change to %s that breaks a built-in value is the one blamed', (name, written, line) => {
  const innocent = { 'recipes.json': [{ id: 'sling', count: 2 }], 'layers.json': [{ id: 'clay', name: 'Marl' }] };
  expect(outcomeOf({ [`${name}.json`]: written }, innocent).errors).toEqual(lineLike(line));
});

const shallowLevel = {
  mode: 'scripted',
  hubs: [720, 5400].map((y) => ({ id: `at${y}`, x: 0, y, r: 200 })),
  spokes: [],
};
const coalHeart = { ...content.lanterns.heart, fuel: { coal: 1 } };
const breaksAllButPearls = content.materials.map(({ id }) => id).filter((id) => id !== 'voidpearl');

test.each([
  [
    'an ore in no band',
    { 'materials.json': [{ id: 'jade', from: 'coal' }] },
    /materials.json:2:3: \[jade\]: "jade" is in no band/,
  ],
  [
    'a built-in ore in no band',
    { 'exotics.json': [{ material: 'voidpearl', remove: true }] },
    /^mod1.exotics.json:.* "voidpearl" is in no band/,
  ],
  [
    'an ore that no pick breaks',
    {
      'tools.json': content.tools.map(({ id, materials }) => ({
        id,
        materials: { only: breaksAllButPearls.filter((each) => materials.length === 0 || materials.includes(each)) },
      })),
    },
    /no pick breaks "voidpearl"/,
  ],
  ['an enemy in no pool', { 'enemies.json': [{ id: 'louse', from: 'mite' }] }, /"louse" is in no pool/],
  [
    'an enemy in a pool that never spawns',
    {
      'enemies.json': [{ id: 'louse', from: 'mite' }],
      'zones.json': { hub_lit: { enemies: [{ enemy: 'louse', weight: 1 }] } },
    },
    /"louse" is in no pool that spawns/,
  ],
  [
    'rows from 200 to 100',
    { 'zones.json': { wilds: { enemies: [{ enemy: 'mite', fromRow: 200, toRow: 100 }] } } },
    /wilds.enemies\[mite\].fromRow: no row lies from 200 down to 100/,
  ],
  [
    'chances above 1 in all',
    { 'layers.json': [{ id: 'clay', inclusions: [{ material: 'gold', chance: 1 }] }] },
    /add up to more than 1/,
  ],
  [
    'ammunition with no source',
    { 'items.json': [jade, { id: 'sling', use: { ammo: 'jade' } }] },
    /\[sling\].use.ammo: nothing gives "jade"/,
  ],
  ['a weapon with no recipe', { 'items.json': [{ id: 'bow', from: 'sling' }] }, /\[bow\]: nothing gives "bow"/],
  [
    "a lantern's fuel below the level",
    {
      'level.json': shallowLevel,
      'lanterns.json': { heart: coalHeart, byDepth: [{ fromRow: 0, fuel: { heartglass: 1 } }] },
    },
    /byDepth\[0\].fuel.heartglass: "heartglass" cannot be had by row 195/,
  ],
])('%s is a warning, and the mod still loads', (_, files, line) => {
  const { errors, warnings } = outcomeOf(files);
  expect({ errors, warnings }).toEqual({ errors: [], warnings: lineLike(line) });
});

test('fuzz: a mod of any one value is refused with its place, or plays without a violation', async () => {
  const pathsIn = (value, path) => [
    path,
    ...(typeof value === 'object'
      ? Object.entries(value).flatMap(([key, inner]) => pathsIn(inner, [...path, key]))
      : []),
  ];
  /** The one value, inside just enough to say whose it is. */
  const changeOf = (earlier, [step, ...rest], value) => {
    if (step === undefined) return value;
    const inner = changeOf(earlier[step], rest, value);
    if (Array.isArray(earlier)) return typeof earlier[0] === 'object' ? [inner] : earlier.with(Number(step), inner);
    const [firstField] = Object.entries(earlier);
    return Object.fromEntries([firstField, [step, inner]]);
  };
  const paths = fc.oneof(...Object.keys(content).map((name) => fc.constantFrom(...pathsIn(content[name], [name]))));
  const values = fc.oneof(
    fc.constantFrom(0, 1, 2, 0.05, 20, 100, 1023, 3600, 60_000, 'chest', 'stone', 'wall', [], {}, null, { only: [] }),
    fc.jsonValue({ maxDepth: 1 }),
  );
  const outcomes = { refused: 0, played: 0 };
  await fc.assert(
    fc.asyncProperty(paths, values, async ([name, ...path], value) => {
      const outcome = outcomeOf({ [`${name}.json`]: JSON.stringify(changeOf(content[name], path, value)) });
      outcomes[outcome.content === undefined ? 'refused' : 'played']++;
      for (const line of [...outcome.errors, ...outcome.warnings]) expect(line).toMatch(/^mod1.\w+\.json:\d+:\d+: /);
      if (outcome.content !== undefined)
        expect((await simulate(outcome.content, { seed: 1, ticks: 300, players: 2, faults: true })).problems).toEqual(
          [],
        );
    }),
    { numRuns: Number(process.env.CONTENT_FUZZ_RUNS ?? 360) },
  );
  expect(Math.min(outcomes.refused, outcomes.played)).toBeGreaterThan(30);
});
