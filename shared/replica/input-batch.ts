import { HEADINGS } from '../hex/plane.ts';
import { type Input, idleInput, STILL } from '../protocol/input.ts';
import { MAX_INPUTS_PER_FRAME } from '../protocol/limits.ts';

/** A turn of more than this many headings is a change of mind. A smaller one is steering. */
const SHARP_TURN = HEADINGS / 8;

function isNewIntent(input: Input, last: Input): boolean {
  if (input.use !== last.use || input.target !== last.target) return true;
  if (input.move === STILL || last.move === STILL) return input.move !== last.move;
  const turn = Math.abs(input.move - last.move);
  return Math.min(turn, HEADINGS - turn) > SHARP_TURN;
}

/**
 * Gathers inputs into frames, since each frame wakes the server. A change of intent goes at once, so the server learns
 * of nothing new any later. Only repeats wait, and the player sees those predicted.
 */
export class InputBatch {
  last: Input = { ...idleInput(), facing: -1 };
  private held: Input[] = [];

  constructor(private readonly send: (inputs: Input[]) => void) {}

  /** With `isPressing`, or while walking, a repeat waits for one tick at most. */
  add(input: Input, isPressing: boolean): void {
    const most = isPressing || input.move !== STILL ? 2 : MAX_INPUTS_PER_FRAME;
    if (this.held.push(input) >= most || isNewIntent(input, this.last)) this.flush();
    this.last = input;
  }

  flush(): void {
    if (this.held.length > 0) this.send(this.held.splice(0));
  }
}
