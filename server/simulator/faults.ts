// The random and hostile commands with which `simulate --faults` tries to break a world.

import type { Content } from '../../shared/content/schema.ts';
import { FAMILIES } from '../../shared/features/charms/content.ts';
import { COMPANIONS, ERRANDS } from '../../shared/features/companions/state.ts';
import { isBurning } from '../../shared/features/wick/light.ts';
import { MAX_CREW } from '../../shared/game/status.ts';
import { isInWorld, offsetsWithin, TILE_KEY_LIMIT, type Tile, tileAtColumn, tileUnder } from '../../shared/hex/tile.ts';
import { type Action, actionSchema } from '../../shared/protocol/actions.ts';
import { SEEN_TICK_LIMIT, sanitizeInput } from '../../shared/protocol/input.ts';
import { MAX_COMPANIONS } from '../../shared/protocol/limits.ts';
import type { Staging } from '../../shared/protocol/staging.ts';
import type { Random } from '../../shared/worldgen/random.ts';
import type { Command } from '../step/commands.ts';
import type { World } from '../world/world.ts';
import { gameAtDepth } from './scenes.ts';

const NEARBY = offsetsWithin(3);
const ACTION_TYPES = actionSchema.options.map((option) => option.shape.type.value);

/** Every field of any member of a union, so that an action with a new one does not compile until it is fuzzed. */
type FieldOf<Union> = Union extends unknown ? keyof Union : never;

function anyOf<T>(random: Random, choices: readonly T[]): T {
  return choices[random.between(0, choices.length - 1)];
}

const staged = (staging: Staging): Command => ({ type: 'stage', staging });

function anyCharms({ catalog }: World, random: Random, player: number): Staging {
  const charms = catalog.content.charms.filter(() => random.next() < 0.2).map(({ id }) => id);
  return { type: 'charms', player, charms: charms.slice(0, catalog.balance.charms.worn) };
}

export function anyCurse({ curses }: Content, random: Random): string {
  return anyOf(random, ['', '', ...curses.map(({ id }) => id)]);
}

/** A world in any band, with tunnels to collapse, things to build and mostly a stand begun. */
export function stagedStart(world: World, random: Random, players: number[]): Command[] {
  const { content } = world.catalog;
  const gear = Object.fromEntries(content.items.filter(({ use }) => use !== undefined).map(({ id }) => [id, 20]));
  const stagings: Staging[] = [
    { type: 'tunnels', tiles: random.between(1, 3000) },
    ...gameAtDepth(content, world.terrain.generator.level, random.between(0, 99), players),
    ...players.flatMap((player): Staging[] => [
      { type: 'give', player, items: { ...gear, ...content.lanterns.byDepth[0].fuel } },
      anyCharms(world, random, player),
    ]),
  ];
  const kindlings = stagings.flatMap((staging): Command[] =>
    staging.type === 'wick' && random.next() < 0.8
      ? [{ type: 'action', player: players[0], action: { type: 'kindle', hub: staging.hub } }]
      : [],
  );
  return [...stagings.map(staged), ...kindlings];
}

function tilesNear(world: World, player: number): Tile[] {
  const { x, y } = world.players.get(player) ?? { x: 0, y: 0 };
  return NEARBY.map((offset) => tileUnder(x, y) + offset);
}

/** Puts a player in a dark cave in any band, or beside any torch, where the bands' twists can get at them. */
function excursion(world: World, random: Random, player: number): Staging[] {
  const torches = [...world.fixtures].filter(([, fixture]) => isBurning(fixture)).map(([tile]) => tile);
  if (torches.length > 0 && random.next() < 0.6) return [{ type: 'teleport', player, tile: anyOf(random, torches) }];
  const { firstRow, lastRow } = anyOf(random, world.terrain.generator.genesis.layers);
  const tile = tileAtColumn(random.between(-100, 100), random.between(firstRow, lastRow));
  return [
    { type: 'cave', tile, radius: random.between(1, 7) },
    { type: 'teleport', player, tile },
  ];
}

/** Waves, enemies of every kind, guardians in their later phases, torches and charms, far more often than play brings them. */
function dangers(world: World, random: Random, player: number): Staging[] {
  const { enemies } = world.catalog.content;
  const once = (inTicks: number): boolean => random.next() < 1 / inTicks;
  const stagings: Staging[] = once(800) ? excursion(world, random, player) : [];
  if (once(2000)) stagings.push({ type: 'wave' });
  if (once(150)) stagings.push({ type: 'torch', tile: anyOf(random, tilesNear(world, player)) });
  if (once(600))
    stagings.push({ type: 'enemy', kind: anyOf(random, enemies).id, tile: anyOf(random, tilesNear(world, player)) });
  if (once(100)) stagings.push({ type: 'wound', kind: anyOf(random, enemies).id, share: random.next() });
  if (once(1500)) stagings.push(anyCharms(world, random, player));
  return stagings;
}

