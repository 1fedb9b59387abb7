import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadWorld } from '../../../server/save/load.ts';
import { checkStandsEnd } from '../../../server/simulator/stands-end.ts';
import { unpackArchive } from '../../../server/store/archive.ts';
import { draftsWaiting } from '../../../shared/features/charms/draft.ts';
import { runToEnd } from '../../../shared/sliced-job.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import { comeOnline, winStand } from '../../support/rules.ts';
import { content, standAt, violations } from '../../support/world.ts';

// The pinned world of format 2 was saved in the middle of a stand.
const { records } = await unpackArchive(readFileSync('test/fixtures/format-2/descent.deepwick'));
const openIt = () => runToEnd(loadWorld(content, records));

test('a stand that was saved in format 2 goes on under the present rules, and can be won', () => {
  const world = openIt();
  const [[hub, stand]] = world.stands;
  expect(stand.scene).toBe('stand');
  expect(checkStandsEnd(world)).toEqual([]);
  comeOnline(world, 1);
  standAt(world, 1, world.terrain.generator.level.hubs[hub].tile);
  expect(winStand(world, hub)).toContainEqual({ type: 'lanternLit', hub });
  expect(violations(world)).toEqual([]);
});

test('each lantern that was lit in format 2 keeps its draft, however many its band has', () => {
  const world = openIt();
  comeOnline(world, 99);
  const lit = [...world.lanterns.keys()].filter((hub) => world.lanterns[hub] === Lantern.lit);
  expect(draftsWaiting(world, world.crew.get(99))).toEqual(lit);
});
