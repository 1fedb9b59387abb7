import { isRock } from '../../../shared/features/cutting/pieces.ts';
import {
  lodesAround,
  prospect,
  type Ring,
  type RingChoices,
  ringRound,
  tilesOfLode,
} from '../../../shared/features/cutting/rings.ts';
import { ringRoundHeap } from '../../../shared/features/lanterns/heaps.ts';
import { type Stats, statsOf } from '../../../shared/game/stats.ts';
import type { GameView } from '../../../shared/game/view.ts';
import { NO_TILE, stepsBetween, type Tile, tileUnder } from '../../../shared/hex/tile.ts';
import type { Terrain } from '../../../shared/terrain/terrain.ts';
import { LESSON_TILE } from '../../../shared/worldgen/camp.ts';

/** The guide selects a lode within the first distance of the player, and drops it beyond the second. */
const NOTICE_STEPS = 3;
const FORGET_STEPS = 8;
const HEAP_STEPS = 5;
/** Rock without a lode is outlined when it is at least this large, and this few digs from coming loose. */
const BARE_CUT = { tiles: 4, digs: 2 };

/** Keeps the ring that the player is working on or looking at. It plans again only when something has changed. */
export class CutGuide {
  prospect: RingChoices | undefined;
  ring: Ring | undefined;
  /** The player has chosen to take neighbouring lodes in one ring. */
  prefersWide = false;
  /** How many tiles of the ring have been dug since the guide selected it. */
  dug = 0;
  private lode = NO_TILE;
  private changes = 0;
  private plannedFor = '';
  private watched?: Terrain;

  /** `meant` is the lode that the player aims at or is cutting, and `aimed` the tile under their pick. */
  update(view: GameView, meant: Tile, aimed: Tile): void {
    this.watch(view.terrain);
    const isLodeMeant = meant !== NO_TILE && tilesOfLode(view.terrain, meant).length > 0;
    const quarry = isLodeMeant ? undefined : (quarryNear(view) ?? heapNear(view, meant, aimed));
    const lode = quarry ?? (meant === NO_TILE ? this.lodeNear(view) : meant);
    if (lode !== this.lode && !this.ring?.piece.has(lode)) this.dug = 0;
    this.lode = lode;
    const stats = statsOf(view.catalog, view.me);
    const subject = lode === NO_TILE ? aimed : lode;
    const { tool, maxPieceTiles, lodeBonus, oreYield } = stats;
    const key = [
      subject,
      this.changes,
      view.terrain.loose.size,
      this.prefersWide,
      tool?.id,
      maxPieceTiles,
      lodeBonus,
      oreYield,
    ].join();
    if (key === this.plannedFor) return;
    this.plannedFor = key;
    this.prospect = lode === NO_TILE || lode === quarry ? undefined : prospect(view, stats, lode);
    if (this.prospect !== undefined) this.ring = this.choose(this.prospect);
    else if (lode !== quarry) this.ring = bareRing(view, stats, aimed);
    else
      this.ring = heapsOf(view).includes(lode)
        ? ringRoundHeap(view, stats, lode)
        : ringRound(view, stats, lode, [lode]);
  }

  /** If most of the way round several lodes is dug, the wide ring is chosen. */
  private choose({ narrow, wide }: RingChoices): Ring | undefined {
    if (narrow === undefined || wide === undefined) return narrow ?? wide;
    return this.prefersWide || wide.toDig.size <= narrow.toDig.size ? wide : narrow;
  }

  private lodeNear({ terrain, me }: GameView): Tile {
    const here = tileUnder(me.x, me.y);
    const isAtHand = (lode: Tile): boolean =>
      stepsBetween(here, lode) <= FORGET_STEPS && tilesOfLode(terrain, lode).length > 0;
    const [nearest] = lodesAround(terrain, here, NOTICE_STEPS);
    const isBegun = this.dug > 0 || nearest === undefined;
    if (isBegun && this.lode !== NO_TILE && isAtHand(this.lode)) return this.lode;
    return nearest ?? (isAtHand(LESSON_TILE) ? LESSON_TILE : NO_TILE);
  }

  private watch(terrain: Terrain): void {
    if (terrain === this.watched) return;
    this.watched = terrain;
    const changed = (): void => void this.changes++;
    changed();
    terrain.watchers.add({
      // A crack changes no plan.
      tileChanged: (tile) => terrain.crackStageAt(tile) === 0 && changed(),
      chunkChanged: changed,
      regenerated: changed,
    });
  }
}

/** The tile of an enemy that hides in rock and that only a cut hurts. It is ringed like a lode. */
function quarryNear({ enemies, me, terrain }: GameView): Tile | undefined {
  const here = tileUnder(me.x, me.y);
  return [...enemies.values()].find(
    ({ kind, to }) => kind.hurtBy === 'cuts' && isRock(terrain, to) && stepsBetween(here, to) <= FORGET_STEPS,
  )?.to;
}

function heapsOf({ stands, terrain }: GameView): Tile[] {
  return [...stands.values()].flatMap(({ heaps }) => heaps).filter((heap) => isRock(terrain, heap));
}

/** The middle of the fallen heap that the player is cutting, aims at or stands by. It is ringed like a lode. */
function heapNear(view: GameView, meant: Tile, aimed: Tile): Tile | undefined {
  const here = tileUnder(view.me.x, view.me.y);
  const heaps = heapsOf(view).sort((a, b) => stepsBetween(here, a) - stepsBetween(here, b));
  return (
    heaps.find((heap) => heap === meant || stepsBetween(aimed, heap) <= 1) ??
    heaps.find((heap) => stepsBetween(here, heap) <= HEAP_STEPS)
  );
}

function bareRing(view: GameView, stats: Stats, aimed: Tile): Ring | undefined {
  const ring = aimed !== NO_TILE && isRock(view.terrain, aimed) ? ringRound(view, stats, NO_TILE, [aimed]) : undefined;
  return ring !== undefined && ring.toDig.size <= BARE_CUT.digs && ring.piece.size >= BARE_CUT.tiles ? ring : undefined;
}
