import { createCatalog } from '../../shared/content/catalog.ts';
import type { Content } from '../../shared/content/schema.ts';
import { lanternTerms } from '../../shared/features/lanterns/terms.ts';
import type { Cost } from '../../shared/game/costs.ts';
import type { Staging } from '../../shared/protocol/staging.ts';
import type { Level } from '../../shared/worldgen/level.ts';

/** The first pick that breaks a band's rock, and what one repair of it costs. */
export function kitForBand(content: Content, band: number): Cost {
  const rock = content.materials.find(({ id }) => id === content.layers[band]?.material);
  const tools = content.tools.toSorted((a, b) => a.tier - b.tier);
  const tool = tools.find(({ maxTier }) => maxTier >= (rock?.tier ?? 0)) ?? tools[tools.length - 1];
  return { [tool.id]: 1, ...tool.repair };
}

const bandsOf = (level: Level): number[] => [...new Set(level.hubs.map(({ band }) => band))];
const firstHubIn = (level: Level, band: number): number => level.hubs.findIndex((hub) => hub.band === band);

/**
 * Stagings for a game in progress: a lantern is lit in each band above a hub, and the crew is in that dark hub, with a
 * wick to it and fitting picks. One player has the lantern's fuel.
 */
export function gameAtHub(content: Content, level: Level, hub: number, players: number[]): Staging[] {
  const { band, tile } = level.hubs[hub];
  const bands = bandsOf(level);
  const kit = kitForBand(content, band);
  return [
    ...bands
      .slice(0, bands.indexOf(band))
      .map((above): Staging => ({ type: 'hub', hub: firstHubIn(level, above), lit: true })),
    { type: 'wick', hub },
    ...players.flatMap((player): Staging[] => [
      { type: 'give', player, items: kit },
      { type: 'teleport', player, tile: tile + (player % 7) - 3 },
    ]),
    { type: 'give', player: players[0], items: lanternTerms(createCatalog(content), level, hub).fuel },
  ];
}

/**
 * `gameAtHub` for the first hub of the band at `depth`, which counts the bands with hubs and wraps round. In the last
 * band, it is the Heart.
 */
export function gameAtDepth(content: Content, level: Level, depth: number, players: number[]): Staging[] {
  const bands = bandsOf(level);
  const index = depth % bands.length;
  return gameAtHub(content, level, index === bands.length - 1 ? level.heart : firstHubIn(level, bands[index]), players);
}
