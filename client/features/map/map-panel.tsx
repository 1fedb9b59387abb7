import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { centreOf, type Point } from '../../../shared/hex/plane.ts';
import { tileUnder } from '../../../shared/hex/tile.ts';
import type { Context } from '../../engine/context.ts';
import { FeatureParts } from '../../engine/hud/feature-parts.tsx';
import { moveCamera, useMapGestures } from './map-gestures.ts';
import { type MapCamera, penOf } from './map-ground.ts';
import { paintMap } from './map-painter.ts';
import { useWorldMap } from './world-map.ts';

const BUTTON_ZOOM = 0.6;

export function MapPanel({ context }: { context: Context }): VNode {
  const { view, pulse } = context;
  const canvas = useRef<HTMLCanvasElement>(null);
  const contents = useWorldMap(context, pulse.value >> 6);
  const camera = useSignal<MapCamera>({ centre: { x: view.me.x, y: view.me.y + 300 }, unitsPerPixel: 6 });
  const { onPointer, onWheel } = useMapGestures(camera, ({ x, y }) => context.pressMap(tileUnder(x, y)));
  const zoom = (factor: number): void => {
    camera.value = moveCamera(camera.value, factor);
  };
  const show = ({ x, y }: Point): void => {
    camera.value = { ...camera.value, centre: { x, y } };
  };
  useEffect(() => {
    const target = penOf(canvas.current as HTMLCanvasElement).canvas;
    paintMap(target, context, contents ?? { dug: view.terrain.dug, graves: [], isWorldMap: true }, camera.value);
  }, [contents, camera.value, pulse.value >> 2, canvas.current?.clientWidth, canvas.current?.clientHeight]);

  return (
    <div class="atlas">
      <canvas
        ref={canvas}
        aria-label="World map"
        data-units-per-pixel={camera.value.unitsPerPixel}
        onPointerDown={onPointer}
        onPointerMove={onPointer}
        onPointerUp={onPointer}
        onPointerCancel={onPointer}
        onWheel={onWheel}
      />
      <aside>
        <div class="pair">
          <button type="button" data-repeats aria-label="Zoom in" onClick={() => zoom(BUTTON_ZOOM)}>
            +
          </button>
          <button type="button" data-repeats aria-label="Zoom out" onClick={() => zoom(1 / BUTTON_ZOOM)}>
            −
          </button>
          <button type="button" onClick={() => show(view.me)}>
            Me
          </button>
        </div>
        <button type="button" onClick={() => show(centreOf(view.status.digFront))}>
          Show the Dig Front
        </button>
        <FeatureParts context={context} place="besideMap" />
        <small>
          {contents === undefined
            ? 'Fetching the map…'
            : 'Drag to move, pinch or scroll to zoom. Press a spot to ping it.'}
        </small>
      </aside>
    </div>
  );
}
