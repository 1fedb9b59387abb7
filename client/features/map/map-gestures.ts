import type { Signal } from '@preact/signals';
import { useRef } from 'preact/hooks';
import { distance, type Point } from '../../../shared/hex/plane.ts';
import { wheelPixels } from '../../engine/input/wheel.ts';
import type { MapCamera } from './map-ground.ts';

const UNITS_PER_PIXEL = { nearest: 3, furthest: 54 };
/** How far the middle of the map can go, in world units. */
const RANGE = { x: 66_000, top: -1500, bottom: 29_000 };
const TAP_SLACK = 6;
const ZOOM_PER_WHEEL_PIXEL = 1.0022;
/** A pinch on a trackpad comes as a wheel with Control down, and with much smaller distances. */
const TRACKPAD_PINCH_GAIN = 5;

const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));

/** The place in the world at a spot, which is in pixels from the middle of the map. */
function placeAt({ centre, unitsPerPixel }: MapCamera, spot: Point): Point {
  return { x: centre.x + spot.x * unitsPerPixel, y: centre.y + spot.y * unitsPerPixel };
}

/** Zooms out by `factor`, and brings what was at the spot `from` to the spot `to`. */
export function moveCamera(camera: MapCamera, factor: number, from: Point = { x: 0, y: 0 }, to = from): MapCamera {
  const held = placeAt(camera, from);
  const unitsPerPixel = clamp(camera.unitsPerPixel * factor, UNITS_PER_PIXEL.nearest, UNITS_PER_PIXEL.furthest);
  const x = clamp(held.x - to.x * unitsPerPixel, -RANGE.x, RANGE.x);
  return { centre: { x, y: clamp(held.y - to.y * unitsPerPixel, RANGE.top, RANGE.bottom) }, unitsPerPixel };
}

function spotOf({ currentTarget, offsetX, offsetY }: MouseEvent): Point {
  const { clientWidth, clientHeight } = currentTarget as Element;
  return { x: offsetX - clientWidth / 2, y: offsetY - clientHeight / 2 };
}

/** The middle of one or two fingers, and how far apart they are. */
function gripOf(fingers: Map<number, Point>): { middle: Point; spread: number } {
  const [first, second = first] = fingers.values();
  return {
    middle: { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2 },
    spread: Math.max(1, distance(first, second)),
  };
}

/** Handlers for the map's canvas: drag to move it, pinch or scroll to zoom, and tap a place. */
export function useMapGestures(
  camera: Signal<MapCamera>,
  onTap: (place: Point) => void,
): { onPointer(event: PointerEvent): void; onWheel(event: WheelEvent): void } {
  const gesture = useRef({ fingers: new Map<number, Point>(), travelled: 0 }).current;
  const { fingers } = gesture;
  return {
    onPointer(event) {
      const { type, pointerId } = event;
      const last = fingers.get(pointerId);
      if (type === 'pointerdown') {
        (event.currentTarget as Element).setPointerCapture(pointerId);
        gesture.travelled = fingers.size === 0 ? 0 : Infinity;
        fingers.set(pointerId, spotOf(event));
      } else if (type === 'pointermove' && last !== undefined) {
        const before = gripOf(fingers);
        const after = gripOf(fingers.set(pointerId, spotOf(event)));
        gesture.travelled += distance(last, spotOf(event));
        camera.value = moveCamera(camera.value, before.spread / after.spread, before.middle, after.middle);
      } else if (fingers.delete(pointerId) && type === 'pointerup' && gesture.travelled < TAP_SLACK) {
        onTap(placeAt(camera.value, spotOf(event)));
      }
    },
    onWheel(event) {
      event.preventDefault();
      const pixels = wheelPixels(event) * (event.ctrlKey ? TRACKPAD_PINCH_GAIN : 1);
      camera.value = moveCamera(camera.value, ZOOM_PER_WHEEL_PIXEL ** pixels, spotOf(event));
    },
  };
}
