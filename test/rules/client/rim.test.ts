import { describe, expect, test } from 'vitest';
import { RimFollower } from '../../../client/features/cutting/rim-follower.ts';
import { viewOf } from '../../../server/world/views.ts';
import { lodesAround, prospect, tilesOfLode } from '../../../shared/features/cutting/rings.ts';
import { firstSolidAlong } from '../../../shared/features/digging/dig-rules.ts';
import { statsOf } from '../../../shared/game/stats.ts';
import { centreOf, headingOf } from '../../../shared/hex/plane.ts';
import { NEIGHBOURS, NO_TILE, TILE_SIZE, tileAtColumn } from '../../../shared/hex/tile.ts';
import { idleInput, STILL, Use } from '../../../shared/protocol/input.ts';
import { give, inputOf, newWorld, run, stage, standAt } from '../../support/world.ts';

const AT_REST = { x: 0, y: 0 };

/** A digger with an iron pick who has tunnelled down to the topmost lode near a place. */
function besideALode(column, row, world = newWorld({ difficulty: 'peaceful' })) {
  const lode = Math.min(...lodesAround(world.terrain, tileAtColumn(column, row), 14));
  const tile = lode + NEIGHBOURS[4] + NEIGHBOURS[5];
  give(world, 1, { iron_pick: 1 });
  stage(world, { type: 'cave', tile, radius: 0 });
  standAt(world, 1, tile);
  const me = world.players.get(1);
  const toward = { x: centreOf(lode).x - me.x, y: centreOf(lode).y - me.y };
  const follower = new RimFollower();

  /** One tick of holding dig, with the sticks pushed so. */
  function hold({ aim = toward, walk = AT_REST, isAllowed = true } = {}) {
    const struck = firstSolidAlong(world.terrain, me, aim.x, aim.y, 1.9 * TILE_SIZE);
    const move = walk === AT_REST ? STILL : headingOf(walk.x, walk.y);
    const input = { ...idleInput(), move, use: Use.swing, target: struck };
    const intent = { aim, walk, isUsing: true };
    follower.steer(viewOf(world, me), intent, { tile: struck, pointed: NO_TILE, isPicked: false }, input, isAllowed);
    return { input, events: run(world, [inputOf(1, input)]) };
  }

  function holdUntilLoose(sticks) {
    const events = [];
    for (let tick = 0; tick < 600 && world.terrain.loose.size === 0; tick++) events.push(...hold(sticks).events);
    return events;
  }
  return { world, me, lode, toward, follower, hold, holdUntilLoose };
}

describe('holding dig on a lode', () => {
  test.each([
    { prefersWide: false, isWalking: false, rows: [30, 100, 250, 400] },
    { prefersWide: false, isWalking: true, rows: [30, 100, 250, 400] },
    // Further down, the grain or a fissure can part the lodes of a wide ring.
    { prefersWide: true, isWalking: false, rows: [30, 100] },
  ])('cuts all of it loose and chips none: %j', ({ prefersWide, isWalking, rows }) => {
    const world = newWorld({ difficulty: 'peaceful' });
    for (let trial = 0; trial < 12; trial++) {
      const scene = besideALode(600 + 40 * trial, rows[trial % rows.length], world);
      const { narrow, wide } = prospect(world, statsOf(world.catalog, scene.me), scene.lode);
      const planned = (prefersWide && wide) || narrow;
      const ore = lodesAround(world.terrain, scene.lode, 6)
        .filter((lode) => planned.piece.has(lode))
        .flatMap((lode) => tilesOfLode(world.terrain, lode));
      scene.follower.guide.prefersWide = prefersWide;
      scene.holdUntilLoose({ walk: isWalking ? scene.toward : AT_REST });
      expect(ore, `trial ${trial}`).toContain(scene.lode);
      expect(
        ore.filter((tile) => !world.terrain.loose.has(tile)),
        `ore left out in trial ${trial}`,
      ).toEqual([]);
      run(world, [], 20);
    }
  });

  test('gives the feet back at a new push of the stick', () => {
    const { hold } = besideALode(600, 100);
    for (let tick = 0; tick < 20; tick++) hold();
    const up = { x: 0, y: -1 };
    expect(hold({ walk: up }).input.move).toBe(headingOf(0, -1));
    expect(hold({ walk: up }).input.move).toBe(headingOf(0, -1));
  });

  test('lets a player who still aims at it walk away', () => {
    const { hold } = besideALode(600, 100);
    expect(hold({ walk: { x: 0, y: -1 } }).input.move).toBe(headingOf(0, -1));
  });

  test('never walks a player who has an enemy near', () => {
    const { world, lode, hold } = besideALode(600, 100);
    stage(world, { type: 'rock', tile: lode, material: 'copper' });
    for (let tick = 0; tick < 5; tick++) hold();
    const [shaft] = [4, 5]
      .map((side) => lode + NEIGHBOURS[4] + NEIGHBOURS[5] + NEIGHBOURS[side])
      .filter((tile) => world.terrain.isOpen(tile));
    stage(world, { type: 'enemy', kind: 'deepmaw', tile: shaft });
    const moves = Array.from({ length: 20 }, () => hold().input.move);
    expect(new Set(moves)).toEqual(new Set([STILL]));
  });

  test('chips it when the player has switched following off', () => {
    const { world, lode, hold } = besideALode(600, 100);
    const whole = tilesOfLode(world.terrain, lode).length;
    for (let tick = 0; tick < 40; tick++) hold({ isAllowed: false });
    expect(tilesOfLode(world.terrain, lode).length).toBeLessThan(whole);
  });
});

test('a lode that touches what the pick cannot break has no ring, and names that tile', () => {
  const { world, me, lode } = besideALode(600, 100);
  const hardTile = Math.max(...tilesOfLode(world.terrain, lode)) + NEIGHBOURS[1];
  stage(world, { type: 'rock', tile: hardTile, material: 'heartglass' });
  expect(prospect(world, statsOf(world.catalog, me), lode)).toMatchObject({ narrow: undefined, heldBy: [hardTile] });
});
