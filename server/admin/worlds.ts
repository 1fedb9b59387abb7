// The acts that replace, delete or bring back a whole world, for the owner's page and the command line alike. Each checks
// all that can refuse it before any player is sent off, and each can be undone from a backup that it makes.
import type { Backup } from '../../shared/protocol/api.ts';
import { type RefusalCode, Refused } from '../../shared/protocol/refusals.ts';
import { Close } from '../../shared/protocol/socket/messages.ts';
import { inSlices } from '../in-slices.ts';
import { messageOf } from '../plain-error.ts';
import { UnreadableWorld } from '../records.ts';
import type { Directory } from '../room/directory.ts';
import { missingEntries } from '../room/missing-content.ts';
import { oldJournalLines, upgradeSnapshot } from '../room/upgrade-snapshot.ts';
import { upgrade } from '../save/formats.ts';
import { type PreservedSettings, preservedSettingsOf, withPreservedSettings } from '../save/preserved.ts';
import { unpackArchive } from '../store/archive.ts';
import { backUp, deleteBackups, listBackups, readBackup } from '../store/backups.ts';
import { type Store, Superseded, type WorldBackup } from '../store/database.ts';
import type { JournalLine } from '../store/journal.ts';
import { ADMIN_LEASE_HOLDER, isLoaded, Lease } from '../store/lease.ts';
import { findWorld, insertWorld, readRecords, readSnapshot, type Snapshot, setNeededContent } from '../store/worlds.ts';
import type { World } from '../world/world.ts';
import type { AdminContext } from './context.ts';
import { freshRecords } from './new-world.ts';
import { examine } from './verify.ts';

export interface WorldActContext extends Pick<AdminContext, 'store' | 'content' | 'mods'> {
  directory: Pick<Directory, 'withWorldAtRest' | 'visit'>;
}

/** A refusal whose `message` is for a player. `detail` is for the host, in the log or on the command line. */
export class ActRefused extends Refused {
  constructor(
    code: RefusalCode,
    readonly detail: string,
    message?: string,
  ) {
    super(code, message);
  }
}

/**
 * A directory for a process that runs no rooms. It cannot send players off, so it refuses a world that is being played.
 */
export function withoutRooms(store: Store): WorldActContext['directory'] {
  return {
    visit: async () => ({}),
    async withWorldAtRest(id, _code, job) {
      const lease = await Lease.take(store, id, ADMIN_LEASE_HOLDER);
      const played = `world ${id} is being played; wait until it is empty, or use the owner's menu in the game`;
      if (lease === undefined) throw new ActRefused('unavailable', played);
      try {
        await job(lease);
      } catch (error) {
        if (!(error instanceof Superseded)) throw error;
        throw new ActRefused('unavailable', `a server took world ${id} meanwhile; nothing changed`);
      } finally {
        await lease.release();
      }
    },
  };
}

const noSuchWorld = (id: string): ActRefused => new ActRefused('bad-key', `there is no world ${JSON.stringify(id)}`);

async function snapshotOf(store: Store, id: string): Promise<Snapshot> {
  const snapshot = await readSnapshot(store, id);
  if (snapshot === undefined) throw noSuchWorld(id);
  return snapshot;
}

/** Returns the world that is being read if it is undamaged, and otherwise throws a refusal that calls it `name`. */
export async function requireSound(
  { content }: Pick<WorldActContext, 'content'>,
  name: string,
  reading: Promise<Snapshot | undefined>,
): Promise<{ snapshot: Snapshot; world: World }> {
  const damaged = (cause: string): ActRefused =>
    new ActRefused('world-damaged', `cannot use ${name}: ${cause}`, 'That backup is damaged. Choose another.');
  const snapshot = await reading.catch((error) => {
    throw error instanceof UnreadableWorld ? damaged(error.message) : error;
  });
  if (snapshot === undefined)
    throw new ActRefused('not-found', `cannot use ${name}: it does not exist`, 'There is no such backup.');
  const { world, faults } = await inSlices(examine(content, snapshot.records));
  if (world === undefined || faults.length > 0) throw damaged(faults[0]);
  return { snapshot, world };
}

/** Makes a running world save now. Until then, what is stored can be up to two seconds old. */
async function saveNow({ directory }: WorldActContext, id: string): Promise<void> {
  if ((await directory.visit(id, { type: 'save' })).refused !== 'unavailable') return;
  const message = 'The world cannot be saved just now, so it was left as it is. Tell the host.';
  throw new ActRefused('unavailable', `cannot save world ${id}`, message);
}

export async function backUpWorld(
  context: WorldActContext,
  id: string,
  reason: Backup['reason'],
): Promise<WorldBackup> {
  await saveNow(context, id);
  const backup = await backUp(context.store, id, reason).catch((error) => {
    const message = 'No backup could be made, so the world was left as it is. Tell the host.';
    throw new ActRefused('unavailable', `cannot back up world ${id}: ${messageOf(error)}`, message);
  });
  if (backup === undefined) throw noSuchWorld(id);
  return backup;
}

