import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { TICKS_PER_SECOND } from '../../../shared/game/time.ts';
import type { GameView } from '../../../shared/game/view.ts';
import { lerp } from '../../../shared/hex/plane.ts';
import { centreX, centreY } from '../../../shared/hex/tile.ts';
import { CAMP, SPAWN_TILE } from '../../../shared/worldgen/camp.ts';
import type { Context } from '../../engine/context.ts';
import { settings } from '../../engine/settings.ts';
import { paintGround, penOf } from './map-ground.ts';
import { paintLanterns, wholeDescent } from './postcard.ts';
import { flamesAfter, kindlingsOf } from './replay.ts';
import type { FetchedMap } from './world-map.ts';
import './map.css';

const FRAME_MS = 50;
/** The wick runs down for this long, and then the view draws back to show all of it. */
const RUN_MS = 7000;
const DRAW_BACK_MS = 1500;
const CLOSE_UNITS_PER_PIXEL = 11;

function paintCaption(pen: CanvasRenderingContext2D, text: string): void {
  Object.assign(pen, {
    font: `15px ${getComputedStyle(pen.canvas).fontFamily}`,
    fillStyle: '#fff3d0',
    strokeStyle: '#120d10',
    lineWidth: 4,
    lineJoin: 'round',
  });
  pen.strokeText(text, 8, 22, pen.canvas.width - 16);
  pen.fillText(text, 8, 22, pen.canvas.width - 16);
}

/** Animates the kindlings at an even pace, whatever time lay between them. Returns a function that stops it. */
function replay(canvas: HTMLCanvasElement, view: GameView, map: FetchedMap): () => void {
  const { generator } = view.terrain;
  const kindlings = kindlingsOf(map, generator.level, view.status.wonAtTick);
  const startMs = settings.reducedMotion.peek() ? -Infinity : performance.now();
  const followed = { x: CAMP.x, y: CAMP.y };
  const paint = (): void => {
    const pen = penOf(canvas);
    const ageMs = performance.now() - startMs;
    const past = kindlings.slice(0, Math.ceil(Math.min(1, ageMs / RUN_MS) * kindlings.length));
    const deepest = Math.max(SPAWN_TILE, ...past.map(({ tile }) => tile));
    const back = Math.min(1, Math.max(0, (ageMs - RUN_MS) / DRAW_BACK_MS)) ** 2;
    const whole = wholeDescent(view, canvas);
    followed.x = lerp(followed.x, centreX(deepest), 0.08);
    followed.y = lerp(followed.y, centreY(deepest), 0.25);
    const camera = {
      centre: { x: lerp(followed.x, whole.centre.x, back), y: lerp(followed.y, whole.centre.y, back) },
      unitsPerPixel: lerp(CLOSE_UNITS_PER_PIXEL, whole.unitsPerPixel, back),
    };
    paintGround(pen, view, map.dug, flamesAfter(past), camera);
    paintLanterns(pen, view, flamesAfter(past).hubs, camera);
    const minutes = Math.ceil((past.at(-1)?.tick ?? 0) / TICKS_PER_SECOND / 60);
    if (back < 1) paintCaption(pen, `${generator.bandAt(deepest).name}, minute ${minutes}`);
    if (back === 1) clearInterval(timer);
  };
  const timer = setInterval(paint, FRAME_MS);
  return () => clearInterval(timer);
}

/** The wick's growth down the map, from the camp to the Heart. A press plays it again. */
export function WickReplay({ context, map }: { context: Context; map: FetchedMap | undefined }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [plays, setPlays] = useState(0);
  useEffect(() => map && replay(canvas.current as HTMLCanvasElement, context.session.view, map), [map, plays]);
  return (
    <button type="button" class="wick-replay" aria-label="Replay the descent" onClick={() => setPlays(plays + 1)}>
      <canvas ref={canvas} />
    </button>
  );
}
