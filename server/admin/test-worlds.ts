// The acts that the admin token allows. None of them touches a world that people made to play in.
import type { Replies } from '../../shared/protocol/api.ts';
import { Refused } from '../../shared/protocol/refusals.ts';
import { Close } from '../../shared/protocol/socket/messages.ts';
import type { Staging } from '../../shared/protocol/staging.ts';
import { deleteAllBackups } from '../store/backups.ts';
import { findWorld, insertWorld } from '../store/worlds.ts';
import type { AdminContext } from './context.ts';
import { type NewWorld, newWorld } from './new-world.ts';

async function requireTestWorld({ store }: AdminContext, world: string): Promise<void> {
  const purpose = (await findWorld(store, world))?.purpose ?? 'play';
  if (purpose === 'play') throw new Refused('not-found', 'There is no such test world.');
}

/** Creates a world that accepts stagings, and that expires unless `keep` is set. */
export async function createTestWorld(
  { store, content }: AdminContext,
  { keep, ...wanted }: NewWorld & { keep: boolean },
): Promise<Replies['admin/create']> {
  const snapshot = newWorld(content, wanted);
  await insertWorld(store, snapshot, keep ? 'kept-test' : 'test');
  return { world: snapshot.world.id, invite: snapshot.world.invite };
}

export async function stage(context: AdminContext, world: string, stagings: Staging[]): Promise<void> {
  await requireTestWorld(context, world);
  await context.directory.send(world, {
    type: 'commands',
    commands: stagings.map((staging) => ({ type: 'stage', staging })),
  });
}

export async function countTicks(context: AdminContext, world: string): Promise<Record<string, number>> {
  await requireTestWorld(context, world);
  return (await context.directory.send(world, { type: 'ticks' })).tickCounts ?? {};
}

export async function deleteTestWorld(context: AdminContext, world: string): Promise<void> {
  await requireTestWorld(context, world);
  await context.directory.withWorldAtRest(world, Close.deleted, (lease) => lease.deleteWorld());
  await deleteAllBackups(context.store, world);
}
