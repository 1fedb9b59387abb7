import { createCatalog } from '../../shared/content/catalog.ts';
import type { Content } from '../../shared/content/schema.ts';
import { lanternTerms } from '../../shared/features/lanterns/terms.ts';
import type { Staging } from '../../shared/protocol/staging.ts';
import type { Level } from '../../shared/worldgen/level.ts';

/**
 * A game as it stands partway: for the band at `depth`, counted among those with hubs and wrapping round, a lantern is
 * lit in each band above, and the crew is in a dark hub with its wick and fitting picks. One of them has its fuel.
 */
export function gameAtDepth(content: Content, level: Level, depth: number, players: number[]): Staging[] {
  const bands = [...new Set(level.hubs.map(({ band }) => band))];
  const index = depth % bands.length;
  const firstHubs = bands.map((band) => level.hubs.findIndex((hub) => hub.band === band));
  const hub = index === bands.length - 1 ? level.heart : firstHubs[index];
  const catalog = createCatalog(content);
  const rock = content.materials.find(({ id }) => id === content.layers[bands[index]]?.material);
  const tools = [...catalog.tools.values()];
  const tool = tools.find(({ maxTier }) => maxTier >= (rock?.tier ?? 0)) ?? tools[tools.length - 1];
  const kit = { [tool.id]: 1, ...tool.repair };
  return [
    ...firstHubs.slice(0, index).map((above): Staging => ({ type: 'hub', hub: above, lit: true })),
    { type: 'wick', hub },
    ...players.flatMap((player): Staging[] => [
      { type: 'give', player, items: kit },
      { type: 'teleport', player, tile: level.hubs[hub].tile + (player % 7) - 3 },
    ]),
    { type: 'give', player: players[0], items: lanternTerms(catalog, level, hub).fuel },
  ];
}
