import { Companions } from '../../server/runner/companions.ts';
import { COMPANIONS } from '../../shared/features/companions/state.ts';
import { run } from './world.ts';

export const [TOCK, SPROCKET, WHIRR] = COMPANIONS.map(({ id }) => id);

export const call = (world, companions) => run(world, [{ type: 'options', options: { companions } }]);

/** Calls companions. `tick` gives a tick's commands for `run`: theirs, with the people's that it is handed. */
export function accompany(world, count = 1) {
  call(world, count);
  const source = new Companions(world);
  return {
    tock: world.crew.get(TOCK),
    tick(commands = []) {
      source.collect(commands, 'running');
      return commands;
    },
  };
}
