import type { VNode } from 'preact';
import { itemName } from '../../../shared/content/catalog.ts';
import { type Cost, countIn } from '../../../shared/game/costs.ts';
import type { Items } from '../../../shared/state/codecs.ts';
import { GLYPHS, ORE_OUTLINES } from '../art/shapes.ts';
import type { Context } from '../context.ts';
import { Icon } from '../ui/widgets.tsx';

/** An item or a tool, in the shape that it has in the rock. */
export function ItemIcon({ context, id }: { context: Context; id: string }): VNode {
  const { catalog } = context.session.view;
  const item = catalog.items.get(id);
  const tool = catalog.tools.get(id);
  const source = catalog.content.materials.find((material) => material.item === id);
  const plain =
    source?.shape === undefined ? GLYPHS[source?.kind === 'tree' ? 'wood' : 'rock'] : ORE_OUTLINES[source.shape];
  const colour = (item ?? tool)?.colour ?? '#999999';
  // The colour is lightened, or coal would vanish on a dark panel.
  return (
    <Icon
      shape={tool ? GLYPHS.pick : item?.use ? context.itemUseLook(item.use).icon : plain}
      colour={colour < '#3' ? '#7c7c88' : colour}
    />
  );
}

/** Each item of a cost, with how much of it the purses hold. */
export function CostList({ context, cost, purses }: { context: Context; cost: Cost; purses: readonly Items[] }): VNode {
  const { catalog } = context.session.view;
  return (
    <span class="costs">
      {Object.entries(cost).map(([id, count]) => {
        const held = countIn(purses, id);
        return (
          <span key={id} class={held >= count ? 'cost met' : 'cost'}>
            <ItemIcon context={context} id={id} />
            {held >= count ? `${count} ` : `${held}/${count} `}
            <span class="item-name">{itemName(catalog, id)}</span>
            {held >= count && ' ✓'}
          </span>
        );
      })}
    </span>
  );
}
