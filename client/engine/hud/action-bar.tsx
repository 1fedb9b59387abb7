import type { VNode } from 'preact';
import { itemUse } from '../../../shared/content/catalog.ts';
import { pursesOf } from '../../../shared/game/costs.ts';
import type { GameView } from '../../../shared/game/view.ts';
import type { Shell } from '../../app/shell.ts';
import { GLYPHS } from '../art/shapes.ts';
import { holdableItems } from '../input/controller.ts';
import { CONTROL_IDS } from '../input/controls.ts';
import { promptsFor } from '../prompts.ts';
import { CostList, Icon, ItemIcon, Meter } from '../ui/widgets.tsx';
import { HudButton } from './hud-button.tsx';

/** What can be done here. */
export function PromptList({ shell }: { shell: Shell }): VNode {
  const { view } = shell;
  const listed = promptsFor(shell).filter(({ label }) => label !== undefined);
  return (
    <>
      {listed.map(({ command, label, cost, run }) => (
        // By its label too, so that a finger which came down on one prompt never presses the one that replaces it.
        <HudButton key={`${command} ${label}`} class="prompt" hint={shell.key(command)} onPress={run}>
          <span class="label">{label}</span>
          {cost && <CostList catalog={view.catalog} cost={cost} purses={pursesOf(view, view.me)} />}
        </HudButton>
      ))}
    </>
  );
}

function PickFace({ shell }: { shell: Shell }): VNode {
  const { catalog, me } = shell.view;
  const tool = catalog.tools.get(me.tool);
  if (tool === undefined) return <Icon shape={GLYPHS.hand} colour="#f2c29a" />;
  return (
    <>
      <ItemIcon catalog={catalog} id={tool.id} />
      <Meter kind="wear" share={(me.picks.get(tool.id) ?? 0) / tool.durability} />
    </>
  );
}

/** A sling shows its shots. */
function countShown(view: GameView, item: string): number {
  const ammo = itemUse(view.catalog, item, 'ranged')?.ammo;
  if (ammo === undefined) return view.me.bag.get(item) ?? 0;
  return pursesOf(view, view.me).reduce((sum, purse) => sum + (purse.get(ammo) ?? 0), 0);
}

/** What can be held: the pick, then items. */
export function Slots({ shell }: { shell: Shell }): VNode {
  const { view } = shell;
  const { me, catalog } = view;
  const { hands } = shell.game;
  const slots = [{ id: '', name: catalog.tools.get(me.tool)?.name ?? 'Bare hands' }, ...holdableItems(view)];
  return (
    <>
      {slots.map(({ id, name }, index) => {
        const control = CONTROL_IDS.find((each) => each === `slot${index + 1}`);
        return (
          <HudButton
            key={id}
            class="slot"
            label={name}
            isOn={hands.held.value === id}
            hint={control && shell.key(control)}
            onPress={() => hands.holdSlot(index)}
          >
            {id === '' ? <PickFace shell={shell} /> : <ItemIcon catalog={catalog} id={id} />}
            {id !== '' && <b>{countShown(view, id)}</b>}
          </HudButton>
        );
      })}
    </>
  );
}
