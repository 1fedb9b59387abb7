import { describe, expect, test } from 'vitest';
import { releaseGas } from '../../../server/features/discoveries/gas.ts';
import { signalAttack } from '../../../server/features/enemies/attacks.ts';
import { setCourse } from '../../../server/features/enemies/enemies.ts';
import { raiseRock } from '../../../server/world/terrain/raise-rock.ts';
import { GNAW } from '../../../shared/features/enemies/attacks.ts';
import { Stance } from '../../../shared/features/enemies/state.ts';
import { MAX_REWIND_TICKS } from '../../../shared/features/health/blows.ts';
import { offsetsWithin } from '../../../shared/hex/tile.ts';
import { SEEN_TICK_LIMIT, Use } from '../../../shared/protocol/input.ts';
import { FULL, hpOf, plainWorld, reloaded, setRock, summon } from '../../support/rules.ts';
import { arena, give, inputOf, run, wait } from '../../support/world.ts';

const [EAST, SOUTH, WEST] = [0, 16, 32];
const LAGS = [0, 2, 5, MAX_REWIND_TICKS];

/** What the player did at each tick of their screen arrives `lag` ticks late. With no `lag`, it crosses no line. */
function playLate(world, lag, ticks, inputAt, { claimsLag = lag, afterTick = () => {} } = {}) {
  for (let tick = 0; tick < ticks; tick++) {
    const seenTick = lag === undefined ? undefined : (world.tick - claimsLag + SEEN_TICK_LIMIT) % SEEN_TICK_LIMIT;
    const input = tick >= (lag ?? 0) ? inputAt(tick - (lag ?? 0)) : {};
    run(world, [inputOf(1, { ...input, seenTick })]);
    afterTick(tick);
  }
}

/** A player in an arena, whose line the World knows. */
function scene(lag, claimsLag = lag) {
  const world = plainWorld();
  const centre = arena(world, 14);
  wait(world, 1);
  playLate(world, lag, 20 - (world.tick % 20), () => ({}), { claimsLag });
  return { world, centre };
}

/** The enemy makes this one attack, and then stands still for good. */
const attackBy = (kind, steps) => (world, centre) => {
  const enemy = summon(world, kind, centre + steps);
  signalAttack(world, enemy, GNAW + 1, centre);
  return () => {
    if (enemy.stance === Stance.recover) enemy.until = 1e9;
  };
};

const HAZARDS = {
  'a strike': attackBy('mite', 1),
  'a charge': attackBy('ramhorn', 3),
  'a shot': attackBy('spitter', 4),
  'a burst': attackBy('bloater', 1),
  gas: (world, centre) => void releaseGas(world, centre),
  'a seam'(world, centre) {
    setRock(world, 'seam', centre + 1);
    world.fuses.set(0, { id: 0, tile: centre + 1, dueTick: world.tick + 16 });
  },
};

function harmOf(hazard, runsAt, lag, claimsLag = lag) {
  const { world, centre } = scene(lag, claimsLag);
  let least = FULL;
  const tend = HAZARDS[hazard](world, centre);
  const afterTick = () => {
    tend?.();
    least = Math.min(least, hpOf(world));
  };
  playLate(world, lag, 38, (tick) => (tick >= runsAt ? { move: SOUTH } : {}), { claimsLag, afterTick });
  return FULL - least;
}

describe.each(Object.keys(HAZARDS))('%s', (hazard) => {
  /** The latest tick at which running still escapes it, with no line. */
  function lastChance() {
    let runsAt = 0;
    while (runsAt < 38 && harmOf(hazard, runsAt + 1) === 0) runsAt++;
    return runsAt;
  }

  test('gives the same last chance to run at any lag up to the cap, and a liar no more than the cap on top', () => {
    const last = lastChance();
    const full = harmOf(hazard, last + 1);
    expect(harmOf(hazard, last)).toBe(0);
    expect(full).toBeGreaterThan(0);
    for (const lag of LAGS) {
      const harm = { lag, inTime: harmOf(hazard, last, lag), tooLate: harmOf(hazard, last + 1, lag) };
      expect(harm).toEqual({ lag, inTime: 0, tooLate: full });
    }
    for (const claimsLag of [MAX_REWIND_TICKS, 20, 45, 63])
      expect(harmOf(hazard, last + 1 + MAX_REWIND_TICKS, 0, claimsLag), `claiming ${claimsLag}`).toBe(full);
  });
});

test('a blow that waits is saved with the world, and lands at the cap if no input comes', () => {
  const { world, centre } = scene(4);
  attackBy('mite', 1)(world, centre);
  while (world.crew.get(1).blows.length === 0) run(world);
  const loaded = reloaded(world);
  run(loaded, [], MAX_REWIND_TICKS - 1);
  expect(hpOf(loaded)).toBe(FULL);
  run(loaded);
  expect(hpOf(loaded)).toBeLessThan(FULL);
});

test.each(['mite', 'bloater'])('a swing in the last tick of the windup of a %s breaks it, at any lag', (kind) => {
  for (const lag of [undefined, ...LAGS]) {
    const { world, centre } = scene(lag);
    const enemy = Object.assign(summon(world, kind, centre + 1), { hp: 1 });
    signalAttack(world, enemy, GNAW + 1, centre);
    const lastTick = enemy.until - world.tick - 1;
    playLate(world, lag, lastTick + 10, (tick) => ({ facing: EAST, use: tick === lastTick ? Use.swing : Use.none }));
    expect({ lag, hp: hpOf(world) }).toEqual({ lag, hp: FULL });
  }
});

test.each([
  ['swing', Use.swing],
  ['sling', Use.shoot],
])('a %s hits a running enemy where the screen showed it', (_, use) => {
  function isHit(lag, claimsLag) {
    const { world, centre } = scene(lag, claimsLag);
    give(world, 1, { sling: 1, stone: 5 });
    const enemy = summon(world, use === Use.swing ? 'skitter' : 'mite', centre - 1);
    const flee = () => {
      if (enemy.hp > 0 && enemy.until <= world.tick + 1)
        setCourse(world, enemy, Stance.walk, use === Use.swing ? 3 : 1);
    };
    enemy.until = 0;
    flee();
    playLate(world, lag, 14, (tick) => ({ facing: WEST, use: tick === 0 ? use : Use.none }), {
      claimsLag,
      afterTick: flee,
    });
    return enemy.hp < enemy.kind.hp;
  }
  expect(LAGS.filter((lag) => !isHit(lag, lag))).toEqual([]);
  expect(isHit(MAX_REWIND_TICKS, 0), 'with no looking back').toBe(false);
});

test('no rock rises where a walking player may already be on their own screen', () => {
  function risen(lag) {
    const { world, centre } = scene(lag);
    playLate(world, lag, (lag ?? 0) + 1, () => ({ move: EAST }));
    for (const offset of offsetsWithin(2)) raiseRock(world, centre + offset);
    return !world.terrain.isOpen(centre + 2);
  }
  expect({ near: risen(undefined), far: risen(6) }).toEqual({ near: true, far: false });
});
