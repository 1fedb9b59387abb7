import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { hasCaveIns } from '../../../shared/game/status.ts';
import { rowOf, tileUnder } from '../../../shared/hex/tile.ts';
import type { Context } from '../../engine/context.ts';
import type { Feature } from '../../engine/feature.ts';
import { HudButton } from '../../engine/hud/hud-button.tsx';
import { DescentStrip } from './descent-strip.tsx';
import { paintMap } from './map-painter.ts';

const MINIMAP_PIXELS = 144;

function Minimap({ context }: { context: Context }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { view, pulse } = context;
  useEffect(() => {
    const contents = { dug: view.terrain.dug, graves: [...view.graves.values()], isWorldMap: false };
    if (canvas.current?.offsetParent)
      paintMap(canvas.current, context, contents, { centre: view.me, unitsPerPixel: 11 });
  }, [pulse.value >> 1]);
  return (
    <HudButton class="minimap" label="Open the map" onPress={() => context.press('map')}>
      <canvas ref={canvas} width={MINIMAP_PIXELS} height={MINIMAP_PIXELS} />
    </HudButton>
  );
}

function Whereabouts({ context }: { context: Context }): VNode {
  const { me, terrain, status } = context.view;
  const tile = tileUnder(me.x, me.y);
  return (
    <div class="whereabouts">
      <DescentStrip context={context} />
      {rowOf(tile) < 0 ? 'Surface' : `${terrain.generator.bandAt(tile).name}, depth ${rowOf(tile)}`}
      {hasCaveIns(status.options) && ` · lives: ${status.lives}`}
    </div>
  );
}

export const minimap: Feature = {
  screen: {
    corner: ({ context }) => (
      <>
        <Minimap context={context} />
        <Whereabouts context={context} />
      </>
    ),
  },
};
