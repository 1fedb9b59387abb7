import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CameraLead } from '../../../client/engine/drawing/camera-lead.ts';
import { nearestFreeBox, overlaps } from '../../../client/engine/ui/boxes.ts';
import { distance } from '../../../shared/hex/plane.ts';

const BOUNDS = { x: 0, y: 0, width: 60, height: 40 };
const size = fc.integer({ min: 1, max: 25 });
const anyBox = fc.record({
  x: fc.integer({ min: -20, max: 70 }),
  y: fc.integer({ min: -20, max: 50 }),
  width: size,
  height: size,
});

test('a label gets a free place on the screen, no further than any that a slow search finds', () => {
  fc.assert(
    fc.property(anyBox, fc.array(anyBox, { maxLength: 8 }), (wanted, taken) => {
      let leastShift = Infinity;
      for (let x = 0; x + wanted.width <= BOUNDS.width; x++) {
        for (let y = 0; y + wanted.height <= BOUNDS.height; y++) {
          const withGap = { x: x - 2, y: y - 2, width: wanted.width + 4, height: wanted.height + 4 };
          if (!taken.some((box) => overlaps(withGap, box)))
            leastShift = Math.min(leastShift, distance({ x, y }, wanted));
        }
      }
      const found = nearestFreeBox(wanted, taken, BOUNDS);
      expect(found === undefined ? Infinity : distance(found, wanted)).toBeLessThanOrEqual(leastShift);
      if (found === undefined) return;
      expect(taken.filter((box) => overlaps(found, box))).toEqual([]);
      expect(
        Math.min(found.x, found.y, BOUNDS.width - found.x - found.width, BOUNDS.height - found.y - found.height),
      ).toBeGreaterThanOrEqual(0);
    }),
  );
});

test('the camera leads a walking player, rests when they do, and starts afresh after a journey', () => {
  const [camera, extent] = [new CameraLead(), { x: 400, y: 300 }];
  for (let y = 0; y < 800; y += 4) camera.follow({ x: 0, y }, extent);
  const walking = camera.follow({ x: 0, y: 800 }, extent);
  expect(walking.y - 800).toBeCloseTo(60, -1);
  expect(camera.follow({ x: 0, y: 800 }, extent)).toEqual(walking);
  expect(camera.follow({ x: 5000, y: 0 }, extent)).toEqual({ x: 5000, y: 0 });
});

test('no shader has a flat varying', () => {
  const sources = readdirSync('client', { recursive: true }).filter((name) => /\.tsx?$/.test(name));
  expect(sources).toContain('main.tsx');
  expect(sources.filter((name) => /\bflat (varying|in|out)\b/.test(readFileSync(`client/${name}`, 'utf8')))).toEqual(
    [],
  );
});
