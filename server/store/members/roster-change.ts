import type { Refused } from '../../../shared/protocol/refusals.ts';
import type { Store } from '../database.ts';
import { type Statement, Superseded, statement } from '../database.ts';

/**
 * One change of who may be in a world, as one transaction. It first locks the world's row, so changes take turns, also
 * across processes. False, with nothing changed, if the world is gone or a guard among the statements fails.
 */
export function tryRosterChange({ main }: Store, world: string, statements: Statement[]): Promise<boolean> {
  const lock = main.query
    .updateTable('worlds')
    .set((eb) => ({ roster_version: eb('roster_version', '+', 1), changed_at: Date.now() }))
    .where('id', '=', world);
  return main.atomically('write', [statement(lock, true), ...statements]).then(
    () => true,
    (error) => (error instanceof Superseded ? false : Promise.reject(error)),
  );
}

export async function changeRoster(
  store: Store,
  world: string,
  statements: Statement[],
  otherwise: Refused,
): Promise<void> {
  if (!(await tryRosterChange(store, world, statements))) throw otherwise;
}
