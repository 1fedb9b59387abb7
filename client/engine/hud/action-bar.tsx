import type { VNode } from 'preact';
import { itemUse } from '../../../shared/content/catalog.ts';
import { countIn, pursesOf } from '../../../shared/game/costs.ts';
import type { GameView } from '../../../shared/game/view.ts';
import { GLYPHS } from '../art/shapes.ts';
import { CONTROL_IDS } from '../input/controls.ts';
import { useSteady } from '../ui/steady.ts';
import { Icon, Meter } from '../ui/widgets.tsx';
import { HudButton } from './hud-button.tsx';
import type { HudContext } from './hud-context.ts';
import { CostList, ItemIcon } from './items.tsx';

/** Lists the prompts: what the player can do here. */
export function PromptList({ context }: { context: HudContext }): VNode {
  const { view } = context;
  const listed = context.prompts.value.filter(({ label }) => label !== undefined);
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
  const { tool, share } = useSteady(() => {
    const { catalog, me } = context.view;
    const tool = catalog.tools.get(me.tool);
    return { tool: tool?.id, share: (me.picks.get(me.tool) ?? 0) / (tool?.durability ?? 1) };
  });
  if (tool === undefined) return <Icon shape={GLYPHS.hand} colour="#f2c29a" />;
  return (
    <>
      <ItemIcon context={context} id={tool} />
      <Meter kind="wear" share={share} />
    </>
  );
}

/** The count on an item's slot. For a sling, that is its ammunition. */
function countShown(view: GameView, item: string): number {
  const ammo = itemUse(view.catalog, item, 'ranged')?.ammo;
  if (ammo === undefined) return view.me.bag.get(item) ?? 0;
  return countIn(pursesOf(view, view.me), ammo);
}

/** What can be held: the pick, then items. */
export function Slots({ context }: { context: HudContext }): VNode {
  const { controller } = context;
  const slots = useSteady(() => {
    const { view } = context;
    const pick = { id: '', name: view.catalog.tools.get(view.me.tool)?.name ?? 'Bare hands' };
    return [pick, ...controller.holdableItems].map(({ id, name }) => ({ id, name, count: countShown(view, id) }));
  });
  return (
    <>
      {slots.map(({ id, name, count }, index) => {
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
            {id !== '' && <b>{count}</b>}
          </HudButton>
        );
      })}
    </>
  );
}
