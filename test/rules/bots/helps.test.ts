import { expect, test } from 'vitest';
import { snuffTorch } from '../../../server/features/torches/torches.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import { distanceToTile } from '../../../shared/hex/plane.ts';
import { NEIGHBOURS, rowOf, stepsBetween, TILE_SIZE, tileAtColumn, tileUnder } from '../../../shared/hex/tile.ts';
import { act, arena, content, contentWith, give, newWorld, stage, wait } from '../../support/world.ts';
import { scenes } from './bundled.ts';

const { beforeStand, careful, DEPTHS, digsTo, freshWorld, play } = scenes;

/* Each charm and each tool helps a careful bot in some scene: the same scenes are played with it and without. */

const SEEDS = [1, 2, 3];
const BARE = { usesSling: false, usesWalls: false, usesExcavator: false, usesRitual: false, charms: 'none' };
const ORES = ['cobalt', 'gold'];

/** The next pick stays out of reach, so that the bot mines on. */
const endless = contentWith((edited) => {
  edited.recipes.find(({ makes }) => makes === 'cobalt_pick').cost = { cobalt: 100_000, gold: 100_000 };
});

function equip(world, { charms = [], items = {}, isStrengthened = false }) {
  stage(world, { type: 'charms', player: 1, charms }, { type: 'give', player: 1, items });
  if (isStrengthened) world.crew.get(1).strengthened = charms;
}

/** A lone miner in the granite, with every lantern above lit. */
function quarry(seed, kit, isDark, difficulty = 'peaceful') {
  const world = freshWorld({ seed, with: endless, difficulty });
  const { hubs } = world.terrain.generator.level;
  const granite = hubs.filter(({ tile }) => rowOf(tile) < 510);
  stage(world, ...granite.map((_, hub) => ({ type: 'hub', hub, lit: true })));
  const tile = isDark ? tileAtColumn(400, 420) : granite.at(-3).tile;
  stage(world, { type: 'cave', tile, radius: 1 }, { type: 'teleport', player: 1, tile });
  stage(world, { type: 'give', player: 1, items: { iron_pick: 1, coal: 500, stone: 200, iron: 20 } });
  act(world, 1, { type: 'layWick', on: !isDark });
  equip(world, kit);
  return world;
}

const mined = (isDark) => (seed, kit) => {
  const world = quarry(seed, kit, isDark);
  play(world, careful({ ...BARE, ...kit.habits }), 180);
  return ORES.reduce((sum, ore) => sum + (world.ledger.mined.get(ore) ?? 0), 0);
};

/** One road each way, since what lies on a single one counts for more than the kit. */
const road = (isDark) => (seed, kit) =>
  NEIGHBOURS.reduce((speeds, step) => {
    const world = quarry(seed, kit, isDark);
    const me = world.crew.get(1);
    const goal = tileUnder(me.x, me.y) + 60 * step;
    return speeds + 1 / play(world, digsTo(goal), 120, () => distanceToTile(me, goal) < 2 * TILE_SIZE);
  }, 0);

/** A stand in the granite, on hard. */
function standUnderWay(seed, kit, hp) {
  const world = freshWorld({ seed, difficulty: 'hard' });
  beforeStand(world, DEPTHS.granite);
  equip(world, kit);
  world.crew.get(1).bag.delete('stew');
  if (hp !== undefined) world.crew.get(1).hp = hp;
  return world;
}

