import { expect, test } from 'vitest';
import { Stance } from '../../../shared/features/enemies/state.ts';
import { isWithinWarning, warningOf } from '../../../shared/features/enemies/warnings.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import { distanceToTile, HEADINGS } from '../../../shared/hex/plane.ts';
import { NEIGHBOURS, rowOf, stepsBetween, TILE_SIZE, tileAtColumn } from '../../../shared/hex/tile.ts';
import { STILL, Use } from '../../../shared/protocol/input.ts';
import { SPAWN_TILE } from '../../../shared/worldgen/camp.ts';
import { Random } from '../../../shared/worldgen/random.ts';
import { byId } from '../../support/mods.ts';
import { balance, buildAt, FULL, hpOf, plainWorld, runUntil, shaft, summon, withEnemy } from '../../support/rules.ts';
import { arena, carve, content, give, inputOf, newWorld, run, stage, standAt, wait } from '../../support/world.ts';

const isOrdinary = ({ hurtBy }) => hurtBy === 'anything';

/** The player in the middle of a cave, and the enemy `trial` so many tiles to the east. */
function duel(fields, tiles) {
  const world = plainWorld({ edit: withEnemy(fields) });
  const centre = arena(world, 9);
  return { world, centre, enemy: summon(world, 'trial', centre + tiles) };
}

test('an enemy finds its way round through tunnels', () => {
  const world = plainWorld({ edit: withEnemy() });
  const { e } = carve(
    world,
    `
    1 # e . .
     . # # # .
    # . # # # .
     # . . . . #`,
  );
  const enemy = summon(world, 'trial', e);
  runUntil(world, () => hpOf(world) < FULL);
  expect(distanceToTile(world.crew.get(1), enemy.to)).toBeLessThan(1.5 * TILE_SIZE);
});

test('the game has eight behaviours or more, among them the snuffer and the burrower', () => {
  const behaviours = [...new Set(content.enemies.filter(isOrdinary).map(({ behaviour }) => behaviour))];
  expect(behaviours.length).toBeGreaterThanOrEqual(8);
  expect(behaviours).toEqual(expect.arrayContaining(['snuffer', 'burrower']));
});

test.each(content.enemies)(
  'each blow of $name is signalled half a second ahead, and falls within its warning',
  ({ id }) => {
    const world = plainWorld();
    const me = world.crew.get(1);
    const centre = arena(world, 7);
    const random = new Random(1);
    const warnings = new Map();
    let [enemy, blows, move] = [undefined, 0, STILL];
    for (let tick = 0; tick < 3000 && blows < 8; tick++) {
      if (world.enemies.size === 0) enemy = summon(world, id, centre + 5);
      if (tick % 15 === 0) move = random.next() < 0.5 ? STILL : random.between(0, HEADINGS - 1);
      if (warningOf(enemy)?.isHarmful && !warnings.has(enemy.since)) warnings.set(enemy.since, warningOf(enemy));
      me.hp = FULL;
      run(world, [inputOf(1, { move })]);
      if (me.hp === FULL) continue;
      blows++;
      const heeded = [...warnings].filter(
        ([since]) => world.tick - since >= ticksIn(0.5) && world.tick - since < ticksIn(4),
      );
      expect(
        heeded.some(([, warning]) => isWithinWarning(warning, me, TILE_SIZE / 3)),
        `at tick ${tick}`,
      ).toBe(true);
    }
    expect(blows).toBeGreaterThan(0);
  },
);

test.each([
  { effect: 'strike', rangeTiles: 1.4, tiles: 1 },
  { effect: 'slam', rangeTiles: 2.4, radiusTiles: 2.4, tiles: 2 },
  { effect: 'charge', rangeTiles: 6, tiles: 5 },
  { effect: 'shots', rangeTiles: 6, tiles: 5 },
])('a $effect hits a player who stays, and a step aside dodges it', ({ tiles, ...attack }) => {
  const [stayed, dodged] = [0, 2].map((aside) => {
    const { world, centre, enemy } = duel({ attacks: [attack] }, tiles);
    runUntil(world, () => enemy.stance === Stance.windup);
    standAt(world, 1, centre + aside * NEIGHBOURS[2]);
    runUntil(world, () => enemy.stance === Stance.recover && world.shots.size === 0);
    return FULL - hpOf(world);
  });
  expect({ stayed, dodged }).toEqual({ stayed: Math.round(10 * balance.wick.darkHarm), dodged: 0 });
});

