import { expect, test, vi } from 'vitest';
import { hurtEnemy } from '../../../server/features/enemies/wounds.ts';
import { burningTorchesAround } from '../../../server/features/torches/torches.ts';
import { clearChanges } from '../../../server/world/changes.ts';
import { ringRound } from '../../../shared/features/cutting/rings.ts';
import { attacksOf } from '../../../shared/features/enemies/attacks.ts';
import { guardianOf } from '../../../shared/features/lanterns/terms.ts';
import { isLit } from '../../../shared/features/wick/light.ts';
import { statsOf } from '../../../shared/game/stats.ts';
import { byId } from '../../support/mods.ts';
import {
  atLantern,
  balance,
  cutAt,
  eventsOf,
  openTiles,
  ringAround,
  runUntil,
  setTorches,
  winStand,
} from '../../support/rules.ts';
import { content, give, refusalOf, stage, standAt, violations, wait } from '../../support/world.ts';

/** A stand under way with its guardian alone, whose blows do the crew no harm. */
function guardianFight(which, options) {
  const edit = ({ lanterns }) =>
    [...lanterns.byDepth, lanterns.heart].map((terms) => Object.assign(terms, { waveSize: 0 }));
  const scene = atLantern(which, { edit, ...options });
  const { world, kindle, unlockHeart } = scene;
  if (which === 'heart') unlockHeart();
  give(world, 1, { ember_pick: 1 });
  world.crew.get(1).safeUntilTick = 1e9;
  kindle();
  runUntil(world, () => world.enemies.size > 0);
  return { ...scene, guardian: [...world.enemies.values()][0] };
}

/** What a blow takes from it, and what its striker is told. */
function blowOn(world, guardian) {
  const { hp } = guardian;
  hurtEnemy(world, guardian, { kind: 'blow', damage: 10, by: world.crew.get(1) });
  const glanced = world.changes.privateEvents.at(-1)?.event.why;
  clearChanges(world);
  return { damage: hp - guardian.hp, glanced };
}

test.each([
  { which: 'slate', id: 'borer' },
  { which: 'basalt', id: 'moth' },
  { which: 'heart', id: 'warden' },
])('the first lantern of $which calls the $id, which has phases', ({ which, id }) => {
  const { guardian } = guardianFight(which);
  expect(guardian.kind.id).toBe(id);
  expect(new Set(attacksOf(guardian.kind).map(({ belowHealth }) => belowHealth)).size).toBeGreaterThan(1);
});

test('a guardian guards one lantern: no second stand calls it meanwhile, and none after its death', () => {
  const { world, hub, tile, terms } = guardianFight('slate');
  const second = hub + 1;
  const kindleSecond = () => {
    stage(world, { type: 'hub', hub: second, lit: false }, { type: 'give', items: terms.fuel });
    standAt(world, 1, world.terrain.generator.level.hubs[second].tile);
    return refusalOf(world, 1, { type: 'kindle', hub: second });
  };
  // Whatever the level's layout, a flame stands ready at the second lantern.
  vi.spyOn(world.wick, 'wouldBurn').mockReturnValue(true);
  expect(guardianOf(world, second).id).toBe('borer');
  expect(kindleSecond()).toBeDefined();
  standAt(world, 1, tile);
  winStand(world, hub);
  expect(kindleSecond()).toBeUndefined();
  expect(guardianOf(world, second)).toBeUndefined();
});

test('the Borer hides in rock, and is hurt only by cutting its piece loose', () => {
  const { world, guardian } = guardianFight('slate');
  runUntil(world, () => guardian.to === guardian.lair);
  const lair = guardian.to;
  expect(world.terrain.isOpen(lair)).toBe(false);
  expect(blowOn(world, guardian)).toEqual({ damage: 0, glanced: 'cuts' });
  const ring = [...ringRound(world, statsOf(world.catalog, world.crew.get(1)), lair, [lair]).toDig];
  const [neck, ...rest] = ring.sort((a, b) => world.terrain.isExposed(b) - world.terrain.isExposed(a));
  openTiles(world, ...rest);
  standAt(
    world,
    1,
    ringAround(neck, 1).find((tile) => world.connected.has(tile)),
  );
  cutAt(world, neck);
  expect(guardian.kind.hp - guardian.hp).toBe(
    Math.round(balance.cutting.damageFactor * byId(content.tools, 'ember_pick').damage),
  );
  runUntil(world, () => guardian.to === guardian.lair && guardian.lair !== lair);
});

test('the Moth hunts the wick, and is hurt only in light', () => {
  const { world, guardian, tile } = guardianFight('basalt');
  runUntil(world, () => !guardian.isBuried && isLit(world, guardian.to), 60);
  expect(blowOn(world, guardian)).toEqual({ damage: 10, glanced: undefined });
  standAt(
    world,
    1,
    ringAround(tile, 5).find((each) => world.connected.has(each) && burningTorchesAround(world, each, 4).length === 0),
  );
  expect(
    eventsOf(
      runUntil(world, () => !isLit(world, guardian.to), 60),
      'torchSnuffed',
    ),
  ).not.toEqual([]);
  expect(blowOn(world, guardian)).toEqual({ damage: 0, glanced: 'light' });
});

test('the Warden is hurt only while all three braziers are linked to the wick', () => {
  const { world, hub, tile, guardian } = guardianFight('heart');
  const litBraziers = () => wait(world, 0.25) && world.stands.get(hub).braziers.filter(({ isLit }) => isLit).length;
  guardian.until = 1e9;
  expect(litBraziers()).toBeLessThan(3);
  expect(blowOn(world, guardian)).toEqual({ damage: 0, glanced: 'braziers' });
  setTorches(world, ...[2, 5, 9].flatMap((radius) => ringAround(tile, radius)));
  expect(litBraziers()).toBe(3);
  expect(blowOn(world, guardian)).toEqual({ damage: 10, glanced: undefined });
});

test('the Warden raises rock through its cavern, and never shuts anyone in', () => {
  const { world } = guardianFight('heart');
  const openAtFirst = world.connected.size;
  runUntil(world, () => world.connected.size < openAtFirst - 10, 300);
  expect(violations(world)).toEqual([]);
});
