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
  /** Kept here, since a browser that translates the page changes the element's own text. */
  text: string;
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
        element: newLabel(this.layer),
        text: '',
        isPointing: false,
        width: 0,
        height: 0,
      };
      this.shown.set(marker.key, { ...shown, marker });
    }
    for (const [key, { element }] of before) if (!this.shown.has(key)) element.remove();
  }

  /** Measuring makes the browser lay the page out, so it is done when the markers are set, and not each frame. */
  private measure(): void {
    this.isMeasured = true;
    this.hud = [...document.querySelectorAll('.hud .place > *, .hud .slot')]
      .map((part) => part.getBoundingClientRect())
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
      const { style } = shown.element;
      style.visibility = box === undefined ? 'hidden' : '';
      if (box === undefined) continue;
      taken.push(box);
      style.translate = `${Math.round(box.x)}px ${Math.round(box.y)}px`;
      if (!shown.isPointing) continue;
      const target = this.viewport.project(shown.marker.at);
      style.setProperty('--angle', `${Math.atan2(target.y - feet.y, target.x - feet.x).toFixed(2)}rad`);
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
    const { marker, element } = shown;
    const spot = { ...this.viewport.project(marker.at, marker.height), width: 1, height: 1 };
    const isInSight = overlaps(spot, this.bounds) && !this.hud.some((part) => overlaps(spot, part));
    shown.isPointing = marker.pointsFromAfar === true && !isInSight;
    if (shown.text !== marker.text)
      element.replaceChildren(
        Object.assign(document.createElement('span'), { textContent: isolateRightToLeft(marker.text) }),
      );
    shown.text = marker.text;
    element.className = `marker ${marker.style ?? 'plain'}-marker ${shown.isPointing ? 'pointing' : ''}`;
    // A change here makes the browser lay the label out again.
    if (shown.isPointing)
      element.dataset.tiles = String(Math.round(distance(marker.at, this.viewport.focus) / TILE_SIZE));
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
