import { createWorld } from '../../server/step/create.ts';
import { checkWorld } from '../../server/step/invariants.ts';
import { step } from '../../server/step/step.ts';
import { resolveUpheaval } from '../../server/step/upheaval.ts';
import { clearChanges } from '../../server/world/changes.ts';
import { afterOpening } from '../../server/world/terrain/hollows.ts';
import { defaultContent } from '../../shared/content/defaults.ts';
import { centreX, centreY, tileAtColumn } from '../../shared/hex/tile.ts';
import { idleInput, Use } from '../../shared/protocol/input.ts';
import { runToEnd } from '../../shared/sliced-job.ts';
import { snap } from '../../shared/terrain/movement.ts';

export const content = defaultContent();

/** The built-in content, changed by `edit`. */
export function contentWith(edit) {
  const copy = structuredClone(content);
  edit(copy);
  return copy;
}

/** No pockets in the rock and no enemies of their own accord, so that a test meets only what it sets up. */
export const quietContent = contentWith((quiet) => {
  quiet.discoveries.pockets = [];
  for (const pool of Object.values(quiet.zones)) pool.perMinute = 0;
});

/** Steps, and gives what the players were told. */
export function run(world, commands = [], ticks = 1) {
  const events = [];
  for (let tick = 0; tick < ticks; tick++) {
    step(world, typeof commands === 'function' ? commands() : tick === 0 ? commands : []);
    if (world.upheaval !== null) runToEnd(resolveUpheaval(world));
    events.push(
      ...world.changes.crewEvents,
      ...world.changes.privateEvents.map(({ player, event }) => ({ ...event, to: player })),
    );
    clearChanges(world);
  }
  return events;
}

export const wait = (world, seconds) => run(world, [], Math.round(seconds * 20));
export const stage = (world, ...stagings) =>
  run(
    world,
    stagings.map((staging) => ({ type: 'stage', staging })),
  );
export const give = (world, player, items) => stage(world, { type: 'give', player, items });
export const act = (world, player, action) => run(world, [{ type: 'action', player, action }]);
export const refusalOf = (world, player, action) =>
  act(world, player, action).find(({ type }) => type === 'refused')?.reason;
export const inputOf = (player, input) => ({ type: 'input', player, input: { ...idleInput(), ...input } });
export const violations = (world) => runToEnd(checkWorld(world));
export const bagOf = (world, player) => Object.fromEntries(world.players.get(player).bag);

export function newWorld({ players = 1, seed = 1, secret = 7, with: data = quietContent, ...options } = {}) {
  const world = createWorld(data, { seed, secret: String(secret), options });
  run(
    world,
    Array.from({ length: players }, (_, index) => ({ type: 'join', player: index + 1, name: `Digger ${index + 1}` })),
  );
  return world;
}

export function standAt(world, player, tile) {
  Object.assign(world.players.get(player), { x: snap(centreX(tile)), y: snap(centreY(tile)) });
}

/** Swings at a tile until it opens, for at most a minute. */
export function digAt(world, player, tile) {
  const events = [];
  let ticks = 0;
  for (; ticks < 1200 && !world.terrain.isOpen(tile); ticks++)
    events.push(...run(world, [inputOf(player, { use: Use.swing, target: tile })]));
  return { ticks, events };
}

/**
 * Carves a map, far to the side of any hub, and joins its first open tile to the surface. Odd lines are indented by half
 * a tile. `#` is rock; `.` is open, as is any other sign, whose tile is returned under it. A digit puts that player there.
 */
export function carve(world, map, row = 20) {
  const places = {};
  const open = [];
  for (const [line, text] of map.trim().split('\n').entries()) {
    for (const [column, sign] of text.trim().split(' ').entries()) {
      const tile = tileAtColumn(1000 + column, row + line);
      if (sign !== '#') open.push(tile);
      places[sign] = tile;
    }
  }
  stage(world, { type: 'cave', tile: open[0], radius: 0 });
  for (const tile of open) {
    world.terrain.remove(tile);
    afterOpening(world, tile);
  }
  for (const [sign, tile] of Object.entries(places))
    if (world.players.has(Number(sign))) standAt(world, Number(sign), tile);
  return places;
}

/** A round cave far from any hub, with every player at its centre. */
export function arena(world, radius, row = 40) {
  const tile = tileAtColumn(1000, row);
  stage(world, { type: 'cave', tile, radius });
  for (const player of world.crew.keys()) standAt(world, player, tile);
  return tile;
}

/** Whether a count is within four standard deviations of what its chance gives. */
export function isLikely(count, tries, chance) {
  // The counts of a rare thing lean upward, by this much at four deviations.
  const skew = 2.5 * (1 - 2 * chance);
  const deviation = Math.sqrt(tries * chance * (1 - chance));
  return Math.abs(count - tries * chance - (deviation > 2 ? skew : 0)) <= 4 * deviation + 1e-9;
}
