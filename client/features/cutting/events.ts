import { itemName } from '../../../shared/content/catalog.ts';
import { shortfall } from '../../../shared/game/costs.ts';
import { centreOf, distance, type Point } from '../../../shared/hex/plane.ts';
import { centreX, centreY, NO_TILE, TILE_SIZE, type Tile } from '../../../shared/hex/tile.ts';
import { colourOf } from '../../engine/art/colour.ts';
import { play } from '../../engine/audio/synth.ts';
import { after } from '../../engine/audio/voice.ts';
import type { Context } from '../../engine/context.ts';
import type { EventOf, Reactions } from '../../engine/reactions.ts';
import { isStashing, wayToStash } from '../wick/way-to-stash.ts';
import { hasCut } from './advice.ts';
import { lastHeld, lastPiece } from './draw.ts';
import { throwOre } from './flying-ore.ts';
import { rimFollowerOf } from './rim-follower.ts';
import { CUT_SOUNDS, comingLoose, oreArriving, ringNote, shatter } from './sounds.ts';

const NUGGETS_PER_TILE = 4;
/** About when the first of the flying ore gets to the digger. */
const ORE_FLIGHT_SECONDS = 0.55;

function middleOf(tiles: Tile[]): Point {
  const mean = (along: (tile: Tile) => number): number =>
    tiles.reduce((sum, tile) => sum + along(tile), 0) / tiles.length;
  return { x: mean(centreX), y: mean(centreY) };
}

/** Each tile of the ring is a note higher than the last, whoever digs it. */
export function ringBell({ session, effects }: Context, tile: Tile): void {
  const { guide } = rimFollowerOf(session);
  if (guide.ring?.toDig.has(tile)) effects.playAt(centreOf(tile), ringNote(++guide.dug));
}

function showShatter({ session, effects }: Context, { tiles, materials, cutter }: EventOf<'pieceShattered'>): void {
  const { view } = session;
  const middle = middleOf(tiles);
  const digger = view.crew.get(cutter);
  const stops =
    digger === undefined
      ? wayToStash(view, middle)
      : [digger, ...(isStashing(view, digger) ? wayToStash(view, digger) : [])];
  const lodes = new Set<Tile>();
  tiles.forEach((tile, index) => {
    const material = view.terrain.materials[materials[index]];
    if (material === undefined) return;
    const [at, tint] = [centreOf(tile), colourOf(material.colour)];
    effects.burst(at, { count: Math.ceil(90 / tiles.length), tint, size: 14, speed: 190 });
    if (material.kind !== 'ore') return;
    lodes.add(view.terrain.generator.lodeAt(tile));
    effects.burst(at, { count: 2, tint: 0xfff0b0, glows: true, size: 4, speed: 240 });
    throwOre(session, at, tint, NUGGETS_PER_TILE, stops);
  });
  lodes.delete(NO_TILE);
  effects.shockwave(middle, TILE_SIZE * (1.5 + Math.sqrt(tiles.length)));
  effects.playAt(middle, shatter(tiles.length, lodes.size));
  effects.shake((4 + Math.sqrt(tiles.length)) * Math.max(0, 1 - distance(view.me, middle) / (14 * TILE_SIZE)));
}

function showPay({ session, effects }: Context, cut: EventOf<'cut'>): void {
  const { tile, items, worth, lodes, finds, isStashed } = cut;
  const { catalog } = session.view;
  const at = lastPiece(session).at ?? centreOf(tile);
  const ore = Object.entries(worth);
  // Ore from a chest or a cache is shown apart, so that the large figure is the outline's.
  const rest = shortfall(items, [new Map(ore)]) ?? {};
  const below = { x: at.x, y: at.y + 3 * TILE_SIZE };
  effects.showGain(below, rest, finds.length > 0 ? `${finds.join(', ')}!` : undefined);
  if (ore.length === 0) return;
  hasCut.value = true;
  const factor = `×${Number(cut.factor.toFixed(2))}`;
  const caption = `${lodes > 1 ? `${lodes} lodes` : 'Cut'} ${factor}${isStashed ? ', to the stash' : ''}`;
  const lines = ore.map(([item, count]) => `+${count} ${itemName(catalog, item)}`);
  effects.showPay(at, lines, caption);
  play(after(ORE_FLIGHT_SECONDS, oreArriving(ore.reduce((sum, [, count]) => sum + count, 0))));
}

export const cuttingEvents: Reactions<'pieceLoosened' | 'pieceShattered' | 'pieceHeld' | 'cut'> = {
  pieceLoosened: {
    line: null,
    sound: null,
    effect({ session, effects }, { tiles, own }) {
      if (own) Object.assign(lastPiece(session), { at: middleOf(tiles), atMs: performance.now() });
      effects.playAt(middleOf(tiles), comingLoose(session.view.catalog.balance.cutting.shudderSeconds));
    },
  },
  pieceShattered: { line: null, sound: null, effect: showShatter },
  pieceHeld: {
    line: null,
    sound: CUT_SOUNDS.held,
    effect: ({ session }, { tiles, heldBy }) =>
      Object.assign(lastHeld(session), { tiles, heldBy, atMs: performance.now() }),
  },
  cut: { line: null, sound: null, effect: showPay },
};
