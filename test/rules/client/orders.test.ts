import { expect, test, vi } from 'vitest';
import { adviceFor } from '../../../client/app/tables/goals.ts';
import { snuffTorch } from '../../../server/features/torches/torches.ts';
import { viewOf } from '../../../server/world/views.ts';
import { atLantern, comeOnline, knockDown, runUntil } from '../../support/rules.ts';
import { give, stage, standAt, wait } from '../../support/world.ts';

// A browser whose player has had the first lessons.
vi.hoisted(() => {
  vi.stubGlobal('addEventListener', () => {});
  vi.stubGlobal('matchMedia', () => ({ matches: false }));
  vi.stubGlobal('localStorage', { getItem: (key) => (/deepwick\.(has|knows)/.test(key) ? 'true' : null) });
});

vi.unstubAllGlobals();

function orderFor(world) {
  const view = viewOf(world, world.crew.get(1));
  const { title, markers = [] } = adviceFor({ view, session: { view, renderTick: world.tick }, promptKey: () => 'F' });
  return { title, markers: markers.map(({ text }) => text) };
}

function inStand(band) {
  const scene = atLantern(band);
  give(scene.world, 1, { ember_pick: 1 });
  stage(scene.world, { type: 'health', player: 1, hp: 60_000 });
  scene.kindle();
  return { ...scene, stand: scene.world.stands.get(scene.hub) };
}

test('a stand gives one order with one marker: defend, feed a low flame, and before both revive a crewmate', () => {
  const { world, stand, tile } = inStand('stone');
  wait(world, 0.2);
  expect(orderFor(world)).toEqual({ title: 'Defend the lantern', markers: ['The lantern'] });
  runUntil(world, () => stand.heaps.length > 0);
  stand.flame = 0.2;
  expect(orderFor(world)).toEqual({ title: 'Feed the lantern', markers: ['Cut this'] });
  comeOnline(world, 2);
  standAt(world, 2, tile + 2);
  knockDown(world, 2);
  expect(orderFor(world)).toEqual({ title: 'Digger 2 is down', markers: ['Digger 2'] });
});

test('with the Moth in the dark and many torches out, the order is to relight one', () => {
  const { world } = inStand('basalt');
  runUntil(world, () => [...world.enemies.values()].some(({ kind }) => kind.id === 'moth'));
  for (const [tile, { kind }] of [...world.fixtures]) if (kind === 'torch') snuffTorch(world, tile);
  wait(world, 0.5);
  expect(orderFor(world)).toEqual({ title: 'Relight the torch', markers: ['Relight'] });
});
