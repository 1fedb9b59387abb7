import { expect, test } from 'vitest';
import { z } from 'zod';
import { simulate } from '../../../../server/simulator/simulate.ts';
import { coreStateCodec } from '../../../../server/world/core-state.ts';
import { defaultContent } from '../../../../shared/content/defaults.ts';
import { fixtureCodec } from '../../../../shared/game/fixtures.ts';
import { encodeJson } from '../../../../shared/state/encode.ts';

test('the quick encoder gives what zod gives, for a world in the middle of everything', async () => {
  const checked = new Set();
  const tamper = (world) => {
    if (world.tick % 200 !== 0) return;
    const things = [[coreStateCodec, world], ...[...world.fixtures.values()].map((fixture) => [fixtureCodec, fixture])];
    for (const [codec, value] of things) {
      expect(JSON.parse(encodeJson(codec, value))).toEqual(z.encode(codec, value));
      checked.add(value.kind ?? 'core');
    }
  };
  const { problems } = await simulate(defaultContent(), { seed: 2, ticks: 2000, players: 3, faults: true, tamper });
  expect(problems).toEqual([]);
  expect([...checked]).toEqual(expect.arrayContaining(['core', 'torch', 'wall', 'excavator']));
});
