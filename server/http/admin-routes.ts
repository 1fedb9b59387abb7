import type { Route } from '../../shared/protocol/api.ts';
import { countTicks, createTestWorld, deleteTestWorld, stage } from '../admin/test-worlds.ts';
import type { Handlers } from './context.ts';

/** The API checks the admin token before it runs any of these. */
export const adminRoutes: Handlers<Extract<Route, `admin/${string}`>> = {
  'admin/create': createTestWorld,
  'admin/stage': (context, { world, stagings }) => stage(context, world, stagings).then(() => ({})),
  'admin/ticks': async (context, { world }) => ({ counts: await countTicks(context, world) }),
  'admin/processes': ({ readProcesses }) => readProcesses(),
  'admin/delete': (context, { world }) => deleteTestWorld(context, world).then(() => ({})),
};
