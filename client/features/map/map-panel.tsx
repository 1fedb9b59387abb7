import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Material } from '../../../shared/content/terrain-schema.ts';
import { centreOf, type Point } from '../../../shared/hex/plane.ts';
import { tileUnder } from '../../../shared/hex/tile.ts';
import type { Shape } from '../../engine/art/shapes.ts';
import type { Context } from '../../engine/context.ts';
import { FeatureParts } from '../../engine/hud/feature-parts.tsx';
import { Icon } from '../../engine/ui/widgets.tsx';
import { moveCamera, useMapGestures } from './map-gestures.ts';
import { DARK_TUNNEL, LIT_TUNNEL, type MapCamera, penOf } from './map-ground.ts';
import { oreMark, paintMap } from './map-painter.ts';
import { useWorldMap } from './world-map.ts';

const BUTTON_ZOOM = 0.6;

const TUNNEL: Shape = { d: 'M4 12h16', stroke: 8 };

function MapKey({ ores }: { ores: Material[] }): VNode {
  const entries = [
    ...ores.map((ore) => ({ ...oreMark(ore), name: ore.name })),
    { shape: TUNNEL, colour: LIT_TUNNEL, name: 'Lit' },
    { shape: TUNNEL, colour: DARK_TUNNEL, name: 'Dark' },
  ];
  return (
    <ul class="map-key" aria-label="Key">
      {entries.map(({ shape, colour, name }) => (
        <li key={name}>
          <Icon shape={shape} colour={colour} />
          {name}
        </li>
      ))}
    </ul>
  );
}

export function MapPanel({ context }: { context: Context }): VNode {
  const { view, pulse } = context;
  const canvas = useRef<HTMLCanvasElement>(null);
  const contents = useWorldMap(context, pulse.value >> 6);
  const camera = useSignal<MapCamera>({ centre: { x: view.me.x, y: view.me.y + 150 }, unitsPerPixel: 6 });
  const { onPointer, onWheel } = useMapGestures(camera, ({ x, y }) => context.pressMap(tileUnder(x, y)));
  const [ores, setOres] = useState<Material[]>([]);
  const zoom = (factor: number): void => {
    camera.value = moveCamera(camera.value, factor);
  };
  const show = ({ x, y }: Point): void => {
    camera.value = { ...camera.value, centre: { x, y } };
  };
  useEffect(() => {
    const target = penOf(canvas.current as HTMLCanvasElement).canvas;
    setOres(
      paintMap(target, context, contents ?? { dug: view.terrain.dug, graves: [], isWorldMap: true }, camera.value),
    );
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
      <MapKey ores={ores} />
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
        <button type="button" aria-label="Show the Dig Front" onClick={() => show(centreOf(view.status.digFront))}>
          Front
        </button>
      </div>
      <aside>
        <FeatureParts context={context} place="besideMap" />
        <small>{contents === undefined ? 'Fetching the map…' : 'Press a spot on the map to ping it.'}</small>
      </aside>
    </div>
  );
}
