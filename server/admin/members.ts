import { messageOf } from '../plain-error.ts';
import { backUp } from '../store/backups.ts';
import type { Store } from '../store/database.ts';
import { replaceKeys } from '../store/members/keys.ts';
import {
  banMember,
  handOver,
  kickMember,
  removeMember,
  renameWorld,
  renewInvite,
  setRole,
  type Target,
  unbanMember,
} from '../store/members/members.ts';
import { answerRequest } from '../store/members/return-requests.ts';
import type { AdminContext } from './context.ts';

/**
 * Call after each change of who may join a world. It tells the room, and then makes a backup, so that a restore cannot
 * undo a ban. If the backup fails, the change stands, and the next scheduled backup includes it.
 */
export async function spreadChange({ store, directory, log }: AdminContext, world: string): Promise<void> {
  await directory.refresh(world);
  await directory.visit(world, { type: 'save' });
  await backUp(store, world, 'access').catch((error) =>
    log.error({ world, cause: messageOf(error) }, 'could not back up a change of who may get in'),
  );
}

function withRoomAndBackup<Rest extends unknown[], Result>(
  change: (store: Store, world: string, ...rest: Rest) => Promise<Result>,
): (context: AdminContext, world: string, ...rest: Rest) => Promise<Result> {
  return async (context, world, ...rest) => {
    const result = await change(context.store, world, ...rest);
    await spreadChange(context, world);
    return result;
  };
}

/** The acts on members. The caller must have authenticated whoever acts, and passes their role as `by`. */
export const acts = {
  ban: withRoomAndBackup(banMember),
  unban: withRoomAndBackup(unbanMember),
  setRole: withRoomAndBackup(setRole),
  handOver: withRoomAndBackup(handOver),
  rename: withRoomAndBackup(renameWorld),
  renewInvite: withRoomAndBackup(renewInvite),
  answerRequest: withRoomAndBackup(answerRequest),
  replaceKeys: withRoomAndBackup(replaceKeys),
  /**
   * Removes a member, whose bag goes to the stash. If the world cannot take the command now, its next load does that.
   */
  async remove(context: AdminContext, world: string, target: Target): Promise<void> {
    await removeMember(context.store, world, target);
    await spreadChange(context, world);
    await context.directory
      .send(world, { type: 'commands', commands: [{ type: 'retire', player: target.player }] })
      .catch((error) =>
        context.log.warn({ world, cause: messageOf(error) }, "a removed member's bag waits for the world's next load"),
      );
  },
  async kick({ store, directory }: AdminContext, world: string, target: Target): Promise<void> {
    await kickMember(store, world, target);
    await directory.refresh(world);
  },
};
