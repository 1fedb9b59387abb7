import { slay } from '../../server/features/enemies/wounds.ts';
import { loadWorld } from '../../server/save/load.ts';
import { saveWorld } from '../../server/save/save.ts';
import { afterOpening } from '../../server/world/terrain/hollows.ts';
import { enemySchema } from '../../shared/features/enemies/content.ts';
import { bandsBeforeHeart, lanternTerms } from '../../shared/features/lanterns/terms.ts';
import { TICKS_PER_SECOND } from '../../shared/game/time.ts';
import { columnOf, NEIGHBOURS, offsetsWithin, rowOf, tileAtColumn } from '../../shared/hex/tile.ts';
import { Use } from '../../shared/protocol/input.ts';
import { runToEnd } from '../../shared/sliced-job.ts';
import { Random } from '../../shared/worldgen/random.ts';
import { Lantern } from '../../shared/zones/zone-grid.ts';
import { act, content, contentWith, digAt, give, inputOf, newWorld, run, stage, standAt } from './world.ts';

export const { balance } = content;
export const FULL = balance.player.hp;

/** Nothing in the rock and nothing that comes of its own accord, and then changed by `edit`. */
function plainWith(edit = () => {}) {
  return contentWith((data) => {
    data.discoveries.pockets = [];
    data.balance.director.waveSize = 0;
    for (const pool of Object.values(data.zones)) pool.perMinute = 0;
    for (const band of data.layers) Object.assign(band, { inclusions: [], lodes: [], twist: undefined });
    for (const kind of data.enemies) kind.drop = undefined;
    edit(data);
  });
}

export function scriptLevel(data, level) {
  const { pathableWilds, pillars, spokeWidthMin, spokeWidthMax, spokeWidth, plugThickness } = data.level;
  const shared = { pathableWilds, pillars, spokeWidthMin, spokeWidthMax, spokeWidth, plugThickness };
  data.level = { ...shared, mode: 'scripted', spokes: [], ...level };
}

export const plainWorld = ({ edit, ...options } = {}) => newWorld({ with: plainWith(edit), ...options });
export const reloaded = (world) => runToEnd(loadWorld(world.catalog.content, saveWorld(world)));

export const stashOf = (world) => Object.fromEntries(world.stash);
export const hpOf = (world, player = 1) => world.players.get(player).hp;
export const eventsOf = (events, type) => events.filter((event) => event.type === type);
export const rockOf = (world) => [...world.terrain.dug.toArray()].filter((tile) => rowOf(tile) >= 0);
export const ringAround = (centre, radius) =>
  offsetsWithin(radius)
    .slice(offsetsWithin(radius - 1).length)
    .map((offset) => centre + offset);

export const comeOnline = (world, player) => run(world, [{ type: 'join', player, name: `Digger ${player}` }]);
export const goOffline = (world, player) => run(world, [{ type: 'leave', player }]);
export const knockDown = (world, player) => stage(world, { type: 'health', player, hp: 0 });
export const swingAt = (player, target) => inputOf(player, { use: Use.swing, target });
export const setTorches = (world, ...tiles) => stage(world, ...tiles.map((tile) => ({ type: 'torch', tile })));
export const setRock = (world, material, ...tiles) =>
  stage(world, ...tiles.map((tile) => ({ type: 'rock', tile, material })));

/** Steps until something is so, and gives what the players were told. It throws if that takes too long. */
export function runUntil(world, isDone, seconds = 30, commands = () => []) {
  const events = [];
  for (let tick = 0; !isDone(events); tick++) {
    if (tick === seconds * TICKS_PER_SECOND) throw new Error(`never came true: ${isDone}`);
    events.push(...run(world, commands()));
  }
  return events;
}

export function openTiles(world, ...tiles) {
  for (const tile of tiles) {
    world.terrain.remove(tile);
    afterOpening(world, tile);
  }
}

export function buildAt(world, item, tile, side = 0) {
  give(world, 1, { [item]: 1 });
  act(world, 1, { type: 'place', item, tile, side });
  return world.fixtures.get(tile);
}

export function fallAt(world, player, tile, items) {
  standAt(world, player, tile);
  give(world, player, items);
  knockDown(world, player);
  return act(world, player, { type: 'giveUp' });
}

/** Opens a shaft one tile wide, from daylight down to a row. Gives the function that names its tile in a row. */
export function shaft(world, lastRow) {
  const at = (row) => tileAtColumn(1000, row);
  stage(world, { type: 'cave', tile: at(lastRow), radius: 0 });
  return at;
}

