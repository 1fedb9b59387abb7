import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { havenAt } from '../../../shared/features/travel/havens.ts';
import { centreOf, type Point } from '../../../shared/hex/plane.ts';
import { rowOf, tileUnder } from '../../../shared/hex/tile.ts';
import { TileSet } from '../../../shared/hex/tile-set.ts';
import type { ActionOf } from '../../../shared/protocol/actions.ts';
import type { WorldMap } from '../../../shared/replica/session.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import { paintMap } from '../map-painter.ts';
import type { Shell } from '../shell.ts';

const ZOOM = { nearest: 3, furthest: 54 };

function Travel({ shell }: { shell: Shell }): VNode {
  const { view } = shell;
  const { level, genesis } = view.terrain.generator;
  const go = (to: ActionOf<'travel'>['to']): void => {
    shell.act({ type: 'travel', to });
    shell.open(undefined);
  };
  const recall = (): void => {
    shell.open(undefined);
    shell.press('recall');
  };
  if (havenAt(view, view.me) === undefined) {
    return (
      <>
        <small>From camp or a lit lantern you can travel to any other.</small>
        <button type="button" onClick={recall}>
          Recall to camp
        </button>
      </>
    );
  }
  return (
    <>
      <button type="button" class="primary" onClick={() => go('digFront')}>
        To the Dig Front
      </button>
      <button type="button" onClick={() => go('camp')}>
        To camp
      </button>
      {level.hubs.map(
        (hub, index) =>
          view.lanterns[index] === Lantern.lit && (
            <button type="button" key={hub.tile} onClick={() => go(index)}>
              Lantern {index + 1}: {genesis.layers[hub.band].name} {rowOf(hub.tile)}
            </button>
          ),
      )}
    </>
  );
}

export function WorldMapPanel({ shell }: { shell: Shell }): VNode {
  const { view, session, game } = shell;
  const canvas = useRef<HTMLCanvasElement>(null);
  const drag = useRef({ x: 0, y: 0, pixels: 0 });
  const [map, setMap] = useState<{ dug: TileSet; graves: WorldMap['graves'] }>();
  const [centre, setCentre] = useState<Point>({ x: view.me.x, y: view.me.y + 500 });
  const [unitsPerPixel, setScale] = useState(6);
  const zoom = (factor: number): void =>
    setScale(Math.max(ZOOM.nearest, Math.min(ZOOM.furthest, unitsPerPixel * factor)));

  useEffect(() => {
    void session.fetchMap().then((fetched) => {
      const dug = new TileSet();
      for (const [chunk, mask] of fetched?.masks ?? []) dug.setMask(chunk, mask);
      if (fetched !== undefined) setMap({ dug, graves: fetched.graves });
    });
  }, [view, game.pulse.value >> 6]);
  useEffect(() => {
    const target = canvas.current as HTMLCanvasElement;
    Object.assign(target, { width: Math.max(1, target.clientWidth), height: Math.max(1, target.clientHeight) });
    paintMap(target, shell, {
      centre,
      unitsPerPixel,
      isDug: (tile) => (map?.dug ?? view.terrain.dug).has(tile),
      graves: map?.graves ?? [],
      isLabelled: true,
    });
  }, [map, centre, unitsPerPixel, game.pulse.value >> 2]);

  const onPointer = (event: PointerEvent): void => {
    const { type, buttons, offsetX, offsetY } = event;
    const { width, height } = event.currentTarget as HTMLCanvasElement;
    const [dx, dy] = [offsetX - drag.current.x, offsetY - drag.current.y];
    drag.current = {
      x: offsetX,
      y: offsetY,
      pixels: type === 'pointerdown' ? 0 : drag.current.pixels + Math.abs(dx) + Math.abs(dy),
    };
    if (type === 'pointermove' && buttons !== 0) {
      setCentre({
        x: Math.max(-66_000, Math.min(66_000, centre.x - dx * unitsPerPixel)),
        y: Math.max(-1500, Math.min(29_000, centre.y - dy * unitsPerPixel)),
      });
    }
    if (type === 'pointerup' && drag.current.pixels < 6) {
      shell.ping(
        tileUnder(centre.x + (offsetX - width / 2) * unitsPerPixel, centre.y + (offsetY - height / 2) * unitsPerPixel),
      );
    }
  };
  return (
    <div class="atlas">
      <canvas
        ref={canvas}
        aria-label="World map"
        onPointerDown={onPointer}
        onPointerMove={onPointer}
        onPointerUp={onPointer}
        onWheel={({ deltaY }) => zoom(deltaY > 0 ? 1.25 : 0.8)}
      />
      <aside>
        <h3>Look</h3>
        <div class="pair">
          <button type="button" aria-label="Zoom in" onClick={() => zoom(0.6)}>
            +
          </button>
          <button type="button" aria-label="Zoom out" onClick={() => zoom(1 / 0.6)}>
            −
          </button>
          <button type="button" onClick={() => setCentre({ x: view.me.x, y: view.me.y })}>
            Me
          </button>
        </div>
        <button type="button" onClick={() => setCentre(centreOf(view.status.digFront))}>
          Show the Dig Front
        </button>
        <small>{map === undefined ? 'Fetching the map…' : 'Drag to move. Press a spot to ping it.'}</small>
        <h3>Travel</h3>
        <Travel shell={shell} />
      </aside>
    </div>
  );
}
