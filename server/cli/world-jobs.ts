import { resolve } from 'node:path';
import { makeLink } from '../../shared/protocol/links.ts';
import { runToEnd } from '../../shared/sliced-job.ts';
import { faultsOf, keptOf, withKept } from '../admin/housekeeping.ts';
import { asPublicUrl } from '../config.ts';
import { loadContent } from '../content/load-content.ts';
import { messageOf, PlainError } from '../plain-error.ts';
import { UnreadableWorld } from '../records.ts';
import { upgraded } from '../save/formats.ts';
import { readWorld } from '../save/load.ts';
import { unpackArchive } from '../store/archive.ts';
import { backUp, listBackups, readBackup } from '../store/backups.ts';
import type { Store } from '../store/database.ts';
import { Superseded, type WorldBackup } from '../store/database.ts';
import { ADMIN_LEASE_HOLDER, Lease } from '../store/lease.ts';
import { issueOwnerPass } from '../store/members/keys.ts';
import { addressesOf } from '../store/settings.ts';
import { findWorld, insertWorld, listWorlds, readSnapshot, type Snapshot } from '../store/worlds.ts';
import { readExport, writeNew } from './files.ts';
import { linksAt } from './links.ts';
import { table } from './options.ts';
import { exportAll, exportOne } from './world-export.ts';
import { drawMap } from './world-map.ts';
import { noSuchWorld } from './world-names.ts';

export interface Flags {
  data: string;
  databaseUrl?: string;
  content?: string[];
  publicUrl?: string;
  all?: boolean;
  json?: boolean;
}

export interface JobContext {
  store: Store;
  flags: Flags;
}

export interface Report {
  value: unknown;
  lines: string | string[];
  hasFailed?: boolean;
  /** What is wrong beside what was asked about. */
  fault?: string;
}

const timeOf = (ms: number): string => `${new Date(ms).toISOString().slice(0, 19).replace('T', ' ')} UTC`;

async function snapshotOf(store: Store, id: string): Promise<Snapshot> {
  const snapshot = await readSnapshot(store, id);
  if (snapshot === undefined) throw noSuchWorld(id);
  return snapshot;
}

async function idsOf(store: Store, id: string | undefined): Promise<string[]> {
  return id === undefined
    ? (await listWorlds(store)).map((world) => world.id)
    : [(await snapshotOf(store, id)).world.id];
}

/** Gives a snapshot, as it was stored, only if it is whole, and else says why not, under its `name`. */
async function sound({ flags }: JobContext, name: string, reading: Promise<Snapshot | undefined>): Promise<Snapshot> {
  try {
    const snapshot = await reading;
    if (snapshot === undefined) throw new UnreadableWorld('it does not exist');
    const [fault] = runToEnd(faultsOf(loadContent(flags.content), snapshot.records));
    if (fault !== undefined) throw new UnreadableWorld(fault);
    return snapshot;
  } catch (error) {
    throw error instanceof UnreadableWorld ? new PlainError(`cannot use ${name}: ${error.message}`) : error;
  }
}

async function atRest(store: Store, id: string, job: (lease: Lease) => Promise<void>): Promise<void> {
  const lease = await Lease.take(store, id, ADMIN_LEASE_HOLDER);
  if (lease === undefined)
    throw new PlainError(`world ${id} is being played; wait until it is empty, or use the owner's menu in the game`);
  try {
    await job(lease);
  } catch (error) {
    throw error instanceof Superseded ? new PlainError(`a server took world ${id} meanwhile; nothing changed`) : error;
  } finally {
    await lease.release();
  }
}

