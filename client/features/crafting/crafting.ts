import { havenAt } from '../../../shared/features/travel/havens.ts';
import { pursesOf, shortfall } from '../../../shared/game/costs.ts';
import type { Feature } from '../../engine/feature.ts';
import type { Prompt } from '../../engine/prompts.ts';

/** A repair is offered once a pick has less than this share of its durability. */
const NEARLY_WORN_OUT = 0.1;

export const crafting: Feature = {
  prompts(context) {
    const { view } = context.session;
    const { me } = view;
    // In a stand, a repair is offered only for a pick that is worn out.
    const least = view.stands.size > 0 ? Number.MIN_VALUE : NEARLY_WORN_OUT;
    const worn = [...view.catalog.tools.values()].filter(
      ({ id, tier, durability }) =>
        (me.picks.get(id) ?? durability) < durability * least && tier >= (view.catalog.tools.get(me.tool)?.tier ?? 0),
    );
    const tool = worn.findLast(({ repair }) => shortfall(repair, pursesOf(view, me)) === undefined) ?? worn.at(-1);
    const prompts: Prompt[] = [];
    if (tool !== undefined)
      prompts.push({
        press: 'collect',
        name: 'repair pick',
        label: `Repair ${tool.name}`,
        cost: tool.repair,
        run: () => context.act({ type: 'repairPick', tool: tool.id }),
      });
    // With nothing to craft from, this prompt would only distract from a newcomer's first dig.
    if (havenAt(view, me) !== undefined && me.bag.size + view.stash.size > 0)
      prompts.push({ press: 'interact', label: 'Craft and stash', run: () => context.open('bag') });
    return prompts;
  },
};
