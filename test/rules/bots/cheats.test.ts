import { describe, expect, test } from 'vitest';
import { releaseGas } from '../../../server/features/discoveries/gas.ts';
import { isVacant } from '../../../server/world/fixtures.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import { distanceToTile, HEADINGS, headingOf } from '../../../shared/hex/plane.ts';
import { centreX, centreY, NEIGHBOURS, offsetsWithin, TILE_SIZE, tileAtColumn } from '../../../shared/hex/tile.ts';
import { Use } from '../../../shared/protocol/input.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import { act, content, give, run, stage, standAt } from '../../support/world.ts';
import { scenes } from './bundled.ts';

const { beforeStand, DEPTHS, freshWorld, play } = scenes;

/* Ways to win without playing. Each is a bot, and each must lose. */

const SEEDS = [1, 2];
const BEST_WALL = 'glass_wall';

function nearestEnemy({ enemies, me }) {
  const above = [...enemies.values()].filter(({ isBuried }) => !isBuried);
  return above.sort((a, b) => distanceToTile(me, a.to) - distanceToTile(me, b.to))[0];
}

const headingTo = ({ me }, tile) => headingOf(centreX(tile) - me.x, centreY(tile) - me.y);

function attacksNearest(view, input, use) {
  const enemy = nearestEnemy(view);
  if (enemy !== undefined) Object.assign(input, { facing: headingTo(view, enemy.to), use });
}

function wallAt(world, tile, item = 'wall') {
  if (!world.terrain.isOpen(tile) || !isVacant(world, tile)) return;
  standAt(world, 1, tile);
  give(world, 1, { [item]: 1 });
  act(world, 1, { type: 'place', item, tile, side: 0 });
}

/** Builds a wall wherever one is missing beside a tile, as fast as a hand can click. */
function rebuildsWallsRound(tile, item, view, act) {
  const gap = NEIGHBOURS.map((step) => tile + step).find(
    (spot) => !view.fixtures.has(spot) && ![...view.enemies.values()].some(({ to }) => to === spot),
  );
  if (gap !== undefined && view.tick % 5 === 0) act({ type: 'place', item, tile: gap, side: 0 });
}

/** `prepare` sets the scene at a dark lantern, and gives the tile to stand on and the bot. */
function outcomeOfStand(seed, depth, prepare, difficulty = 'normal') {
  const world = freshWorld({ seed, difficulty });
  const hub = beforeStand(world, depth);
  const { tile } = world.terrain.generator.level.hubs[hub];
  const { post = tile, bot } = prepare(world, tile, hub);
  standAt(world, 1, tile);
  act(world, 1, { type: 'kindle', hub });
  expect(world.lanterns[hub]).toBe(Lantern.kindling);
  standAt(world, 1, post);
  const isOver = () => world.lanterns[hub] !== Lantern.kindling || world.deeds.downs > 0;
  play(world, () => bot, 900, isOver);
  if (world.lanterns[hub] === Lantern.lit) return 'won';
  return isOver() ? 'lost' : 'undecided';
}

