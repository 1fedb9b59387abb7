import { expect, test } from 'vitest';
import { HazardCount } from '../../../server/simulator/hazards.ts';
import { scenes } from '../../rules/bots/bundled.ts';
import { TOCK } from '../../support/companions.ts';
import { content } from '../../support/world.ts';

test('seeds with faults play every hazard, and no violation comes of it', async () => {
  const hazards = new HazardCount();
  const counts = { called: 0, sentHome: 0, rollbacks: 0, resets: 0 };
  const watch = (world) => {
    hazards.note(world);
    for (const { type, player } of world.changes.crewEvents) {
      if (player === TOCK && type === 'joined') counts.called++;
      if (player === TOCK && type === 'left') counts.sentHome++;
    }
  };
  const unmet = () => Object.entries({ ...hazards.counts, ...counts }).filter(([, count]) => count === 0);
  for (let seed = 9; seed < 20 && unmet().length > 0; seed++) {
    const report = await scenes.simulate(content, {
      seed,
      ticks: 6000,
      players: 4,
      faults: true,
      tamper: watch,
    });
    expect(report, `seed ${seed}`).toMatchObject({ problems: [], ticks: 6000 });
    expect(report.reloads).toBeGreaterThan(0);
    counts.rollbacks += report.hazards.rollbacks;
    counts.resets += report.hazards.resets;
  }
  expect(unmet()).toEqual([]);
});
