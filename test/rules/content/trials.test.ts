import { afterAll, describe, expect, test } from 'vitest';
import { freshTrialWorld, setScene } from '../../../server/admin/trial-world.ts';
import { sceneOf } from '../../../server/cli/content/content-scene.ts';
import { loadMods } from '../../../server/content/load-content.ts';
import { step } from '../../../server/step/step.ts';
import { viewOf } from '../../../server/world/views.ts';
import { isGuardian } from '../../../shared/features/lanterns/terms.ts';
import { nearestDarkHub } from '../../../shared/game/goal.ts';
import { outcomeOf } from '../../support/mods.ts';
import { cleanUp } from '../../support/server.ts';

afterAll(cleanUp);

describe('content check', () => {
  const charm = (effects, text = 'Odd.') => ({
    'charms.json': [{ id: 'odd', name: 'Odd', family: 'cutter', text, effects }],
  });
  const attack = (fields) => ({ 'enemies.json': [{ id: 'mite', attacks: [{ effect: 'strike', ...fields }] }] });
  const power = (effects) => ({ 'balance.json': { charms: { powers: { mason: { effects } } } } });

  test.each([
    ['it takes maxHp from 100 to -100, and the game allows at least 1', charm([{ stat: 'maxHp', add: -200 }])],
    ['strengthened, it takes maxHp from 100 to -20', charm([{ stat: 'maxHp', add: -60 }])],
    ['it takes digSpeed from 1 to -1', charm([{ stat: 'digSpeed', add: -2, when: 'dark' }])],
    ['it takes digSpeed from 1 to 51, and the game allows at most 10', charm([{ stat: 'digSpeed', add: 50 }])],
    ['it takes maxHp from 100 to 0', power([{ stat: 'maxHp', add: -100 }])],
    ['{powr} names none of its effects', charm([{ stat: 'power', add: 1 }], 'Blows are {powr} stronger.')],
    ['the attack is never used', attack({ belowHealth: 0 })],
    ['the attack is never used', attack({ chance: 0 })],
  ])('warns, at its place in the mod: %s', (cause, mod) => {
    const { warnings } = outcomeOf(mod);
    expect(warnings).toEqual([expect.stringContaining(cause)]);
    expect(warnings[0]).toMatch(/^mod1.\w+\.json:\d+:\d+: /);
  });

  test('allows a drawback that a player can live with', () => {
    expect(outcomeOf(charm([{ stat: 'maxHp', add: -40 }]))).toMatchObject({ errors: [], warnings: [] });
  });
});

describe('content try', () => {
  const { content, warnings } = loadMods(['examples/spore-queen']);

  function begin(flags, difficulty = 'normal') {
    const world = freshTrialWorld(content, 1, { difficulty });
    const { stagings, onArrival } = sceneOf(world, { column: 0, ...flags });
    setScene(world, stagings);
    step(world, [
      { type: 'join', player: 1, name: 'Modder' },
      ...onArrival.map((staging) => ({ type: 'stage', staging })),
    ]);
    return { world, me: world.crew.get(1) };
  }

  test('finds nothing wrong with the example of a guardian', () => {
    expect(warnings).toEqual([]);
  });

  test.each(['spore_queen', 'borer', 'moth', 'warden'])('begins one kindling away from %s', (guardian) => {
    const { world, me } = begin({ guardian });
    step(world, [
      { type: 'action', player: 1, action: { type: 'kindle', hub: nearestDarkHub(viewOf(world, me), me) } },
    ]);
    for (let tick = 0; tick < 20; tick++) step(world, []);
    expect([...world.enemies.values()].filter((enemy) => isGuardian(world, enemy)).map(({ kind }) => kind.id)).toEqual([
      guardian,
    ]);
  });

  test('begins among enemies, with a pick, wearing a charm', () => {
    const [{ id: charm }] = content.charms;
    const { world, me } = begin({ enemy: { sporeling: 11, mite: 1 }, charm: [charm] });
    expect([...world.enemies.values()].map(({ kind }) => kind.id)).toEqual([...Array(11).fill('sporeling'), 'mite']);
    expect(me).toMatchObject({ worn: [charm], tool: 'stone_pick' });
  });

  test.each([
    ['there is no enemy "mitte" (did you mean "mite"?)', { enemy: { mitte: 1 } }],
    ['there is no charm "nothing"', { charm: ['nothing'] }],
    ['"mite" guards no lantern of this level (choose from spore_queen, borer', { guardian: 'mite' }],
    ['at most 12 enemies', { enemy: { mite: 13 } }],
    ['this difficulty has no enemies', { guardian: 'moth' }, 'peaceful'],
  ])('refuses what it cannot show: %s', (cause, flags, difficulty = undefined) => {
    expect(() => begin(flags, difficulty)).toThrow(cause);
  });
});
