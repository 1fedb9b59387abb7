const RULES = '^server/(world|features|save|staging)/';

module.exports = {
  forbidden: [
    {
      name: 'no-cycle',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
    { name: 'shared-stands-alone', severity: 'error', from: { path: '^shared/' }, to: { path: '^(server|client)/' } },
    {
      name: 'shared-draws-nothing',
      severity: 'error',
      from: { path: '^shared/' },
      to: { path: '/(three|koota|preact)/' },
    },
    { name: 'client-without-server', severity: 'error', from: { path: '^client/' }, to: { path: '^server/' } },
    { name: 'server-without-client', severity: 'error', from: { path: '^server/' }, to: { path: '^client/' } },
    {
      name: 'rules-are-sealed',
      severity: 'error',
      from: { path: RULES },
      to: { pathNot: [RULES, '^shared/', '^server/records\\.ts$', 'node_modules/zod/', '^(node:)?crypto$'] },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
