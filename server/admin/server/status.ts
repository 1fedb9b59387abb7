import type { Release } from '../../../shared/protocol/api.ts';
import type { OperatorReplies, ServerStatus, StoredWorld } from '../../../shared/protocol/operator.ts';
import type { ServerConfig } from '../../config.ts';
import type { RefusalLog } from '../../log/refusal-log.ts';
import { lastBackupTimes } from '../../store/backups.ts';
import { isLoaded } from '../../store/lease.ts';
import { publicUrlOf } from '../../store/settings.ts';
import { listWorlds } from '../../store/worlds.ts';
import type { AdminContext } from '../context.ts';
import type { Countdown } from './countdown.ts';

/** What the acts on a whole server work with. */
export interface ServerContext extends AdminContext {
  config: ServerConfig;
  release: Release;
  refusals: RefusalLog;
  countdown: Countdown;
}

/** The status of the whole cluster, whichever process is asked. */
export async function readStatus(context: ServerContext): Promise<ServerStatus> {
  const { store, directory, refusals, countdown } = context;
  const [rows, backedUp, publicUrl] = await Promise.all([
    listWorlds(store),
    lastBackupTimes(store),
    publicUrlOf(context.store, context.config),
  ]);
  rows.sort((a, b) => a.name.localeCompare(b.name) || a.id.localeCompare(b.id));
  const outcomes = await Promise.all(rows.map((row) => isLoaded(row) && directory.visit(row.id, { type: 'report' })));
  const status: ServerStatus = {
    ...context.release,
    nowMs: Date.now(),
    publicUrl: publicUrl ?? null,
    stopsAtMs: countdown.stopsAtMs ?? null,
    worlds: [],
    otherWorlds: [],
    refusals: refusals.latest.map((refusal) => ({
      ...refusal,
      worldName: rows.find(({ id }) => id === refusal.world)?.name ?? refusal.worldName,
    })),
  };
  for (const [at, { id, name, tiles_dug, changed_at, fault }] of rows.entries()) {
    const world: StoredWorld = {
      id,
      name,
      tilesDug: tiles_dug,
      savedAtMs: changed_at,
      backedUpAtMs: backedUp.get(id) ?? null,
      fault: fault || null,
    };
    const { report, refused } = outcomes[at] || {};
    if (report !== undefined) status.worlds.push({ ...world, ...report });
    else status.otherWorlds.push({ ...world, isUnreachable: refused !== undefined && !store.isExclusive });
  }
  return status;
}

export async function announce(
  { store, directory, log }: AdminContext,
  text: string,
): Promise<OperatorReplies['announce']> {
  const held = (await listWorlds(store)).filter(isLoaded);
  const outcomes = await Promise.all(held.map(({ id }) => directory.visit(id, { type: 'announce', text })));
  const crews = outcomes.map(({ report }) => report?.players.length ?? 0).filter((size) => size > 0);
  const told = { worlds: crews.length, players: crews.reduce((sum, size) => sum + size, 0) };
  log.info(told, 'made an announcement');
  return told;
}