/** Who may get in comes from the newest backup that can be read, so that older terrain undoes no ban. */
async function withLatestAccess(store: Store, chosen: Snapshot, backups: WorldBackup[]): Promise<Snapshot> {
  for (const { world, id } of backups) {
    const latest = await readBackup(store, world, id).catch((error) =>
      error instanceof UnreadableWorld ? undefined : Promise.reject(error),
    );
    if (latest !== undefined)
      return { ...latest, world: { ...latest.world, tiles_dug: chosen.world.tiles_dug }, records: chosen.records };
  }
  return chosen;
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

  async verify({ store, flags }, id?: string) {
    const content = loadContent(flags.content);
    const verdicts: { id: string; ok: boolean; faults: string[] }[] = [];
    for (const world of await idsOf(store, id)) {
      const snapshot = await readSnapshot(store, world);
      const faults = snapshot && runToEnd(faultsOf(content, snapshot.records));
      if (faults !== undefined) verdicts.push({ id: world, ok: faults.length === 0, faults });
    }
    const lines = verdicts.map((verdict) => `${verdict.id}: ${verdict.ok ? 'ok' : verdict.faults.join('; ')}`);
    return {
      value: verdicts,
      lines: lines.length === 0 ? 'There are no worlds.' : lines,
      hasFailed: verdicts.some(({ ok }) => !ok),
      fault: await listBackups(store).then(() => store.warnings.at(0), messageOf),
    };
  },

  async backup({ store }, id?: string) {
    const made = [];
    for (const world of await idsOf(store, id)) made.push(await backUp(store, world, 'manual'));
    const backups = made.filter((backup) => backup !== undefined);
    return {
      value: backups,
      lines:
        backups.length === 0 ? 'There are no worlds.' : backups.map(({ world, id }) => `${world}: made backup ${id}`),
    };
  },

  async backups({ store }, id?: string) {
    const backups = await listBackups(store, id);
    if (id !== undefined && backups.length === 0) await snapshotOf(store, id);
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
    const stored = await sound(context, `backup ${backup} of ${id}`, readBackup(store, id, backup));
    const snapshot = { ...stored, records: upgraded(stored.records) };
    if ((await findWorld(store, id)) === undefined)
      await insertWorld(store, await withLatestAccess(store, snapshot, backups), 'play');
    else {
      await atRest(store, id, async (lease) => {
        await backUp(store, id, 'rollback');
        const kept = keptOf((await snapshotOf(store, id)).records);
        await lease.replace(runToEnd(withKept(snapshot.records, kept)), snapshot.world.tiles_dug, 'rollback');
      });
    }
    const atMs = backups.find((each) => each.id === backup)?.atMs ?? backup;
    return { value: { id, backup }, lines: `${id} is as it was at ${timeOf(atMs)}` };
  },

  async export(context, target?: string, file?: string) {
    const { all } = context.flags;
    if (target === undefined || (all && file !== undefined))
      throw new PlainError('give a world and perhaps a file, or --all and a folder');
    return all ? exportAll(context, target) : exportOne(context, target, file);
  },

  async import(context, file: string) {
    const snapshot = await sound(context, file, unpackArchive(await readExport(file)));
    const { id, name, tiles_dug } = snapshot.world;
    if (await findWorld(context.store, id))
      throw new PlainError(`world ${id} is already here; delete it first to replace it`);
    const records = upgraded(snapshot.records);
    if (records !== snapshot.records) await backUp(context.store, id, 'upgrade', async () => snapshot);
    await insertWorld(context.store, { ...snapshot, records }, 'play');
    // It sets up a place that is empty, so a mistyped one must show.
    const place = context.flags.databaseUrl === undefined ? resolve(context.flags.data) : 'PostgreSQL';
    return { value: { id, name, tilesDug: tiles_dug }, lines: `Imported ${id} into ${place}: ${name}` };
  },

  async delete({ store }, id: string) {
    await snapshotOf(store, id);
    await atRest(store, id, async (lease) => {
      await backUp(store, id, 'deletion');
      await lease.deleteWorld();
    });
    return { value: { id }, lines: `Deleted ${id}. For 30 days, "deepwick world restore ${id}" brings it back.` };
  },

  async map(context, id: string, file = `${id}.png`) {
    const { records } = await sound(context, `world ${id}`, snapshotOf(context.store, id));
    writeNew(file, drawMap(runToEnd(readWorld(loadContent(context.flags.content), upgraded(records)))));
    return { value: { id, file }, lines: `Wrote ${file}` };
  },

  async 'owner-link'({ store, flags }, id: string) {
    await snapshotOf(store, id);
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
