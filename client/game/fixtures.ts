import { itemName } from '../../shared/content/catalog.ts';
import { isInReach } from '../../shared/features/digging/dig-rules.ts';
import { isBurning } from '../../shared/features/wick/light.ts';
import { statsOf } from '../../shared/game/stats.ts';
import { centreOf } from '../../shared/hex/plane.ts';
import { offsetsWithin, stepsBetween, TILE_SIZE, type Tile, tileUnder } from '../../shared/hex/tile.ts';
import type { Feature } from '../tables/features.ts';
import { fixtureLook } from '../tables/fixtures.ts';
import type { Prompt } from '../ui/prompts.ts';
import type { Shell } from '../ui/shell.ts';

const OWN_AND_NEIGHBOURS = offsetsWithin(1);
const FIGHT_STEPS = 6;

function promptsAt(shell: Shell, tile: Tile): Prompt[] {
  const { view } = shell.session;
  const fixture = view.fixtures.get(tile);
  if (fixture === undefined || !isInReach(statsOf(view.catalog, view.me), view.me, tile)) return [];
  const prompts = fixtureLook(fixture).prompts(shell, tile, fixture);
  if (!('item' in fixture)) return prompts;
  // A stray thumb must not break the wick in a fight, so there the key works but no button shows.
  const isRisky =
    isBurning(fixture) && [...view.enemies.values()].some(({ to }) => stepsBetween(to, tile) <= FIGHT_STEPS);
  const label = isRisky ? undefined : `Take ${itemName(view.catalog, fixture.item).toLowerCase()}`;
  return [...prompts, { command: 'remove', label, run: () => shell.act({ type: 'remove', tile }) }];
}

/** All that stands on a tile, each as the table of fixtures says. */
export const fixtures: Feature = {
  draw(frame) {
    for (const [tile, fixture] of frame.view.fixtures) {
      const look = fixtureLook(fixture);
      const at = centreOf(tile);
      if (frame.isOnScreen(at, look.showsWithinTiles * TILE_SIZE)) look.draw(frame, at, fixture);
    }
  },

  /** Those of one fixture: the one pointed at, or else the nearest. */
  prompts(shell) {
    const { me } = shell.session.view;
    const near = OWN_AND_NEIGHBOURS.map((step) => tileUnder(me.x, me.y) + step);
    const tiles = [shell.game.hands.aim.pointed, ...near];
    return tiles.map((tile) => promptsAt(shell, tile)).find((prompts) => prompts.length > 0) ?? [];
  },

  mapMarks: ({ session }) =>
    [...session.view.fixtures].flatMap(([tile, fixture]) => {
      const mark = fixtureLook(fixture).mapMark;
      return mark === null ? [] : { ...mark, at: centreOf(tile) };
    }),
};