/** Digs round a disc of rock but for one tile, its neck, and puts the crew beside that with the best pick. */
export function ringed(world, centre = tileAtColumn(1000, 100), radius = 1) {
  const neck = centre + (radius + 1) * NEIGHBOURS[1];
  stage(world, { type: 'cave', tile: centre + (radius + 1) * NEIGHBOURS[4], radius: 0 });
  openTiles(world, ...ringAround(centre, radius + 1).filter((tile) => tile !== neck));
  for (const player of world.crew.keys()) {
    standAt(world, player, neck + NEIGHBOURS[player % 2 ? 3 : 5]);
    give(world, player, { ember_pick: 1 });
  }
  return { centre, neck, piece: offsetsWithin(radius).map((offset) => centre + offset) };
}

/** Digs a neck and waits for what it held to shatter. */
export const cutAt = (world, neck) => [
  ...digAt(world, 1, neck).events,
  ...runUntil(world, () => world.pieces.size === 0),
];

/** An edit that adds the enemy `trial`, whose numbers no tuning of the game's own changes. */
export const withEnemy =
  (fields = {}) =>
  ({ enemies }) =>
    enemies.push(
      enemySchema.parse({
        ...{ id: 'trial', name: 'Trial', behaviour: 'swarmer', colour: '#ffffff', size: 1.5 },
        ...{ hp: 1000, damage: 10, wallDamage: 30, tilesPerSecond: 3, rangeTiles: 1.4 },
        ...{ windupSeconds: 1, recoverSeconds: 1, ...fields },
      }),
    );

export function summon(world, kind, tile) {
  stage(world, { type: 'enemy', kind, tile });
  return world.enemiesByTile.get(tile);
}

/** An enemy that never acts. */
export const dummy = (world, tile, kind = 'trial') => Object.assign(summon(world, kind, tile), { until: 1e9 });

export function slayAll(world, isSpared = () => false) {
  for (const enemy of [...world.enemies.values()]) if (!isSpared(enemy)) slay(world, enemy, undefined);
}

/** The crew beside a dark lantern with its wick laid and its fuel in the stash. `which` is a band's id, or 'heart'. */
export function atLantern(which, options) {
  const world = plainWorld(options);
  const { level, genesis } = world.terrain.generator;
  const firstIn = (band) => level.hubs.findIndex((each) => each.band === band);
  const hub = which === 'heart' ? level.heart : firstIn(genesis.layers.findIndex(({ id }) => id === which));
  const { tile } = level.hubs[hub];
  const terms = lanternTerms(world.catalog, level, hub);
  const unlockHeart = () =>
    stage(
      world,
      ...bandsBeforeHeart(level, world.lanterns).map((band) => ({ type: 'hub', hub: firstIn(band), lit: true })),
    );
  stage(world, { type: 'wick', hub }, { type: 'give', items: terms.fuel });
  for (const player of world.crew.keys()) standAt(world, player, tile + 1);
  run(world);
  return { world, hub, tile, terms, unlockHeart, kindle: () => act(world, 1, { type: 'kindle', hub }) };
}

/** Kills each enemy of a stand as it comes, until the lantern is lit. */
export const winStand = (world, hub) =>
  runUntil(
    world,
    () => {
      slayAll(world);
      return world.lanterns[hub] === Lantern.lit;
    },
    600,
  );

/** The slow, obvious answer. */
export function leadingToSurface(tiles) {
  const open = new Set(tiles);
  const reached = new Set(tiles.filter((tile) => rowOf(tile) === 0));
  for (const tile of reached) for (const step of NEIGHBOURS) if (open.has(tile + step)) reached.add(tile + step);
  return [...reached].sort();
}

/** Winding tunnels, with a player, a gravestone, a wall and a machine somewhere in them. */
export function randomCave(seed, players = 1) {
  const world = plainWorld({ players });
  const random = new Random(seed);
  for (let tunnel = random.between(1, 4); tunnel > 0; tunnel--) {
    let tile = tileAtColumn(random.between(990, 1010), 0);
    for (let steps = random.between(5, 250); steps > 0; steps--) {
      if (rowOf(tile) < 0) tile = tileAtColumn(columnOf(tile), 0);
      openTiles(world, tile);
      tile += NEIGHBOURS[random.between(0, 7) % 6];
    }
  }
  const anywhere = () => rockOf(world)[random.between(0, world.connected.size - 1)];
  fallAt(world, 1, anywhere(), { stone: 1 });
  for (const item of ['wall', 'excavator', 'torch']) {
    const tile = anywhere();
    standAt(world, 1, tile);
    buildAt(world, item, tile);
  }
  standAt(world, 1, anywhere());
  return world;
}
