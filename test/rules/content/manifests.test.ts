import { basename } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { loadMods } from '../../../server/content/load-content.ts';
import { missingMods } from '../../../server/room/missing-content.ts';
import { modWith, outcomeOf } from '../../support/mods.ts';
import { cleanUp } from '../../support/server.ts';

afterAll(cleanUp);

const AMBER = { 'items.json': [{ id: 'amber', name: 'Amber', colour: '#ffaa00' }] };
const amber = (version) => ({ 'mod.json': { name: 'Amber', version }, ...AMBER });
const needing = (needs) => ({
  'mod.json': { name: 'Beads', needs },
  'enemies.json': [{ id: 'mite', drop: { item: 'amber', chance: 1 } }],
});

test.each([
  ['the mod "Amber", which was not given', [needing({ Amber: '*' })]],
  ['the mod "Amber" ^1.0.0, which must be given before it', [needing({ Amber: '^1.0.0' }), amber('1.0.0')]],
  ['the mod "Amber" ^1.2.0, and the one given has version 1.1.9', [amber('1.1.9'), needing({ Amber: '^1.2.0' })]],
  ['the mod "Amber" ^1.2.0, and the one given has no version', [amber(), needing({ Amber: '^1.2.0' })]],
  ['Deepwick >=99, and this is', [AMBER, needing({ deepwick: '>=99' })]],
])('a mod says by name that it needs %s', (need, mods) => {
  expect(outcomeOf(...mods).errors).toEqual([expect.stringMatching(/^mod\d.mod\.json:4:\d+: "Beads" needs /)]);
  expect(outcomeOf(...mods).errors[0]).toContain(need);
});

test('needs that are met load, and a mod with no mod.json goes by its folder', () => {
  const plain = modWith({ 'items.json': [] });
  const folders = [
    plain,
    modWith(amber('1.10.0')),
    modWith(needing({ Amber: '^1.2.0', [basename(plain)]: '*', deepwick: '>=0.2' })),
  ];
  expect(loadMods(folders).mods).toMatchObject([
    { name: basename(plain) },
    { name: 'Amber', version: '1.10.0' },
    { name: 'Beads' },
  ]);
});

test.each([
  ['name: it is missing', {}],
  ['version: it must be three numbers', { name: 'A', version: 1 }],
  ['version: it must be three numbers', { name: 'A', version: '1.0' }],
  ['needs: it must be like', { name: 'A', needs: ['jade'] }],
  ['needs.jade: it must be a range', { name: 'A', needs: { jade: 'newest' } }],
  ['did you mean "needs"', { name: 'A', need: {} }],
])('a mistake in mod.json is named: %s', (cause, manifest) => {
  expect(outcomeOf({ 'mod.json': manifest, ...AMBER }).errors).toEqual([expect.stringContaining(cause)]);
});

test('two mods cannot have one name', () => {
  expect(outcomeOf(amber('1.0.0'), amber('2.0.0')).errors).toEqual([
    expect.stringContaining('mod1 is the mod "Amber" too'),
  ]);
});

test('a world knows a mod by its name in any folder, and by its folder from before it had a name', () => {
  const folder = modWith(amber('2.0.0'));
  const missing = (name) =>
    missingMods({ mods: JSON.stringify([{ name, digest: 'of another version' }]) }, loadMods([folder]).mods);
  expect(missing('Amber')).toEqual([]);
  expect(missing(basename(folder))).toEqual([]);
  expect(missing('Jade')).toEqual(['the mod "Jade"']);
});

test('a name is the same with a no-break space, or with its accents apart', () => {
  expect(
    outcomeOf({ ...AMBER, 'mod.json': { name: 'Ho\u0308hlen\u00a0mod' } }, needing({ 'H\u00f6hlen mod': '*' })).errors,
  ).toEqual([]);
});