/** Sends the players off, backs the world up as they left it, and runs the job. */
async function afterBackup(
  context: WorldActContext,
  id: string,
  reason: 'reset' | 'rollback' | 'deletion',
  job: (lease: Lease) => Promise<void>,
): Promise<void> {
  const { store, directory } = context;
  const row = await findWorld(store, id);
  if (row === undefined) throw noSuchWorld(id);
  // Make a trial backup first, so that a full disk refuses the act while everyone is still playing.
  if (isLoaded(row)) await deleteBackups(store, [await backUpWorld(context, id, reason)]);
  await directory.withWorldAtRest(id, reason === 'deletion' ? Close.deleted : Close.worldRestarting, async (lease) => {
    await backUpWorld(context, id, reason);
    await job(lease);
  });
}

/** What a reset or a rollback must carry over from the records that it replaces. */
async function whatOutlasts(
  store: Store,
  id: string,
): Promise<{ settings?: PreservedSettings; addedLines: JournalLine[] }> {
  const records = await readRecords(store, id, ['genesis', 'core', 'journal']);
  return { settings: preservedSettingsOf(records), addedLines: oldJournalLines(records) };
}

export async function resetWorld(
  context: WorldActContext,
  id: string,
  { seed, curse = '' }: { seed?: number; curse?: string },
): Promise<void> {
  const { store, content } = context;
  // The win that opened the curse may be a moment old.
  await saveNow(context, id);
  const { cursesOpen = 0 } = (await whatOutlasts(store, id)).settings ?? {};
  if (curse !== '' && !content.curses.slice(0, cursesOpen).some((open) => open.id === curse))
    throw new Refused('bad-request', 'No win of this crew has opened that curse.');
  await afterBackup(context, id, 'reset', async (lease) => {
    const { settings, addedLines } = await whatOutlasts(store, id);
    const records = freshRecords(content, seed, settings?.options, { curse, cursesOpen: settings?.cursesOpen ?? 0 });
    await lease.replace(records, 0, { rewoundBy: 'reset', addedLines });
  });
}

export function deleteWorld(context: WorldActContext, id: string): Promise<void> {
  return afterBackup(context, id, 'deletion', (lease) => lease.deleteWorld());
}

/** Puts the game back to a backup. The members, the invite, the options and the journal stay as they are today. */
export async function rollBack(context: WorldActContext, id: string, backup: number): Promise<void> {
  const { store } = context;
  const { snapshot } = await requireSound(context, `backup ${backup} of ${id}`, readBackup(store, id, backup));
  const records = await inSlices(upgrade(snapshot.records));
  await afterBackup(context, id, 'rollback', async (lease) => {
    const { settings, addedLines } = await whatOutlasts(store, id);
    await lease.replace(withPreservedSettings(records, settings), snapshot.world.tiles_dug, {
      rewoundBy: 'rollback',
      addedLines,
    });
  });
}

async function newestReadableBackup(store: Store, world: string): Promise<Snapshot | undefined> {
  for (const { id } of await listBackups(store, world)) {
    const snapshot = await readBackup(store, world, id).catch((error) =>
      error instanceof UnreadableWorld ? undefined : Promise.reject(error),
    );
    if (snapshot !== undefined) return snapshot;
  }
  return undefined;
}

/** A rollback that also brings back a world that is gone. Its members then come from the newest backup, so no ban is undone. */
export async function restoreWorld(context: WorldActContext, id: string, backup: number): Promise<void> {
  const { store } = context;
  if ((await findWorld(store, id)) !== undefined) return rollBack(context, id, backup);
  const { snapshot } = await requireSound(context, `backup ${backup} of ${id}`, readBackup(store, id, backup));
  const latest = (await newestReadableBackup(store, id)) ?? snapshot;
  const records = withPreservedSettings(await inSlices(upgrade(snapshot.records)), preservedSettingsOf(latest.records));
  const world = { ...latest.world, tiles_dug: snapshot.world.tiles_dug };
  const journal = [...oldJournalLines(latest.records), ...(latest.journal ?? [])];
  await insertWorld(store, { world, members: latest.members, records, journal }, 'play');
}

/** Adds the world in an export, which is called `name` in a refusal. One of an older format is kept as a backup too. */
export async function importWorld(
  context: WorldActContext,
  name: string,
  bytes: Uint8Array,
): Promise<Snapshot['world']> {
  const { store } = context;
  const { snapshot } = await requireSound(context, name, unpackArchive(bytes));
  const { id } = snapshot.world;
  if (await findWorld(store, id))
    throw new ActRefused('bad-request', `world ${id} is already here; delete it first to replace it`);
  const upgraded = await inSlices(upgradeSnapshot(snapshot));
  if (upgraded !== snapshot) await backUp(store, id, 'upgrade', async () => snapshot);
  await insertWorld(store, upgraded, 'play');
  return snapshot.world;
}

/** Lets a world be played without the mods that it has had, at the host's request. It is backed up first. */
export async function forgetMods(context: WorldActContext, id: string): Promise<WorldBackup> {
  const { store } = context;
  const { world } = await requireSound(context, `world ${id}`, snapshotOf(store, id));
  const backup = await backUpWorld(context, id, 'manual');
  await setNeededContent(store, id, { mods: '[]', waived_content: JSON.stringify(missingEntries(world)) });
  return backup;
}
