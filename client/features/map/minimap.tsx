import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { hasCaveIns } from '../../../shared/game/status.ts';
import { rowOf, tileUnder } from '../../../shared/hex/tile.ts';
import type { Context } from '../../engine/context.ts';
import type { Feature } from '../../engine/feature.ts';
import { HudButton } from '../../engine/hud/hud-button.tsx';
import { useSteady } from '../../engine/ui/steady.ts';
import { DescentStrip } from './descent-strip.tsx';
import { paintMap } from './map-painter.ts';

const MINIMAP_PIXELS = 144;
const REPAINT_MS = 250;

function Minimap({ context }: { context: Context }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const paint = (): void => {
      const { view } = context.session;
      const contents = { dug: view.terrain.dug, graves: [...view.graves.values()], isWorldMap: false };
      if (canvas.current?.offsetParent && !document.hidden)
        paintMap(canvas.current, context, contents, { centre: view.me, unitsPerPixel: 11 });
    };
    const timer = setInterval(paint, REPAINT_MS);
    paint();
    return () => clearInterval(timer);
  }, [context]);
  return (
    <HudButton class="minimap" label="Open the map" onPress={() => context.press('map')}>
      <canvas ref={canvas} width={MINIMAP_PIXELS} height={MINIMAP_PIXELS} />
    </HudButton>
  );
}

function Whereabouts({ context }: { context: Context }): VNode {
  const { place, lives } = useSteady(() => {
    const { me, terrain, status } = context.view;
    const tile = tileUnder(me.x, me.y);
    return {
      place: rowOf(tile) < 0 ? 'Surface' : `${terrain.generator.bandAt(tile).name}, depth ${rowOf(tile)}`,
      lives: hasCaveIns(status.options) && ` · lives: ${status.lives}`,
    };
  });
  return (
    <div class="whereabouts">
      <DescentStrip context={context} />
      {place}
      {lives}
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
