import { cavernName } from '../../../shared/features/lanterns/names.ts';
import { rowOf, tileUnder } from '../../../shared/hex/tile.ts';
import type { Journal } from '../../../shared/protocol/journal.ts';
import type { Items } from '../../../shared/state/codecs.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import type { World } from '../../world/world.ts';
import { table, timeOf } from '../options.ts';
import type { Report } from './world-job.ts';

type Counts = Record<string, number>;

const counts = (items: Items): Counts => Object.fromEntries([...items].sort(([a], [b]) => a.localeCompare(b)));

const inWords = (items: Counts): string =>
  Object.entries(items)
    .map(([item, count]) => `${count} ${item}`)
    .join(', ') || 'nothing';

function section(head: string[], rows: (string | number)[][]): string[] {
  return rows.length === 0 ? [] : ['', ...table([head, ...rows])];
}

/** What is in a world, and who holds what. */
export function inspect(id: string, world: World, journals: Journal[]): Report {
  const stash = counts(world.stash);
  const [players, companions] = [false, true].map((areCompanions) =>
    [...world.players.values()]
      .filter(({ isCompanion }) => isCompanion === areCompanions)
      .map(({ id: player, name, hp, x, y, bag, picks, worn }) => ({
        player,
        name,
        hp,
        row: rowOf(tileUnder(x, y)),
        bag: counts(bag),
        picks: counts(picks),
        charms: worn,
      })),
  );
  const gravestones = [...world.graves.values()].map(({ owner, name, tile, contents }) => ({
    player: owner,
    name,
    tile,
    row: rowOf(tile),
    items: counts(contents),
  }));
  const lanterns = [...world.lanterns].map((state, hub) => ({
    hub,
    name: cavernName(world.terrain, hub),
    state: Object.entries(Lantern).find(([, value]) => value === state)?.[0] ?? '',
  }));
  const journal = journals
    .flatMap(({ player, name, entries }) => entries.map((entry) => ({ player, name, ...entry })))
    .sort((a, b) => a.atMs - b.atMs);
  const lit = lanterns.filter(({ hub }) => world.lanterns[hub] === Lantern.lit);
  return {
    value: { id, tick: world.tick, stash, players, companions, gravestones, lanterns, journal },
    lines: [
      `In the stash: ${inWords(stash)}`,
      `Lanterns lit: ${lit.length} of ${lanterns.length}${lit.length === 0 ? '' : ` (${lit.map(({ name }) => name).join(', ')})`}`,
      ...section(
        ['PLAYER', 'HEALTH', 'ROW', 'BAG'],
        players.map(({ name, hp, row, bag }) => [name, hp, row, inWords(bag)]),
      ),
      ...section(
        ['COMPANION', 'BAG'],
        companions.map(({ name, bag }) => [name, inWords(bag)]),
      ),
      ...section(
        ['GRAVESTONE OF', 'ROW', 'HOLDS'],
        gravestones.map(({ name, row, items }) => [name, row, inWords(items)]),
      ),
      ...section(
        ['JOURNAL', 'PLAYER', 'ACT', 'COUNT', 'ITEM'],
        journal.map(({ atMs, isTimeKnown, name, act, count, item }) => [
          isTimeKnown ? timeOf(atMs) : 'earlier',
          name || 'a machine',
          act,
          count,
          item,
        ]),
      ),
    ],
  };
}
