import { afterAll, expect, test } from 'vitest';
import { outcomeOf } from '../../support/mods.ts';
import { cleanUp } from '../../support/server.ts';

afterAll(cleanUp);

const amber = { id: 'amber', name: 'Amber', colour: '#ffaa00' };
const amberWall = [{ id: 'amber_wall', makes: 'wall', cost: { amber: 1 } }];
const band = (id, fields) => ({ 'layers.json': [{ id, ...fields }] });

test.each([
  {
    what: 'a lode of rock',
    files: band('clay', { lodes: [{ material: 'stone', weight: 1 }] }),
    line: /lodes\[stone\].material: .* kind ore$/,
  },
  {
    what: 'seams of ore',
    files: band('stone', { twist: { kind: 'seams', material: 'coal' } }),
    line: /twist.material: .* kind seam$/,
  },
  {
    what: 'a vein in no twist',
    files: band('basalt', { twist: null }),
    line: /"seam" is in no band: add it to the twist/,
  },
  {
    what: 'a find that is no chest',
    files: { 'discoveries.json': { finds: [{ material: 'coal', effect: 'loot', rolls: 1 }] } },
    line: /finds\[coal\].material: .* kind chest$/,
  },
  {
    what: 'a find in no band',
    files: {
      'materials.json': [{ id: 'urn', from: 'geode' }],
      'discoveries.json': { finds: [{ material: 'urn', effect: 'loot', rolls: 1 }] },
    },
    line: /"urn" is in no band: add it to the inclusions/,
  },
  {
    what: 'an attack that no distance suits',
    files: { 'enemies.json': [{ id: 'mite', attacks: [{ effect: 'charge', minTiles: 3, rangeTiles: 2 }] }] },
    line: /attacks\[0\].minTiles: it is beyond the attack's range of 2/,
  },
  {
    what: 'a strengthening that nothing gives',
    files: { 'items.json': [amber], 'balance.json': { charms: { strengthening: [{ item: 'amber', count: 1 }] } } },
    line: /strengthening\[amber\].item: nothing gives "amber"/,
  },
])('$what is a warning, and the mod still loads', ({ files, line }) => {
  expect(outcomeOf(files)).toMatchObject({ errors: [], warnings: [expect.stringMatching(line)] });
});

test.each([
  {
    what: 'an unknown stat',
    files: { 'charms.json': [{ id: 'umbra', effects: [{ stat: 'powr', add: 1 }] }] },
    line: /"powr" is not a choice \(did you mean "power"\?\)/,
  },
  { what: 'an unknown twist', files: band('clay', { twist: { kind: 'rib' } }), line: /did you mean "ribs"/ },
  { what: 'an unknown rule', files: { 'curses.json': [{ id: 'cold', rule: 'colt' }] }, line: /did you mean "cold"/ },
  {
    what: 'an attack that calls an unknown enemy',
    files: { 'enemies.json': [{ id: 'mite', attacks: [{ effect: 'summon', summons: 'mtie' }] }] },
    line: /attacks\[0\].summons: there is no enemy "mtie"/,
  },
])('$what keeps a mod from loading', ({ files, line }) => {
  expect(outcomeOf(files).errors).toEqual([expect.stringMatching(line)]);
});

test.each([
  {
    what: 'an ore that lies in lodes alone',
    files: {
      'items.json': [amber],
      'materials.json': [{ id: 'amber', from: 'coal', item: 'amber' }],
      'recipes.json': amberWall,
      ...band('clay', { lodes: [{ material: 'amber', weight: 1 }] }),
    },
  },
  {
    what: 'an ingredient that a find alone gives',
    files: {
      'items.json': [amber],
      'recipes.json': amberWall,
      'discoveries.json': { finds: [{ material: 'geode', loot: [{ item: 'amber', min: 1, max: 1, weight: 1 }] }] },
    },
  },
  {
    what: 'an enemy that only an attack calls',
    files: {
      'enemies.json': [
        { id: 'louse', from: 'mite' },
        { id: 'mite', attacks: [{ effect: 'summon', summons: 'louse' }] },
      ],
    },
  },
  { what: 'a boss that is removed', files: { 'enemies.json': [{ id: 'borer', remove: true }] } },
  { what: 'a twist of another kind', files: band('slate', { twist: { kind: 'regrowth' } }) },
  { what: 'a game with no charms or curses', files: { 'charms.json': { only: [] }, 'curses.json': { only: [] } } },
])('$what is no mistake', ({ files }) => {
  expect(outcomeOf(files)).toMatchObject({ errors: [], warnings: [] });
});
