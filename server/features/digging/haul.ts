import type { Cost } from '../../../shared/game/costs.ts';
import type { World } from '../../world/world.ts';

/** Collects what some dug tiles yield, before it is paid out. */
export class Haul {
  readonly ore: Map<string, number> = new Map();
  readonly other: Map<string, number> = new Map();
  /** The names of the discoveries and chests among them. */
  readonly finds: string[] = [];

  /** A fraction of ore is rounded up or down by chance, so that a small factor counts too. */
  items(world: World, oreFactor = 1): Cost {
    const items = new Map(this.other);
    for (const [item, count] of this.ore) {
      const exact = count * oreFactor;
      const paid = Number.isInteger(exact) ? exact : Math.floor(exact + world.random.next());
      if (paid > 0) addTo(items, item, paid);
    }
    return Object.fromEntries(items);
  }
}

export function addTo(pile: Map<string, number>, item: string, count: number): void {
  pile.set(item, (pile.get(item) ?? 0) + count);
}
