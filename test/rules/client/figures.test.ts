import { expect, test } from 'vitest';
import { buildModel } from '../../../client/engine/models/model.ts';
import { charmLook } from '../../../client/features/charms/looks.ts';
import { figureLook } from '../../../client/features/enemies/figures.ts';
import { guardiansNear, phaseOf } from '../../../client/features/guardians/rules.ts';
import { atLantern, runUntil } from '../../support/rules.ts';
import { content, give, stage } from '../../support/world.ts';

const MAX_TRIANGLES = 800;

test('each kind of enemy has a figure of its own', () => {
  expect(new Set(content.enemies.map((kind) => figureLook(kind).model)).size).toBe(content.enemies.length);
});

test.each(content.enemies)('the figure of $id moves, shows in the dark and is cheap to draw', (kind) => {
  const { model } = figureLook(kind);
  const corners = buildModel(model).getAttribute('position');
  expect({
    moves: model.some(({ hinge }) => hinge?.stride),
    glows: model.some(({ glows }) => glows),
    isWhole: corners.array.every(Number.isFinite),
  }).toEqual({ moves: true, glows: true, isWhole: true });
  expect(corners.count / 3).toBeLessThanOrEqual(MAX_TRIANGLES);
});

test('each charm has an icon of its own, and shows on its wearer in its own way', () => {
  const looks = content.charms.map(charmLook);
  expect(new Set(looks.map(({ icon }) => icon.d)).size).toBe(content.charms.length);
  expect(new Set(looks.map(({ worn }) => worn)).size).toBe(content.charms.length);
});

test('a guardian enters a phase at each share of health that gives it a new attack', () => {
  const attacks = [0.7, 0.4, 0.4, 1].map((belowHealth) => ({ effect: 'slam', belowHealth }));
  const kind = { ...content.enemies[0], hp: 100, attacks };
  const phases = Object.fromEntries([100, 71, 70, 41, 40, 1].map((hp) => [hp, phaseOf({ kind, hp })]));
  expect(phases).toEqual({ 100: 1, 71: 1, 70: 2, 41: 2, 40: 3, 1: 3 });
});

test("a mod's guardian has a bar, whatever its behaviour", () => {
  const edit = ({ enemies, lanterns }) => {
    const charger = enemies.find(({ behaviour }) => behaviour === 'charger');
    enemies.push({ ...charger, id: 'bull' });
    for (const terms of lanterns.byDepth) Object.assign(terms, { guardian: 'bull', waveSize: 0 });
  };
  const { world, hub, kindle } = atLantern('slate', { edit });
  give(world, 1, { ember_pick: 1 });
  kindle();
  stage(world, { type: 'stand', hub, progress: 1 });
  runUntil(world, () => world.enemies.size > 0);
  const enemies = new Map([...world.enemies].map(([id, { stand, ...sent }]) => [id, sent]));
  expect(guardiansNear({ ...world, enemies, me: world.crew.get(1) }).map(({ kind }) => kind.id)).toEqual(['bull']);
});
