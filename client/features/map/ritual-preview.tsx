import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { RitualTerms } from '../../../shared/features/ritual/terms.ts';
import { centreOf } from '../../../shared/hex/plane.ts';
import type { Context } from '../../engine/context.ts';
import { paintFilledRows, paintGround, penOf } from './map-ground.ts';
import { flamesOf } from './map-painter.ts';
import type { FetchedMap } from './world-map.ts';
import './map.css';

type Props = { context: Context; map: FetchedMap | undefined } & Pick<RitualTerms, 'fromRow' | 'toRow'>;

/** The crew's tunnels from the camp down to the Dig Front, with the rows that a ritual would fill hatched. */
export function RitualPreview({ context, map, fromRow, toRow }: Props): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    if (map === undefined) return;
    const { view } = context.session;
    const pen = penOf(canvas.current as HTMLCanvasElement);
    const front = centreOf(view.status.digFront);
    const unitsPerPixel = Math.max(
      4,
      (1.2 * front.y) / pen.canvas.height,
      (1.2 * Math.abs(front.x)) / pen.canvas.width,
    );
    const camera = { centre: { x: front.x / 2, y: front.y / 2 }, unitsPerPixel };
    paintGround(pen, view, map.dug, flamesOf(view, map), camera);
    paintFilledRows(pen, { fromRow, toRow }, camera);
  }, [map, fromRow, toRow, canvas.current?.clientWidth]);
  return (
    <canvas ref={canvas} class="ritual-preview" role="img" aria-label="The tunnels, hatched where they would fill" />
  );
}
