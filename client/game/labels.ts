import type { Point } from '../../shared/hex/plane.ts';
import { distance } from '../../shared/hex/plane.ts';
import { TILE_SIZE } from '../../shared/hex/tile.ts';
import type { Stage } from './stage.ts';

const FLOAT_SECONDS = 1.1;
const MAX_FLOATERS = 24;
/** How far in from each edge a marker stays, to be clear of the rest of the display. */
const INSET = { x: 16, top: 120, bottom: 150 };

/** What the goal and the minimap take of the top corners. */
const CORNER = { width: 260, height: 260 };

/** Text over the world: names, floating yields, and markers that point at what is off the screen. */
export class Labels {
  private readonly shown = new Map<string, { element: HTMLElement; frame: number }>();
  private floaters: { at: Point; text: string; colour: string; isLoud: boolean; age: number; key: string }[] = [];
  private frame = 0;
  private floated = 0;

  constructor(
    private readonly layer: HTMLElement,
    private readonly stage: Stage,
  ) {}

  float({ x, y }: Point, text: string, colour: string, isLoud = false): void {
    this.floaters.push({
      at: { x: x + Math.random() * 8 - 4, y },
      text,
      colour,
      isLoud,
      age: 0,
      key: `float ${this.floated++}`,
    });
    if (this.floaters.length > MAX_FLOATERS) this.floaters.shift();
  }

  /** Over its place while that is in view, and else at the edge, with an arrow and how many tiles away it is. */
  mark(key: string, at: Point, height: number, text: string, colour: string, pointsFromAfar = true): void {
    const spot = this.stage.project(at, height);
    if (spot.x > 10 && spot.x < innerWidth - 10 && spot.y > 10 && spot.y < innerHeight - 10) {
      this.put(key, 'label', spot, text, colour);
      return;
    }
    if (!pointsFromAfar) return;
    const [dx, dy] = [spot.x - innerWidth / 2, spot.y - innerHeight / 2];
    const room = Math.max(60, innerHeight / 2 - (dy < 0 ? INSET.top : INSET.bottom));
    const share = Math.min((innerWidth / 2 - INSET.x) / Math.abs(dx), room / Math.abs(dy));
    const edge = { x: innerWidth / 2 + dx * share, y: innerHeight / 2 + dy * share };
    if (Math.min(edge.x, innerWidth - edge.x) < CORNER.width)
      edge.y = Math.max(edge.y, Math.min(CORNER.height, innerHeight / 2));
    const element = this.put(
      key,
      'label marker',
      edge,
      `${text} ${Math.round(distance(at, this.stage.focus) / TILE_SIZE)}`,
      colour,
    );
    // Toward a side it hangs inward from its place, so that no length of text is cut off.
    element.style.setProperty('--hang', `${Math.round((-100 * edge.x) / innerWidth)}%`);
    element.style.setProperty('--angle', `${Math.atan2(dy, dx).toFixed(2)}rad`);
  }

  /** Call after this frame's marks. It takes away those that were not made again. */
  finish(elapsed: number): void {
    for (const floater of this.floaters) {
      floater.age += elapsed;
      const share = floater.age / FLOAT_SECONDS;
      const spot = this.stage.project(floater.at, 34 + 46 * Math.sqrt(share));
      this.put(floater.key, floater.isLoud ? 'label loud' : 'label', spot, floater.text, floater.colour).style.opacity =
        String(Math.min(1, 3 - 3 * share));
    }
    this.floaters = this.floaters.filter(({ age }) => age < FLOAT_SECONDS);
    for (const [key, { element, frame }] of this.shown) {
      if (frame === this.frame) continue;
      element.remove();
      this.shown.delete(key);
    }
    this.frame++;
  }

  private put(key: string, className: string, { x, y }: Point, text: string, colour: string): HTMLElement {
    const label = this.shown.get(key) ?? { element: this.layer.appendChild(document.createElement('div')), frame: -1 };
    const { element } = label;
    if (label.frame < 0) element.style.color = colour;
    if (element.className !== className) element.className = className;
    if (element.textContent !== text) element.textContent = text;
    element.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
    label.frame = this.frame;
    this.shown.set(key, label);
    return element;
  }
}