test.each([
  { lead: 0, isHit: false },
  { lead: 1, isHit: true },
])('with a lead of $lead, whether an attack hits a player who walks on regardless: $isHit', ({ lead, isHit }) => {
  const { world, enemy } = duel({ attacks: [{ effect: 'strike', rangeTiles: 8, windupSeconds: 0.6, lead }] }, 3);
  runUntil(
    world,
    () => enemy.stance === Stance.recover,
    5,
    () => [inputOf(1, { move: 16 })],
  );
  expect(hpOf(world) < FULL).toBe(isHit);
});

test('an attack for a later phase waits until the enemy is hurt', () => {
  const calling = { effect: 'summon', rangeTiles: 9, belowHealth: 0.5, count: 2, summons: 'mite' };
  const { world, enemy } = duel({ attacks: [calling] }, 3);
  wait(world, 5);
  expect(world.enemies.size).toBe(1);
  enemy.hp = 500;
  runUntil(world, () => world.enemies.size > 1);
  expect([...world.enemies.values()].map(({ kind }) => kind.id)).toEqual(['trial', 'mite', 'mite']);
});

test('a bloater dies of its own burst', () => {
  const { world } = duel({ behaviour: 'bloater' }, 3);
  runUntil(world, () => world.enemies.size === 0);
  expect(hpOf(world)).toBeLessThan(FULL);
});

test('a lobber strikes over a wall', () => {
  const world = plainWorld({ edit: withEnemy({ behaviour: 'lobber', rangeTiles: 8 }) });
  const { w, e } = carve(world, '1 . w . . e');
  const wall = buildAt(world, 'wall', w);
  summon(world, 'trial', e);
  runUntil(world, () => hpOf(world) < FULL);
  expect(wall.hp).toBe(byId(content.items, 'wall').use.hp);
});

test('a burrower comes through rock, where no blow reaches it, and is up and open to blows after it strikes', () => {
  const world = plainWorld({ edit: withEnemy({ behaviour: 'burrower', rangeTiles: 2 }) });
  const start = carve(world, '1\n.')[1] + 7;
  stage(world, { type: 'cave', tile: start, radius: 0 });
  const enemy = summon(world, 'trial', start);
  const flail = () => [inputOf(1, { use: Use.swing, facing: (world.tick * 16) % HEADINGS })];
  runUntil(world, () => hpOf(world) < FULL, 30, flail);
  expect(enemy).toMatchObject({ isBuried: true, hp: 1000 });
  runUntil(world, () => enemy.hp < 1000, 30, flail);
  expect(enemy.isBuried).toBe(false);
});

test('a spitter whose spit never lands comes closer, and so never blocks a tunnel for good', () => {
  const { world, centre, enemy } = duel({ behaviour: 'spitter', rangeTiles: 6 }, 6);
  for (let tick = 0; tick < 2400 && stepsBetween(enemy.to, centre) > 3; tick++) {
    world.shots.clear();
    run(world);
  }
  expect(stepsBetween(enemy.to, centre)).toBe(3);
});

test('enemies keep out of daylight, and leave when far from everyone', () => {
  const world = plainWorld();
  const enemy = summon(world, 'mite', arena(world, 2, balance.spawning.daylightRows) + 1);
  standAt(world, 1, tileAtColumn(1000, 1));
  const rows = Array.from({ length: 200 }, () => run(world) && rowOf(enemy.to));
  expect(Math.min(...rows)).toBe(balance.spawning.daylightRows);
  standAt(world, 1, SPAWN_TILE);
  wait(world, 2);
  expect(world.enemies.size).toBe(0);
});

test.each([
  { row: 100, pick: 'stone_pick' },
  { row: 250, pick: 'bronze_pick' },
])('at row $row, facing out of a dead end with the button held is no shelter', ({ row, pick }) => {
  const world = newWorld({ with: content });
  standAt(world, 1, shaft(world, row)(row));
  give(world, 1, { [pick]: 1 });
  runUntil(
    world,
    () => world.deeds.downs > 0,
    12 * 60,
    () => [inputOf(1, { use: Use.swing, facing: 48 })],
  );
  expect(hpOf(world)).toBe(0);
});
