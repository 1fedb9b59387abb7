import balance from './data/balance.json';
import charms from './data/charms.json';
import curses from './data/curses.json';
import discoveries from './data/discoveries.json';
import enemies from './data/enemies.json';
import exotics from './data/exotics.json';
import items from './data/items.json';
import lanterns from './data/lanterns.json';
import layers from './data/layers.json';
import level from './data/level.json';
import materials from './data/materials.json';
import recipes from './data/recipes.json';
import surface from './data/surface.json';
import tools from './data/tools.json';
import zones from './data/zones.json';
import { type Content, contentSchema } from './schema.ts';

/** The data files that ship with the game. */
export function defaultContent(): Content {
  return contentSchema.parse({
    balance,
    charms,
    curses,
    discoveries,
    enemies,
    exotics,
    items,
    lanterns,
    layers,
    level,
    materials,
    recipes,
    surface,
    tools,
    zones,
  });
}
