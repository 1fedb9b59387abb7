import { listMembers } from '../store/members/members.ts';
import type { AdminContext } from './context.ts';

/** The fields of a request that may be logged. Keys, codes and announcements are not among them. */
interface Loggable {
  world?: string;
  player?: number;
  name?: string;
  role?: string;
  options?: object;
  backup?: number;
  curse?: string;
  maxWorlds?: number;
}

/**
 * Describes an owner's or operator's act as log fields. Call it before the act, while a removed member still has a
 * name.
 */
export async function describeAct({ store }: AdminContext, act: string, request: Loggable): Promise<object> {
  const { world, player, name, maxWorlds, role, options, backup, curse } = request;
  const members = world === undefined || player === undefined ? [] : await listMembers(store, world);
  const member = members.find((each) => each.player === player);
  return {
    world,
    act,
    player,
    playerName: member?.name,
    [world === undefined ? 'hostLink' : 'worldName']: name,
    maxWorlds,
    role,
    options,
    backup,
    curse,
  };
}
