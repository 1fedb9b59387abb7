// What each `world` subcommand does. `world-command.ts` declares their flags.

import { makeLink } from '../../../shared/protocol/links.ts';
import { RECORDING_NOTE } from '../../../shared/wording.ts';
import { readJournals } from '../../admin/journal.ts';
import { askRunningServer } from '../../admin/server/control.ts';
import { verifyWorld, type WorldCheck } from '../../admin/verify.ts';
import {
  ActRefused,
  backUpWorld,
  deleteWorld,
  forgetMods,
  requireSound,
  restoreWorld,
  withoutRooms,
} from '../../admin/worlds.ts';
import { asPublicUrl } from '../../config.ts';
import { loadMods } from '../../content/load-content.ts';
import { messageOf, PlainError } from '../../plain-error.ts';
import { exportRecording } from '../../recording/stored-recordings.ts';
import { listBackups } from '../../store/backups.ts';
import type { Store, WorldBackup } from '../../store/database.ts';
import { isLoaded } from '../../store/lease.ts';
import { issueOwnerPass } from '../../store/members/keys.ts';
import { addressesOf } from '../../store/settings.ts';
import { findWorld, listWorlds, readSnapshot } from '../../store/worlds.ts';
import { openPipe, PIPE, writeNew } from '../files.ts';
import { linksAt } from '../links.ts';
import { table, timeOf } from '../options.ts';
import { exportAll, exportOne } from './world-export.ts';
import { importAll } from './world-import.ts';
import { inspect } from './world-inspect.ts';
import type { JobContext, Report, WorldFlags } from './world-job.ts';
import { drawMap } from './world-map.ts';
import { noSuchWorld } from './world-names.ts';

/** Runs a job on an open store. The mods are read only by a job that needs them. */
export async function runJob(
  name: keyof typeof JOBS,
  store: Store,
  flags: WorldFlags,
  args: unknown[],
): Promise<Report> {
  const { content, mods } = loadMods(JOBS_WITH_CONTENT.includes(name) ? flags.content : []);
  const job = JOBS[name] as (context: JobContext, ...args: unknown[]) => Promise<Report>;
  return job({ store, flags, content, mods, directory: withoutRooms(store) }, ...args).catch((error) => {
    throw error instanceof ActRefused ? new PlainError(error.detail) : error;
  });
}

const JOBS_WITH_CONTENT = ['verify', 'restore', 'import', 'map', 'inspect', 'forget-mods'];

/** Asks a running server to save a world now. If it cannot be asked, the slightly older stored state will do. */
async function catchUp({ store, flags }: JobContext, world: string): Promise<void> {
  const row = await findWorld(store, world);
  if (row === undefined) throw noSuchWorld(world);
  if (isLoaded(row)) await askRunningServer(flags, { type: 'flush-recording', world }).catch(() => {});
}

async function requireWorld(store: Store, id: string): Promise<string> {
  if ((await findWorld(store, id)) === undefined) throw noSuchWorld(id);
  return id;
}

async function idsOf(store: Store, id: string | undefined): Promise<string[]> {
  return id === undefined ? (await listWorlds(store)).map((world) => world.id) : [await requireWorld(store, id)];
}

