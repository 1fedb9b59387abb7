import { expect, test } from 'vitest';
import { BAND_LOOKS, lookOfBand } from '../../../client/engine/art/bands.ts';
import { GRAIN_GLYPH } from '../../../client/engine/terrain/glyphs.ts';
import { glowingTiles, lampOf } from '../../../client/engine/terrain/lamps.ts';
import { gameLandscape } from '../../../client/engine/terrain/landscape.ts';
import { LanternWaves } from '../../../client/engine/terrain/lantern-waves.ts';
import { LightField } from '../../../client/engine/terrain/light-field.ts';
import { MovingRock } from '../../../client/engine/terrain/moving-rock.ts';
import { nearestGlow } from '../../../client/features/lanterns/glow.ts';
import { isInGlow } from '../../../shared/features/charms/auras.ts';
import { flameAt, isBurning, isLit } from '../../../shared/features/wick/light.ts';
import { centreOf } from '../../../shared/hex/plane.ts';
import { NEIGHBOURS, offsetsWithin, qOf, rowOf, tileAtColumn } from '../../../shared/hex/tile.ts';
import { LESSON_TILE } from '../../../shared/worldgen/camp.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import { content, newWorld, stage } from '../../support/world.ts';

test('warm light lies on just the open tiles that the rules call lit', () => {
  const world = newWorld();
  const { hubs } = world.terrain.generator.level;
  const cave = hubs[5].tile + 24;
  stage(world, { type: 'wick', hub: 5 }, { type: 'cave', tile: cave, radius: 4 }, { type: 'torch', tile: cave });
  expect(world.fixtures.get(cave)).toMatchObject({ kind: 'torch', burning: false });
  const torches = [...world.fixtures.keys()].filter((tile) => isBurning(world.fixtures.get(tile)));
  const seen = { lit: 0, dark: 0, wrong: 0 };
  for (const centre of [tileAtColumn(0, 5), cave, ...hubs.slice(0, 6).map(({ tile }) => tile)]) {
    const field = new LightField();
    field.survey(centreOf(centre), {
      isRock: gameLandscape(world.terrain, content, () => world.lanterns).isRock,
      flameAt: (tile) => Number(flameAt(world, tile) !== undefined),
      torches,
      glowing: [],
    });
    field.update([], 1);
    const { data } = field.uniforms.lightMap.value.image;
    for (const tile of offsetsWithin(24).map((step) => centre + step)) {
      if (!world.terrain.dug.has(tile)) continue;
      const warmth = data[(((rowOf(tile) + 256) % 64) * 64 + ((qOf(tile) + 4096) % 64)) * 4 + 3];
      seen[isLit(world, tile) ? 'lit' : 'dark']++;
      if (isLit(world, tile) ? warmth < 100 : warmth > 0) seen.wrong++;
    }
  }
  expect(seen.wrong).toBe(0);
  expect(Math.min(seen.lit, seen.dark)).toBeGreaterThan(100);
});

test("a charm's glow is drawn where the server counts it, while the lamp lasts", () => {
  const world = newWorld();
  const tile = tileAtColumn(30, 60);
  const charm = content.charms.find(({ effects }) => effects.some(({ stat }) => stat === 'glowTiles'));
  stage(
    world,
    { type: 'cave', tile, radius: 5 },
    { type: 'teleport', player: 1, tile },
    { type: 'charms', player: 1, charms: [charm.id] },
  );
  const counted = offsetsWithin(8)
    .map((step) => tile + step)
    .filter((each) => isInGlow(world, each));
  expect(counted).toContain(tile);
  expect(glowingTiles(world)).toEqual(counted);
  world.players.get(1).lampUntilTick = world.tick;
  expect(glowingTiles(world)).toEqual([]);
});

test('a dim lamp reaches less than half as far', () => {
  const radius = (light) => lampOf({ light, lampUntilTick: 9999 }, { x: 0, y: 0 }, 0).radius;
  expect(radius('dim')).toBeLessThan(radius('lamp') / 2);
});

test('a tile of a lode is joined to the rest of it, and to no other rock', () => {
  const { terrain, lanterns } = newWorld();
  const { rockAt } = gameLandscape(terrain, content, () => lanterns);
  expect(rockAt(LESSON_TILE).joinedSides).toBe(0b111111);
  expect(rockAt(LESSON_TILE + NEIGHBOURS[0]).joinedSides).toBe(0b011100);
});

test("each of the six bands has a look of its own, and a mod's band that of its first texture or of soil", () => {
  const bands = content.layers.filter(({ twist }) => twist !== undefined);
  expect(new Set(bands.map(lookOfBand)).size).toBe(6);
  expect(lookOfBand({ textures: ['slate', 'moss'] })).toBe(BAND_LOOKS.slate);
  expect(lookOfBand({ textures: ['cobble', 'slate'] })).toBe(BAND_LOOKS.soil);
});

test('the etchings fit in the atlas before the deposits', () => {
  expect(GRAIN_GLYPH).toBeLessThan(64);
});

test("a lantern's wave reaches near places first, and the camera draws back and returns", () => {
  const { terrain, lanterns } = newWorld();
  const [hub] = terrain.generator.level.hubs;
  const waves = new LanternWaves({ terrain, lanterns, me: hub });
  const look = () => ({ middle: waves.arrivedAt(0, hub), rim: waves.arrivedAt(0, { x: hub.x + hub.r, y: hub.y }) });
  expect(look()).toEqual({ middle: 0, rim: 0 });
  lanterns[0] = Lantern.lit;
  waves.update(0);
  waves.update(0.7);
  expect(look()).toEqual({ middle: 1, rim: 0 });
  expect(waves.drawBack).toBeGreaterThan(1);
  waves.update(10);
  expect(look()).toEqual({ middle: 1, rim: 1 });
  expect(waves.drawBack).toBe(1);
});

test('a sealed cavern glows until its lantern is kindled', () => {
  const world = newWorld();
  const { x, y } = world.terrain.generator.level.hubs[3];
  expect(nearestGlow(world, { x, y })).toMatchObject({ x, y });
  world.lanterns[3] = Lantern.kindling;
  expect(nearestGlow(world, { x, y })).not.toMatchObject({ x, y });
});

test('rock that closes on the screen rises, and a loose tile is redrawn as it starts and stops shuddering', () => {
  const { terrain } = newWorld();
  const [closing, loose] = [tileAtColumn(0, 50), tileAtColumn(5, 50)];
  const redrawn = [];
  const movingRock = new MovingRock(terrain, (tile) => redrawn.push(tile));
  terrain.remove(closing);
  movingRock.survey([closing, loose]);
  terrain.restore(closing);
  movingRock.survey([closing, loose]);
  movingRock.update(0.3);
  expect([...movingRock.rising]).toEqual([[closing, 0.5]]);
  movingRock.update(1);
  redrawn.length = 0;
  terrain.loose.add(loose);
  for (let frame = 0; frame < 3; frame++) movingRock.update(0.1);
  terrain.loose.clear();
  movingRock.update(0.1);
  expect(redrawn).toEqual([loose, loose]);
});
