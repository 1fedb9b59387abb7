import { itemName, itemUse } from '../../shared/content/catalog.ts';
import { isInReach } from '../../shared/features/digging/dig-rules.ts';
import { REVIVE_RANGE } from '../../shared/features/falling/state.ts';
import { KINDLE_RANGE, lanternTerms } from '../../shared/features/lanterns/terms.ts';
import { havenAt } from '../../shared/features/travel/havens.ts';
import type { Cost } from '../../shared/game/costs.ts';
import { bestOwnedTool } from '../../shared/game/goal.ts';
import { statsOf } from '../../shared/game/stats.ts';
import type { GameView } from '../../shared/game/view.ts';
import { distance, distanceToTile } from '../../shared/hex/plane.ts';
import { offsetsWithin, TILE_SIZE, type Tile, tileUnder } from '../../shared/hex/tile.ts';
import type { Action } from '../../shared/protocol/actions.ts';
import { ASTROLABE_TILE } from '../../shared/worldgen/camp.ts';
import { Lantern } from '../../shared/zones/zone-grid.ts';
import type { Shell } from './shell.ts';

/** Something that the player can do where they stand, with one key or a tap. */
export interface Offer {
  command: 'interact' | 'collect' | 'rotate' | 'remove';
  label: string;
  cost?: Cost;
  take(): void;
}

type Add = (command: Offer['command'], label: string, action: Action, cost?: Cost) => void;

const BESIDE = offsetsWithin(1);

/** The first offer for a command is the one that its key takes. */
export function offersAround(shell: Shell): Offer[] {
  const { view } = shell.session;
  const { me, terrain, catalog } = view;
  const offers: Offer[] = [];
  const offer = (made: Offer): void =>
    void (offers.some(({ command }) => command === made.command) || offers.push(made));
  const add: Add = (command, label, action, cost) => offer({ command, label, cost, take: () => shell.act(action) });
  if (me.hp === 0) {
    add('remove', 'Give up and respawn', { type: 'giveUp' });
    return offers;
  }
  for (const mate of view.crew.values()) {
    if (mate.hp === 0 && mate.reviveTicks === 0 && distance(mate, me) <= REVIVE_RANGE)
      add('interact', `Revive ${mate.name}`, { type: 'revive', player: mate.id });
  }
  terrain.generator.level.hubs.forEach((place, hub) => {
    if (view.lanterns[hub] !== Lantern.dark || distance(me, place) > KINDLE_RANGE || !terrain.isOpen(place.tile))
      return;
    add(
      'interact',
      'Light the lantern',
      { type: 'kindle', hub },
      lanternTerms(catalog, terrain.generator.level, hub).fuel,
    );
  });
  const tile = [shell.game.hands.aim.pointed, ...BESIDE.map((step) => tileUnder(me.x, me.y) + step)].find(
    (near) => 'item' in (view.fixtures.get(near) ?? {}) && isInReach(statsOf(catalog, me), me, near),
  );
  if (tile !== undefined) offerWork(view, tile, add);
  const tool = bestOwnedTool(view);
  if (tool !== undefined && (me.picks.get(tool.id) ?? 0) < tool.durability / 10)
    add('collect', `Repair ${tool.name}`, { type: 'repairPick', tool: tool.id }, tool.repair);
  if (distanceToTile(me, ASTROLABE_TILE) < 2.2 * TILE_SIZE)
    offer({ command: 'interact', label: 'Consult the Astrolabe', take: () => shell.open('ritual') });
  // With nothing to craft from, it would only lie in the way of a newcomer's first dig.
  if (havenAt(view, me) !== undefined && me.bag.size + view.stash.size > 0)
    offer({ command: 'interact', label: 'Craft and stash', take: () => shell.open('bag') });
  return offers;
}

function offerWork({ fixtures, catalog, me }: GameView, tile: Tile, add: Add): void {
  const fixture = fixtures.get(tile);
  if (fixture === undefined || !('item' in fixture)) return;
  if (fixture.kind === 'wall') {
    const use = itemUse(catalog, fixture.item, 'wall');
    if (use !== undefined && fixture.hp < use.hp)
      add('interact', 'Repair wall', { type: 'repairWall', tile }, use.repair);
    if (fixture.root !== '') add('rotate', 'Unbind root', { type: 'unbind', tile });
    else if ([...me.bag.keys()].some((item) => itemUse(catalog, item, 'root')))
      add('rotate', 'Bind with a root', { type: 'bind', tile });
  }
  if (fixture.kind === 'excavator') {
    const use = itemUse(catalog, fixture.item, 'excavator');
    const loaded = [...fixture.hopper.values()].reduce((sum, count) => sum + count, 0);
    const fuel = use && Math.ceil(fixture.cycles / use.cyclesPerFuel);
    if (use !== undefined)
      add('interact', `Fuel (${fuel}/${use.maxFuel} ${itemName(catalog, use.fuel)})`, { type: 'fuelExcavator', tile });
    if (loaded > 0) add('collect', `Empty hopper (${loaded})`, { type: 'emptyHopper', tile });
    add('rotate', fixture.blocked ? 'Turn (it is blocked)' : 'Turn', {
      type: 'aimExcavator',
      tile,
      side: (fixture.side + 1) % 6,
    });
  }
  add('remove', `Take ${itemName(catalog, fixture.item).toLowerCase()}`, { type: 'remove', tile });
}
