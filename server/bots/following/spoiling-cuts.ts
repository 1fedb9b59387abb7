// Keeps a companion from digging a tile that would spoil a person's cut.

import { countLodes, isRock, lodeOf, pieceAt } from '../../../shared/features/cutting/pieces.ts';
import { tilesSplitBy } from '../../../shared/features/digging/splitting.ts';
import { NEIGHBOURS, NO_TILE, stepsBetween, type Tile } from '../../../shared/hex/tile.ts';
import type { Terrain } from '../../../shared/terrain/terrain.ts';
import { LESSON_TILE } from '../../../shared/worldgen/camp.ts';
import type { BotBody } from '../bot-body.ts';
import type { People } from './people.ts';

const LESSON_STEPS = 3;
/** A cut is a person's while they dig this near to the tile that would close it. */
const CLAIM_STEPS = 4;

/** The lode by the camp teaches the cut, until somebody has cut it. */
export function isPartOfTheLesson(terrain: Terrain, tile: Tile): boolean {
  return (
    stepsBetween(tile, LESSON_TILE) <= LESSON_STEPS &&
    terrain.generator.lesson !== undefined &&
    lodeOf(terrain, LESSON_TILE) !== NO_TILE
  );
}

/** The rock that would come loose if the bot dug through a tile. */
function loosenedBy({ view, stats }: BotBody, tile: Tile): Tile[] {
  const { terrain, me } = view;
  const material = terrain.materialAt(tile);
  if (material === undefined) return [];
  const opened = [tile, ...tilesSplitBy(view, me, stats, tile, material)];
  const stays = (each: Tile): boolean => isRock(terrain, each) && !terrain.loose.has(each) && !opened.includes(each);
  // Neighbours in a row are one piece, so only the first of each row is searched from.
  const starts = opened.flatMap((each) =>
    NEIGHBOURS.filter((step, side) => stays(each + step) && !stays(each + NEIGHBOURS[(side + 5) % 6])).map(
      (step) => each + step,
    ),
  );
  return starts.flatMap((start) => pieceAt(terrain, start, stats.maxPieceTiles, opened) ?? []);
}

/** Whether digging a tile would do the lesson, close a cut that a person is at, or cut a lode that nobody asked for. */
export function wouldSpoil(bot: BotBody, people: People, tile: Tile, isAsked: boolean): boolean {
  const { terrain } = bot.view;
  if (isPartOfTheLesson(terrain, tile)) return true;
  const loosened = loosenedBy(bot, tile);
  if (loosened.length === 0) return false;
  return people.isAnyoneDiggingNear(tile, CLAIM_STEPS) || (!isAsked && countLodes(terrain, loosened) > 0);
}
