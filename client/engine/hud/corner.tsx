import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { hasCaveIns } from '../../../shared/game/status.ts';
import { rowOf, tileUnder } from '../../../shared/hex/tile.ts';
import type { Shell } from '../../app/shell.ts';
import { paintMap } from '../../features/map/map-painter.ts';
import { GLYPHS, type Shape } from '../art/shapes.ts';
import { CONTROLS, type Press } from '../input/controls.ts';
import { Icon } from '../ui/widgets.tsx';
import { HudButton } from './hud-button.tsx';

const MINIMAP_PIXELS = 144;
/** A small screen has no room for the `spare` ones, which are also on the map and in the menu. */
const BUTTONS: { command: Press; shape: Shape; isSpare?: boolean }[] = [
  { command: 'bag', shape: GLYPHS.bag },
  { command: 'map', shape: GLYPHS.map },
  { command: 'crew', shape: GLYPHS.crew, isSpare: true },
  { command: 'recall', shape: GLYPHS.camp, isSpare: true },
  { command: 'chat', shape: GLYPHS.chat },
  { command: 'menu', shape: GLYPHS.menu },
];

function Minimap({ shell }: { shell: Shell }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { view, game } = shell;
  useEffect(() => {
    const contents = { dug: view.terrain.dug, graves: [...view.graves.values()], isWorldMap: false };
    if (canvas.current?.offsetParent) paintMap(canvas.current, shell, contents, { centre: view.me, unitsPerPixel: 11 });
  }, [game.pulse.value >> 1]);
  return (
    <HudButton class="minimap" label="Open the map" onPress={() => shell.press('map')}>
      <canvas ref={canvas} width={MINIMAP_PIXELS} height={MINIMAP_PIXELS} />
    </HudButton>
  );
}

function Whereabouts({ shell }: { shell: Shell }): VNode {
  const { me, terrain, status } = shell.view;
  const tile = tileUnder(me.x, me.y);
  return (
    <p class="whereabouts">
      {rowOf(tile) < 0 ? 'Surface' : `${terrain.generator.bandAt(tile).name}, depth ${rowOf(tile)}`}
      {hasCaveIns(status.options) && ` · lives: ${status.lives}`}
    </p>
  );
}

function Invite({ shell }: { shell: Shell }): VNode | null {
  if (shell.view.crew.size > 1 || shell.view.me.y > 0) return null;
  return (
    <HudButton class="primary invite" onPress={() => shell.press('crew')}>
      Invite friends
    </HudButton>
  );
}

export function Corner({ shell }: { shell: Shell }): VNode {
  const device = shell.game.devices.device.value;
  const buttons = BUTTONS.filter(({ command }) => command !== 'chat' || device === 'touch');
  return (
    <>
      <Minimap shell={shell} />
      <Whereabouts shell={shell} />
      <div class="buttons">
        {buttons.map(({ command, shape, isSpare }) => (
          <HudButton
            key={command}
            class={isSpare ? 'spare' : undefined}
            label={CONTROLS[command].name}
            hint={device === 'keyboard' ? shell.key(command) : ''}
            onPress={() => shell.press(command)}
          >
            <Icon shape={shape} />
          </HudButton>
        ))}
      </div>
      <Invite shell={shell} />
    </>
  );
}
