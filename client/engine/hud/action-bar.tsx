import type { VNode } from 'preact';
import { itemUse } from '../../../shared/content/catalog.ts';
import { pursesOf } from '../../../shared/game/costs.ts';
import type { GameView } from '../../../shared/game/view.ts';
import { GLYPHS } from '../art/shapes.ts';
import { CONTROL_IDS } from '../input/controls.ts';
import { Icon, Meter } from '../ui/widgets.tsx';
import { HudButton } from './hud-button.tsx';
import type { HudContext } from './hud-context.ts';
import { CostList, ItemIcon } from './items.tsx';

/** Lists the prompts: what the player can do here. */
export function PromptList({ context }: { context: HudContext }): VNode {
  const { view } = context;
  const listed = context.prompts().filter(({ label }) => label !== undefined);
  return (
    <>
      {listed.map(({ id, press, label, cost, repeats, run }) => (
        <HudButton
          key={repeats ? id : id + label}
          repeats={repeats}
          class="prompt"
          hint={context.key(press)}
          onPress={run}
        >
          <span class="label">{label}</span>
          {cost && <CostList context={context} cost={cost} purses={pursesOf(view, view.me)} />}
        </HudButton>
      ))}
    </>
  );
}

function PickFace({ context }: { context: HudContext }): VNode {
  const { catalog, me } = context.view;
  const tool = catalog.tools.get(me.tool);
  if (tool === undefined) return <Icon shape={GLYPHS.hand} colour="#f2c29a" />;
  return (
    <>
      <ItemIcon context={context} id={tool.id} />
      <Meter kind="wear" share={(me.picks.get(tool.id) ?? 0) / tool.durability} />
    </>
  );
}

/** The count on an item's slot. For a sling, that is its ammunition. */
function countShown(view: GameView, item: string): number {
  const ammo = itemUse(view.catalog, item, 'ranged')?.ammo;
  if (ammo === undefined) return view.me.bag.get(item) ?? 0;
  return pursesOf(view, view.me).reduce((sum, purse) => sum + (purse.get(ammo) ?? 0), 0);
}

/** What can be held: the pick, then items. */
export function Slots({ context }: { context: HudContext }): VNode {
  const { view } = context;
  const { me, catalog } = view;
  const { controller } = context;
  const slots = [{ id: '', name: catalog.tools.get(me.tool)?.name ?? 'Bare hands' }, ...controller.holdableItems];
  return (
    <>
      {slots.map(({ id, name }, index) => {
        const control = CONTROL_IDS.find((each) => each === `slot${index + 1}`);
        return (
          <HudButton
            key={id}
            class="slot"
            label={name}
            isOn={controller.held.value === id}
            hint={control && context.key(control)}
            onPress={() => controller.holdSlot(index)}
          >
            {id === '' ? <PickFace context={context} /> : <ItemIcon context={context} id={id} />}
            {id !== '' && <b>{countShown(view, id)}</b>}
          </HudButton>
        );
      })}
    </>
  );
}