export const JOBS = {
  async list({ store }) {
    const worlds = (await listWorlds(store)).map(({ id, name, tiles_dug, changed_at }) => ({
      id,
      name,
      tilesDug: tiles_dug,
      changedAtMs: changed_at,
    }));
    const rows = worlds.map(({ id, name, tilesDug, changedAtMs }) => [id, tilesDug, timeOf(changedAtMs), name]);
    return {
      value: worlds,
      lines: rows.length === 0 ? 'There are no worlds.' : table([['ID', 'TILES DUG', 'LAST CHANGED', 'NAME'], ...rows]),
    };
  },

  async verify(context, id?: string) {
    const { store } = context;
    const verdicts: WorldCheck[] = [];
    for (const world of await idsOf(store, id)) {
      const verdict = await verifyWorld(context, world);
      if (verdict !== undefined) verdicts.push(verdict);
    }
    const lines = verdicts.map(
      ({ id, ok, faults, pending }) => `${id}: ${[...(ok ? ['ok'] : faults), ...pending].join('; ')}`,
    );
    return {
      value: verdicts,
      lines: lines.length === 0 ? 'There are no worlds.' : lines,
      hasFailed: verdicts.some(({ ok }) => !ok),
      fault: await listBackups(store).then(() => store.warnings.at(0), messageOf),
    };
  },

  async backup(context, id?: string) {
    const backups: WorldBackup[] = [];
    for (const world of await idsOf(context.store, id)) backups.push(await backUpWorld(context, world, 'manual'));
    return {
      value: backups,
      lines:
        backups.length === 0 ? 'There are no worlds.' : backups.map(({ world, id }) => `${world}: made backup ${id}`),
    };
  },

  async backups({ store }, id?: string) {
    const backups = await listBackups(store, id);
    if (id !== undefined && backups.length === 0) await requireWorld(store, id);
    const rows = backups.map((backup) => [
      backup.world,
      backup.id,
      timeOf(backup.atMs),
      backup.reason,
      backup.tilesDug,
      backup.bytes,
    ]);
    return {
      value: backups,
      lines:
        rows.length === 0
          ? 'There are no backups.'
          : table([['WORLD', 'BACKUP', 'MADE', 'REASON', 'TILES DUG', 'BYTES'], ...rows]),
    };
  },

  async restore(context, id: string, chosen?: number) {
    const { store } = context;
    const backups = await listBackups(store, id);
    if (backups.length === 0) throw new PlainError(`there is no backup of a world ${JSON.stringify(id)}`);
    const backup = chosen ?? backups[0].id;
    await restoreWorld(context, id, backup);
    const atMs = backups.find((each) => each.id === backup)?.atMs ?? backup;
    return { value: { id, backup }, lines: `${id} is as it was at ${timeOf(atMs)}` };
  },

  async export(context, target?: string, file?: string) {
    const { all } = context.flags;
    if (target === undefined || (all && file !== undefined))
      throw new PlainError('give a world and perhaps a file, or --all and a folder');
    return all ? exportAll(context, target) : exportOne(context, target, file);
  },

  import: importAll,

  async 'forget-mods'(context, id: string) {
    const { id: backup } = await forgetMods(context, await requireWorld(context.store, id));
    return {
      value: { id, backup },
      lines: `${id} can now be played without its mods. Backup ${backup} has it as it was.`,
    };
  },

  async delete(context, id: string) {
    await deleteWorld(context, await requireWorld(context.store, id));
    return { value: { id }, lines: `Deleted ${id}. For 30 days, "deepwick world restore ${id}" brings it back.` };
  },

  async map(context, id: string, file = `${id}.png`) {
    const reading = readSnapshot(context.store, await requireWorld(context.store, id));
    writeNew(file, drawMap((await requireSound(context, `world ${id}`, reading)).world));
    return { value: { id, file }, lines: `Wrote ${file}` };
  },

  async inspect(context, id: string) {
    await catchUp(context, id);
    const { world } = await requireSound(context, `world ${id}`, readSnapshot(context.store, id));
    return inspect(id, world, await readJournals(context.store, id));
  },

  async recording(context, id: string, file: string) {
    await catchUp(context, id);
    const bytes = await exportRecording(context.store, id);
    if (bytes === undefined)
      throw new PlainError(`world ${id} has no recording: it has not been played lately, or recording is switched off`);
    if (file === PIPE) await openPipe(context.flags.json)(bytes);
    else writeNew(file, bytes);
    return {
      value: file === PIPE ? undefined : { id, file, bytes: bytes.length },
      lines: `Wrote ${file}. ${RECORDING_NOTE}`,
    };
  },

  async 'owner-link'({ store, flags }, id: string) {
    await requireWorld(store, id);
    const issued = await issueOwnerPass(store, id);
    if (issued === undefined) throw new PlainError(`world ${id} has no owner, or its owner is banned`);
    const addresses = await addressesOf(store);
    // The variable is meant for the server, whose operator may have set another address since.
    const isOutdated = flags.publicUrl === process.env.DEEPWICK_PUBLIC_URL && addresses.publicUrl !== undefined;
    if (flags.publicUrl !== undefined && !isOutdated)
      addresses.publicUrl = asPublicUrl(flags.publicUrl, addresses.basePath);
    const { lines, ...links } = linksAt(addresses, (url) => makeLink(url, { world: id, pass: issued.pass }));
    return {
      value: { id, ...links, expiresAtMs: issued.expiresAtMs },
      lines: ['Open this within a day. It works once:', ...lines],
    };
  },
} satisfies Record<string, (context: JobContext, ...args: never[]) => Promise<Report>>;
