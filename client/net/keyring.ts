import { remembered } from '../remembered.ts';

/** A world that this browser has a player in. The key is that player: the server keeps only its hash. */
export interface KnownWorld {
  id: string;
  name: string;
  key: string;
  playerName: string;
}

const NAMES = [
  'Flint',
  'Pebble',
  'Cinder',
  'Mole',
  'Ember',
  'Shale',
  'Nugget',
  'Tinder',
  'Rubble',
  'Wick',
  'Garnet',
  'Dusty',
];
const isText = (value: unknown): boolean => typeof value === 'string';

/** The last played first. */
export const knownWorlds = remembered<KnownWorld[]>(
  'worlds',
  [],
  (value) => Array.isArray(value) && value.every((world) => isText(world?.key)),
);
export const hostKey = remembered('hostKey', '', isText);
export const playerName = remembered('name', NAMES[Math.floor(Math.random() * NAMES.length)], isText);

export function forgetWorld(id: string): void {
  knownWorlds.value = knownWorlds.value.filter((world) => world.id !== id);
}

export function rememberWorld(world: KnownWorld): void {
  knownWorlds.value = [world, ...knownWorlds.value.filter(({ id }) => id !== world.id)];
}
