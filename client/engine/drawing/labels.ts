import { distance, type Point } from '../../../shared/hex/plane.ts';
import { TILE_SIZE } from '../../../shared/hex/tile.ts';
import { isolateRightToLeft } from '../ui/bidi.ts';
import { type Box, nearestFreeBox, overlaps, pullInside } from '../ui/boxes.ts';
import type { Viewport } from './viewport.ts';

/** Text that stands over a place in the world. */
export interface Marker {
  /** Of several markers with one key, only the first shows. */
  key: string;
  /** It is read each frame, so it can be a point that moves. */
  at: Point;
  /** Above the floor, in world units. */
  height: number;
  text: string;
  colour: string;
  /**
   * While its place is out of sight, the marker stands at the screen's edge with an arrow and the distance in tiles.
   */
  pointsFromAfar?: boolean;
  /** The marker shows only while its place is out of sight. */
  hidesInSight?: boolean;
  /** The marker shows even during urgent advice. */
  isVital?: boolean;
  style?: 'goal' | 'tooltip' | 'worth';
}

interface ShownMarker {
  marker: Marker;
  element: HTMLElement;
  /** What was last written to the element, since even writing the same again is slow. */
  written: { text?: string; look?: string; transform?: string; angle?: string };
  isPointing: boolean;
  width: number;
  height: number;
}

const MAX_MARKERS = 24;
/** The most markers that point from the screen's edge at once, on a phone and on a larger screen. */
const MAX_POINTING = { small: 2, large: 4 };
const EDGE_MARGIN = 4;
/** In CSS pixels: how far a label without an arrow may move from its place, and what is kept clear for the digger. */
const MAX_SHIFT = 80;
const DIGGER = { width: 48, height: 60 };

function newLabel(layer: HTMLElement): HTMLElement {
  return layer.appendChild(document.createElement('div'));
}

/** A plain copy, since each read of a `DOMRect` is a call into the browser. */
function boxOf(element: Element): Box {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x, y, width, height };
}

/** Puts a label in its box, or hides one that has none. */
function move({ element, written }: ShownMarker, box: Box | undefined): void {
  const transform = box === undefined ? '' : `translate(${Math.round(box.x)}px, ${Math.round(box.y)}px)`;
  if (transform === written.transform) return;
  if (!transform || !written.transform) element.style.visibility = transform ? '' : 'hidden';
  element.style.transform = transform;
  written.transform = transform;
}

/** Text over the world: markers that keep clear of the HUD and of each other. */
export class Labels {
  private shown = new Map<string, ShownMarker>();
  private hud: Box[] = [];
  private isMeasured = false;

  constructor(
    private readonly layer: HTMLElement,
    private readonly viewport: Viewport,
  ) {}

  /** An earlier marker has the first choice of a place. One that finds none is not shown. */
  setMarkers(markers: readonly Marker[]): void {
    const before = this.shown;
    this.shown = new Map();
    this.isMeasured = false;
    for (const marker of markers) {
      if (this.shown.has(marker.key) || this.shown.size === MAX_MARKERS) continue;
      const shown = before.get(marker.key) ?? {
        marker,
        element: newLabel(this.layer),
        written: {},
        isPointing: false,
        width: 0,
        height: 0,
      };
      shown.marker = marker;
      this.shown.set(marker.key, shown);
    }
    for (const [key, { element }] of before) if (!this.shown.has(key)) element.remove();
  }

  /** Measuring makes the browser lay the page out, so it is done when the markers are set, and not each frame. */
  private measure(): void {
    this.isMeasured = true;
    this.hud = [...document.querySelectorAll('.hud .place > *, .hud .slot')]
      .map(boxOf)
      .filter(({ width, height }) => width > 0 && height > 0);
    for (const shown of this.shown.values()) this.write(shown);
    for (const shown of this.shown.values())
      Object.assign(shown, { width: shown.element.offsetWidth, height: shown.element.offsetHeight });
  }

  draw(player: Point): void {
    if (!this.isMeasured) this.measure();
    const feet = this.viewport.project(player);
    const taken = [...this.hud, { x: feet.x - DIGGER.width / 2, y: feet.y - DIGGER.height, ...DIGGER }];
    let arrowsLeft =
      MAX_POINTING[Math.min(this.viewport.size.width, this.viewport.size.height) < 500 ? 'small' : 'large'];
    for (const shown of this.shown.values()) {
      const box = shown.isPointing && arrowsLeft-- <= 0 ? undefined : this.findPlace(shown, taken);
      move(shown, box);
      if (box === undefined) continue;
      taken.push(box);
      if (!shown.isPointing) continue;
      const target = this.viewport.project(shown.marker.at);
      const angle = `${Math.round((Math.atan2(target.y - feet.y, target.x - feet.x) * 180) / Math.PI)}deg`;
      if (angle !== shown.written.angle) shown.element.style.setProperty('--angle', angle);
      shown.written.angle = angle;
    }
  }

  private get bounds(): Box {
    return {
      x: EDGE_MARGIN,
      y: EDGE_MARGIN,
      width: this.viewport.size.width - 2 * EDGE_MARGIN,
      height: this.viewport.size.height - 2 * EDGE_MARGIN,
    };
  }

  private write(shown: ShownMarker): void {
    const { marker, element, written } = shown;
    const { x, y } = this.viewport.project(marker.at, marker.height);
    const spot = { x, y, width: 1, height: 1 };
    const isInSight = overlaps(spot, this.bounds) && !this.hud.some((part) => overlaps(spot, part));
    shown.isPointing = marker.pointsFromAfar === true && !isInSight;
    if (written.text !== marker.text)
      element.replaceChildren(
        Object.assign(document.createElement('span'), { textContent: isolateRightToLeft(marker.text) }),
      );
    written.text = marker.text;
    const tiles = shown.isPointing ? String(Math.round(distance(marker.at, this.viewport.focus) / TILE_SIZE)) : '';
    const look = `${marker.style} ${marker.colour} ${tiles}`;
    if (look === written.look) return;
    written.look = look;
    element.className = `marker ${marker.style ?? 'plain'}-marker ${shown.isPointing ? 'pointing' : ''}`;
    element.dataset.tiles = tiles;
    element.style.color = marker.colour;
  }

  private findPlace({ marker, isPointing, width, height }: ShownMarker, taken: Box[]): Box | undefined {
    if (marker.hidesInSight && !isPointing) return undefined;
    const { bounds } = this;
    const spot = this.viewport.project(marker.at, marker.height);
    const { x, y } = isPointing ? pullInside(spot, bounds) : spot;
    const maxShift = marker.pointsFromAfar ? Infinity : MAX_SHIFT;
    return nearestFreeBox({ x: x - width / 2, y: y - height / 2, width, height }, taken, bounds, maxShift);
  }
}