/** A random action that is well-formed, and makes sense only by chance. */
function anyAction(world: World, random: Random, player: number): Action | undefined {
  const { content } = world.catalog;
  const near = tilesNear(world, player).filter(isInWorld);
  const built = near.filter((tile) => world.fixtures.has(tile));
  const charms = ['none', ...content.charms.map(({ id }) => id)];
  const type =
    random.next() < 0.3 ? anyOf(random, ['place', 'fuelExcavator', 'bind'] as const) : anyOf(random, ACTION_TYPES);
  const fields: Record<FieldOf<Action>, unknown> = {
    type,
    tile: anyOf(random, type !== 'place' && built.length > 0 ? built : near),
    item: anyOf(random, type === 'place' ? content.items.filter(({ use }) => use !== undefined) : content.items).id,
    recipe: anyOf(random, content.recipes).id,
    tool: anyOf(random, content.tools).id,
    count: anyOf(random, [1, 5, 1e9]),
    side: random.between(0, 5),
    hub: random.between(0, 30),
    to: anyOf(random, ['camp', 'digFront', random.between(0, 30)]),
    player: random.between(0, 9),
    bias: random.next() * 2 - 1,
    yes: random.next() < 0.5,
    text: 'hello',
    errand: anyOf(random, ERRANDS),
    family: anyOf(random, FAMILIES),
    charm: anyOf(random, charms),
    off: anyOf(random, charms),
    on: ['layWick', 'halveHarm', 'wantCompanion'].includes(type) ? random.next() < 0.8 : anyOf(random, charms),
  };
  // A bot that was always on its way to camp would see little else.
  if (type === 'recall' && random.next() < 0.9) return undefined;
  const { shape } = actionSchema.options[ACTION_TYPES.indexOf(type)];
  return actionSchema.parse(Object.fromEntries(Object.entries(fields).filter(([field]) => field in shape)));
}

/** Companions are called, sent home, left without a place, given things to lose, and put down. */
function companionFaults(world: World, random: Random, people: number): Command[] {
  const once = (inTicks: number): boolean => random.next() < 1 / inTicks;
  const commands: Command[] = [];
  if (once(500)) {
    const maxPlayers = anyOf(random, [Math.min(people + 1, MAX_CREW), MAX_CREW]);
    commands.push({ type: 'options', options: { companions: random.between(0, MAX_COMPANIONS), maxPlayers } });
  }
  const player = anyOf(random, COMPANIONS).id;
  if (!world.crew.has(player)) return commands;
  const item = anyOf(random, world.catalog.content.items).id;
  if (once(100)) commands.push(staged({ type: 'give', player, items: { [item]: random.between(1, 9) } }));
  if (once(400)) commands.push(staged({ type: 'health', player, hp: 0 }));
  return commands;
}

function ritual(world: World, random: Random, player: number): Command[] {
  const stagings: Staging[] = [
    { type: 'give', items: world.catalog.balance.ritual.offering },
    { type: 'teleport', player, tile: tileUnder(0, -100) },
  ];
  return [
    ...stagings.map(staged),
    { type: 'action', player, action: { type: 'proposeRitual', bias: random.next() * 2 - 1 } },
    ...[...world.crew.keys()].map(
      (voter): Command => ({ type: 'action', player: voter, action: { type: 'vote', yes: true } }),
    ),
  ];
}

/**
 * Adds this tick's random faults, if any. Only `local` players join and leave by command: the rest have a connection.
 */
export function injectFaults(world: World, random: Random, players: number[], local: readonly number[]): Command[] {
  const player = anyOf(random, players);
  const once = (inTicks: number): boolean => random.next() < 1 / inTicks;
  const commands = dangers(world, random, player).map(staged);
  if (local.includes(player) && once(world.crew.has(player) ? 700 : 60)) {
    commands.push(
      world.crew.has(player) && !once(4) ? { type: 'leave', player } : { type: 'join', player, name: `Bot ${player}` },
    );
  }
  if (once(20)) {
    const wild = (): number =>
      anyOf(random, [Number.NaN, -1, 0.5, Infinity, 1, random.between(0, 70), random.between(0, TILE_KEY_LIMIT)]);
    const input = { move: wild(), facing: wild(), use: wild(), target: wild() };
    sanitizeInput(input);
    // The input also lies about the tick that its screen showed.
    commands.push({ type: 'input', player, input: { ...input, seenTick: random.between(0, SEEN_TICK_LIMIT - 1) } });
  }
  const action = once(6) ? anyAction(world, random, player) : undefined;
  if (action !== undefined) commands.push({ type: 'action', player, action });
  if (once(1200)) commands.push({ type: 'stage', staging: { type: 'health', player, hp: 0 } });
  if (once(2500))
    commands.push({
      type: 'options',
      options: {
        difficulty: anyOf(random, Object.keys(world.catalog.balance.difficulty)),
        caveIns: anyOf(random, [true, null]),
      },
    });
  commands.push(...companionFaults(world, random, players.length));
  if (once(3000)) commands.push({ type: 'newGeneration' });
  if (once(3000)) commands.push(...ritual(world, random, player));
  return commands;
}
