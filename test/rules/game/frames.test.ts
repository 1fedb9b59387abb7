import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readFrame } from '../../../server/room/clients/frames.ts';
import { BANKED_INPUTS, Inbox } from '../../../server/room/clients/inbox.ts';
import { actionSchema } from '../../../shared/protocol/actions.ts';
import { idleInput, STILL, Use } from '../../../shared/protocol/input.ts';
import { actionFrame } from '../../support/raw-client.ts';
import { act, arena, give, newWorld, violations } from '../../support/world.ts';

test('each tick earns one input, a few can be banked, and all that were sent are acknowledged in the end', () => {
  const inbox = new Inbox(1);
  const tick = () => {
    const commands = [];
    inbox.drainInto(commands);
    return commands.length;
  };
  for (let idle = 0; idle < 100; idle++) tick();
  for (let sent = 0; sent < 100; sent++) inbox.addInput(idleInput());
  expect([tick(), tick(), tick()]).toEqual([BANKED_INPUTS, 1, 1]);
  while (tick() > 0);
  expect(inbox.acked).toBe(100);
});

test('fuzz: any bytes are refused, or give an input or an action that is well formed', () => {
  const frames = fc.tuple(fc.constantFrom([], [17], [17, 0], [17, 1]), fc.uint8Array({ maxLength: 7 }));
  fc.assert(
    fc.property(frames, ([head, tail]) => {
      const frame = readFrame(Buffer.from([...head, ...tail]));
      expect(frame?.type).not.toBe('action');
      if (frame?.type !== 'inputs') return;
      const [input] = frame.inputs;
      expect(input.move).toBeLessThanOrEqual(STILL);
      expect(input.facing).toBeLessThan(64);
      expect(Object.values(Use)).toContain(input.use);
    }),
    { numRuns: 20_000 },
  );
});

test('fuzz: an action with any values is refused, or leaves the world sound', () => {
  const world = newWorld({ players: 2 });
  const tile = arena(world, 3);
  give(world, 1, { wall: 50, coal: 50, excavator: 5, root: 9 });
  const value = fc.oneof(
    fc.jsonValue({ maxDepth: 1 }),
    fc.integer({ min: -2, max: 8 }),
    fc.constantFrom(tile, tile + 1, 'wall', 'excavator', 'torch', 'constructor', '__proto__', 'camp', 1e9),
  );
  const actions = fc.oneof(
    ...actionSchema.options.map(({ shape }) =>
      fc.record(
        Object.fromEntries(
          Object.keys(shape).map((key) => [key, key === 'type' ? fc.constant(shape.type.value) : value]),
        ),
      ),
    ),
  );
  let accepted = 0;
  fc.assert(
    fc.property(actions, (action) => {
      const frame = readFrame(actionFrame(action));
      if (frame === undefined) return;
      act(world, 1, frame.action);
      accepted++;
      expect(violations(world)).toEqual([]);
    }),
    { numRuns: 6000 },
  );
  expect(accepted).toBeGreaterThan(600);
});
