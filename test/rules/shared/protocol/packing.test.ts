import { Decoder, Encoder } from '@colyseus/schema';
import { expect, test } from 'vitest';
import { ChunkState, readFixture, writeFixture } from '../../../../shared/protocol/socket/state.ts';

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
