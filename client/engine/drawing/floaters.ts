import { distance, type Point } from '../../../shared/hex/plane.ts';
import { TILE_SIZE } from '../../../shared/hex/tile.ts';
import { isolateRightToLeft } from '../ui/bidi.ts';
import type { Viewport } from './viewport.ts';

/** The `pay` of a cut is large and lingers, with its last line as a caption. */
export type FloatStyle = 'plain' | 'loud' | 'pay';

/** A kind of number. Those of one kind that fall close together are shown as their sum. */
export interface Tally {
  sign: string;
  unit?: string;
  colour: string;
  style: FloatStyle;
}

interface Floater {
  at: Point;
  element: HTMLElement;
  age: number;
  seconds: number;
  margin: number;
  /** The height above the floor at which the number starts. */
  height: number;
  sum?: { tally: Tally; amount: number };
}

const SECONDS: Record<FloatStyle, number> = { plain: 1.1, loud: 1.1, pay: 2.4 };
const MAX_FLOATERS = 12;
const EDGE_MARGIN = 4;
const SUMMED_WITHIN = 3 * TILE_SIZE;
/** A number starts above a figure's head, so that it covers no body. */
const HEIGHTS = { text: 34, number: 84 };

/** Text that rises from a place in the world and fades. */
export class Floaters {
  private live: Floater[] = [];

  constructor(
    private readonly layer: HTMLElement,
    private readonly viewport: Viewport,
  ) {}

  addText({ x, y }: Point, text: string, colour: string, style: FloatStyle, sum?: Floater['sum']): void {
    const element = this.layer.appendChild(document.createElement('div'));
    Object.assign(element, { className: `floater ${style}` }).style.color = colour;
    write(element, text);
    // On a narrow screen a piece can lie half outside it, and its pay must not.
    const margin = style === 'pay' ? element.offsetWidth / 2 + EDGE_MARGIN : -Infinity;
    const height = HEIGHTS[sum === undefined ? 'text' : 'number'];
    const floater = { at: { x, y }, element, age: 0, seconds: SECONDS[style], margin, height, sum };
    // This frame's floaters may be drawn already.
    this.place(floater);
    this.live.push(floater);
    if (this.live.length > MAX_FLOATERS) this.live.shift()?.element.remove();
  }

  addNumber(at: Point, amount: number, tally: Tally): void {
    const textOf = (sum: number): string => `${tally.sign}${sum}${tally.unit ?? ''}`;
    const near = this.live.find((each) => each.sum?.tally === tally && distance(each.at, at) < SUMMED_WITHIN);
    if (near?.sum === undefined) {
      this.addText(at, textOf(amount), tally.colour, tally.style, { tally, amount });
      return;
    }
    near.sum.amount += amount;
    near.age = Math.min(near.age, near.seconds / 4);
    write(near.element, textOf(near.sum.amount));
  }

  draw(elapsed: number): void {
    for (const floater of this.live) {
      floater.age += elapsed;
      this.place(floater);
      if (floater.age >= floater.seconds) floater.element.remove();
    }
    this.live = this.live.filter(({ age, seconds }) => age < seconds);
  }

  private place({ at, element, age, seconds, margin, height }: Floater): void {
    const share = age / seconds;
    const { x, y } = this.viewport.project(at, height + 46 * Math.sqrt(share));
    const inside = Math.max(margin, Math.min(this.viewport.size.width - margin, x));
    element.style.transform = `translate(${Math.round(inside)}px, ${Math.round(y)}px)`;
    element.style.opacity = String(Math.min(1, 3 - 3 * share));
  }
}

function write(element: HTMLElement, text: string): void {
  element.replaceChildren(
    ...text
      .split('\n')
      .map((line) => Object.assign(document.createElement('p'), { textContent: isolateRightToLeft(line) })),
  );
}
