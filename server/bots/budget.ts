/** The cost of each kind of plan, in units of work. One unit is one tile of a path search. */
const COSTS = { ring: 100, prospect: 200 };
/** The limits on one path search. With fewer tiles than `least`, it finds no way round a lode. */
const SEARCH_TILES = { least: 100, most: 400 };

/**
 * What a bot may plan in one tick. What does not fit waits for a later one. It is counted in work and not in time, so
 * that a simulation gives the same game on every machine.
 */
export class Budget {
  private left: number;

  constructor(private readonly perTick: number) {
    this.left = perTick;
  }

  renew(): void {
    this.left = this.perTick;
  }

  /** Spends the cost of a plan. False if this tick has no room for it. */
  spendOn(plan: keyof typeof COSTS): boolean {
    if (this.left < COSTS[plan]) return false;
    this.left -= COSTS[plan];
    return true;
  }

  /** How many tiles a search may try, or undefined if this tick has no room for one. */
  spendOnSearch(): number | undefined {
    const tiles = Math.min(this.left, SEARCH_TILES.most);
    if (tiles < SEARCH_TILES.least) return undefined;
    this.left -= tiles;
    return tiles;
  }
}
