import type { Context } from '../http/context.ts';

/** The fields of a request that may be logged. Keys, codes and announcements are not among them. */
interface Loggable {
  world?: string;
  player?: number;
  name?: string;
  role?: string;
  options?: object;
  backup?: number;
  curse?: string;
}

/** An owner's or the operator's act as the fields of a log line. Call it first, while a removed member has a name. */
export async function describeAct({ store }: Context, act: string, request: Loggable): Promise<object> {
  const { world, player, name: worldName, role, options, backup, curse } = request;
  const member =
    world === undefined || player === undefined
      ? undefined
      : await store.main.query
          .selectFrom('members')
          .select('name')
          .where('world', '=', world)
          .where('player', '=', player)
          .executeTakeFirst();
  return { world, act, player, playerName: member?.name, worldName, role, options, backup, curse };
}
