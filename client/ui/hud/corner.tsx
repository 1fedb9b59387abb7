import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { hasCaveIns } from '../../../shared/game/status.ts';
import { rowOf, tileUnder } from '../../../shared/hex/tile.ts';
import { GLYPHS } from '../../art/shapes.ts';
import { paintMap } from '../map-painter.ts';
import type { Shell } from '../shell.ts';
import { Icon } from '../widgets.tsx';
import { HudButton } from './hud-button.tsx';

const MINIMAP_PIXELS = 144;
const BUTTONS = [
  ['bag', 'Bag and crafting', GLYPHS.bag],
  ['map', 'Map and travel', GLYPHS.map],
  ['crew', 'Crew and invite', GLYPHS.crew],
  ['recall', 'Recall to camp', GLYPHS.camp],
  ['menu', 'Menu', GLYPHS.menu],
] as const;

function Minimap({ shell }: { shell: Shell }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { view, game } = shell;
  const beat = game.pulse.value >> 1;
  useEffect(() => {
    paintMap(canvas.current as HTMLCanvasElement, shell, {
      centre: view.me,
      unitsPerPixel: 11,
      isDug: (tile) => view.terrain.dug.has(tile),
      graves: [...view.graves.values()],
    });
  }, [beat]);
  const tile = tileUnder(view.me.x, view.me.y);
  return (
    <HudButton class="minimap" label="Open the map" onPress={() => shell.press('map')}>
      <canvas ref={canvas} width={MINIMAP_PIXELS} height={MINIMAP_PIXELS} />
      <span>
        {rowOf(tile) < 0 ? 'Surface' : `${view.terrain.generator.bandAt(tile).name}, depth ${rowOf(tile)}`}
        {hasCaveIns(view.status.options) && ` · lives: ${view.status.lives}`}
      </span>
    </HudButton>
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
  return (
    <nav class="corner" aria-label="Game">
      <Minimap shell={shell} />
      <div class="buttons">
        {BUTTONS.map(([command, label, shape]) => (
          <HudButton
            key={command}
            label={label}
            hint={device === 'keyboard' ? shell.key(command) : ''}
            onPress={() => shell.press(command)}
          >
            <Icon shape={shape} />
          </HudButton>
        ))}
        {device === 'touch' && (
          <HudButton label="Chat" onPress={() => shell.press('chat')}>
            <Icon shape={GLYPHS.chat} />
          </HudButton>
        )}
      </div>
      <Invite shell={shell} />
    </nav>
  );
}