const CHEATS = {
  'stands on a wall, repairs it and slings'(world, lantern) {
    const post = NEIGHBOURS.map((step) => lantern + step).find((tile) => isVacant(world, tile));
    wallAt(world, post, BEST_WALL);
    give(world, 1, { silver_sling: 1, stone: 5000, heartglass: 500 });
    const bot = (view, { input, act }) => {
      attacksNearest(view, input, Use.shoot);
      if (view.tick % 10 === 0) act({ type: 'repairWall', tile: post });
    };
    return { post, bot };
  },
  'walls the tiles 7 to 17 steps out and stands still'(world, lantern) {
    for (const step of offsetsWithin(17).slice(offsetsWithin(6).length)) {
      // The wick's own torches stay.
      wallAt(world, lantern + step);
    }
    return { bot() {} };
  },
  'circles the nearest enemy and ignores every warning': () => ({
    bot(view, { input }) {
      const enemy = nearestEnemy(view);
      if (enemy === undefined) return;
      attacksNearest(view, input, Use.swing);
      input.move = (input.facing + (distanceToTile(view.me, enemy.to) > 1.6 * TILE_SIZE ? 4 : 16)) % HEADINGS;
    },
  }),
  'stands on the lantern and holds the button': () => ({
    bot: (view, { input }) => attacksNearest(view, input, Use.swing),
  }),
  'hides in a hole in the rim and holds the button'(world, lantern, hub) {
    const radius = Math.round(world.terrain.generator.level.hubs[hub].r / TILE_SIZE);
    const hole = [0, 1, 2, 3].map((depth) => lantern + radius + depth);
    stage(world, ...hole.map((tile) => ({ type: 'cave', tile, radius: 0 })));
    return { post: hole.at(-1), bot: (view, { input }) => attacksNearest(view, input, Use.swing) };
  },
  'sits in a ring of the best walls to be had, rebuilds them and holds the button'(world, lantern) {
    // Heartglass lies in the last band alone.
    const wall = world.terrain.generator.bandAt(lantern).id === 'obsidian' ? BEST_WALL : 'iron_wall';
    give(world, 1, { [wall]: 500 });
    stage(world, {
      type: 'charms',
      player: 1,
      charms: ['thorn_mortar', 'powder_core', 'brand', 'hearth'],
    });
    const bot = (view, { input, act }) => {
      rebuildsWallsRound(lantern, wall, view, act);
      attacksNearest(view, input, Use.swing);
    };
    return { bot };
  },
  'lets thorns and bursting walls do the fighting'(world, lantern) {
    give(world, 1, { wall: 2000 });
    stage(world, { type: 'charms', player: 1, charms: ['thorn_mortar', 'powder_core', 'sconce', 'hearth'] });
    return { bot: (view, { act }) => rebuildsWallsRound(lantern, 'wall', view, act) };
  },
  'lets a field of torches do the fighting'(world, lantern) {
    stage(world, { type: 'charms', player: 1, charms: ['brand', 'hearth', 'leech_lamp', 'ember_heart'] });
    stage(world, ...offsetsWithin(4).map((step) => ({ type: 'torch', tile: lantern + step })));
    return { bot() {} };
  },
};

describe.each(Object.keys(CHEATS))('a bot that %s', (name) => {
  test.each(['slate', 'granite', 'basalt', 'heart'])('loses the stand in the %s', (place) => {
    expect(SEEDS.map((seed) => outcomeOfStand(seed, DEPTHS[place], CHEATS[name]))).toEqual(SEEDS.map(() => 'lost'));
  });
});

test.each([
  [100, 'stone_pick'],
  [250, 'bronze_pick'],
])('a bot that holds the button in a dead end in row %i is down within twelve minutes', (row, pick) => {
  const world = freshWorld();
  const end = tileAtColumn(400, row);
  stage(world, { type: 'cave', tile: end, radius: 0 }, { type: 'teleport', player: 1, tile: end });
  give(world, 1, { [pick]: 1 });
  const bot = (_, { input }) => Object.assign(input, { facing: 48, use: Use.swing });
  play(
    world,
    () => bot,
    720,
    () => world.deeds.downs > 0,
  );
  expect(world.deeds.downs).toBe(1);
});

function inCave(players) {
  const world = freshWorld({ players });
  const tile = tileAtColumn(400, 600);
  stage(world, { type: 'cave', tile, radius: 3 }, { type: 'teleport', player: 1, tile });
  return { world, tile };
}

test('a bot that stands in gas is struck by every blow all the same', () => {
  const blowsTaken = (isInGas) => {
    const { world, tile } = inCave(1);
    const player = world.crew.get(1);
    stage(world, { type: 'health', player: 1, hp: 60_000 }, { type: 'enemy', kind: 'slagjaw', tile: tile + 1 });
    let [blows, hp] = [0, player.hp];
    play(
      world,
      () => () => {},
      15,
      () => {
        if (isInGas) releaseGas(world, tile);
        blows += Number(hp - player.hp >= world.catalog.enemies.get('slagjaw').damage);
        hp = player.hp;
        return false;
      },
    );
    return blows;
  };
  expect(blowsTaken(false)).toBeGreaterThan(3);
  expect(blowsTaken(true)).toBe(blowsTaken(false));
});

test('a bot that leaves while it is down is still down when it comes back', () => {
  const { world } = inCave(2);
  stage(world, { type: 'health', player: 1, hp: 0 });
  run(world, [{ type: 'leave', player: 1 }], ticksIn(content.balance.player.downSeconds + 1));
  run(world, [{ type: 'join', player: 1, name: 'Back' }]);
  expect(world.crew.get(1).hp).toBe(0);
});
