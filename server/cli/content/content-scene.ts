import type { EnemyKind } from '../../../shared/features/enemies/content.ts';
import { lanternTerms } from '../../../shared/features/lanterns/terms.ts';
import { difficultyOf } from '../../../shared/game/difficulty.ts';
import { NEIGHBOURS, tileAtColumn } from '../../../shared/hex/tile.ts';
import type { Staging } from '../../../shared/protocol/staging.ts';
import { MODDER } from '../../admin/trial-world.ts';
import { choicesFor, didYouMean } from '../../content/mistakes.ts';
import { PlainError } from '../../plain-error.ts';
import { gameAtHub, kitForBand } from '../../simulator/scenes.ts';
import type { World } from '../../world/world.ts';

const CAVE_RADIUS = 6;
const DEFAULT_ENEMY_ROW = 30;
/** One for each tile of the cave's rim that lies straight out from its middle, and as many again further in. */
const MAX_ENEMIES = 12;

/** Where `content try` begins. */
export interface SceneFlags {
  row?: number;
  column: number;
  give?: Record<string, number>;
  charm?: string[];
  enemy?: Record<string, number>;
  guardian?: string;
}

export interface TrialScene {
  stagings: Staging[];
  /** An enemy with no player near it leaves, so these wait until the modder is there. */
  onArrival: Staging[];
  /** For the modder, if the scene needs something of them. */
  hint?: string;
}

function requireKnown(sort: string, ids: string[], known: Iterable<string>): void {
  const all = [...known];
  const unknown = ids.find((id) => !all.includes(id));
  if (unknown !== undefined) throw new PlainError(`there is no ${sort} "${unknown}"${didYouMean(unknown, all)}`);
}

function atGuardian({ catalog, terrain }: World, guardian: string): TrialScene {
  const { level } = terrain.generator;
  const guardians = level.hubs.map((_, hub) => lanternTerms(catalog, level, hub).guardian);
  const hub = guardians.indexOf(guardian);
  const known = [...new Set(guardians)].filter(Boolean);
  if (hub < 0) throw new PlainError(`"${guardian}" guards no lantern of this level${choicesFor(guardian, known)}`);
  const hint = `Kindle the lantern beside you, and ${catalog.enemies.get(guardian)?.name} comes.`;
  return { stagings: gameAtHub(catalog.content, level, hub, [MODDER.player]), onArrival: [], hint };
}

/** A row just below the first in which an enemy kind spawns by itself. */
function homeRowOf({ catalog }: World, kind: EnemyKind['id']): number {
  const entries = Object.values(catalog.content.zones).flatMap(({ enemies }) =>
    enemies.filter(({ enemy }) => enemy === kind),
  );
  return entries.length === 0
    ? DEFAULT_ENEMY_ROW
    : Math.max(DEFAULT_ENEMY_ROW, Math.min(...entries.map(({ fromRow = 0 }) => fromRow)));
}

function inCave(world: World, { row, column, enemy = {} }: SceneFlags): TrialScene {
  const kinds = Object.entries(enemy).flatMap(([kind, count]) => Array<string>(count).fill(kind));
  if (kinds.length > MAX_ENEMIES) throw new PlainError(`the cave holds at most ${MAX_ENEMIES} enemies`);
  const depth = row ?? (kinds.length > 0 ? homeRowOf(world, kinds[0]) : undefined);
  if (depth === undefined) return { stagings: [], onArrival: [] };
  // Enemies cannot stand on the surface.
  const tile = tileAtColumn(column, kinds.length > 0 ? Math.max(CAVE_RADIUS, depth) : depth);
  const { player } = MODDER;
  const { content } = world.catalog;
  const band = content.layers.findLastIndex(({ firstRow }) => firstRow <= depth);
  return {
    stagings: [
      { type: 'cave', tile, radius: CAVE_RADIUS },
      { type: 'teleport', player, tile },
      ...(kinds.length > 0 ? [{ type: 'give', player, items: kitForBand(content, band) } as const] : []),
    ],
    onArrival: kinds.map((kind, at) => ({
      type: 'enemy',
      kind,
      tile: tile + (CAVE_RADIUS - 1 - Math.floor(at / NEIGHBOURS.length)) * NEIGHBOURS[at % NEIGHBOURS.length],
    })),
    hint: kinds.length > 0 ? 'Each time that you join, the enemies are set round you.' : undefined,
  };
}

export function sceneOf(world: World, flags: SceneFlags): TrialScene {
  const { give = {}, enemy = {}, guardian } = flags;
  const { items, tools, charms, enemies, balance } = world.catalog;
  const worn = [...new Set(flags.charm)];
  const foes = [...Object.keys(enemy), ...(guardian === undefined ? [] : [guardian])];
  requireKnown('item or pick', Object.keys(give), [...items.keys(), ...tools.keys()]);
  requireKnown('charm', worn, charms.keys());
  requireKnown('enemy', foes, enemies.keys());
  if (worn.length > balance.charms.worn) throw new PlainError(`a player wears at most ${balance.charms.worn} charms`);
  if (foes.length > 0 && difficultyOf(world).pressure === 0)
    throw new PlainError('this difficulty has no enemies: choose another with --difficulty');
  const place = guardian === undefined ? inCave(world, flags) : atGuardian(world, guardian);
  const { player } = MODDER;
  return {
    ...place,
    stagings: [...place.stagings, { type: 'give', player, items: give }, { type: 'charms', player, charms: worn }],
  };
}
