/** Imports run down these lists, types included. The folders of one layer do not import each other. */
const LAYERS = {
  server: [
    'cli',
    'loadtest',
    'simulator|http',
    'admin',
    'room',
    'recording',
    'runner',
    'store',
    'bots|save',
    'step',
    'features',
    'world',
  ],
  client: ['app', 'features', 'engine'],
};
const RULES = '^server/(world|features|step|save)/';

const forbid = (name, from, to) => ({ name, severity: 'error', from: { path: from }, to });

const layerRules = Object.entries(LAYERS).flatMap(([side, layers]) =>
  layers.map((layer, at) =>
    forbid(`${side}-layers`, `^${side}/(${layer})/`, {
      path: `^${side}/(${layers.slice(0, at + 1).join('|')})/`,
      pathNot: `^${side}/$1/`,
    }),
  ),
);

module.exports = {
  forbidden: [
    ...layerRules,
    forbid('no-cycle', '', { circular: true }),
    forbid('shared-stands-alone', '^shared/', { path: '^(server|client)/' }),
    forbid('shared-draws-nothing', '^shared/', { path: '/(three|koota|preact)/' }),
    forbid('client-without-server', '^client/', { path: '^server/' }),
    forbid('server-without-client', '^server/', { path: '^client/' }),
    forbid('callers-know-no-sql', '^server/(cli|http|loadtest|simulator)/', { path: '/(kysely|pg)/' }),
    forbid('runner-knows-no-socket-or-sql', '^server/runner/', { path: '^server/store/|node_modules/' }),
    forbid('store-knows-no-game', '^server/store/', {
      path: '^server/[^/]+/|^shared/(features|game|replica|terrain|worldgen)/',
      pathNot: '^server/store/',
    }),
    forbid('rules-are-sealed', RULES, {
      pathNot: [RULES, '^shared/', '^server/records\\.ts$', 'node_modules/zod/', '^(node:)?crypto$'],
    }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
