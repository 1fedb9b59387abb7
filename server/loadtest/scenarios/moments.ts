// The stagings that start a load test's worlds partway through a game.

import { guardianOf } from '../../../shared/features/lanterns/terms.ts';
import { havenTile } from '../../../shared/features/travel/havens.ts';
import { flameReachOf } from '../../../shared/features/wick/reach.ts';
import type { GameView } from '../../../shared/game/view.ts';
import { centreOf } from '../../../shared/hex/plane.ts';
import { NEIGHBOURS, rowOf, tileUnder } from '../../../shared/hex/tile.ts';
import type { Staging } from '../../../shared/protocol/staging.ts';
import { gameAtDepth } from '../../simulator/scenes.ts';
import type { Crew } from './scenario.ts';

/** Extra fuel, so that no bot starts by fetching some. */
const SPARE_FUEL = 200;
const FIRST_PACK = 6;

/** `depth` is counted among the bands that have hubs. */
type Moment = (crew: Crew, depth: number) => Staging[];

/** One for each depth, as `gameAtDepth` chooses them. */
function hubsByDepth({ terrain }: GameView): number[] {
  const { hubs, heart } = terrain.generator.level;
  const bands = [...new Set(hubs.map(({ band }) => band))];
  return [...bands.slice(0, -1).map((band) => hubs.findIndex((hub) => hub.band === band)), heart];
}

/** The crew is at a dark lantern, with all that kindling it takes. */
const atLantern: Moment = ({ view, players }, depth) => {
  const { items, balance, content } = view.catalog;
  const weapon = [...items.values()].find(({ use }) => use?.kind === 'ranged');
  const fuel = Object.fromEntries(Object.keys(balance.wick.fuel).map((item) => [item, SPARE_FUEL]));
  return [
    ...gameAtDepth(content, view.terrain.generator.level, depth, players),
    { type: 'give', items: fuel },
    ...players.flatMap((player): Staging[] => (weapon ? [{ type: 'give', player, items: { [weapon.id]: 1 } }] : [])),
  ];
};

/** The crew is in a stand. Its own packs take some seconds to tunnel in, so one pack is staged there already. */
const inStand: Moment = (crew, depth) => {
  const { catalog, terrain } = crew.view;
  const { tile } = terrain.generator.level.hubs[hubsByDepth(crew.view)[depth]];
  const local = catalog.content.zones.hub_dark.enemies.find(
    ({ fromRow = 0, toRow = Infinity }) => fromRow <= rowOf(tile) && rowOf(tile) <= toRow,
  );
  const pack = NEIGHBOURS.slice(0, Math.min(FIRST_PACK, crew.players.length)).flatMap((step): Staging[] =>
    local ? [{ type: 'enemy', kind: local.enemy, tile: tile + 5 * step }] : [],
  );
  return [...atLantern(crew, depth), ...pack];
};

/** The next band is too hard for the crew's picks, and they are strung out along the wick to mine for better ones. */
const mining: Moment = (crew, depth) => {
  const { view, players } = crew;
  const [hub, next = hub] = hubsByDepth(view).slice(depth);
  const [from, to] = [flameReachOf(view).parents[hub], hub].map((haven) => centreOf(havenTile(view, haven)));
  return [
    ...atLantern(crew, depth),
    { type: 'hub', hub, lit: true },
    { type: 'wick', hub: next },
    ...players.map((player, place): Staging => {
      const along = 0.35 + (0.3 * place) / players.length;
      const tile = tileUnder(from.x + along * (to.x - from.x), from.y + along * (to.y - from.y));
      return { type: 'teleport', player, tile };
    }),
  ];
};

const miningInWave: Moment = (crew, depth) => [...mining(crew, depth), { type: 'wave' }];

/**
 * The moments that `mixed` starts at, in about their shares of a whole game. The first has some of everything, for a
 * run of one world.
 */
const MOMENTS: [Moment, number][] = [
  [miningInWave, 2],
  [inStand, 3],
  [inStand, 1],
  [inStand, 0],
  [inStand, 5],
  [mining, 4],
  [inStand, 2],
  [miningInWave, 1],
];

/** Each world of `mixed` starts at another moment of the game. */
export function momentOfGame(crew: Crew): Staging[] {
  const [scene, depth] = MOMENTS[crew.index % MOMENTS.length];
  return scene(crew, depth % hubsByDepth(crew.view).length);
}

/** Each world of `boss` starts at the lantern of another guardian. */
export function beforeGuardian(crew: Crew): Staging[] {
  const depths = hubsByDepth(crew.view).flatMap((hub, depth) => (guardianOf(crew.view, hub) ? [depth] : []));
  return atLantern(crew, depths[crew.index % depths.length] ?? 0);
}
