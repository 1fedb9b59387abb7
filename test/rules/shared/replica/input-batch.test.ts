import { expect, test } from 'vitest';
import { idleInput, Use } from '../../../../shared/protocol/input.ts';
import { InputBatch } from '../../../../shared/replica/input-batch.ts';

/** The sizes of the frames that are sent for these inputs. */
function framesFor(inputs, isPressing = false) {
  const sizes = [];
  const batch = new InputBatch((frame) => sizes.push(frame.length));
  for (const input of inputs) batch.add({ ...idleInput(), ...input }, isPressing);
  return sizes;
}

const repeated = (count, input) => Array.from({ length: count }, () => input);
const digging = { use: Use.swing, target: 5 };

test('a digger on the spot sends the first input at once and then five at a time', () => {
  expect(framesFor(repeated(11, digging))).toEqual([1, 5, 5]);
});

test('a repeat waits for one tick at most while walking, or near enemies', () => {
  expect(framesFor(repeated(5, { move: 3 }))).toEqual([1, 2, 2]);
  expect(framesFor(repeated(5, digging), true)).toEqual([1, 2, 2]);
});

test.each([
  ['a stop', { move: 3 }, {}],
  ['a start', digging, { ...digging, move: 3 }],
  ['a sharp turn', { move: 60 }, { move: 10 }],
  ['a new target', digging, { ...digging, target: 6 }],
  ['a first swing', { move: 3 }, { move: 3, use: Use.swing }],
])('%s is sent at once', (_, before, after) => {
  expect(framesFor([before, after])).toEqual([1, 1]);
});
