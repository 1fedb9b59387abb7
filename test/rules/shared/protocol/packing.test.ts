import { Decoder, Encoder } from '@colyseus/schema';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { packPose, packRegion, unpackPose } from '../../../../shared/protocol/socket/packing.ts';
import { ChunkState, readFixture, writeFixture } from '../../../../shared/protocol/socket/state.ts';

test('a pose crosses the wire exactly, anywhere in the world', () => {
  const quarters = (min, max) => fc.integer({ min: min * 4, max: max * 4 }).map((steps) => steps / 4);
  fc.assert(
    fc.property(
      fc.record({ x: quarters(-65_600, 65_600), y: quarters(-1900, 28_400), facing: fc.nat(63), use: fc.nat(2) }),
      (pose) => {
        const out = {};
        unpackPose(packPose(pose), packRegion(pose) & 0xffff, out);
        expect(out).toEqual({ ...pose });
      },
    ),
    { numRuns: 1000 },
  );
});

test.each([
  { kind: 'wall', item: 'wall', hp: 7, root: '' },
  { kind: 'wall', item: 'iron_wall', hp: 500, root: 'root' },
  { kind: 'torch', item: 'torch' },
  { kind: 'gas' },
  { kind: 'excavator', item: 'excavator', side: 4, cycles: 0, blocked: true, hopper: new Map() },
  {
    kind: 'excavator',
    item: 'excavator',
    side: 0,
    cycles: 9,
    blocked: false,
    hopper: new Map([
      ['coal', 3],
      ['tin', 1],
    ]),
  },
])('a fixture crosses the wire whole: $kind', (fixture) => {
  const sent = new ChunkState();
  const received = new ChunkState();
  sent.fixtures.set('0', writeFixture(fixture));
  new Decoder(received).decode(new Encoder(sent).encode());
  expect(readFixture(received.fixtures.get('0'))).toEqual(fixture);
});
