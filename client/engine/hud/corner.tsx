import type { VNode } from 'preact';
import { GLYPHS, type Shape } from '../art/shapes.ts';
import { CONTROLS, type Press } from '../input/controls.ts';
import { Icon } from '../ui/widgets.tsx';
import { FeatureParts } from './feature-parts.tsx';
import { HudButton } from './hud-button.tsx';
import type { HudContext } from './hud-context.ts';

/** A small screen hides the buttons that are `isSpare`, which are also on the map and in the menu. */
const BUTTONS: { press: Press; shape: Shape; isSpare?: boolean }[] = [
  { press: 'bag', shape: GLYPHS.bag },
  { press: 'map', shape: GLYPHS.map },
  { press: 'crew', shape: GLYPHS.crew, isSpare: true },
  { press: 'recall', shape: GLYPHS.camp, isSpare: true },
  { press: 'chat', shape: GLYPHS.chat },
  { press: 'menu', shape: GLYPHS.menu },
];

export function Corner({ context }: { context: HudContext }): VNode {
  const device = context.device.value;
  const buttons = BUTTONS.filter(({ press }) => press !== 'chat' || device === 'touch');
  return (
    <>
      <FeatureParts context={context} place="corner" />
      <div class="buttons">
        {buttons.map(({ press, shape, isSpare }) => (
          <HudButton
            key={press}
            class={isSpare ? 'spare' : undefined}
            label={CONTROLS[press].name}
            hint={device === 'keyboard' ? context.key(press) : ''}
            onPress={() => context.press(press)}
          >
            <Icon shape={shape} />
          </HudButton>
        ))}
      </div>
      <FeatureParts context={context} place="underCorner" />
    </>
  );
}
