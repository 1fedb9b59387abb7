/** The files that `content init` writes: a mod that adds one ore, and something to make of it. */
export const STARTER_MOD = {
  'items.json': `// A mod holds only what it changes. "deepwick content show" prints all that there is to change.
[
  { "id": "jade", "name": "Jade", "colour": "#3fbf8f" },
  { "id": "jade_wall", "from": "wall", "name": "Jade wall", "colour": "#3fbf8f", "use": { "hp": 300 } }
]
`,
  'materials.json': `// A new entry can start from another, and give what differs.
[
  { "id": "jade", "from": "copper", "name": "Jade", "item": "jade", "colour": "#3fbf8f", "shape": "gems" }
]
`,
  'layers.json': `// An entry with a known id changes that entry. The band keeps its other ores.
[
  { "id": "clay", "inclusions": [{ "material": "jade", "chance": 0.02 }] }
]
`,
  'tools.json': `// A list of ids adds to the earlier list.
[
  { "id": "stone_pick", "materials": ["jade"] },
  { "id": "bronze_pick", "materials": ["jade"] },
  { "id": "iron_pick", "materials": ["jade"] },
  { "id": "cobalt_pick", "materials": ["jade"] }
]
`,
  'recipes.json': `[
  { "id": "jade_wall", "makes": "jade_wall", "cost": { "jade": 1, "stone": 2 }, "anywhere": true }
]
`,
};
