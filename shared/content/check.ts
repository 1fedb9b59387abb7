import type { Tool } from '../features/digging/content.ts';
import type { Cost } from '../game/costs.ts';
import { pickBreaks } from '../terrain/dig-rules.ts';
import { checkGenesis, type Mistake } from './check-terrain.ts';
import type { Content } from './schema.ts';

type Path = Mistake['path'];

/** The mistakes that no one file's schema can see. */
export function checkContent(content: Content): Mistake[] {
  const materialIds = content.materials.map(({ id }) => id);
  const mistakes = [...checkIds(content), ...checkReferences(content), ...checkGenesis({ ...content, materialIds })];
  return mistakes.length > 0 ? mistakes : checkProgression(content);
}

function checkIds(content: Content): Mistake[] {
  const files = ['materials', 'layers', 'items', 'tools', 'recipes', 'enemies'] as const;
  return files.flatMap((file) =>
    content[file].flatMap(({ id }, index): Mistake[] => {
      const earlier = [...content[file].slice(0, index), ...(file === 'tools' ? content.items : [])];
      const isTaken = id === 'constructor' || earlier.some((entry) => entry.id === id);
      return isTaken ? [{ file, path: [index, 'id'], cause: `the id "${id}" is taken` }] : [];
    }),
  );
}

function checkReferences(content: Content): Mistake[] {
  const mistakes: Mistake[] = [];
  const among = (what: string, entries: { id: string }[]) => (file: keyof Content, path: Path, id?: string) => {
    if (id !== undefined && !entries.some((entry) => entry.id === id))
      mistakes.push({ file, path, cause: `there is no ${what} "${id}"` });
  };
  const item = among('item', content.items);
  const enemy = among('enemy', content.enemies);
  const cost = (file: keyof Content, path: Path, items: Cost): void => {
    for (const id of Object.keys(items)) item(file, [...path, id], id);
  };

  content.materials.forEach(({ item: id, yieldWeights }, at) => {
    item('materials', [at, 'item'], id);
    if (yieldWeights?.every((weight) => weight === 0))
      mistakes.push({ file: 'materials', path: [at, 'yieldWeights'], cause: 'every weight is zero' });
  });
  content.items.forEach(({ use }, at) => {
    if (use?.kind === 'wall') cost('items', [at, 'use', 'repair'], use.repair);
    if (use?.kind === 'excavator') item('items', [at, 'use', 'fuel'], use.fuel);
    if (use?.kind === 'ranged') item('items', [at, 'use', 'ammo'], use.ammo);
  });
  content.tools.forEach((tool, at) => {
    cost('tools', [at, 'repair'], tool.repair);
    for (const [index, id] of tool.materials.entries())
      among('material', content.materials)('tools', [at, 'materials', index], id);
  });
  content.recipes.forEach((recipe, at) => {
    among('item or tool', [...content.items, ...content.tools])('recipes', [at, 'makes'], recipe.makes);
    cost('recipes', [at, 'cost'], recipe.cost);
  });
  for (const [at, { drop }] of content.enemies.entries()) item('enemies', [at, 'drop', 'item'], drop?.item);
  for (const [zone, pool] of Object.entries(content.zones)) {
    for (const [at, entry] of pool.enemies.entries()) enemy('zones', [zone, 'enemies', at, 'enemy'], entry.enemy);
  }
  content.lanterns.byDepth.forEach(({ fuel, reward }, at) => {
    cost('lanterns', ['byDepth', at, 'fuel'], fuel);
    cost('lanterns', ['byDepth', at, 'reward'], reward);
  });
  cost('lanterns', ['heart', 'fuel'], content.lanterns.heart.fuel);
  enemy('lanterns', ['heart', 'guardian'], content.lanterns.heart.guardian);
  cost('balance', ['ritual', 'offering'], content.balance.ritual.offering);
  const { pockets, chestLoot } = content.discoveries;
  const tables = [
    { path: ['chestLoot'] as Path, loot: chestLoot },
    ...pockets.map(({ loot }, at) => ({ path: ['pockets', at, 'loot'], loot })),
  ];
  for (const { path, loot } of tables) {
    loot.forEach((entry, at) => {
      item('discoveries', [...path, at, 'item'], entry.item);
      if (entry.min > entry.max)
        mistakes.push({ file: 'discoveries', path: [...path, at, 'min'], cause: 'it is above max' });
    });
  }
  return mistakes;
}

/** The items to be had with these picks, from digging and crafting. Luck, as in chests, does not count. */
function obtainable(content: Content, picks: Tool[]): Set<string> {
  const material = (id: string): Content['materials'] => content.materials.filter((entry) => entry.id === id);
  const dug = [...material('tree'), ...material('boulder')];
  for (const band of content.layers) {
    const diggable = (entry: (typeof dug)[number]): boolean =>
      band.byHand || picks.some((pick) => pickBreaks(pick, entry));
    if (!material(band.material).every(diggable)) break;
    dug.push(...[band, ...band.inclusions].flatMap((entry) => material(entry.material)).filter(diggable));
  }
  const items = new Set(dug.flatMap(({ item }) => item ?? []));
  for (let before = -1; before < items.size; ) {
    before = items.size;
    for (const { makes, cost } of content.recipes) if (Object.keys(cost).every((id) => items.has(id))) items.add(makes);
  }
  return items;
}

function checkProgression(content: Content): Mistake[] {
  const picks: Tool[] = [];
  for (const tool of content.tools.toSorted((a, b) => a.tier - b.tier)) {
    const items = obtainable(content, picks);
    const at = content.recipes.findIndex(({ makes }) => makes === tool.id);
    if (at < 0)
      return [{ file: 'tools', path: [content.tools.indexOf(tool), 'id'], cause: `no recipe makes "${tool.id}"` }];
    const missing = items.has(tool.id) ? undefined : Object.keys(content.recipes[at].cost).find((id) => !items.has(id));
    if (missing !== undefined) {
      const means = picks.length === 0 ? 'bare hands do not' : 'no earlier pick can';
      return [
        {
          file: 'recipes',
          path: [at, 'cost', missing],
          cause: `"${tool.id}" cannot be crafted: ${means} reach "${missing}"`,
        },
      ];
    }
    picks.push(tool);
  }
  const items = obtainable(content, picks);
  const missing = Object.keys(content.lanterns.heart.fuel).find((id) => !items.has(id));
  return missing === undefined
    ? []
    : [
        {
          file: 'lanterns',
          path: ['heart', 'fuel', missing],
          cause: `the Heart cannot be lit: no pick can reach "${missing}"`,
        },
      ];
}
