import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { shortfallHint } from '../../../client/engine/ui/shortfall-hint.ts';
import { sightingsIn } from '../../../client/features/map/sightings.ts';
import { describeGain } from '../../../client/features/ritual/words.ts';
import { loadWorld } from '../../../server/save/load.ts';
import { unpackArchive } from '../../../server/store/archive.ts';
import { viewOf } from '../../../server/world/views.ts';
import { describeCharm } from '../../../shared/features/charms/text.ts';
import { cavernName } from '../../../shared/features/lanterns/names.ts';
import { ritualTerms } from '../../../shared/features/ritual/terms.ts';
import { nextGoal } from '../../../shared/game/goal.ts';
import { chunkOf } from '../../../shared/hex/chunk.ts';
import { runToEnd } from '../../../shared/sliced-job.ts';
import { atLantern, comeOnline, shaft, winStand } from '../../support/rules.ts';
import { arena, content, give, newWorld, refusalOf } from '../../support/world.ts';

const viewIn = (world) => viewOf(world, world.crew.get(1));

const { records } = await unpackArchive(readFileSync('test/fixtures/format-1/late-game.deepwick'));
const withoutLodes = runToEnd(loadWorld(content, records));
comeOnline(withoutLodes, 1);

test('the card speaks of lodes only where there are some', () => {
  const world = newWorld();
  give(world, 1, { bronze_pick: 1 });
  expect(shortfallHint(viewIn(world), { iron: 1e6 }, [world.stash])).toMatch(/^Cut lodes of Iron/);
  expect(shortfallHint(viewIn(withoutLodes), { iron: 1e6 }, [withoutLodes.stash])).toMatch(/^Dig for Iron/);
});

test('the card sends nobody back up for coal', () => {
  const world = newWorld();
  arena(world, 1, 600);
  expect(shortfallHint(viewIn(world), { coal: 10 }, [world.stash])).toMatch('There is some here in the Basalt.');
});

test('the map of a world without lodes shows its scattered ore', () => {
  const sightings = sightingsIn(withoutLodes, withoutLodes.terrain.dug, [chunkOf(withoutLodes.status.digFront)]);
  expect(sightings.map(({ material }) => material.kind)).toContain('ore');
});

test('the Astrolabe promises no lodes in a world without them', () => {
  expect(describeGain(viewIn(withoutLodes), ritualTerms(withoutLodes, 1))).not.toContain('lodes');
});

test('the Astrolabe says when the tunnels that it fills lie above all exotic ore, or it can wake no more', () => {
  const world = newWorld();
  shaft(world, 100);
  const gain = (bias) => describeGain(viewIn(world), ritualTerms(world, bias));
  expect(gain(-1)).toBe('fresh lodes, but nothing exotic there: that wakes only from depth 56 down');
  expect(gain(1)).toBe('fresh lodes, and 2× the exotic lodes from depth 56 down');
  world.terrain.setRituals(20);
  expect(gain(1)).toBe('fresh lodes, and no more exotic lodes');
});

test('each cavern has a name of its own, which follows from the seed', () => {
  const namesIn = (seed) => {
    const { terrain } = newWorld({ seed });
    return terrain.generator.level.hubs.map((_, hub) => cavernName(terrain, hub));
  };
  for (const seed of [0, 1, 2, 3]) expect(namesIn(seed)).toEqual([...new Set(namesIn(seed))]);
  expect(namesIn(0)).not.toEqual(namesIn(1));
});

test('a newcomer is sent down to the first lantern, which gives all that the first pick takes', () => {
  expect(nextGoal(viewIn(newWorld())).type).toBe('lantern');
  const { world, hub, kindle } = atLantern('clay');
  kindle();
  winStand(world, hub);
  expect(nextGoal(viewIn(world))).toMatchObject({ type: 'pick', tool: { id: 'stone_pick' } });
  expect(refusalOf(world, 1, { type: 'craft', recipe: 'stone_pick' })).toBeUndefined();
});

test.each(content.charms)('the text of $name gives the size of each of its effects', (charm) => {
  const unsaid = charm.effects.filter(({ stat }) => stat !== 'wallSconce' && !charm.text.includes(`{${stat}}`));
  expect(unsaid).toEqual([]);
  expect(describeCharm(charm)).not.toContain('{');
});

test("a strengthened charm's text gives its doubled numbers", () => {
  const effects = [
    { stat: 'harm', add: -0.15 },
    { stat: 'maxHp', add: 20 },
  ];
  expect(describeCharm({ text: '{harm} less, {maxHp} more', effects }, true)).toBe('30% less, 40 more');
});
