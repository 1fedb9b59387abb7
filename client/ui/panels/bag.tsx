import type { VNode } from 'preact';
import { type Catalog, itemName } from '../../../shared/content/catalog.ts';
import type { Recipe } from '../../../shared/features/crafting/content.ts';
import { havenAt } from '../../../shared/features/travel/havens.ts';
import { pursesOf, shortfall } from '../../../shared/game/costs.ts';
import { bestOwnedTool } from '../../../shared/game/goal.ts';
import type { Items } from '../../../shared/state/codecs.ts';
import type { Shell } from '../shell.ts';
import { CostList, ItemIcon, Meter } from '../widgets.tsx';

function purposeOf(catalog: Catalog, id: string): string {
  const tool = catalog.tools.get(id);
  const use = catalog.items.get(id)?.use;
  if (tool !== undefined) return `${tool.speed}× speed, hits for ${tool.damage}`;
  if (use?.kind === 'food') return `heals ${use.heals}`;
  if (use?.kind === 'wall') return `stops enemies, ${use.hp} HP`;
  if (use?.kind === 'ranged') return `shoots ${itemName(catalog, use.ammo)} for ${use.damage}`;
  if (use?.kind === 'excavator') return `tunnels by itself on ${itemName(catalog, use.fuel)}`;
  return use?.kind === 'torch' ? 'lights a tunnel' : '';
}

function Pile({
  catalog,
  items,
  verb,
  onMove,
}: {
  catalog: Catalog;
  items: Items;
  verb: string;
  onMove?(item: string, count: number): void;
}): VNode {
  return (
    <div class="pile">
      {items.size === 0 && <small>Empty.</small>}
      {[...items].map(([id, count]) => (
        <button
          type="button"
          key={id}
          disabled={onMove === undefined}
          aria-label={`${verb} ${itemName(catalog, id)}, ${count}`}
          onClick={({ shiftKey }) => onMove?.(id, shiftKey ? Math.ceil(count / 2) : count)}
        >
          <ItemIcon catalog={catalog} id={id} />
          <b>{count}</b>
          <small>{itemName(catalog, id)}</small>
        </button>
      ))}
    </div>
  );
}

export function Bag({ shell }: { shell: Shell }): VNode {
  const { view } = shell;
  const { catalog, me } = view;
  const isAtHaven = havenAt(view, me) !== undefined;
  const purses = pursesOf(view, me);
  const owned = bestOwnedTool(view);
  const nextTool = [...catalog.tools.values()].find(({ tier }) => tier > (owned?.tier ?? -1));
  const isAffordable = (recipe: Recipe): boolean => shortfall(recipe.cost, purses) === undefined;
  const isShown = (recipe: Recipe): boolean =>
    !catalog.tools.has(recipe.makes) ||
    recipe.makes === nextTool?.id ||
    (isAffordable(recipe) && !me.picks.get(recipe.makes));
  const mover = (type: 'store' | 'take') =>
    isAtHaven ? (item: string, count: number) => shell.act({ type, item, count }) : undefined;
  return (
    <div class="columns">
      <section>
        <h3>Craft</h3>
        {catalog.content.recipes.filter(isShown).map((recipe) => (
          <div class="row" key={recipe.id}>
            <ItemIcon catalog={catalog} id={recipe.makes} />
            <div>
              <b>
                {recipe.count > 1 && `${recipe.count} × `}
                {itemName(catalog, recipe.makes)}
              </b>{' '}
              <small>{purposeOf(catalog, recipe.makes)}</small>
              <CostList catalog={catalog} cost={recipe.cost} purses={purses} />
            </div>
            <button
              type="button"
              class="primary"
              aria-label={`Craft ${itemName(catalog, recipe.makes)}`}
              disabled={!isAffordable(recipe) || !(recipe.anywhere || isAtHaven)}
              onClick={() => shell.act({ type: 'craft', recipe: recipe.id })}
            >
              {recipe.anywhere || isAtHaven ? 'Craft' : 'At camp'}
            </button>
          </div>
        ))}
      </section>
      <section>
        <h3>Bag</h3>
        <Pile catalog={catalog} items={me.bag} verb="Store" onMove={mover('store')} />
        {[...catalog.tools.values()]
          .filter(({ id }) => me.picks.has(id))
          .slice(-2)
          .reverse()
          .map(({ id, name, durability, repair }) => (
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
                onClick={() => shell.act({ type: 'repairPick', tool: id })}
              >
                Repair
              </button>
            </div>
          ))}
        <h3>
          Crew stash
          {isAtHaven && (
            <button type="button" onClick={() => shell.act({ type: 'storeAll' })}>
              Store all materials
            </button>
          )}
        </h3>
        <Pile catalog={catalog} items={view.stash} verb="Take" onMove={mover('take')} />
        <small>
          {isAtHaven
            ? 'Press an item to move it, or with Shift half of it. Recipes draw on the stash too.'
            : 'The stash and most recipes are at camp and at any lit lantern.'}
        </small>
      </section>
    </div>
  );
}
