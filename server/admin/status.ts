import type { OperatorReplies, ServerStatus, StoredWorld } from '../../shared/protocol/operator.ts';
import { type Context, publicUrlOf } from '../http/context.ts';
import { messageOf } from '../plain-error.ts';
import { lastBackupTimes } from '../store/backups.ts';
import { isLoaded } from '../store/lease.ts';
import { listWorlds } from '../store/worlds.ts';

/** What a command asks of a running server. Whoever can ask can already write to the store, so none holds a secret. */
export type CommandRequest =
  { type: 'status' } | { type: 'announce'; text: string } | { type: 'stop'; seconds: number } | { type: 'is-stopping' };

export interface CommandReplies {
  status: ServerStatus;
  announce: OperatorReplies['announce'];
  stop: { stopsAtMs: number };
  'is-stopping': boolean;
}

export type CommandAnswer<Reply> = { reply: Reply } | { error: string };

/** Of the whole cluster, whichever process is asked. */
export async function readStatus(context: Context): Promise<ServerStatus> {
  const { store, directory, refusals, countdown } = context;
  const [rows, backedUp, publicUrl] = await Promise.all([
    listWorlds(store),
    lastBackupTimes(store),
    publicUrlOf(context),
  ]);
  rows.sort((a, b) => a.name.localeCompare(b.name) || a.id.localeCompare(b.id));
  const outcomes = await Promise.all(rows.map((row) => isLoaded(row) && directory.visit(row.id, { type: 'report' })));
  const status: ServerStatus = {
    nowMs: Date.now(),
    publicUrl: publicUrl ?? null,
    stopsAtMs: countdown.stopsAtMs ?? null,
    worlds: [],
    otherWorlds: [],
    refusals: refusals.latest,
  };
  for (const [at, { id, name, tiles_dug, changed_at }] of rows.entries()) {
    const world: StoredWorld = {
      id,
      name,
      tilesDug: tiles_dug,
      savedAtMs: changed_at,
      backedUpAtMs: backedUp.get(id) ?? null,
    };
    const { report, refused } = outcomes[at] || {};
    if (report !== undefined) status.worlds.push({ ...world, ...report });
    else status.otherWorlds.push({ ...world, isUnreachable: refused !== undefined && !store.isExclusive });
  }
  return status;
}

export async function announce({ store, directory, log }: Context, text: string): Promise<CommandReplies['announce']> {
  const held = (await listWorlds(store)).filter(isLoaded);
  const outcomes = await Promise.all(held.map(({ id }) => directory.visit(id, { type: 'announce', text })));
  const crews = outcomes.map(({ report }) => report?.players.length ?? 0).filter((size) => size > 0);
  const told = { worlds: crews.length, players: crews.reduce((sum, size) => sum + size, 0) };
  log.info(told, 'made an announcement');
  return told;
}

async function carryOut(context: Context, request: CommandRequest): Promise<CommandReplies[keyof CommandReplies]> {
  switch (request.type) {
    case 'status':
      return readStatus(context);
    case 'announce':
      return announce(context, request.text);
    case 'stop':
      return { stopsAtMs: context.countdown.start(request.seconds) };
    case 'is-stopping':
      return context.countdown.stopsAtMs !== undefined;
  }
}

export function answerCommand(context: Context, request: CommandRequest): Promise<CommandAnswer<unknown>> {
  return carryOut(context, request).then(
    (reply) => ({ reply }),
    (error) => ({ error: messageOf(error) }),
  );
}
