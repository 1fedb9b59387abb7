import { describe, expect, test } from 'vitest';
import { BAND_LOOKS } from '../../../client/engine/art/bands.ts';
import { channelsOf, colourOf, crewColour } from '../../../client/engine/art/colour.ts';
import { FAMILY_LOOKS } from '../../../client/engine/art/families.ts';
import { lampOf } from '../../../client/engine/terrain/lamps.ts';
import { LightField } from '../../../client/engine/terrain/light-field.ts';
import { knotsOf } from '../../../client/features/victory/finale-section.ts';
import { cordLinks } from '../../../client/features/wick/cord-links.ts';
import { centreOf } from '../../../shared/hex/plane.ts';
import { isSurface, rowOf, stepsBetween, tileAt } from '../../../shared/hex/tile.ts';
import { CAMP } from '../../../shared/worldgen/camp.ts';
import { content } from '../../support/world.ts';

describe('the cord', () => {
  const shaft = (row) => tileAt(0, row);
  const ground = { terrain: { isOpen: (tile) => isSurface(tile) || tile === shaft(rowOf(tile)) } };
  const linksOf = (rows, burning) => cordLinks(ground, rows.map(shaft), [], (torch) => burning.includes(rowOf(torch)));
  const inWords = (links) => links.map(({ tiles, burns }) => `${rowOf(tiles[0])} to ${rowOf(tiles.at(-1))}: ${burns}`);

  test('runs down from daylight through each torch, a step at a time', () => {
    const links = linksOf([16, 4, 10], [4, 10, 16]);
    expect(inWords(links)).toEqual(['-1 to 4: whole', '4 to 10: whole', '10 to 16: whole']);
    expect(
      links.flatMap(({ tiles }) => tiles.slice(1).filter((tile, at) => stepsBetween(tile, tiles[at]) !== 1)),
    ).toEqual([]);
  });

  test('is ash from a snuffed torch on', () => {
    expect(inWords(linksOf([4, 10, 16], [4]))).toEqual(['-1 to 4: whole', '4 to 10: start', '10 to 16: none']);
  });

  test('is ash across the gap where a torch is missing', () => {
    expect(inWords(linksOf([4, 16, 22], [4]))).toEqual(['-1 to 4: whole', '4 to 16: none', '16 to 22: none']);
  });

  test('does not join two burning torches that cannot feed each other', () => {
    expect(linksOf([20, 27], [20, 27])).toEqual([]);
  });
});

test("the win's fire has a way from the Heart through every torch to camp", () => {
  const hubs = [{ ...centreOf(tileAt(0, 60)), r: 100 }];
  const torches = [50, 30, 10].map((row) => [tileAt(0, row), 0]);
  const knots = knotsOf({ terrain: { generator: { level: { hubs, heart: 0 } } } }, { torches, litAtTick: [] });
  expect(knots.slice(1).map(({ above }) => above.y)).toEqual(
    [CAMP, ...[10, 30, 50].map((row) => centreOf(tileAt(0, row)))].map(({ y }) => y),
  );
});

test('four lamps in one place are no brighter than one', () => {
  const at = centreOf(tileAt(0, 100));
  const [one, four] = [1, 4].map((count) => {
    const field = new LightField();
    field.survey(at, { isRock: () => false, flameAt: () => 0, torches: [], glowing: [] });
    field.update(Array(count).fill(lampOf({ light: 'lamp', lampUntilTick: 1000 }, at, 0)), 1);
    return Math.max(...field.uniforms.lightMap.value.image.data);
  });
  expect(one).toBeGreaterThan(0);
  expect(four).toBe(one);
});

describe('colours', () => {
  test('no digger, band, cavern, rock, ore or item is red, which means danger', () => {
    const isRed = (colour) => {
      const [red, green, blue] = channelsOf(colour);
      return red > 1.6 * Math.max(green, blue);
    };
    const colours = [
      ...Array.from({ length: 8 }, (_, player) => colourOf(crewColour(player))),
      ...Object.values(BAND_LOOKS).flatMap(({ floor, glow }) => [floor, glow]),
      ...Object.values(FAMILY_LOOKS).map(({ colour }) => colourOf(colour)),
      ...[...content.materials, ...content.items, ...content.tools].map(({ colour }) => colourOf(colour)),
    ];
    expect(colours.filter(isRed)).toEqual([]);
  });

  // Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
  const EYES = {
    protanopia: [
      [0.152, 1.053, -0.205],
      [0.115, 0.786, 0.099],
      [-0.004, -0.048, 1.052],
    ],
    deuteranopia: [
      [0.367, 0.861, -0.228],
      [0.28, 0.673, 0.047],
      [-0.012, 0.043, 0.969],
    ],
    tritanopia: [
      [1.256, -0.077, -0.179],
      [-0.078, 0.931, 0.148],
      [0.005, 0.691, 0.304],
    ],
  };
  test.each(Object.keys(EYES))('the first four diggers differ with %s', (eyes) => {
    const seen = [1, 2, 3, 4].map((player) => {
      const linear = channelsOf(colourOf(crewColour(player))).map((channel) => channel ** 2.2);
      return EYES[eyes].map(
        (row) =>
          Math.max(
            0,
            Math.min(
              1,
              row.reduce((sum, share, at) => sum + share * linear[at], 0),
            ),
          ) **
          (1 / 2.2),
      );
    });
    const gaps = seen.flatMap((a, at) =>
      seen.slice(at + 1).map((b) => Math.hypot(...a.map((each, channel) => each - b[channel]))),
    );
    expect(Math.min(...gaps)).toBeGreaterThan(0.2);
  });
});
