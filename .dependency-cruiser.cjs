const RULES = '^server/(world|features|step|save)/';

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
    { name: 'no-cycle-of-types-in-the-client', severity: 'error', from: { path: '^client/' }, to: { circular: true } },
    {
      name: 'engine-under-features',
      severity: 'error',
      from: { path: '^client/engine/' },
      to: { path: '^client/(features|app)/' },
    },
    {
      name: 'features-under-app',
      severity: 'error',
      from: { path: '^client/features/' },
      to: { path: '^client/app/' },
    },
    {
      name: 'no-cycle-of-types-in-the-rules',
      severity: 'error',
      from: { path: [RULES, '^server/(bots|content)/', '^shared/'] },
      to: { circular: true },
    },
    {
      name: 'store-knows-no-game',
      severity: 'error',
      from: { path: '^server/store/' },
      to: { path: '^server/[^/]+/', pathNot: '^server/store/' },
    },
    {
      name: 'no-cycle-of-types-in-storage',
      severity: 'error',
      from: { path: '^server/(store|admin)/' },
      to: { circular: true },
    },
    {
      name: 'admin-under-its-callers',
      severity: 'error',
      from: { path: '^server/admin/' },
      to: { path: '^server/(cli|http|loadtest|simulator)/' },
    },
    {
      name: 'world-under-features',
      severity: 'error',
      from: { path: '^server/world/' },
      to: { path: '^server/(features|step|save)/' },
    },
    {
      name: 'features-under-step',
      severity: 'error',
      from: { path: '^server/features/' },
      to: { path: '^server/(step|save)/' },
    },
    { name: 'step-under-save', severity: 'error', from: { path: '^server/step/' }, to: { path: '^server/save/' } },
    {
      name: 'bots-know-no-room-or-store',
      severity: 'error',
      from: { path: '^server/bots/' },
      to: { path: '^server/(room|runner|store|admin|http|cli|simulator)/' },
    },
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
