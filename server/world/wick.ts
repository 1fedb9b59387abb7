import type { Ground } from '../../shared/features/digging/dig-rules.ts';
import { LIGHT_STEPS, type LitGround, mayReachFlame, someWithinLight } from '../../shared/features/wick/light.ts';
import { carryFrom } from '../../shared/features/wick/reach.ts';
import { fixtureKindOf } from '../../shared/game/fixtures.ts';
import { offsetsWithin, ROW_HEIGHT, type Tile } from '../../shared/hex/tile.ts';
import { runToEnd, type SlicedJob } from '../../shared/sliced-job.ts';
import type { Hub } from '../../shared/worldgen/level.ts';
import type { FixtureMap } from './tracked.ts';

const COLD = -1;
const LINKS_PER_SLICE = 128;

/** What a search found within `LIGHT_STEPS` of one tile. */
interface Survey {
  /** The wick's other links, with the steps to each. */
  links: [tile: Tile, steps: number][];
  /**
   * Indexed by distance: the most steps of flame that any source within that distance has left on reaching the tile.
   */
  left: number[];
}

type Offer = [tile: Tile, left: number];

/**
 * Tracks which links of the wick (torches, and walls with a sconce) burn. Each burning link knows how many steps its
 * flame has left, so a change spreads only as far as it matters. It all follows from the terrain, the fixtures and the
 * lanterns.
 */
export class Wick {
  private readonly left = new Map<Tile, number>();

  constructor(private readonly ground: () => LitGround & Ground & { fixtures: FixtureMap }) {}

  wouldBurn(tile: Tile): boolean {
    return this.stepsLeftAt(tile) >= 0;
  }

  /** The steps of flame that a torch on this tile would have left. Below zero, the flame does not get there. */
  stepsLeftAt(tile: Tile): number {
    return this.survey(tile).left[LIGHT_STEPS];
  }

  /** A fixture came to a tile, went or changed. */
  fixtureChanged(tile: Tile): void {
    const isLink = this.isLink(tile);
    if (isLink === this.left.has(tile)) return;
    if (isLink) runToEnd(this.spread([this.offerTo(tile)]));
    else this.withdraw([tile]);
  }

  /** Every new way runs through the tile, so one search from there finds all that it shortens. */
  tileOpened(tile: Tile): void {
    runToEnd(this.spread(this.offersThrough(tile)));
  }

  /** Whether a burning link stands on a tile, or gets its flame by a way through it. Any other tile can close unnoticed. */
  runsThrough(tile: Tile): boolean {
    return this.left.has(tile) || this.offersThrough(tile).some(([link, left]) => left === this.left.get(link));
  }

  /** A lantern was kindled, was lit or went out. */
  lanternChanged({ tile, r }: Hub): void {
    const around = offsetsWithin(Math.ceil(r / ROW_HEIGHT) + 1 + LIGHT_STEPS).map((offset) => tile + offset);
    this.withdraw([...around]);
    runToEnd(this.spread(around.filter((near) => this.isLink(near)).map((link) => this.offerTo(link))));
  }

  /** Call before a change that is too large to follow link by link, and call `rebuild` after it. */
  forget(): void {
    this.left.clear();
  }

  *rebuild(): SlicedJob<void> {
    const offers: Offer[] = [];
    const tiles = [...this.ground().fixtures.keys()];
    for (const tile of tiles) if (this.isLink(tile) && offers.push(this.offerTo(tile)) % LINKS_PER_SLICE === 0) yield;
    yield* this.spread(offers);
    for (const tile of tiles) this.show(tile);
  }

  private isLink(tile: Tile): boolean {
    const fixture = this.ground().fixtures.get(tile);
    return fixture !== undefined && fixtureKindOf(fixture).carriesFlame(fixture);
  }

  private offerTo(tile: Tile): Offer {
    return [tile, this.stepsLeftAt(tile)];
  }

  /** What each link near a tile would have left, if its flame came by way of that tile. */
  private offersThrough(tile: Tile): Offer[] {
    if (!this.ground().fixtures.mayHaveWithin(tile, LIGHT_STEPS)) return [];
    const { links, left } = this.survey(tile);
    return links.map(([link, steps]) => [link, left[LIGHT_STEPS - steps] - steps]);
  }

  private survey(from: Tile): Survey {
    const ground = this.ground();
    const survey: Survey = { links: [], left: new Array(LIGHT_STEPS + 1).fill(COLD) };
    const isByFlame = mayReachFlame(ground, from);
    someWithinLight(ground.terrain, from, (tile, steps) => {
      let left = (isByFlame ? carryFrom(ground, tile) : undefined) ?? COLD;
      if (steps > 0 && this.isLink(tile)) {
        survey.links.push([tile, steps]);
        left = Math.max(left, this.left.get(tile) ?? COLD);
      }
      if (left - steps > survey.left[steps]) survey.left.fill(left - steps, steps);
      return false;
    });
    return survey;
  }

  /** The best offers go first, so each link is settled once. */
  private *spread(offers: Offer[]): SlicedJob<void> {
    const byLeft: Tile[][] = [];
    const take = (tile: Tile, left: number): void => {
      if (left <= (this.left.get(tile) ?? COLD)) return;
      this.left.set(tile, left);
      byLeft[left] ??= [];
      byLeft[left].push(tile);
    };
    for (const [tile, left] of offers) take(tile, left);
    let settled = 0;
    for (let left = byLeft.length - 1; left >= 0; left--) {
      for (const tile of byLeft[left] ?? []) {
        if (this.left.get(tile) !== left) continue;
        this.show(tile);
        for (const [link, steps] of this.survey(tile).links) take(link, left - steps);
        if (++settled % LINKS_PER_SLICE === 0) yield;
      }
    }
  }

  /**
   * Puts out the links that have lost their source and all that depended on them, and then relights those that have
   * another.
   */
  private withdraw(doubted: Tile[]): void {
    const dropped: Tile[] = [];
    for (let tile = doubted.pop(); tile !== undefined; tile = doubted.pop()) {
      const had = this.left.get(tile);
      if (had === undefined) continue;
      const { links, left } = this.survey(tile);
      if (this.isLink(tile) && left[LIGHT_STEPS] >= had) continue;
      this.left.delete(tile);
      dropped.push(tile);
      for (const [link, steps] of links) if (this.left.get(link) === had - steps) doubted.push(link);
    }
    runToEnd(this.spread(dropped.filter((tile) => this.isLink(tile)).map((tile) => this.offerTo(tile))));
    for (const tile of dropped) this.show(tile);
  }

  private show(tile: Tile): void {
    const fixture = this.ground().fixtures.get(tile);
    if (fixture === undefined || !('burning' in fixture) || fixture.burning === this.left.has(tile)) return;
    this.ground().fixtures.edit(tile, fixture).burning = this.left.has(tile);
  }
}