/** Each gives a figure of which more is better. */
const SCENES = {
  'digs a road sooner': road(false),
  'digs a road sooner in the dark': road(true),
  'clears a cave of spitters sooner'(seed, kit) {
    const world = newWorld({ seed });
    const tile = arena(world, 9);
    equip(world, kit);
    stage(world, ...NEIGHBOURS.map((step) => ({ type: 'enemy', kind: 'spitter', tile: tile + 5 * step })));
    give(world, 1, { stone_pick: 1, stone: 200 });
    return 1 / play(world, careful({ ...BARE, ...kit.habits }), 60, () => world.enemies.size === 0);
  },
  'mines more': mined(false),
  'mines more in the dark': mined(true),
  'mends more as it mines in the dark'(seed, kit) {
    const world = quarry(seed, kit, true);
    const me = world.crew.get(1);
    me.hp = 1;
    play(world, careful(BARE), 60);
    return me.hp;
  },
  'is longer in the light while a torch is snuffed again and again'(seed, kit) {
    const world = freshWorld({ seed, difficulty: 'peaceful' });
    const cavern = world.terrain.generator.level.hubs[beforeStand(world, DEPTHS.granite)];
    equip(world, kit);
    const torch = [...world.fixtures.keys()].findLast((tile) => stepsBetween(tile, cavern.tile) > 3);
    let litTicks = 0;
    play(world, careful({ ...BARE, ...kit.habits }), 60, () => {
      if (world.tick % ticksIn(6) === 0) snuffTorch(world, torch);
      litTicks += Number(world.crew.get(1).light === 'lit');
      return false;
    });
    return litTicks;
  },
  'mends sooner as it fights'(seed, kit) {
    const world = standUnderWay(seed, kit, 50);
    return 1 / play(world, careful(BARE), 120, () => world.crew.get(1).hp >= content.balance.player.hp);
  },
  'clears a walled and torchlit cavern sooner'(seed, kit) {
    const world = quarry(seed, kit, false, 'normal');
    const me = world.crew.get(1);
    const here = tileUnder(me.x, me.y);
    give(world, 1, { wall: 6 });
    for (const step of NEIGHBOURS) {
      act(world, 1, { type: 'place', item: 'wall', tile: here + 2 * step, side: 0 });
      stage(world, { type: 'torch', tile: here + step }, { type: 'torch', tile: here + 4 * step });
    }
    stage(world, ...NEIGHBOURS.map((step) => ({ type: 'enemy', kind: 'gnawer', tile: here + 3 * step })));
    return 1 / play(world, careful(BARE), 60, () => world.enemies.size === 0);
  },
  'keeps more of the flame while it is away at the rim'(seed, kit) {
    const world = standUnderWay(seed, kit);
    const bot = careful({ ...BARE, ...kit.habits });
    play(world, bot, 120, () => world.stands.size > 0);
    play(world, bot, 5);
    const [[hub, stand]] = world.stands;
    const me = Object.assign(world.crew.get(1), { safeUntilTick: 1e9 });
    const { x, r } = world.terrain.generator.level.hubs[hub];
    me.x = x + r;
    wait(world, 12);
    return stand.flame;
  },
};

const known = new Map();

function totalOf(scene, kit) {
  const key = scene + JSON.stringify(kit);
  if (!known.has(key))
    known.set(
      key,
      SEEDS.reduce((sum, seed) => sum + SCENES[scene](seed, kit), 0),
    );
  return known.get(key);
}

const WALLS = { habits: { usesWalls: true } };
const SLING = { habits: { usesSling: true }, items: { silver_sling: 1 } };
const EXCAVATOR = { habits: { usesExcavator: true }, items: { excavator: 1 } };

/** For each charm: where it helps, and what the bot has both with it and without. */
const CHARMS = {
  twin_edge: ['digs a road sooner'],
  quarry_mark: ['mines more'],
  splinter: ['clears a walled and torchlit cavern sooner'],
  second_wind: ['mends more as it mines in the dark'],
  ember_heart: ['mends more as it mines in the dark'],
  brand: ['clears a walled and torchlit cavern sooner'],
  tinder_stone: ['clears a cave of spitters sooner', SLING],
  hearth: ['mends sooner as it fights'],
  sconce: ['is longer in the light while a torch is snuffed again and again', WALLS],
  powder_core: ['clears a walled and torchlit cavern sooner'],
  thorn_mortar: ['clears a walled and torchlit cavern sooner'],
  foreman: ['digs a road sooner', EXCAVATOR],
  night_miser: ['mines more in the dark'],
  owl_eye: ['mines more in the dark'],
  leech_lamp: ['mends sooner as it fights'],
  umbra: ['digs a road sooner in the dark'],
};

function gainOf(scene, kit, base = {}) {
  return totalOf(scene, { ...base, ...kit }) / totalOf(scene, base);
}

test.each(content.charms.map(({ id }) => [id, ...CHARMS[id]]))('with the %s a careful bot %s', (id, scene, base) => {
  expect(gainOf(scene, { charms: [id] }, base)).toBeGreaterThan(1);
});

test.each([
  ['a sling', 'clears a cave of spitters sooner', SLING],
  ['walls', 'keeps more of the flame while it is away at the rim', { ...WALLS, items: { iron_wall: 30 } }],
  ['an excavator', 'digs a road sooner', EXCAVATOR],
])('with %s a careful bot %s', (_, scene, kit) => {
  expect(gainOf(scene, kit)).toBeGreaterThan(1);
});

test("a charm that is strengthened with a ritual's ore helps more", () => {
  expect(gainOf('mines more in the dark', { isStrengthened: true }, { charms: ['night_miser'] })).toBeGreaterThan(1);
});

test('a bot that plans its cuts mines twice the ore of one that chips', () => {
  expect(gainOf('mines more', { habits: {} }, { habits: { plansCuts: false } })).toBeGreaterThanOrEqual(2);
});
