import type { VNode } from 'preact';
import { type Catalog, itemName } from '../../../shared/content/catalog.ts';
import type { Recipe } from '../../../shared/features/crafting/content.ts';
import { recipeCost, recipesInReach } from '../../../shared/features/crafting/recipes.ts';
import { havenAt } from '../../../shared/features/travel/havens.ts';
import { pursesOf, shortfall } from '../../../shared/game/costs.ts';
import type { Shell } from '../../app/shell.ts';
import { itemUseLook } from '../../app/tables/item-uses.ts';
import { useSinglePress } from '../../engine/ui/single-press.ts';
import { CostList, ItemIcon, Meter } from '../../engine/ui/widgets.tsx';
import { BagAndStash } from './stash.tsx';

function purposeOf(catalog: Catalog, id: string): string {
  const tool = catalog.tools.get(id);
  const use = catalog.items.get(id)?.use;
  if (tool !== undefined) return `for the whole crew: ${tool.speed}× speed, hits for ${tool.damage}`;
  return use === undefined ? '' : itemUseLook(use).describe(catalog, use);
}

function Recipes({ shell }: { shell: Shell }): VNode {
  const { view } = shell;
  const { catalog, me } = view;
  const once = useSinglePress();
  const isAtHaven = havenAt(view, me) !== undefined;
  const purses = pursesOf(view, me);
  const isAffordable = (recipe: Recipe): boolean => shortfall(recipeCost(view, recipe), purses) === undefined;
  const growth = Math.round(100 * catalog.balance.crafting.pickCrewGrowth * (view.crew.size - 1));
  return (
    <section>
      <h3>Craft</h3>
      {recipesInReach(view).map((recipe) => (
        <div class="row" key={recipe.id}>
          <ItemIcon catalog={catalog} id={recipe.makes} />
          <div>
            <b>
              {recipe.count > 1 && `${recipe.count} × `}
              {itemName(catalog, recipe.makes)}
            </b>{' '}
            <small>{purposeOf(catalog, recipe.makes)}</small>
            <CostList catalog={catalog} cost={recipeCost(view, recipe)} purses={purses} />
            {catalog.tools.has(recipe.makes) && growth > 0 && (
              <small>
                {growth}% more for a crew of {view.crew.size}.
              </small>
            )}
          </div>
          <button
            type="button"
            class="primary"
            aria-label={`Craft ${itemName(catalog, recipe.makes)}`}
            disabled={!isAffordable(recipe) || !(recipe.anywhere || isAtHaven)}
            onClick={once(() => shell.act({ type: 'craft', recipe: recipe.id }))}
          >
            {recipe.anywhere || isAtHaven ? 'Craft' : 'At camp'}
          </button>
        </div>
      ))}
      <small>More recipes appear as your picks reach new ores.</small>
    </section>
  );
}

function Picks({ shell }: { shell: Shell }): VNode {
  const { view } = shell;
  const { catalog, me } = view;
  const once = useSinglePress();
  const purses = pursesOf(view, me);
  const owned = [...catalog.tools.values()].filter(({ id }) => me.picks.has(id)).reverse();
  return (
    <>
      {owned.map(({ id, name, durability, repair }) => (
        <div class="row" key={id}>
          <ItemIcon catalog={catalog} id={id} />
          <div>
            <Meter kind="pick" share={(me.picks.get(id) ?? 0) / durability}>
              {name} {me.picks.get(id)}/{durability}
            </Meter>
            <CostList catalog={catalog} cost={repair} purses={purses} />
          </div>
          <button
            type="button"
            aria-label={`Repair ${name}`}
            disabled={me.picks.get(id) === durability || shortfall(repair, purses) !== undefined}
            onClick={once(() => shell.act({ type: 'repairPick', tool: id }))}
          >
            Repair
          </button>
        </div>
      ))}
    </>
  );
}

export function BagPanel({ shell }: { shell: Shell }): VNode {
  return (
    <div class="columns">
      <Recipes shell={shell} />
      <section>
        <BagAndStash shell={shell} />
        {shell.view.me.picks.size > 0 && <h3>Picks</h3>}
        <Picks shell={shell} />
        <label class="field">
          Lay the wick as I walk
          <input
            type="checkbox"
            checked={shell.view.me.laysWick}
            onChange={(event) => shell.act({ type: 'layWick', on: event.currentTarget.checked })}
          />
        </label>
      </section>
    </div>
  );
}
